"""A card's tile: upright in a hand, or squat as a pile in the market."""

from collections.abc import Iterable
from typing import NamedTuple

from renderers.classic.names import name
from renderers.classic.pictures import symbols
from renderers.classic.pictures.facts import Gist, Pile, gist_of
from renderers.classic.pictures.gallery import Look, card_look
from renderers.kit.colour import DANGER, INK, MUTED, PANEL, RULE, TEXT, WARNING, darker, lighter, mix
from renderers.kit.fonts import Face
from renderers.kit.plates import Plate, Smoke, tag
from renderers.kit.sprite import Group, Placed, Sprite, faded, row
from renderers.kit.text import Scribe
from thunderstone.engine.classic.catalogue import CardId
from thunderstone.engine.classic.scenario import Scenario

PILE_SIZE = (91, 73)

_NAME_INSET = 6
_RULES_HEIGHT = 31
_PILE_ART_HEIGHT = 44
_PILE_FIGURES = 3  # as many as fit beside the art


class CardSize(NamedTuple):
    width: float
    art_height: float
    name_height: float


def card_size(scribe: Scribe, cards: Iterable[CardId], width: float, art_height: float) -> CardSize:
    """One size for a whole hand, with a second line for names only if one of them needs it."""
    one_line = all(scribe.fits(name(scribe.words, card), width - _NAME_INSET) for card in cards)
    return CardSize(width, art_height, 17 if one_line else 26)


def hand_card(
    scribe: Scribe, scenario: Scenario, card: CardId, count: int, size: CardSize, *, played: bool
) -> Group:
    width, art_height, name_height = size
    height = art_height + name_height + _RULES_HEIGHT
    look = card_look(scenario, card)
    face = _face(look, (width, height), art_height, name_height, art_x=width / 2)
    title = scribe.wrapped(name(scribe.words, card), 13, TEXT, room=width - _NAME_INSET)
    parts = [
        (faded(face, 0.55, 0.4) if played else face).at(0, 0),
        _sigil(look, 11).at(4, 4),
        title.centred(width / 2, art_height + name_height / 2),
        *_rules(scribe, gist_of(scenario, card, scribe.words), width, height - _RULES_HEIGHT),
    ]
    if played:
        label = scribe.label(scribe.words("picture.hand.played"), room=width - 14)
        parts.append(tag(label, PANEL, MUTED).centred(width / 2, art_height / 2 - 2))
    elif gold := scenario.cards[card].gold:
        parts.append(symbols.badge(scribe, "gold", gold, 18).at(width - 20, 2))
    if count > 1:
        copies = tag(scribe.number(f"×{count}", 14, INK), TEXT, INK, height=16)
        parts.append(copies.ending(width - 1.5, art_height - 7))
    return Group(width, height, tuple(parts))


def _rules(scribe: Scribe, gist: Gist, width: float, top: float) -> list[Placed]:
    room, x, middle = width - 5, width / 2, top + _RULES_HEIGHT / 2 - 1
    if not gist.stats:
        return [scribe.wrapped(gist.detail, 12, MUTED, room).centred(x, middle)]
    size = 14 if len(gist.stats) < 3 else 11
    figures = row((symbols.figure(scribe, stat, f"+{n}", size) for stat, n in gist.stats.items()), gap=4)
    if not gist.note:
        return [figures.centred(x, middle)]
    note = scribe.label(gist.note, 11, MUTED, room=room)
    return [figures.centred(x, middle - 6), note.centred(x, middle + 7.5)]


def market_pile(scribe: Scribe, scenario: Scenario, pile: Pile) -> Group:
    width, height = PILE_SIZE
    words, stats = scribe.words, scenario.cards[pile.card]
    look, gist = card_look(scenario, pile.card), gist_of(scenario, pile.card, words)
    face: Sprite = _face(look, PILE_SIZE, _PILE_ART_HEIGHT, 15, art_x=43)
    if not pile.stock:
        face = faded(face, 0.35, 0)
    elif pile.too_dear:
        face = faded(face, 0.55, 0.45)
    title = scribe.label(name(words, pile.card), 12, TEXT if pile.stock else MUTED, room=width - _NAME_INSET)
    note = scribe.label(gist.note or words(f"classic.kind.{stats.kind}"), 11, MUTED, room=width - 19)
    parts = [
        face.at(0, 0),
        title.centred(width / 2, _PILE_ART_HEIGHT + 7.5),
        row([_sigil(look, 9), note], gap=3).centred(width / 2, height - 7.5),
    ]
    if not pile.stock:
        label = scribe.label(words("picture.village.sold_out"), 12, WARNING, room=width - 18, face=Face.BOLD)
        parts.append(tag(label, darker(DANGER, 0.75), DANGER, 18, 5).centred(width / 2, _PILE_ART_HEIGHT / 2))
        return Group(width, height, tuple(parts))

    parts += [_price(scribe, pile).at(2, 2), scribe.number(f"×{pile.stock}", 12).starting(4, 35)]
    figures = [(stat, n) for stat, n in {**gist.stats, "gold": stats.gold, "xp": stats.buy_xp}.items() if n]
    shown = figures[:_PILE_FIGURES]
    for line, (stat, amount) in enumerate(shown):
        y = _PILE_ART_HEIGHT / 2 + 1 + (line - (len(shown) - 1) / 2) * 13.5
        parts.append(symbols.figure(scribe, stat, f"+{amount}", 12).starting(width - 28, y))
    return Group(width, height, tuple(parts))


def _price(scribe: Scribe, pile: Pile) -> Group:
    if not pile.too_dear:
        return symbols.badge(scribe, "gold", pile.price, 22)
    locked = row([symbols.LOCK.icon(10), scribe.number(pile.price, 13, WARNING)], gap=1)
    return tag(locked, PANEL, RULE, height=20, padding=2.5)


def _face(look: Look, size: tuple[float, float], art_height: float, band: float, art_x: float) -> Group:
    """The frame, the art and the band behind the name."""
    tint, art_y = look.sigil.colour, art_height / 2 + 1
    smoke = Smoke(darker(tint, 0.2), art_x, art_y, art_height)
    parts = (
        Plate(*size, mix(PANEL, tint, 0.12), INK, darker(tint, 0.1), smoke=smoke).at(0, 0),
        look.emblem.art(art_height - 9).centred(art_x, art_y),
        Plate(size[0] - 2, band, darker(tint, 0.55), darker(tint, 0.72), corner=0).at(1, art_height),
    )
    return Group(*size, parts)


def _sigil(look: Look, size: float) -> Sprite:
    return look.sigil.icon(size, lighter(look.sigil.colour, 0.3))
