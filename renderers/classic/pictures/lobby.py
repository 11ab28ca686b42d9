"""The lobby: the Bearer to beat, what the village sells, and the heroes on offer."""

from collections.abc import Iterator, Mapping

from renderers.classic.names import NUMERALS, name
from renderers.classic.pictures import icons
from renderers.classic.pictures.background import side_by_side, stacked
from renderers.classic.pictures.bearer import bearer_banner
from renderers.classic.pictures.emblems import card_look, hero_look
from renderers.classic.pictures.facts import gist_of, hero_stats
from renderers.classic.pictures.fitting import effect_line, fullest, stats_in_words
from renderers.classic.rules_text import abilities_by_level, what_beats
from renderers.classic.threats import threat_of, without_idle_traits
from renderers.i18n import Words
from renderers.kit.drawing import common_icons
from renderers.kit.drawing.backings import Backing, Smoke
from renderers.kit.drawing.canvas import INNER_WIDTH, Canvas
from renderers.kit.drawing.colour import GOLD, INK, MUTED, PANEL, TEXT, darker, lighter, mix
from renderers.kit.drawing.sprite import Group, Sprite, faded, overlaid, row
from renderers.kit.lettering.fonts import Face
from renderers.kit.lettering.labels import Typesetter
from renderers.kit.lettering.nameplates import drawable_name
from renderers.kit.picture import Nameplate
from thunderstone.engine.classic.catalogue.scenario import Scenario
from thunderstone.engine.classic.catalogue.schema import CardId, HeroId
from thunderstone.engine.game import Offer

_FIRELIGHT = "#4a2a1e"
_GAP = 2
_HERO = ((INNER_WIDTH - _GAP) / 2, 31)
_CARD = ((INNER_WIDTH - 3 * _GAP) / 4, 30)
_MOST_CARDS = 8  # a village that sells nearly everything is no news
_TEXT_X = 32


def lobby_canvas(scenario: Scenario, offer: Offer, taken: Mapping[HeroId, Nameplate], words: Words) -> Canvas:
    typesetter, bearer = (
        Typesetter(words),
        without_idle_traits(threat_of(scenario, offer.featured), scenario, offer.on_sale),
    )
    bands = [bearer_banner(typesetter, scenario, bearer, what_beats(words, bearer.monster))]
    if 0 < len(offer.on_sale) <= _MOST_CARDS:
        cards = [_card(typesetter, scenario, card) for card in offer.on_sale]
        bands += [_caption(typesetter, "village"), *side_by_side(cards, 4, _GAP)]
    heroes = [_hero(typesetter, scenario, hero, taken.get(hero)) for hero in offer.choices]
    bands += [_caption(typesetter, "heroes"), *side_by_side(heroes, 2, _GAP)]
    return stacked(bands, _FIRELIGHT, gap=_GAP)


def _caption(typesetter: Typesetter, key: str) -> Group:
    title = typesetter.label(typesetter.words(f"picture.lobby.{key}"), 13, GOLD, face=Face.BOLD)
    return Group(INNER_WIDTH, 15, (title.starting(2, 8),))


def _card(typesetter: Typesetter, scenario: Scenario, card: CardId) -> Group:
    (width, height), tint = _CARD, card_look(scenario, card).sigil.colour
    gist = gist_of(scenario, card, typesetter.words)
    parts = (
        Backing(width, height, mix(PANEL, tint, 0.2), mix(INK, tint, 0.1), darker(tint, 0.2), 3).at(0, 0),
        typesetter.label(name(typesetter.words, card), 13, room=width - 19).starting(3, 8.5),
        icons.badge(typesetter, "gold", scenario.cards[card].cost, 15).ending(width - 1, 8.5),
        effect_line(typesetter, gist, width - 5).starting(3, 22.5),
    )
    return Group(width, height, parts)


def _hero(typesetter: Typesetter, scenario: Scenario, hero_id: HeroId, player: Nameplate | None) -> Group:
    words, hero = typesetter.words, scenario.catalogue.heroes[hero_id]
    (width, height), (emblem, sigil) = _HERO, hero_look(scenario, hero_id)
    tint, room = sigil.colour, width - _TEXT_X - 3
    smoke = Smoke(darker(tint, 0.2), 16, height / 2, height)
    backing = Backing(width, height, mix(PANEL, tint, 0.12), INK, darker(tint, 0.2), 4, smoke=smoke)
    face = Group(width, height, (backing.at(0, 0), emblem.art(26).centred(16, height / 2)))
    first, top = hero_stats(hero.levels[0]), hero_stats(hero.levels[-1])
    damage = "magic" if "magic" in top else "attack"
    growth = stats_in_words(typesetter, {damage: f"{first.get(damage, 0)}→{top.get(damage, 0)}"}, 12)
    title = typesetter.label(
        name(words, hero_id), 13, MUTED if player else TEXT, room=room - growth.width - 2
    )

    def abilities() -> Iterator[Sprite]:
        level, amounts = next(iter(abilities_by_level(scenario, hero).items()), (NUMERALS[-1], {}))
        said = [words(f"picture.ability.{ability}", amount=amount) for ability, amount in amounts.items()]
        if level == NUMERALS[-1]:
            said += [f"{words(f'picture.stat.{stat}')} {top[stat]}" for stat in top if stat != damage]
        return (
            typesetter.label(
                words("picture.lobby.later", level=level, facts=words.listing(said[:count])), 12, MUTED
            )
            for count in range(len(said), 0, -1)
        )

    parts = (
        (faded(face, 0.6, 0.25) if player else face).at(0, 0),
        title.starting(_TEXT_X, 9),
        growth.ending(width - 3, 9),
        (_claim(typesetter, player, room) if player else fullest(room, abilities())).starting(_TEXT_X, 23),
    )
    return Group(width, height, parts)


def _claim(typesetter: Typesetter, player: Nameplate, width: float) -> Group:
    called = drawable_name(player, typesetter.words("picture.lobby.taken"))
    label = typesetter.label(called, 12, INK, room=width - 22, face=Face.BOLD)
    backing = Backing(width, 13, lighter(GOLD, 0.25), darker(GOLD, 0.1), corner=2)
    return overlaid(backing, row([common_icons.TICK.icon(9), label], gap=3))
