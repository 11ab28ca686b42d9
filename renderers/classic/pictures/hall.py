"""The dungeon hall, read from A at the top: with a hand beneath it for a player, or the scores for all."""

from collections.abc import Iterator, Sequence
from math import ceil

from renderers.classic.pictures.background import side_by_side, stacked, stacked_height
from renderers.classic.pictures.bearer import BANNER_HEIGHT, bearer_now
from renderers.classic.pictures.hand import hand_bands, hand_heights
from renderers.classic.pictures.monsters import GAP, TILE, monster_tile
from renderers.classic.pictures.players import player_strip
from renderers.classic.threats import verdicts
from renderers.i18n import Words
from renderers.kit.drawing.canvas import Canvas
from renderers.kit.drawing.sprite import Group
from renderers.kit.lettering.labels import Typesetter
from renderers.kit.picture import Nameplate
from thunderstone.engine.classic.view.seat_view import View

_FIRELIGHT = "#7d4019"


def fight_canvas(view: View, words: Words, fresh: frozenset[int] = frozenset()) -> Canvas:
    typesetter = Typesetter(words)
    return stacked([*_hall_bands(typesetter, view, fresh), *hand_bands(typesetter, view)], _FIRELIGHT, GAP)


def fight_height(view: View) -> float:
    assert view.own is not None
    hall = [TILE[1]] * ceil(len(view.hall) / 2)
    return stacked_height([BANNER_HEIGHT, *hall, *hand_heights(view.own)], GAP)


def hall_canvas(view: View, players: Sequence[Nameplate], words: Words) -> Canvas:
    typesetter = Typesetter(words)
    bands = [*_hall_bands(typesetter, view, frozenset()), player_strip(typesetter, view, players)]
    return stacked(bands, _FIRELIGHT, GAP)


def _hall_bands(typesetter: Typesetter, view: View, fresh: frozenset[int]) -> Iterator[Group]:
    by_position = dict(enumerate(verdicts(view)))
    tiles = [
        monster_tile(typesetter, view, position, by_position.get(position), is_new=position in fresh)
        for position in range(len(view.hall))
    ]
    yield bearer_now(typesetter, view)
    yield from side_by_side(tiles, 2, GAP)
