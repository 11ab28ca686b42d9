"""The village market: every pile, four to a row."""

from renderers.classic.pictures import symbols
from renderers.classic.pictures.cards import PILE_SIZE, market_pile
from renderers.classic.pictures.facts import piles_of, spending_gold
from renderers.kit.colour import INK, PANEL
from renderers.kit.plates import Plate
from renderers.kit.scene import HEADER_HEIGHT, INNER_WIDTH, MARGIN, WIDTH, Scene, header, scene
from renderers.kit.sprite import Group, flow, row
from renderers.kit.text import Scribe
from renderers.kit.words import Words
from thunderstone.engine.classic.view import View

_FIRELIGHT = "#5c3420"
_COLUMNS = 4
_GAP = (INNER_WIDTH - _COLUMNS * PILE_SIZE[0]) / (_COLUMNS - 1)
_LEGEND_PITCH = 14


def village_scene(view: View, words: Words) -> Scene:
    scribe = Scribe(words)
    parts = [header(scribe, words("picture.village.title"), _purse(scribe, view)).at(0, 0)]
    piles = [market_pile(scribe, view.scenario, pile) for pile in piles_of(view)]
    y: float = HEADER_HEIGHT + MARGIN
    for first in range(0, len(piles), _COLUMNS):
        for column, pile in enumerate(piles[first : first + _COLUMNS]):
            parts.append(pile.at(MARGIN + column * (pile.width + _GAP), y))
        y += PILE_SIZE[1] + 3
    legend = _legend(scribe)
    return scene(y + legend.height, [*parts, legend.at(0, y)], _FIRELIGHT, hearth=y)


def _purse(scribe: Scribe, view: View) -> Group:
    gold = spending_gold(view)
    if gold is None:
        return row([], gap=0)
    caption = scribe.label(scribe.words("picture.village.gold"), 13)
    return row([caption, symbols.badge(scribe, "gold", gold, 22)], gap=5)


def _legend(scribe: Scribe) -> Group:
    words = scribe.words
    meanings = {stat: words(f"picture.stat.{stat}") for stat in ("attack", "magic", "light", "force")}
    meanings |= {"gold": words("picture.village.hand_gold"), "xp": words("picture.village.buy_xp")}
    entries = (
        symbols.legend_entry(scribe, symbols.STATS[stat].icon(11), meanings[stat]) for stat in meanings
    )
    lines = flow(entries, INNER_WIDTH, gap=9)
    height = _LEGEND_PITCH * len(lines) + 4
    parts = [line.centred(WIDTH / 2, 2 + (index + 0.5) * _LEGEND_PITCH) for index, line in enumerate(lines)]
    return Group(WIDTH, height, (Plate(WIDTH, height, PANEL, INK, corner=0).at(0, 0), *parts))
