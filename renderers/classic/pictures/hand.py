"""A player's hand: a line for their heroes and XP, and a tile for each different card."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from math import ceil

from renderers.classic.names import hero_name, name, short_name
from renderers.classic.pictures import icons
from renderers.classic.pictures.background import side_by_side, stacked
from renderers.classic.pictures.emblems import Look, card_look, hero_look
from renderers.classic.pictures.facts import gist_of, hero_stats
from renderers.classic.pictures.fitting import (
    NOTHING,
    effect_line,
    first_stat_in_words,
    fullest,
    stats_in_icons,
    stats_in_words,
)
from renderers.classic.status_text import xp_progress
from renderers.i18n import Words
from renderers.kit.drawing import common_icons
from renderers.kit.drawing.backings import Backing, Smoke
from renderers.kit.drawing.canvas import INNER_WIDTH, Canvas
from renderers.kit.drawing.colour import GOLD, INK, PANEL, darker, lighter, mix
from renderers.kit.drawing.sprite import Group, Sprite, row
from renderers.kit.lettering.fonts import Face
from renderers.kit.lettering.labels import Typesetter
from thunderstone.engine.classic.catalogue.scenario import Resident, Scenario
from thunderstone.engine.classic.catalogue.schema import CardId
from thunderstone.engine.classic.view.seat_view import OwnView, SeatView, View

HERO_LINE = 18

_CARDS_IN_A_ROW = 5
_FIRELIGHT = "#4a2a1e"
_GAP = 2
_CARD_HEIGHT = 51
_BAND = 14  # behind a card's name


def hand_canvas(view: View, words: Words) -> Canvas:
    return stacked(list(hand_bands(Typesetter(words), view)), _FIRELIGHT)


def _cards_at_hand(own: OwnView) -> Counter[CardId]:
    """Those in hand, and those that have joined the fight by themselves."""
    return Counter((*own.band.hand, *own.band.committed))


def hand_heights(own: OwnView) -> list[float]:
    """Those of `hand_bands`."""
    return [HERO_LINE, *[_CARD_HEIGHT] * ceil(len(_cards_at_hand(own)) / _CARDS_IN_A_ROW)]


def hand_bands(typesetter: Typesetter, view: View) -> Iterator[Group]:
    assert view.own is not None, "an onlooker has no hand"
    yield hero_line(typesetter, view.scenario, view.seats[view.own.seat])
    held = _cards_at_hand(view.own)
    columns = max(3, min(len(held), _CARDS_IN_A_ROW))
    width = (INNER_WIDTH + _GAP) / columns - _GAP
    tiles = [_card(typesetter, view.scenario, card, count, width) for card, count in held.items()]
    yield from side_by_side(tiles, columns, _GAP)


def hero_line(typesetter: Typesetter, scenario: Scenario, seat: SeatView) -> Group:
    words, middle = typesetter.words, HERO_LINE / 2
    xp = typesetter.label(xp_progress(words, scenario, seat), 12, lighter(icons.STATS["xp"].colour, 0.3))

    def hero(resident: Resident, stats: Sprite, *, named: bool = True) -> Group:
        text = hero_name(words, resident)
        title = typesetter.label(text if named else text.rpartition(" ")[2], 13, GOLD, face=Face.BOLD)
        return row([hero_look(scenario, resident.hero).emblem.icon(14), title, stats], gap=3)

    def drafts() -> Iterator[Group]:
        numbers = {each: hero_stats(scenario.hero(each)) for each in seat.heroes}
        for style, named in (
            (stats_in_words, True),
            (first_stat_in_words, True),
            (stats_in_icons, True),
            (stats_in_icons, False),
        ):
            yield row((hero(each, style(typesetter, numbers[each], 12), named=named) for each in numbers), 8)
        yield row((hero(each, NOTHING) for each in numbers), gap=8)

    parts = (
        Backing(INNER_WIDTH, HERO_LINE, PANEL, INK, darker(GOLD, 0.45), 3, 0.67).at(0, 0),
        fullest(INNER_WIDTH - xp.width - 14, drafts()).starting(4, middle),
        xp.ending(INNER_WIDTH - 4, middle),
    )
    return Group(INNER_WIDTH, HERO_LINE, parts)


def _card(typesetter: Typesetter, scenario: Scenario, card: CardId, count: int, width: float) -> Group:
    words, art_y = typesetter.words, _BAND + 12
    called = name(words, card) if typesetter.fits(name(words, card), width) else short_name(words, card)
    title = typesetter.label(called, 12, room=width)
    effect = effect_line(typesetter, gist_of(scenario, card, words), width - 3)
    parts = [
        _face(card_look(scenario, card), width).at(0, 0),
        title.centred(width / 2, _BAND / 2 + 0.5),
        effect.centred(width / 2, _CARD_HEIGHT - 7.5),
    ]
    if gold := scenario.cards[card].gold:
        parts.append(icons.badge(typesetter, "gold", gold, 18).ending(width - 3, art_y - 1))
    if count > 1:
        parts.append(common_icons.copies_tag(typesetter, count).starting(2.5, art_y - 1))
    return Group(width, _CARD_HEIGHT, tuple(parts))


@lru_cache(maxsize=512)
def _face(look: Look, width: float) -> Group:
    tint, x, y = look.sigil.colour, width / 2, _BAND + 12
    smoke = Smoke(darker(tint, 0.2), x, y, 26)
    parts = (
        Backing(width, _CARD_HEIGHT, mix(PANEL, tint, 0.12), INK, darker(tint, 0.1), smoke=smoke).at(0, 0),
        Backing(width, _BAND + 1, darker(tint, 0.55), darker(tint, 0.72), corner=3).at(0, 0),
        look.emblem.art(23).centred(x, y),
    )
    return Group(width, _CARD_HEIGHT, parts)
