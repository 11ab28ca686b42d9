"""The village's piles: two to a row, or three where a game sells a great many."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil

from renderers.classic.names import name
from renderers.classic.pictures import icons
from renderers.classic.pictures.background import side_by_side, stacked, stacked_height
from renderers.classic.pictures.bearer import BANNER_HEIGHT, bearer_now
from renderers.classic.pictures.emblems import Look, card_look
from renderers.classic.pictures.facts import gist_of
from renderers.classic.pictures.fitting import effect_line, fullest
from renderers.classic.pictures.hand import HERO_LINE, hero_line
from renderers.classic.piles import FEW_LEFT, Pile, piles_of
from renderers.classic.rules_text import card_yield
from renderers.classic.threats import wants_xp
from renderers.i18n import Words
from renderers.kit.drawing import common_icons
from renderers.kit.drawing.backings import Backing, Smoke, tag
from renderers.kit.drawing.canvas import INNER_WIDTH, Canvas
from renderers.kit.drawing.colour import DANGER, INK, MUTED, PANEL, RULE, TEXT, WARNING, darker, mix
from renderers.kit.drawing.sprite import Group, Sprite, faded, row
from renderers.kit.lettering.labels import Typesetter
from thunderstone.engine.classic.catalogue.scenario import Scenario
from thunderstone.engine.classic.view.seat_view import View

_FIRELIGHT = "#5c3420"
_GAP = 3
_MOST_WIDE_PILES = 10
_WIDE = ((INNER_WIDTH - _GAP) / 2, 49)
_NARROW = ((INNER_WIDTH - 2 * _GAP) / 3, 33)


def village_canvas(view: View, words: Words) -> Canvas:
    typesetter, piles = Typesetter(words), piles_of(view)
    is_narrow = len(piles) > _MOST_WIDE_PILES
    tiles = [
        pile_tile(typesetter, view.scenario, pile, is_narrow=is_narrow, with_xp=wants_xp(view))
        for pile in piles
        if pile.stock or not is_narrow
    ]
    bands = [bearer_now(typesetter, view), *side_by_side(tiles, 3 if is_narrow else 2, _GAP)]
    if view.own:
        bands.append(hero_line(typesetter, view.scenario, view.seats[view.own.seat]))
    return stacked(bands, _FIRELIGHT, _GAP)


def village_height(view: View) -> float:
    if len(view.market) > _MOST_WIDE_PILES:
        rows = [_NARROW[1]] * ceil(sum(map(bool, view.market.values())) / 3)
    else:
        rows = [_WIDE[1]] * ceil(len(view.market) / 2)
    return stacked_height([BANNER_HEIGHT, *rows, *([HERO_LINE] if view.own else [])], _GAP)


def pile_tile(
    typesetter: Typesetter, scenario: Scenario, pile: Pile, *, is_narrow: bool = False, with_xp: bool = True
) -> Group:
    words, (width, height) = typesetter.words, _NARROW if is_narrow else _WIDE
    left = 26 if is_narrow else 43
    for_sale = pile.stock and not pile.too_dear
    face = _face(card_look(scenario, pile.card), width, height, left)
    caption = [] if is_narrow else [typesetter.label(words("picture.village.cost"), 11, MUTED)]
    price = row([*caption, _price(typesetter, pile)], gap=2)
    title = typesetter.label(
        name(words, pile.card), 14, TEXT if for_sale else MUTED, room=width - left - price.width - 3
    )
    effect = effect_line(typesetter, gist_of(scenario, pile.card, words), width - left - 3)
    parts = [
        (face if for_sale else faded(face, 0.5, 0.3)).at(0, 0),
        title.starting(left, 10),
        price.ending(width - 2, 10.5),
        (effect if for_sale else faded(effect, 0.75, 0.4)).starting(left, 25.5),
    ]
    if not is_narrow:
        parts.append(
            fullest(width - left - 3, _last_lines(typesetter, scenario, pile, with_xp=with_xp)).starting(
                left, 40
            )
        )
        if pile.stock <= FEW_LEFT:
            stock = typesetter.label(words("picture.village.left", count=pile.stock), 11, WARNING, room=38)
            parts.append(tag(stock, darker(DANGER, 0.75), DANGER, padding=2).at(1.5, height - 15.5))
    return Group(width, height, tuple(parts))


def _last_lines(typesetter: Typesetter, scenario: Scenario, pile: Pile, *, with_xp: bool) -> Iterator[Sprite]:
    """What else the card gives, and whether the Bearer shrugs it off: from the fullest to the briefest."""
    words, stats = typesetter.words, scenario.cards[pile.card]
    warning = typesetter.label(words("picture.village.immune"), 12, WARNING)
    warnings: list[Sprite] = [warning] if pile.bearer_is_immune else []
    yields = (
        card_yield(words, scenario, pile.card, "picture.village", with_xp=with_xp),
        words("picture.village.gives", count=stats.gold),
        words("classic.fact.gold", amount=stats.gold),
    )
    yield from (
        row([*warnings, typesetter.label(text, 11 if warnings else 12, MUTED)], gap=4) for text in yields
    )
    yield row(warnings, gap=0)


@lru_cache(maxsize=256)
def _face(look: Look, width: float, height: float, art_room: float) -> Group:
    tint, x = look.sigil.colour, art_room / 2
    smoke = Smoke(darker(tint, 0.2), x, height / 2, art_room)
    backing = Backing(
        width, height, mix(PANEL, tint, 0.16), mix(INK, tint, 0.08), darker(tint, 0.2), smoke=smoke
    )
    return Group(width, height, (backing.at(0, 0), look.emblem.art(art_room - 6).centred(x, height / 2)))


def _price(typesetter: Typesetter, pile: Pile) -> Group:
    if pile.stock and not pile.too_dear:
        return icons.badge(typesetter, "gold", pile.price, 19)
    locked = row([common_icons.LOCK.icon(8), typesetter.number(pile.price, 13, MUTED)], gap=0)
    return tag(locked, PANEL, RULE, height=16, padding=1.5)
