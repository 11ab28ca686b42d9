"""What the Abyss's pictures have in common: panels, gauges, the title and the hero's strip."""

from collections.abc import Iterable

from PIL import Image, ImageDraw

from renderers.abyss.names import name
from renderers.abyss.pictures import icons
from renderers.abyss.pictures.background import DEEP, on_background
from renderers.abyss.pictures.emblems import emblem_of
from renderers.abyss.pictures.figures import figure_lines, keyword_figure
from renderers.abyss.status_text import passives_texts, short_place
from renderers.kit.drawing import common_icons
from renderers.kit.drawing.backings import Backing
from renderers.kit.drawing.canvas import INNER_WIDTH, MARGIN, WIDTH, Canvas
from renderers.kit.drawing.colour import GOLD, INK, TEXT, Colour, darker, lighter, mix
from renderers.kit.drawing.emblems import Emblem
from renderers.kit.drawing.sprite import Group, Raster, Sprite, column, overlaid, px, row
from renderers.kit.drawing.texture import gradient
from renderers.kit.lettering.fonts import Face
from renderers.kit.lettering.labels import Typesetter
from thunderstone.engine.abyss.view.types import View

PEARL = "#d8fff4"
MIST = "#a9c4c8"
SLATE = "#10232d"
RIM = "#3d6670"
GAP = 4
TITLE_HEIGHT = 22


def panel(width: float, height: float, edge: Colour = RIM) -> Backing:
    return Backing(width, height, mix(SLATE, edge, 0.08), mix(SLATE, DEEP, 0.6), edge, 5)


def share_of_width(columns: int) -> float:
    return (INNER_WIDTH + GAP) / columns - GAP


def stacked(bands: Iterable[Group], act: int) -> Canvas:
    """Stack the bands from top to bottom, centred, on the act's background."""
    parts, y = [], float(MARGIN)
    for band in bands:
        parts += band.unpacked((WIDTH - band.width) / 2, y)
        y += band.height + GAP
    return on_background(y, parts, act)


def heading(typesetter: Typesetter, text: str, size: float, room: float, colour: Colour = PEARL) -> Sprite:
    return typesetter.label(text, size, colour, room=room, face=Face.TITLE, outlined=True)


def title_bar(typesetter: Typesetter, title: str, facts: Iterable[str]) -> Group:
    middle = TITLE_HEIGHT / 2 - 1
    aside = typesetter.label(typesetter.words.facts(facts), 13, PEARL, outlined=True)
    parts = (
        heading(typesetter, title, 17, INNER_WIDTH - aside.width - 18).starting(4, middle),
        aside.ending(INNER_WIDTH - 4, middle),
    )
    return Group(INNER_WIDTH, TITLE_HEIGHT, parts)


def place_bar(typesetter: Typesetter, view: View, title: str) -> Group:
    return title_bar(typesetter, title, [short_place(typesetter.words, view)])


class Gauge(Sprite, frozen=True):
    """Filled to `share`, of which the last `at_risk` is hatched."""

    share: float
    colour: Colour
    at_risk: float = 0
    notch: float | None = None
    is_lasting = False

    def paint(self) -> Raster:
        width, height = size = (px(self.width), px(self.height))
        image = Image.new("RGB", size, darker(self.colour, 0.82))
        fill = gradient(size, lighter(self.colour, 0.2), self.colour, darker(self.colour, 0.4))
        full, safe = round(width * self.share), round(width * max(0, self.share - self.at_risk))
        hatched = Image.new("RGB", size, mix(self.colour, GOLD, 0.25))
        for x in range(-height, width, px(4)):
            ImageDraw.Draw(hatched).line((x, height, x + height, 0), darker(self.colour, 0.8), px(1.67))
        image.paste(hatched.crop((0, 0, full, height)))
        image.paste(fill.crop((0, 0, safe, height)))
        if self.notch is not None:
            x = round(width * self.notch)
            for colour, thickness in ((INK, 3.5), (TEXT, 1.5)):
                ImageDraw.Draw(image).line((x, 0, x, height), colour, px(thickness))
        outline, box = Image.new("L", size), (0, 0, width - 1, height - 1)
        ImageDraw.Draw(outline).rounded_rectangle(box, px(3), 255)
        ImageDraw.Draw(image).rounded_rectangle(box, px(3), outline=INK, width=px(1))
        image.putalpha(outline)
        return Raster(image)


def health_bar(
    typesetter: Typesetter, hp: int, most: int, width: float, block: int = 0, at_risk: int = 0
) -> Group:
    """Block is a shield at its right end."""
    height, room = 16, width - (30 if block else 12)
    number: Sprite = typesetter.number(f"{max(0, hp)}/{most}", 13)
    if at_risk:  # hatching would run through the digits
        number = overlaid(Backing(number.width + 6, height - 3, INK, INK, corner=3), number)
    parts = [
        Gauge(width - (24 if block else 8), height, max(0, hp) / most, "#c8322e", at_risk / most).at(8, 0),
        common_icons.HEART.icon(17).starting(0, height / 2),
        number.centred(12 + room / 2, height / 2),
    ]
    if block:
        shield = overlaid(common_icons.SHIELD.icon(25), typesetter.number(block, 14, TEXT, room=18), drop=-1)
        parts.append(shield.ending(width + 3, height / 2))
    return Group(width, height, tuple(parts))


def amount(
    typesetter: Typesetter, emblem: Emblem, value: object, size: float = 14, colour: Colour = TEXT
) -> Group:
    return row([emblem.icon(size - 1), typesetter.number(value, size, colour)], gap=3)


def passives_label(typesetter: Typesetter, view: View, room: float) -> Sprite:
    """The hero's relics, Powers and lasting effects: named if they fit `room`, or else counted."""
    for text in passives_texts(typesetter.words, view):
        if text and typesetter.fits(text, room):
            return typesetter.label(text, 11, GOLD)
    return Group(0, 0, ())


def hero_strip(typesetter: Typesetter, view: View) -> Group:
    """The hero between fights."""
    words, height = typesetter.words, 46
    deck = typesetter.label(words("abyss.picture.deck", count=len(view.deck)), 13)
    gold_and_deck = row(
        [
            amount(typesetter, common_icons.COIN, view.gold, 17),
            row([common_icons.DECK.icon(14), deck], gap=3),
        ],
        gap=12,
    )
    about: list[Sprite] = [typesetter.label(name(words, "hero", view.hero), 12, MIST)]
    if view.resource is not None:
        about.append(figure_lines(typesetter, [keyword_figure(words, view.mechanic, view.resource)], 110, 1))
    caption = row(about, gap=8)
    parts = (
        panel(INNER_WIDTH, height).at(0, 0),
        emblem_of("hero", view.hero).art(38).centred(25, height / 2),
        health_bar(typesetter, view.hp, view.max_hp, 160).starting(50, 14),
        gold_and_deck.ending(INNER_WIDTH - 8, 14),
        caption.starting(50, 34),
        passives_label(typesetter, view, INNER_WIDTH - caption.width - 66).ending(INNER_WIDTH - 8, 34),
    )
    return Group(INNER_WIDTH, height, parts)


def cost_orb(typesetter: Typesetter, cost: object, size: float) -> Group:
    return overlaid(icons.ORB.icon(size), typesetter.number(cost, round(size * 0.72), INK))


def entry(
    typesetter: Typesetter, emblem: Sprite, title: str, text: str, edge: Colour, colour: Colour = GOLD
) -> Group:
    """An icon, and beside it a title over a paragraph."""
    left = max(emblem.width, 16) + 16
    room = INNER_WIDTH - left - 8
    lines = [
        typesetter.label(title, 14, colour, room=room, face=Face.BOLD),
        typesetter.paragraph(text, 12, TEXT, room, flush=True),
    ]
    body = column(lines, gap=3, flush=True)
    height = body.height + 12
    parts = (
        panel(INNER_WIDTH, height, edge).at(0, 0),
        emblem.centred(left / 2, height / 2),
        body.at(left, 5.5),
    )
    return Group(INNER_WIDTH, height, parts)
