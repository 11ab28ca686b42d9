"""A fight: the enemies above, then the hero, their Minions or Devices, and the hand."""

from collections.abc import Sequence

from renderers.abyss.names import card_name, name, resource_name
from renderers.abyss.pictures import icons
from renderers.abyss.pictures.allies import ALLY_MECHANICS, ally_rows
from renderers.abyss.pictures.card_tiles import IN_ONE_ROW, hand_rows
from renderers.abyss.pictures.emblems import emblem_of
from renderers.abyss.pictures.enemies import enemy_row
from renderers.abyss.pictures.figures import figure_lines, keyword_figure, status_figures
from renderers.abyss.pictures.panels import (
    GAP,
    MIST,
    Gauge,
    cost_orb,
    health_bar,
    panel,
    passives_label,
    stacked,
)
from renderers.abyss.status_text import forecast_text, is_fatal, short_place
from renderers.i18n import Words
from renderers.kit.drawing.backings import Backing
from renderers.kit.drawing.canvas import INNER_WIDTH, MARGIN, Canvas
from renderers.kit.drawing.colour import GOLD, INK, WARNING, lighter
from renderers.kit.drawing.sprite import Group, Sprite, overlaid
from renderers.kit.lettering.fonts import Face
from renderers.kit.lettering.labels import Typesetter
from thunderstone.engine.abyss.enums import CardId, Mechanic
from thunderstone.engine.abyss.view.types import FightView, View

_HEIGHT = 348
_CROWDED_HEIGHT = 372  # with both a row of allies and a second row of cards
_HERO_HEIGHT = 50


def fight_height(view: View, fight: FightView) -> float:
    """The picture's height in points, known without laying it out. The enemies get what the rest leaves."""
    two_rows = len({held.card for held in fight.hand}) > IN_ONE_ROW
    return _CROWDED_HEIGHT if two_rows and view.mechanic in ALLY_MECHANICS else _HEIGHT


def fight_canvas(view: View, fight: FightView, words: Words, hand_order: Sequence[CardId] = ()) -> Canvas:
    typesetter = Typesetter(words)
    below = [
        _hero(typesetter, view, fight),
        *ally_rows(typesetter, view, fight),
        _status_bar(typesetter, view, fight),
        *hand_rows(typesetter, view, fight, hand_order),
    ]
    room = fight_height(view, fight) - MARGIN - GAP - sum(band.height + GAP for band in below)
    return stacked([enemy_row(typesetter, view.book, fight, room), *below], view.act)


def _hero(typesetter: Typesetter, view: View, fight: FightView) -> Group:
    words, left, right = typesetter.words, 52, INNER_WIDTH - 50
    at_risk = fight.end_turn.hp_lost if fight.end_turn else 0
    bar_width = right - left - (0 if view.resource is None else 112)
    parts = [
        panel(INNER_WIDTH, _HERO_HEIGHT).at(0, 0),
        emblem_of("hero", view.hero).art(42).centred(26, _HERO_HEIGHT / 2),
        health_bar(typesetter, view.hp, view.max_hp, bar_width, fight.block, at_risk).starting(left, 15),
        cost_orb(typesetter, fight.energy, 32).centred(right + 26, 19),
        figure_lines(typesetter, [keyword_figure(words, "energy")], 48, most=1).centred(right + 25, 42),
    ]
    if view.resource is not None:
        parts.append(_resource(typesetter, view, view.resource, 104).ending(right, 15))
    caption: Sprite = (
        figure_lines(typesetter, status_figures(words, fight.statuses), right - left, most=1)
        if fight.statuses
        else typesetter.label(name(words, "hero", view.hero), 12, MIST)
    )
    parts.append(caption.starting(left, 38))
    parts.append(passives_label(typesetter, view, right - left - caption.width - 8).ending(right, 38))
    return Group(INNER_WIDTH, _HERO_HEIGHT, tuple(parts))


def _resource(typesetter: Typesetter, view: View, held: int, width: float) -> Group:
    emblem, most = icons.KEYWORDS[view.mechanic], view.resource_most
    number = typesetter.number(f"{held}/{most}" if most else held, 13)
    called = resource_name(typesetter.words, view.mechanic)
    parts = [
        emblem.icon(12).starting(0, 6),
        typesetter.label(called, 12, lighter(emblem.colour, 0.4), room=width - number.width - 17).starting(
            14, 6
        ),
        number.ending(width, 6),
    ]
    if most:
        notch = view.book.mechanics.sanity_low / most if view.mechanic is Mechanic.SANITY else None
        parts.append(Gauge(width, 8, held / most, emblem.colour, notch=notch).at(0, 13.5))
    return Group(width, 21 if most else 12, tuple(parts))


def _status_bar(typesetter: Typesetter, view: View, fight: FightView) -> Group:
    """Where the run stands and what End turn would bring, or else the choice that a card is waiting for."""
    words, height = typesetter.words, 15
    if fight.choice:
        label = typesetter.label(choice_text(words, fight), 13, INK, room=INNER_WIDTH - 12, face=Face.BOLD)
        return overlaid(Backing(INNER_WIDTH, height, lighter(GOLD, 0.2), GOLD, corner=3), label)
    assert fight.end_turn is not None
    colour = WARNING if fight.end_turn.hp_lost or is_fatal(fight.end_turn) else MIST
    forecast = typesetter.label(forecast_text(words, fight.end_turn), 13, colour, face=Face.BOLD)
    place, turn = short_place(words, view), words("abyss.picture.turn", turn=fight.round)
    room = INNER_WIDTH - forecast.width - 16
    where = words.facts([place, turn]) if typesetter.fits(words.facts([place, turn]), room) else turn
    opens_act = view.act > 1 and view.floor == 1 and fight.round == 1
    if opens_act:
        where = words("abyss.picture.act_begins", act=view.act, name=name(words, "act", view.act_id))
    parts = (
        typesetter.label(where, 12, GOLD if opens_act else MIST, room=room).starting(4, height / 2),
        forecast.ending(INNER_WIDTH - 4, height / 2),
    )
    return Group(INNER_WIDTH, height, parts)


def choice_text(words: Words, fight: FightView) -> str:
    if not (choice := fight.choice):
        return ""
    key = "exhaust" if choice.exhausts else "discard"
    return words(f"abyss.picture.choose.{key}", card=card_name(words, choice.card), left=choice.left)
