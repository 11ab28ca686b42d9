"""The village market: every pile, three to a row."""

from renderers.classic.names import name
from renderers.classic.pictures import symbols
from renderers.classic.pictures.facts import Pile, gist_of, piles_of, spending_gold
from renderers.classic.pictures.gallery import Look, card_look
from renderers.classic.pictures.wall import scene
from renderers.kit import signs
from renderers.kit.colour import DANGER, INK, MUTED, PANEL, RULE, TEXT, WARNING, darker, lighter, mix
from renderers.kit.fonts import Face
from renderers.kit.plates import Plate, Smoke, tag
from renderers.kit.scene import HEADER_HEIGHT, INNER_WIDTH, MARGIN, Scene, header
from renderers.kit.sprite import Group, Sprite, column, faded, flow, overlaid, row
from renderers.kit.text import Scribe
from renderers.kit.words import Words
from thunderstone.engine.classic.scenario import Scenario
from thunderstone.engine.classic.view import View

_FIRELIGHT = "#5c3420"
_COLUMNS = 3
_PILE_SIZE = (122.6, 46)
_GAP = (INNER_WIDTH - _COLUMNS * _PILE_SIZE[0]) / (_COLUMNS - 1)
_TEXT_X = 46
_FIGURES = 3  # as many as fit on a line


def village_scene(view: View, words: Words) -> Scene:
    scribe = Scribe(words)
    parts = [header(scribe, words("picture.village.title"), _purse(scribe, view)).at(0, 0)]
    tiles = [market_pile(scribe, view.scenario, pile) for pile in piles_of(view)]
    rows = [tiles[first : first + _COLUMNS] for first in range(0, len(tiles), _COLUMNS)]
    if len(tiles) % _COLUMNS == 1:  # two free places hold the legend
        rows[-1].append(_legend(scribe, 2 * _PILE_SIZE[0] + _GAP, _PILE_SIZE[1]))
    else:
        rows.append([_legend(scribe, INNER_WIDTH, 17)])
    y: float = HEADER_HEIGHT + MARGIN
    for shelf in rows:
        parts += [tile.at(MARGIN + index * (_PILE_SIZE[0] + _GAP), y) for index, tile in enumerate(shelf)]
        y += shelf[-1].height + _GAP
    return scene(y - _GAP + MARGIN, parts, _FIRELIGHT, hearth=y)


def market_pile(scribe: Scribe, scenario: Scenario, pile: Pile) -> Group:
    (width, height), words, stats = _PILE_SIZE, scribe.words, scenario.cards[pile.card]
    look, gist = card_look(scenario, pile.card), gist_of(scenario, pile.card, words)
    face: Sprite = _face(look)
    if not pile.stock:
        face = faded(face, 0.35, 0)
    elif pile.too_dear:
        face = faded(face, 0.72, 0.5)
    room = width - _TEXT_X - 2.5
    title = scribe.label(name(words, pile.card), 13, TEXT if pile.stock else MUTED, room=room)
    parts = [face.at(0, 0), title.starting(_TEXT_X, 9.5)]
    if not pile.stock:
        label = scribe.label(words("picture.village.sold_out"), 12, WARNING, room=room - 10, face=Face.BOLD)
        parts.append(tag(label, darker(DANGER, 0.75), DANGER, 17, 5).starting(_TEXT_X, 30))
        return Group(width, height, tuple(parts))

    amounts = [(stat, n) for stat, n in {**gist.stats, "gold": stats.gold, "xp": stats.buy_xp}.items() if n]
    figures = row((symbols.figure(scribe, stat, str(n), 12) for stat, n in amounts[:_FIGURES]), gap=6)
    if gist.note:
        note: Sprite = scribe.label(gist.note, 11, MUTED, room=room)
    else:
        pale = lighter(look.sigil.colour, 0.3)
        note = row([look.sigil.icon(9, pale), scribe.label(words(f"classic.kind.{stats.kind}"), 11, pale)], 3)
    parts += [
        _price(scribe, pile).at(1, 1),
        scribe.number(f"×{pile.stock}", 11).starting(3, height - 8),
        figures.starting(_TEXT_X, 24),
        note.starting(_TEXT_X, 37.5),
    ]
    return Group(width, height, tuple(parts))


def _face(look: Look) -> Group:
    (width, height), tint = _PILE_SIZE, look.sigil.colour
    smoke = Smoke(darker(tint, 0.2), 26, height / 2, 36)
    parts = (
        Plate(width, height, mix(PANEL, tint, 0.16), mix(INK, tint, 0.08), darker(tint, 0.2), smoke=smoke).at(
            0, 0
        ),
        look.emblem.art(34).centred(28, height / 2 + 1),
    )
    return Group(width, height, parts)


def _price(scribe: Scribe, pile: Pile) -> Group:
    if not pile.too_dear:
        return symbols.badge(scribe, "gold", pile.price, 20)
    locked = row([signs.LOCK.icon(9), scribe.number(pile.price, 14, WARNING)], gap=0.5)
    return tag(locked, PANEL, RULE, height=17, padding=2)


def _purse(scribe: Scribe, view: View) -> Group:
    gold = spending_gold(view)
    if gold is None:
        return row([], gap=0)
    caption = scribe.label(scribe.words("picture.village.gold"), 13)
    return row([caption, symbols.badge(scribe, "gold", gold, 22)], gap=5)


def _legend(scribe: Scribe, width: float, height: float) -> Group:
    words = scribe.words
    meanings = {stat: words(f"picture.stat.{stat}") for stat in ("attack", "magic", "light", "force")}
    meanings |= {"gold": words("picture.village.hand_gold"), "xp": words("picture.village.buy_xp")}
    entries = (
        symbols.legend_entry(scribe, symbols.STATS[stat].icon(11), meanings[stat]) for stat in meanings
    )
    lines = column(flow(entries, width - 8, gap=8), gap=3)
    return overlaid(Plate(width, max(height, lines.height + 4), darker(PANEL, 0.3), INK), lines)
