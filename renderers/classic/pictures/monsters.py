"""A monster's tile in the hall. Its face is one cached sprite, and what changes is laid over it."""

from collections.abc import Iterator
from functools import lru_cache, partial

from renderers.classic.names import LETTERS, NUMERALS, card_list, name, short_name
from renderers.classic.pictures import icons
from renderers.classic.pictures.emblems import Look, card_look
from renderers.classic.pictures.facts import traits_of
from renderers.classic.pictures.fitting import trait_chips
from renderers.classic.threats import Verdict, threat_at, wants_xp
from renderers.i18n import Words, grouped, signed
from renderers.kit.drawing import common_icons
from renderers.kit.drawing.backings import Backing, Smoke, tag
from renderers.kit.drawing.canvas import INNER_WIDTH
from renderers.kit.drawing.colour import GOLD, INK, MUTED, PANEL, RULE, TEXT, WARNING, darker, lighter, mix
from renderers.kit.drawing.sprite import Group, Sprite, faded, overlaid, row
from renderers.kit.lettering.fonts import Face
from renderers.kit.lettering.labels import Typesetter
from thunderstone.engine.classic.catalogue.schema import Monster
from thunderstone.engine.classic.view.seat_view import View

GAP = 2
TILE = ((INNER_WIDTH - GAP) / 2, 53)

_TEXT_X = 47
_STRIP = (TILE[0] - _TEXT_X - 1.5, 16)
_WIN = "#9be37a"
# A strip's fill, edge, ink and icon. Each has an icon of its own, so none depends on colour.
_FAILS = ("#3a1512", darker(WARNING, 0.5), WARNING, icons.CROSS)
_LOCKED = (darker(PANEL, 0.3), RULE, MUTED, common_icons.LOCK)
_STYLES = {
    "wins": ("#1f5a22", _WIN, TEXT, icons.TICK),
    "loses_game": ("#8a1d14", WARNING, TEXT, common_icons.SKULL),
    "short": _FAILS,
    "too_few": _FAILS,
    "level": _LOCKED,
    "too_deep": _LOCKED,
}


def monster_tile(
    typesetter: Typesetter, view: View, position: int, verdict: Verdict | None = None, *, is_new: bool = False
) -> Group:
    """With a `verdict`, its last line is how the viewer's hand fares. Without, it is the monster's level."""
    words, threat, (width, height) = typesetter.words, threat_at(view, position), TILE
    face = _face(card_look(view.scenario, threat.id), is_bearer=threat.is_bearer)
    points = typesetter.number(words("picture.hall.points", points=threat.monster.vp), 13, GOLD)
    title = name(words, threat.id)
    beside_points = typesetter.fits(title, width - _TEXT_X - points.width - 7)
    name_x = _TEXT_X if beside_points else 20  # better over the art than cut short
    traits = traits_of(threat, with_armour=not threat.is_bearer)
    parts = [
        (faded(face, 0.6, 0.45) if verdict and not verdict.is_win else face).at(0, 0),
        _letter(typesetter, position).at(2, 2),
        typesetter.label(title, 14, room=width - name_x - points.width - 7, outlined=True).starting(
            name_x, 9.5
        ),
        points.ending(width - 4, 9.5),
        icons.badge(typesetter, "hp", threat.toughness, 22).starting(_TEXT_X - 1, 27),
        trait_chips(typesetter, traits, width - _TEXT_X - 25).starting(_TEXT_X + 23, 26),
    ]
    strip = _verdict_strip(typesetter, verdict) if verdict else _level_strip(typesetter, view, position)
    parts.append(strip.at(_TEXT_X, height - _STRIP[1] - 1.5))
    if threat.monster.gold:
        parts.append(
            icons.badge(typesetter, "gold", threat.monster.gold, 16).ending(_TEXT_X - 0.5, height - 9.5)
        )
    if threat.monster.xp and wants_xp(view):
        parts.append(_xp(typesetter, threat.monster).starting(1.5, height - 9))
    if is_new:
        label = typesetter.label(words("picture.hall.new"), 11, INK, face=Face.BOLD)
        parts.append(tag(label, "#ffe45c", INK, padding=1.5).at(*((19, 2) if beside_points else (2, 20))))
    return Group(width, height, tuple(parts))


def bearer_backing(size: tuple[float, float], art_x: float) -> Backing:
    blue, light = icons.STONE_BLUE, icons.STONE_LIGHT
    return Backing(
        *size, darker(blue, 0.3), darker(blue, 0.75), light, 5, 1, Smoke(light, art_x, size[1] / 2, 36)
    )


@lru_cache(maxsize=256)
def _face(look: Look, *, is_bearer: bool) -> Group:
    tint, x, y = look.sigil.colour, 25, TILE[1] / 2 + 1
    smoke = Smoke(darker(tint, 0.15), x, y, 50)
    backing = (
        bearer_backing(TILE, x)
        if is_bearer
        else Backing(*TILE, mix(PANEL, tint, 0.14), mix(INK, tint, 0.12), darker(tint, 0.2), 5, smoke=smoke)
    )
    return Group(*TILE, (backing.at(0, 0), look.emblem.art(41).centred(x, y)))


def _letter(typesetter: Typesetter, position: int) -> Group:
    return overlaid(
        Backing(16, 17, TEXT, "#cdbf9a", INK, 3, 0.67), typesetter.number(LETTERS[position], 14, INK)
    )


def _verdict_strip(typesetter: Typesetter, verdict: Verdict) -> Group:
    fill, edge, ink, icon = _STYLES[verdict.kind]
    words, room = typesetter.words, _STRIP[0] - 17
    if verdict.kind == "wins":
        drafts = list(_party_in_words(words, verdict))
        text = next((each for each in drafts if typesetter.fits(each, room)), drafts[-1])
        label = typesetter.label(text, 12, ink, room=room)
    else:
        amount = NUMERALS[verdict.amount] if verdict.kind == "level" else verdict.amount
        text = words(f"picture.verdict.{verdict.kind}", amount=amount)
        label = typesetter.label(text, 12, ink, room=room, face=Face.BOLD)
    return _strip(
        Backing(*_STRIP, fill, darker(fill, 0.25), edge, 3, 0.67), row([icon.icon(10), label], gap=2)
    )


def _party_in_words(words: Words, verdict: Verdict) -> Iterator[str]:
    """Who wins a fight, from the fullest wording to the briefest."""
    hero = name(words, verdict.leader) if verdict.leader else ""
    if not verdict.cards:
        yield words("picture.verdict.alone", hero=hero or words("picture.verdict.hero"))
        return
    last_words = words.listing(grouped(verdict.cards, partial(short_name, words)))
    count = words("picture.verdict.cards", count=len(verdict.cards))
    for cards in (card_list(words, verdict.cards), last_words, count):
        yield words(f"picture.verdict.{'led' if hero else 'wins'}", hero=hero, cards=cards)


def _level_strip(typesetter: Typesetter, view: View, position: int) -> Group:
    words, monster = typesetter.words, view.scenario.monsters[view.hall[position]]
    backing = Backing(*_STRIP, darker(PANEL, 0.3), INK, corner=3)
    if position or view.ending:
        tier = words(
            f"picture.verdict.{'level' if monster.level > 1 else 'any_level'}", amount=NUMERALS[monster.level]
        )
        return _strip(backing, typesetter.label(tier, 12, MUTED))
    key = "picture.hall.escapes_with_stone" if view.bearer_position == 0 else "picture.hall.escapes"
    text = words(key, points=signed(-view.escape_cost(view.hall[0])))
    return _strip(backing, typesetter.label(text, 12, WARNING, room=_STRIP[0] - 6))


def _strip(backing: Backing, content: Sprite) -> Group:
    return Group(*_STRIP, (backing.at(0, 0), content.starting(3, _STRIP[1] / 2)))


def _xp(typesetter: Typesetter, monster: Monster) -> Sprite:
    colour = lighter(icons.STATS["xp"].colour, 0.3)
    label = typesetter.label(typesetter.words("picture.hall.xp", amount=monster.xp), 11, colour)
    return tag(label, INK, INK, height=13, padding=1.5)
