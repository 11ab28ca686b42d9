"""The hand as tiles, each with its card's final numbers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil

from renderers.abyss.hand_text import damage_figure, hits_all_alike, total_effects
from renderers.abyss.names import card_name
from renderers.abyss.pictures import icons
from renderers.abyss.pictures.background import DEEP
from renderers.abyss.pictures.emblems import card_emblem, kind_emblem
from renderers.abyss.pictures.figures import Figure, figure_lines, figures_of, keyword_figure
from renderers.abyss.pictures.panels import GAP, MIST, RIM, SLATE, cost_orb, panel
from renderers.i18n import Words
from renderers.kit.drawing import common_icons
from renderers.kit.drawing.backings import Backing, Smoke
from renderers.kit.drawing.canvas import INNER_WIDTH
from renderers.kit.drawing.colour import TEXT, Colour, darker, mix
from renderers.kit.drawing.emblems import Emblem
from renderers.kit.drawing.sprite import Group, Placed, Sprite, faded, overlaid, row
from renderers.kit.lettering.labels import Typesetter
from thunderstone.engine.abyss.catalogue.schema import Card
from thunderstone.engine.abyss.enums import CardId, Fate, Kind, Target, is_upgraded
from thunderstone.engine.abyss.view.types import FightView, HandCard, View

HAND_HEIGHT = 100
_SHORT_HEIGHT = 72  # of each tile, in a hand of two rows
_NAME_HEIGHT = 25
_FIGURES_HEIGHT = 31
_UPGRADED = "#b8ffa0"
IN_ONE_ROW = 6
_FEWEST_COLUMNS = 3  # so that a small hand's tiles do not fill the row


def face(emblem: Emblem, tint: Colour, size: tuple[float, float], art_height: float, band: float) -> Group:
    """The frame, the art and the band behind the name."""
    x, y = size[0] / 2, art_height / 2 + 1
    smoke = Smoke(darker(tint, 0.25), x, y, art_height)
    parts = (
        Backing(*size, mix(SLATE, tint, 0.1), DEEP, darker(tint, 0.1), 6, smoke=smoke).at(0, 0),
        emblem.art(max(14, art_height - 9)).centred(x, y),
        Backing(size[0] - 2, band, darker(tint, 0.58), darker(tint, 0.75), corner=0).at(1, art_height),
    )
    return Group(*size, parts)


def name_colour(card: CardId) -> Colour:
    return _UPGRADED if is_upgraded(card) else TEXT


def costs(typesetter: Typesetter, card: Card, cost: object, art_height: float) -> Iterator[Placed]:
    """Its energy in the top left corner, and its Blood Rite under that, or beside it where the art is low."""
    size = min(20, art_height)
    if card.kind is not Kind.CURSE:
        yield cost_orb(typesetter, cost, size).at(1, 1)
    if card.rite:
        rite = overlaid(common_icons.HEART.icon(size), typesetter.number(card.rite, 12), drop=-1)
        yield rite.at(1, size + 3) if art_height > 2 * size else rite.at(size + 1, 1)


def is_unavailable(fight: FightView, held: HandCard) -> bool:
    return held.card not in fight.choice.cards if fight.choice else held.illegal is not None


def grouped_hand(fight: FightView, order: Sequence[CardId] = ()) -> list[tuple[HandCard, int]]:
    """Each card of the hand once, with its number of copies, those in `order` first."""
    held, copies = {each.card: each for each in fight.hand}, Counter(each.card for each in fight.hand)
    return [(held[card], copies[card]) for card in dict.fromkeys((*order, *held))]


def hand_rows(typesetter: Typesetter, view: View, fight: FightView, order: Sequence[CardId]) -> list[Group]:
    """One row of tiles, or two of shorter ones."""
    cards = grouped_hand(fight, order)
    if not cards:
        empty = typesetter.label(typesetter.words("abyss.picture.no_cards"), 13, MIST)
        return [overlaid(panel(INNER_WIDTH, HAND_HEIGHT, darker(RIM, 0.5)), empty)]
    one_row = len(cards) <= IN_ONE_ROW
    in_a_row = len(cards) if one_row else ceil(len(cards) / 2)
    gap = GAP / 2
    width = (INNER_WIDTH + gap) // max(in_a_row, _FEWEST_COLUMNS) - gap
    height = HAND_HEIGHT if one_row else _SHORT_HEIGHT
    effects = [_effects(typesetter, view, fight, held, width - 4, one_row) for held, _ in cards]
    # The art gives way to words.
    art_height = height - _NAME_HEIGHT - max(_FIGURES_HEIGHT, *(each.height for each in effects))
    if art_height > _NAME_HEIGHT:
        art_height -= 3  # a margin round the words, where there is art to spare
    tiles = [
        _tile(typesetter, view, fight, held, copies, text, (width, height), art_height)
        for (held, copies), text in zip(cards, effects, strict=True)
    ]
    return [row(tiles[first : first + in_a_row], gap) for first in range(0, len(tiles), in_a_row)]


def _effects(
    typesetter: Typesetter, view: View, fight: FightView, held: HandCard, room: float, is_tall: bool
) -> Sprite:
    if figures := hand_figures(typesetter.words, view, fight, held):
        size = 19 if len(figures) == 1 else 15
        return figure_lines(typesetter, figures, room, 3 if is_tall else 2, size, spare=1 if is_tall else 0)
    return typesetter.wrapped(typesetter.words("abyss.picture.no_effect"), 11, MIST, room)


def _tile(
    typesetter: Typesetter,
    view: View,
    fight: FightView,
    held: HandCard,
    copies: int,
    effects: Sprite,
    size: tuple[float, float],
    art_height: float,
) -> Group:
    book, words, dimmed = view.book, typesetter.words, is_unavailable(fight, held)
    (width, height), card = size, book.cards[held.card]
    back = face(card_emblem(book, held.card), kind_emblem(card.kind).colour, size, art_height, _NAME_HEIGHT)
    title = typesetter.wrapped(card_name(words, held.card), 13, name_colour(held.card), room=width - 3)
    parts = [
        (faded(back, 0.5, 0.3) if dimmed else back).at(0, 0),
        *costs(typesetter, card, held.cost, art_height),
        title.centred(width / 2, art_height + _NAME_HEIGHT / 2),
        effects.centred(width / 2, (art_height + _NAME_HEIGHT + height) / 2 - 0.5),
    ]
    if dimmed:
        parts.append(common_icons.LOCK.icon(min(20, art_height - 2), TEXT).centred(width / 2, art_height / 2))
    if copies > 1:
        parts.append(common_icons.copies_tag(typesetter, copies).ending(width - 1.5, art_height - 8))
    return Group(width, height, tuple(parts))


def hand_figures(words: Words, view: View, fight: FightView, held: HandCard) -> list[Figure]:
    """All that playing the card would do now."""
    book, damage = view.book, damage_figure(fight, held)
    card = book.cards[held.card]
    reach = Target.ALL if hits_all_alike(fight, held) else None
    figures = [Figure(common_icons.SWORD, damage, reach=reach)] if damage else []
    figures += figures_of(words, book, total_effects(view, held))
    if held.forecast.breakdown:
        figures.append(Figure(icons.KEYWORDS["sanity"], word=words("abyss.log.cause.breakdown")))
        figures.append(Figure(common_icons.HEART, f"−{book.mechanics.breakdown_hp}"))
    if held.forecast.fate is Fate.WON:  # which is why its later effects are left out
        figures.append(Figure(common_icons.SKULL, word=words("abyss.hand.wins")))
    # A Curse is never played, so it shows what it does by itself.
    figures += figures_of(words, book, (effect for trigger in card.triggers for effect in trigger.effects))
    deploys = any(figure.emblem == icons.KEYWORDS["device"] for figure in figures)
    if card.exhausts and not deploys:
        figures.append(keyword_figure(words, "exhaust"))
    return figures
