"""One card, large: a village card or a monster on its side, or a hero's three levels in a row."""

import re
from collections.abc import Sequence

from renderers.classic.cards import card_text
from renderers.classic.names import NUMERALS, name
from renderers.classic.pictures import symbols
from renderers.classic.pictures.facts import gist_of, hero_skills, hero_stats, monster_rules, traits_of
from renderers.classic.pictures.gallery import Look, card_look, hero_look
from renderers.classic.pictures.monsters import stone_label
from renderers.classic.pictures.wall import scene
from renderers.kit.colour import GOLD, INK, MUTED, PANEL, Colour, darker, lighter, mix
from renderers.kit.fonts import Face
from renderers.kit.plates import Plate, Smoke, tag
from renderers.kit.scene import HEADER_HEIGHT, INNER_WIDTH, MARGIN, Scene, header
from renderers.kit.sprite import Group, Sprite, column, flow, overlaid, row
from renderers.kit.text import Scribe
from renderers.kit.words import Words
from thunderstone.engine.classic.catalogue import CardId, HeroId, HeroLevel, MonsterId, Tier
from thunderstone.engine.classic.scenario import Scenario

_FIRELIGHT = "#5c3420"
_PARCHMENT = "#efe2c0"
_RED_INK = "#7a1f14"
_SENTENCE_END = re.compile(r"(?<=\. )|(?<=。)")
_BORDER = 8
_TITLE_HEIGHT = 32
_ART_WIDTH = 152
_STATS_HEIGHT = 54
_TEXT_WIDTH = INNER_WIDTH - _ART_WIDTH - 3 * _BORDER + 2
_TEXT_ROOM = _TEXT_WIDTH - 16
_LEVEL_WIDTH = 122
_METALS = ("#c08552", "#c9d4e3", GOLD)  # a hero's frame, by level


def closeup_scene(scenario: Scenario, thing: str, words: Words) -> Scene:
    scribe = Scribe(words)
    if thing in scenario.catalogue.heroes:
        return _hero(scribe, scenario, thing)
    card = (_monster if thing in scenario.monsters else _village_card)(scribe, scenario, thing)
    return scene(card.height + 2 * MARGIN, card.unpacked(MARGIN, MARGIN), _FIRELIGHT, hearth=card.height)


def _village_card(scribe: Scribe, scenario: Scenario, card: CardId) -> Group:
    words, stats, look = scribe.words, scenario.cards[card], card_look(scenario, card)
    corner: list[Sprite] = []
    if scenario.catalogue.cards[card].sale:
        cost = scribe.label(words("picture.card.cost"), 13)
        corner = [cost, symbols.badge(scribe, "gold", stats.cost, 27)]
    amounts = {**gist_of(scenario, card, words).stats, "gold": stats.gold, "xp": stats.buy_xp}
    figures = [
        _captioned(scribe, symbols.figure(scribe, stat, f"+{amount}", 20), stat)
        for stat, amount in amounts.items()
        if amount or stat == "gold"
    ]
    title = _title_bar(scribe, name(words, card), look.sigil.colour, row(corner, gap=4))
    sentences = filter(None, _SENTENCE_END.split(card_text(words, scenario, card)))
    rules = [scribe.paragraph(sentence, 14, INK, _TEXT_ROOM) for sentence in sentences]
    kind = words(f"classic.kind.{stats.kind}")
    return _card(scribe, look, look.sigil.colour, title, kind, figures, rules)


def _monster(scribe: Scribe, scenario: Scenario, monster_id: MonsterId) -> Group:
    words, monster, look = scribe.words, scenario.monsters[monster_id], card_look(scenario, monster_id)
    tint, corner = look.sigil.colour, row(symbols.pips(monster.level, 13), gap=1)
    if monster.tier is Tier.BEARER:
        tint, corner = "#2f9af0", stone_label(scribe, "picture.lobby.bearer")
    elif monster.tier is Tier.ROAMER:
        corner = row([scribe.label(words("classic.tier.roamer"), 13), symbols.ROAMER.icon(16)], gap=4)
    numbers = {"hp": monster.hp, "light": monster.light, "vp": monster.vp}
    figures = [
        _captioned(scribe, symbols.badge(scribe, stat, amount, 36), stat)
        for stat, amount in numbers.items()
        if amount or stat == "vp"
    ]
    chips = [
        tag(
            row([symbols.TRAITS[each.key].icon(12), scribe.label(each.text(words), 13)], 2),
            "#3c181c",
            INK,
            18,
        )
        for each in traits_of(scenario, monster)
    ]
    rules = [
        scribe.paragraph(rule, 14, INK, _TEXT_ROOM) for rule in monster_rules(scenario, monster_id, words)
    ]
    title = _title_bar(scribe, name(words, monster_id), tint, corner)
    family = words(f"classic.family.{monster.family}")
    return _card(scribe, look, tint, title, family, figures, [*flow(chips, _TEXT_ROOM, gap=3), *rules])


def _card(
    scribe: Scribe,
    look: Look,
    tint: Colour,
    title: Group,
    kind: str,
    figures: Sequence[Sprite],
    rules: Sequence[Sprite],
) -> Group:
    """As tall as its rules need."""
    text = column(rules, gap=3.5)
    box = _parchment(_TEXT_WIDTH, max(84, text.height + 12))
    top, x = _BORDER + _TITLE_HEIGHT + 4, _BORDER + _ART_WIDTH + 6
    window = _window(look, tint, (_ART_WIDTH, _STATS_HEIGHT + box.height), art_size=106, drop=-7)
    height = top + window.height + _BORDER
    pale = lighter(look.sigil.colour, 0.45)
    label = row([look.sigil.icon(12, pale), scribe.label(kind, 13, pale)], gap=4)
    gap = min(18, (_TEXT_WIDTH - sum(each.width for each in figures)) / len(figures))
    parts = (
        _frame((INNER_WIDTH, height), tint, tint).at(0, 0),
        title.at(_BORDER, _BORDER),
        window.at(_BORDER, top),
        tag(label, darker(tint, 0.75), tint, 18, 8).centred(_BORDER + _ART_WIDTH / 2, height - _BORDER - 7),
        row(figures, gap).centred(x + _TEXT_WIDTH / 2, top + _STATS_HEIGHT / 2 - 2),
        overlaid(box, text).at(x, top + _STATS_HEIGHT),
    )
    return Group(INNER_WIDTH, height, parts)


def _title_bar(scribe: Scribe, title: str, tint: Colour, corner: Sprite) -> Group:
    width, middle = INNER_WIDTH - 2 * _BORDER, _TITLE_HEIGHT / 2
    label = scribe.label(title, 22, room=width - corner.width - 26, face=Face.TITLE, outlined=True)
    parts = (
        Plate(width, _TITLE_HEIGHT, darker(tint, 0.45), darker(tint, 0.75), darker(tint, 0.2), 5).at(0, 0),
        label.starting(10, middle),
        corner.ending(width - 6, middle),
    )
    return Group(width, _TITLE_HEIGHT, parts)


def _frame(size: tuple[float, float], tint: Colour, edge: Colour) -> Plate:
    return Plate(*size, mix(PANEL, tint, 0.16), mix(INK, tint, 0.1), edge, 9, 2.5)


def _window(look: Look, tint: Colour, size: tuple[float, float], art_size: float, drop: float = 0) -> Group:
    smoke = Smoke(darker(tint, 0.1), size[0] / 2, size[1] / 2, max(size) * 0.75)
    plate = Plate(*size, darker(PANEL, 0.3), INK, darker(tint, 0.3), 5, smoke=smoke)
    return overlaid(plate, look.emblem.art(art_size), drop)


def _captioned(scribe: Scribe, figure: Sprite, stat: str) -> Group:
    return column([figure, scribe.label(scribe.words(f"picture.stat.{stat}"), 12, MUTED)], gap=2)


def _hero(scribe: Scribe, scenario: Scenario, hero_id: HeroId) -> Scene:
    words, hero, look = scribe.words, scenario.catalogue.heroes[hero_id], hero_look(scenario, hero_id)
    role = row([look.sigil.icon(14), scribe.label(words(f"classic.role.{hero.role}"), 14)], gap=4)
    terms = [
        words("picture.card.starts", xp=hero.starting_xp),
        *(words("picture.card.costs_xp", xp=xp) for xp in scenario.xp_to_leave.values()),
    ]
    texts = [_abilities(scribe, level) for level in hero.levels]
    box_height = max(text.height for text in texts) + 10
    levels = enumerate(zip(texts, terms, strict=True), 1)
    gap = (INNER_WIDTH - len(texts) * _LEVEL_WIDTH) / 2
    cards = row((_level(scribe, look, number, *each, box_height) for number, each in levels), gap)
    y = HEADER_HEIGHT + MARGIN
    parts = [header(scribe, name(words, hero_id), role).at(0, 0), *cards.unpacked(MARGIN, y)]
    return scene(y + cards.height + MARGIN, parts, _FIRELIGHT, hearth=cards.height)


def _abilities(scribe: Scribe, level: HeroLevel) -> Group:
    words, lines = scribe.words, list[Sprite]()
    for stat, amount in hero_stats(level).items():
        text = words("picture.alt.stat", stat=words(f"picture.stat.{stat}"), amount=amount)
        lines.append(row([symbols.STATS[stat].icon(12), scribe.label(text, 13, INK)], gap=3))
    lines += (scribe.label(skill, 13, _RED_INK, face=Face.BOLD) for skill in hero_skills(level, words))
    return column(lines, gap=2)


def _parchment(width: float, height: float) -> Plate:
    return Plate(width, height, _PARCHMENT, darker(_PARCHMENT, 0.13), "#8a6c3c")


def _level(scribe: Scribe, look: Look, level: int, text: Sprite, terms: str, box_height: float) -> Group:
    width, inner, metal = _LEVEL_WIDTH, _LEVEL_WIDTH - 12, _METALS[level - 1]
    tint = look.sigil.colour
    window = _window(look, darker(tint, 0.2 * (3 - level)), (inner, 82), art_size=46 + 8 * level)
    box = _parchment(inner, box_height)
    height = window.height + box_height + 29
    numeral = scribe.label(NUMERALS[level], 13, INK, face=Face.TITLE)
    parts = (
        _frame((width, height), tint, metal).at(0, 0),
        window.at(6, 6),
        overlaid(Plate(24, 18, lighter(metal, 0.3), metal, INK, 4), numeral).at(4, 4),
        box.at(6, window.height + 9),
        text.at((width - text.width) / 2, window.height + 14),
        scribe.label(terms, 12, MUTED, room=inner).centred(width / 2, height - 11.5),
    )
    return Group(width, height, parts)
