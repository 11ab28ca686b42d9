"""An act's map: its floors from top to bottom, and the way down so far."""

from collections.abc import Iterator
from enum import Enum, auto

from PIL import Image, ImageDraw

from renderers.abyss.names import name
from renderers.abyss.pictures.background import DEEP
from renderers.abyss.pictures.emblems import emblem_of, node_emblem
from renderers.abyss.pictures.panels import MIST, PEARL, RIM, SLATE, heading, hero_strip, place_bar, stacked
from renderers.i18n import Words
from renderers.kit.drawing import common_icons
from renderers.kit.drawing.backings import Backing, Smoke, tag
from renderers.kit.drawing.canvas import INNER_WIDTH, Canvas
from renderers.kit.drawing.colour import GOLD, INK, TEXT, Colour, darker, lighter, mix
from renderers.kit.drawing.sprite import SCALE, Group, Placed, Raster, Sprite, faded, px, row
from renderers.kit.drawing.texture import tinted
from renderers.kit.lettering.fonts import Face
from renderers.kit.lettering.labels import Typesetter
from thunderstone.engine.abyss.enums import Node, Phase
from thunderstone.engine.abyss.run.floors import lanes_from
from thunderstone.engine.abyss.view.types import MapView, View

_NODE = (104, 28)
_CAMP_WIDTH = 180
_BOSS = (250, 48)
_FLOOR_GAP = 15
_LANE_PITCH = 116
_MIDDLE = INNER_WIDTH / 2 + 8  # the floors' numbers take the left edge
_BOSS_RED = "#d8485c"


class NodeState(Enum):
    PASSED = auto()
    HERE = auto()
    NEXT = auto()
    AHEAD = auto()
    MISSED = auto()


def node_state(act_map: MapView, floor: int, lane: int) -> NodeState:
    """Floors count from 0."""
    depth = len(act_map.path)
    if floor < depth:
        if act_map.path[floor] != lane:
            return NodeState.MISSED
        return NodeState.HERE if floor == depth - 1 else NodeState.PASSED
    if lane not in act_map.reachable[floor]:
        return NodeState.MISSED
    return NodeState.NEXT if floor == depth else NodeState.AHEAD


def map_canvas(view: View, words: Words) -> Canvas:
    typesetter = Typesetter(words)
    rule = typesetter.label(words("abyss.picture.map_rule"), 12, PEARL, room=INNER_WIDTH, outlined=True)
    bands = [
        place_bar(typesetter, view, name(words, "act", view.act_id)),
        _floors(typesetter, view),
        row([rule], gap=0),
    ]
    return stacked([*bands, hero_strip(typesetter, view)], view.act)


def _floors(typesetter: Typesetter, view: View) -> Group:
    act_map, nodes, y = view.map, [], 6.0
    path_lines: list[Placed] = []
    for floor, lanes in enumerate(act_map.floors):
        if floor:
            path_lines += _path_lines(act_map, floor, y - _FLOOR_GAP)
        tiles = [
            _node(typesetter, view, node, node_state(act_map, floor, lane)) for lane, node in enumerate(lanes)
        ]
        middle = y + tiles[0].height / 2
        nodes.append(
            typesetter.number(floor + 1, 13, GOLD if floor + 1 == view.floor else MIST).centred(8, middle)
        )
        nodes += [tile.centred(_x(act_map, floor, lane), middle) for lane, tile in enumerate(tiles)]
        y += tiles[0].height + _FLOOR_GAP
    return Group(INNER_WIDTH, y - _FLOOR_GAP + 3, (*path_lines, *nodes))


def _x(act_map: MapView, floor: int, lane: int) -> float:
    return _MIDDLE + (lane - (len(act_map.floors[floor]) - 1) / 2) * _LANE_PITCH


def _path_lines(act_map: MapView, floor: int, y: float) -> Iterator[Placed]:
    """Down to a floor from the one above: the way taken, or the next step. Later ones would cross."""
    above = range(len(act_map.floors[floor - 1]))
    for start, end in ((lane, end) for lane in above for end in lanes_from(act_map.floors, floor, [lane])):
        states = node_state(act_map, floor - 1, start), node_state(act_map, floor, end)
        left, right = _x(act_map, floor - 1, start), _x(act_map, floor, end)
        if NodeState.MISSED in states or NodeState.AHEAD in states:
            continue
        colour = PEARL if states[1] is NodeState.NEXT else GOLD
        # A slanting line joins the near halves of its nodes, so that lines stay steep and apart.
        inset = (right - left) * 0.27
        left, right = left + inset, right - inset
        yield PathLine(abs(right - left), _FLOOR_GAP, right > left, colour).at(min(left, right), y)


class PathLine(Sprite, frozen=True):
    """From one top corner to the opposite bottom one."""

    rightward: bool
    colour: Colour

    def paint(self) -> Raster:
        margin, fine = px(2), 2  # drawn finer, since lines have hard edges
        mask = Image.new("L", ((px(self.width) + 2 * margin) * fine, (px(self.height) + 2 * margin) * fine))
        points = []
        for step in range(-1, 18):
            along = step / 16
            across = along * along * (3 - 2 * along) * 0.6 + along * 0.4
            x = self.width * (across if self.rightward else 1 - across)
            points.append(((x * SCALE + margin) * fine, (along * self.height * SCALE + margin) * fine))
        ImageDraw.Draw(mask).line(points, 255, px(2.5) * fine, joint="curve")
        return Raster(tinted(mask.reduce(fine), self.colour), -margin, -margin)


def _node(typesetter: Typesetter, view: View, node: Node, state: NodeState) -> Group:
    tile = _boss(typesetter, view) if node is Node.BOSS else _stop(typesetter, node, state, view.phase)
    marks = []
    if state is NodeState.HERE:
        you = typesetter.label(typesetter.words("abyss.picture.you"), 11, INK, face=Face.BOLD)
        marker = row([emblem_of("hero", view.hero).icon(19), tag(you, GOLD, INK)], gap=0)
        marks.append(marker.ending(tile.width + 5, -3))
    elif state is NodeState.PASSED:
        marks.append(common_icons.TICK.icon(12, GOLD).centred(tile.width - 4, 2))
    elif state is NodeState.NEXT:
        marks.append(tag(common_icons.DOWNWARD.icon(10, INK), PEARL, INK).centred(tile.width - 10, -1))
    return Group(tile.width, tile.height, (*tile.parts, *marks))


def _stop(typesetter: Typesetter, node: Node, state: NodeState, phase: Phase) -> Group:
    (width, height), emblem = _NODE, node_emblem(node)
    called = name(typesetter.words, "node", node)
    if node is Node.CAMP:
        width, called = _CAMP_WIDTH, typesetter.words("abyss.picture.camp")
    tint, missed = emblem.colour, state is NodeState.MISSED
    if missed:
        plate = Backing(width, height, mix(SLATE, DEEP, 0.4), DEEP, corner=8)
    elif state is NodeState.NEXT:
        glow = darker(PEARL, 0.3) if phase is Phase.MAP else None
        plate = Backing(width, height, darker(tint, 0.5), darker(tint, 0.75), PEARL, 8, 2, glow=glow)
    else:
        edge = mix(RIM, tint, 0.4) if state is NodeState.AHEAD else GOLD
        plate = Backing(width, height, mix(SLATE, tint, 0.15), mix(DEEP, tint, 0.08), edge, 8)
    label = typesetter.label(called, 14, darker(MIST, 0.4) if missed else TEXT, room=width - 36)
    art = faded(emblem.art(22), 0.45, 0.2) if missed else emblem.art(22)
    return Group(width, height, (plate.at(0, 0), art.centred(18, height / 2), label.starting(33, height / 2)))


def _boss(typesetter: Typesetter, view: View) -> Group:
    (width, height), words, boss = _BOSS, typesetter.words, view.map.boss
    emblem = emblem_of("enemy", boss)
    smoke = Smoke(darker(emblem.colour, 0.3), 36, height / 2, 60)
    facts = [
        name(words, "node", Node.BOSS),
        words("abyss.picture.hp", hp=view.book.catalogue.enemies[boss].hp),
    ]
    parts = (
        Backing(width, height, darker(_BOSS_RED, 0.72), DEEP, _BOSS_RED, 10, 1.5, smoke).at(0, 0),
        emblem.art(42).centred(36, height / 2),
        heading(typesetter, name(words, "enemy", boss), 17, width - 76, GOLD).starting(70, 16),
        typesetter.label(words.facts(facts), 12, lighter(_BOSS_RED, 0.6)).starting(70, 35),
    )
    return Group(width, height, parts)
