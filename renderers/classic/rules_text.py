"""Rules text, made from the data so that it cannot disagree with it."""

from collections.abc import Iterable

from msgspec import structs

from renderers.classic.names import NUMERALS, name
from renderers.classic.threats import Threat, threat_of
from renderers.i18n import Words
from thunderstone.engine.classic.catalogue.effects import FeedTeam, SendBack
from thunderstone.engine.classic.catalogue.scenario import Mode, Scenario
from thunderstone.engine.classic.catalogue.schema import (
    CardId,
    Hero,
    HeroId,
    HeroLevel,
    Monster,
    MonsterId,
    Tier,
)

_HERO_STATS = ("attack", "magic", "light", "force")
_HERO_ABILITIES = tuple(field for field in HeroLevel.__struct_fields__ if field not in _HERO_STATS)


def card_text(words: Words, scenario: Scenario, card: CardId, *, in_this_mode: bool = False) -> str:
    """`in_this_mode` leaves out what works only in another."""
    if card in scenario.monsters:
        return words("classic.effect.trophy", amount=scenario.cards[card].attack)
    own: list[str] = []
    for_team: list[str] = []
    for effect in scenario.catalogue.cards[card].effects:
        sentence = words(f"classic.effect.{type(effect).__name__}", **structs.asdict(effect))
        (for_team if isinstance(effect, FeedTeam) else own).append(sentence)
    stats, rate = scenario.cards[card], scenario.basics.force_per_attack
    from_food = {"from_food": stats.force // rate, "from_food_each": stats.force_per_hero // rate}
    own += [words(f"classic.effect.{key}", amount=amount) for key, amount in from_food.items() if amount]
    is_teamless = in_this_mode and scenario.config.mode is not Mode.COOP
    return words.sentences(own if is_teamless else own + for_team) or words("classic.effect.none")


def card_offer(words: Words, scenario: Scenario, card: CardId, *, with_xp: bool = True) -> str:
    """All that a buyer gets: the card's text, its gold and its XP."""
    return words.facts(
        [
            card_text(words, scenario, card, in_this_mode=True).rstrip(".。"),
            card_yield(words, scenario, card, with_xp=with_xp),
        ]
    )


def card_yield(
    words: Words, scenario: Scenario, card: CardId, table: str = "classic.fact", *, with_xp: bool = True
) -> str:
    """A card's gold in hand and its XP when bought, as that locale table words them."""
    stats = scenario.cards[card]
    xp = words(f"{table}.buy_xp", amount=stats.buy_xp) if stats.buy_xp and with_xp else ""
    return words.facts([words(f"{table}.gives", count=stats.gold), xp])


def toughness_sum(words: Words, threat: Threat) -> str:
    """The damage that defeats a monster, with its parts if it has several: "HP 9 + Ward 2 = 11"."""
    monster = threat.monster
    parts = _facts(words, (("hp", monster.hp), ("armour", monster.armour), ("ward", threat.ward)))
    return (
        words("classic.fact.sum", parts=" + ".join(parts), total=threat.toughness) if parts[1:] else parts[0]
    )


def threat_facts(words: Words, threat: Threat) -> str:
    vp = words("classic.fact.vp", amount=threat.monster.vp)
    return words.facts([toughness_sum(words, threat), vp, *_facts(words, traits(threat).items())])


def monster_facts(words: Words, scenario: Scenario, monster_id: MonsterId) -> str:
    return threat_facts(words, threat_of(scenario, monster_id))


def facts_with_level(words: Words, threat: Threat) -> str:
    level = threat.monster.level
    tier = words(f"classic.tier.level_{level}" if level else "classic.tier.roamer")
    return words.facts([threat_facts(words, threat), tier])


def what_beats(words: Words, monster: Monster) -> str:
    """What to bring against it, in a few words."""
    return words(f"classic.beats.{monster.immune or 'any'}{'_dark' if monster.light else ''}")


def hero_facts(words: Words, level: HeroLevel) -> str:
    return words.listing(_facts(words, _hero_numbers(level, (*_HERO_STATS, *_HERO_ABILITIES)).items()))


def abilities_of(level: HeroLevel) -> dict[str, int]:
    """Those that a hero has at this level, with their amounts."""
    return {ability: amount for ability, amount in _hero_numbers(level, _HERO_ABILITIES).items() if amount}


def abilities_by_level(scenario: Scenario, hero: Hero) -> dict[str, dict[str, int]]:
    """Its abilities, by the numeral of the level that brings them. Without rivals, not Rob or Snuff."""
    seen = set() if scenario.config.mode is Mode.COMPETITIVE else {"rob", "snuff"}
    gains = {}
    for numeral, level in zip(NUMERALS[1:], hero.levels, strict=True):
        if new := {key: amount for key, amount in abilities_of(level).items() if key not in seen}:
            gains[numeral] = new
            seen |= set(new)
    return gains


def hero_summary(words: Words, scenario: Scenario, hero: Hero, *, with_force: bool = True) -> str:
    """A hero's numbers from level I to III, and what it learns on the way, without the keywords."""
    first, top = hero.levels[0], hero.levels[-1]
    growth = [
        words(f"classic.fact.{stat}", amount=f"{getattr(first, stat)}→{getattr(top, stat)}")
        for stat in _HERO_STATS
        if getattr(top, stat) and (with_force or stat != "force")
    ]
    later = (
        words(
            "classic.lobby.learns",
            level=numeral,
            facts=words.listing(
                words(f"classic.ability.{key}", amount=amount) for key, amount in new.items()
            ),
        )
        for numeral, new in abilities_by_level(scenario, hero).items()
    )
    return words.facts([words.listing(growth), *later])


def entry(words: Words, scenario: Scenario, thing: str) -> list[str]:
    """The numbers and rules of a card, hero or monster, as lines."""
    if thing in scenario.catalogue.heroes:
        return _hero_entry(words, scenario, thing)
    if thing in scenario.monsters:
        return _monster_entry(words, scenario, thing)
    return _card_entry(words, scenario, thing)


def entry_notes(words: Words, scenario: Scenario, thing: str) -> list[str]:
    """What the terms in that entry mean."""
    if hero := scenario.catalogue.heroes.get(thing):
        return _terms(words, abilities_of(hero.levels[-1]).items())
    if thing in scenario.monsters:
        threat = threat_of(scenario, thing)
        defences = {"armour": threat.monster.armour, "ward": threat.ward}
        difficulty = words(f"classic.option.difficulty.{scenario.config.difficulty}.name")
        roams = {"roamer": int(not threat.monster.level)}
        terms = _terms(words, (roams | defences | traits(threat)).items())
        return [*terms, words("classic.page.for_difficulty", difficulty=difficulty)]
    stats = scenario.cards[thing]
    notes = {
        "joins_party": stats.heroes,
        "useless": thing == scenario.basics.disease,
        "guide": stats.guides,
        "send_back": isinstance(stats.ability, SendBack),
    }
    return _terms(words, notes.items())


def _card_entry(words: Words, scenario: Scenario, card: CardId) -> list[str]:
    stats, sale = scenario.cards[card], scenario.catalogue.cards[card].sale
    cost = words("classic.fact.cost", amount=sale.cost) if sale else ""
    kind = words(f"classic.kind.{stats.kind}")
    facts = words.facts([kind, cost, card_yield(words, scenario, card)])
    return [facts, card_text(words, scenario, card)]


def _hero_entry(words: Words, scenario: Scenario, hero_id: HeroId) -> list[str]:
    hero = scenario.catalogue.heroes[hero_id]
    levels = [
        words("classic.page.level", numeral=NUMERALS[number], facts=hero_facts(words, level))
        for number, level in enumerate(hero.levels, start=1)
    ]
    about = [words(f"classic.role.{hero.role}"), words("classic.lobby.starts_with", xp=hero.starting_xp)]
    return [words.facts(about), *levels]


def _monster_entry(words: Words, scenario: Scenario, monster_id: MonsterId) -> list[str]:
    monster = scenario.monsters[monster_id]
    about = [
        words(f"classic.family.{monster.family}"),
        words(f"classic.tier.{monster.tier}"),
        words("classic.fact.reward", xp=monster.xp, gold=monster.gold),
    ]
    return [
        words.facts(about),
        monster_facts(words, scenario, monster_id),
        card_text(words, scenario, monster_id),
    ]


def monster_name(words: Words, scenario: Scenario, monster: MonsterId) -> str:
    return ("⚡ " if scenario.monsters[monster].tier is Tier.BEARER else "") + name(words, monster)


def traits(threat: Threat) -> dict[str, int]:
    """By locale key. Those that the monster lacks are 0."""
    monster = threat.monster
    return {
        "dark": threat.dark,
        "immune_magic": monster.immune == "magic",
        "immune_weapon": monster.immune == "weapon",
        "needs_heroes": monster.heroes if monster.heroes > 1 else 0,
        "harm": monster.harm,
        "disease": monster.disease,
        "fire": monster.fire,
    }


def _hero_numbers(level: HeroLevel, fields: Iterable[str]) -> dict[str, int]:
    numbers: dict[str, int] = {field: getattr(level, field) for field in fields}
    return numbers | ({"heroes": 0} if level.heroes == 1 else {})


def _facts(words: Words, amounts: Iterable[tuple[str, int]]) -> list[str]:
    return [words(f"classic.fact.{fact}", amount=amount) for fact, amount in amounts if amount]


def _terms(words: Words, amounts: Iterable[tuple[str, int]]) -> list[str]:
    return ["-# " + words(f"classic.term.{term}", amount=amount) for term, amount in amounts if amount]
