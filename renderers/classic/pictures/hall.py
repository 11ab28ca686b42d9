"""The dungeon hall: Ranks that march down to the village, with the players beneath.

For the player about to fight, forecasts take the players' room, since the hand's picture follows.
"""

from collections.abc import Iterator, Mapping, Sequence

from renderers.classic.names import NUMERALS
from renderers.classic.pictures import symbols
from renderers.classic.pictures.monsters import NARROW, WIDE, monster_tile
from renderers.classic.pictures.players import player_strip
from renderers.classic.pictures.prospects import STRIP_HEIGHT, Prospect, prospect_strip, prospects_of
from renderers.classic.pictures.wall import scene
from renderers.kit import signs
from renderers.kit.colour import DANGER, GOLD, INK, MUTED, PANEL, RULE, TEXT, WARNING, darker, lighter, mix
from renderers.kit.fonts import Face
from renderers.kit.picture import Nameplate
from renderers.kit.plates import Plate
from renderers.kit.scene import HEADER_HEIGHT, INNER_WIDTH, MARGIN, WIDTH, Scene, header
from renderers.kit.sprite import Group, Placed, overlaid, row
from renderers.kit.text import Scribe
from renderers.kit.words import Words, signed
from thunderstone.engine.classic.scenario import rank_of
from thunderstone.engine.classic.state import Ending
from thunderstone.engine.classic.view import View

_FIRELIGHT = "#7d4019"
_TILES_X = 26
_TILE_GAP = 4
_RANK_GAP = 7  # with room for the labels on a tile's top edge
_BAR_HEIGHT = 19
_CASUALTIES_WIDTH = 134


def hall_scene(
    view: View, players: Sequence[Nameplate], words: Words, fresh: frozenset[int] = frozenset()
) -> Scene:
    scribe, prospects = Scribe(words), prospects_of(view, words)
    parts = _header(scribe, view).unpacked(0, 0)
    y: float = HEADER_HEIGHT
    for rank in (3, 2, 1):
        y += _RANK_GAP
        places = [each for each in range(view.scenario.difficulty.hall_size) if rank_of(each) == rank]
        size = NARROW if len(places) > 2 else WIDE
        parts += _rank(scribe, view, rank, places, size, y, fresh)
        y += size[1]
        if strips := list(_forecasts(scribe, prospects, places, size[0], y - 1)):
            parts += strips
            y += STRIP_HEIGHT - 1
    parts += _notices(scribe, view, y)
    y += 21
    parts += [_casualties(scribe, view).at(MARGIN, y), _legend(scribe).at(MARGIN + _CASUALTIES_WIDTH + 3, y)]
    y += _BAR_HEIGHT + MARGIN
    if prospects:
        return scene(y, parts, _FIRELIGHT, hearth=y - 20)
    strip = player_strip(scribe, view, players)
    return scene(y + strip.height, [*parts, *strip.unpacked(0, y)], _FIRELIGHT, hearth=y - 20)


def _header(scribe: Scribe, view: View) -> Group:
    words = scribe.words
    deck = scribe.label(words("picture.hall.deck", count=view.deck_size), 13)
    facts = [
        scribe.label(words("picture.hall.round", number=view.round), 13, MUTED),
        row([signs.DECK.icon(13), deck], gap=4),
    ]
    return header(scribe, words("picture.hall.title"), row(facts, gap=16))


def _rank(
    scribe: Scribe,
    view: View,
    rank: int,
    places: Sequence[int],
    size: tuple[int, int],
    y: float,
    fresh: frozenset[int],
) -> Iterator[Placed]:
    yield _rank_sign(scribe, rank).starting(3, y + size[1] / 2)
    for column, position in enumerate(places):
        tile = (
            monster_tile(scribe, view, position, size, fresh=position in fresh)
            if position < len(view.hall)
            else _gap(scribe, size)
        )
        yield tile.at(_TILES_X + column * (size[0] + _TILE_GAP), y)


def _forecasts(
    scribe: Scribe, prospects: Mapping[int, Prospect], places: Sequence[int], width: float, y: float
) -> Iterator[Placed]:
    for column, position in enumerate(places):
        if position in prospects:
            strip = prospect_strip(scribe, prospects[position], width)
            yield strip.at(_TILES_X + column * (width + _TILE_GAP), y)


def _rank_sign(scribe: Scribe, rank: int) -> Group:
    colour = mix(GOLD, "#a99fc4", (rank - 1) / 2)
    parts = (
        Plate(20, 44, PANEL, INK, darker(colour, 0.45), 3).at(0, 0),
        scribe.label(NUMERALS[rank], 13, colour, room=18, face=Face.TITLE).centred(10, 13),
        signs.DOWNWARD.icon(12, colour).centred(10, 31),
    )
    return Group(20, 44, parts)


def _gap(scribe: Scribe, size: tuple[int, int]) -> Group:
    plate = Plate(*size, darker(PANEL, 0.6), darker(PANEL, 0.4), darker(RULE, 0.35), 5)
    return overlaid(plate, scribe.label(scribe.words("picture.hall.empty"), 12, darker(MUTED, 0.3)))


def _notices(scribe: Scribe, view: View, y: float) -> Iterator[Placed]:
    """Between Rank I and the village: what is coming, or how it ended."""
    words = scribe.words
    if view.ending:
        fill, ink = (GOLD, INK) if view.ending is Ending.VICTORY else (darker(DANGER, 0.3), TEXT)
        text = words(f"picture.ending.{view.ending}")
        label = scribe.label(text, 13, ink, room=INNER_WIDTH - 12, face=Face.BOLD)
        plate = Plate(INNER_WIDTH, 17, lighter(fill, 0.1), darker(fill, 0.15), corner=3)
        yield overlaid(plate, label).at(MARGIN, y + 2)
        return
    if view.hall:
        yield _escape_flag(scribe, view).at(_TILES_X + 5, y + 0.67)
    if view.bearer_position is None:
        text = words("picture.hall.bearer_away", count=view.turns_to_bearer)
        label = scribe.label(text, 12, room=WIDE[0] - 18, outlined=True)
        yield row([symbols.STONE.icon(12), label], gap=3).centred(WIDTH - MARGIN - WIDE[0] / 2, y + 10)


def _escape_flag(scribe: Scribe, view: View) -> Group:
    width, height = WIDE[0] - 10, 17
    key = "picture.hall.escapes_with_stone" if view.bearer_position == 0 else "picture.hall.escapes"
    text = scribe.words(key, points=signed(-view.escape_cost(view.hall[0])))
    arrow = signs.DOWNWARD.icon(10, "#ffe9a8")
    parts = (
        Plate(width, height, DANGER, darker(DANGER, 0.35), WARNING, 3).at(0, 0),
        arrow.starting(6, height / 2),
        arrow.ending(width - 6, height / 2),
        scribe.label(text, 13, room=width - 38, face=Face.BOLD).centred(width / 2, height / 2),
    )
    return Group(width, height, parts)


def _casualties(scribe: Scribe, view: View) -> Group:
    width, middle = _CASUALTIES_WIDTH, _BAR_HEIGHT / 2
    lost = scribe.words("picture.hall.points", points=signed(-view.casualty_points))
    points = scribe.number(lost, 13, WARNING if view.casualty_points else MUTED)
    count = scribe.words("picture.hall.casualties", count=len(view.casualties))
    parts = (
        _bar(width).at(0, 0),
        symbols.VILLAGE.icon(13).starting(4, middle),
        scribe.label(count, 12, room=width - points.width - 29).starting(20, middle),
        points.ending(width - 5, middle),
    )
    return Group(width, _BAR_HEIGHT, parts)


def _legend(scribe: Scribe) -> Group:
    icons = {f"picture.stat.{stat}": symbols.STATS[stat].icon(11) for stat in ("hp", "light", "vp")}
    icons |= {"picture.stat.level": signs.PIP.icon(9), "classic.tier.roamer": symbols.ROAMER.icon(11)}
    entries = (symbols.legend_entry(scribe, sign, scribe.words(key)) for key, sign in icons.items())
    return overlaid(_bar(INNER_WIDTH - _CASUALTIES_WIDTH - 3), row(entries, gap=8))


def _bar(width: float) -> Plate:
    return Plate(width, _BAR_HEIGHT, darker(PANEL, 0.3), INK, "#6b4a34", 3)
