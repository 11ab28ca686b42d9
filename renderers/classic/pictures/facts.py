"""The few words and numbers that a tile has room for."""

from typing import NamedTuple

from msgspec import structs

from renderers.classic.rules_text import abilities_of
from renderers.classic.threats import Threat
from renderers.i18n import Words
from thunderstone.engine.classic.catalogue.scenario import CardStats, Scenario
from thunderstone.engine.classic.catalogue.schema import CardId, HeroLevel, MonsterId


class Trait(NamedTuple):
    key: str
    amount: int | None = None

    def text(self, words: Words, table: str = "picture.trait") -> str:
        """Its wording in that locale table, or else its usual one."""
        key = f"{table}.{self.key}"
        return words(key if key in words else f"picture.trait.{self.key}", amount=self.amount)


class Gist(NamedTuple):
    """As much of a card's rules as a tile has room for."""

    stats: dict[str, int]
    note: str
    detail: str  # the note at more length


def traits_of(threat: Threat, *, with_armour: bool = True) -> list[Trait]:
    """What makes a monster harder or dearer to fight, the most telling first."""
    monster = threat.monster
    amounts = {
        "heroes": monster.heroes if monster.heroes > 1 else 0,
        "harm": monster.harm,
        "armour": monster.armour if with_armour else 0,
    }
    return [
        *([Trait("dark", threat.dark)] if threat.dark else []),
        *(Trait(flag) for flag in (monster.immune, monster.disease and "disease") if flag),
        *(Trait(key, amount) for key, amount in amounts.items() if amount),
        *([Trait("fire")] if monster.fire else []),
    ]


def hero_stats(hero: HeroLevel) -> dict[str, int]:
    return _present(attack=hero.attack, magic=hero.magic, light=hero.light, force=hero.force)


def hero_skills(hero: HeroLevel, words: Words) -> list[str]:
    return [words(f"picture.skill.{skill}", amount=amount) for skill, amount in abilities_of(hero).items()]


def monster_rules(scenario: Scenario, monster_id: MonsterId, words: Words) -> list[str]:
    monster, attack = scenario.monsters[monster_id], scenario.cards[monster_id].attack
    return [
        words("picture.card.level" if monster.level > 1 else "picture.card.any_level", level=monster.level),
        words("picture.card.reward", xp=monster.xp, gold=monster.gold),
        *([words("picture.card.trophy", amount=attack)] if attack else []),
    ]


def gist_of(scenario: Scenario, card: CardId, words: Words) -> Gist:
    stats = scenario.cards[card]
    force = stats.force + stats.force_per_hero
    figures = _present(
        attack=stats.attack + force // scenario.basics.force_per_attack,  # what its Force comes to
        magic=stats.magic,
        light=stats.light,
        force=force,
        heroes=stats.heroes,
    )
    key, facts = _special_rule(stats)
    if not key and figures:
        return Gist(figures, "", "")
    note = words(f"picture.note.{key or 'nothing'}", **facts)
    detail = f"picture.detail.{key}"
    return Gist(figures, note, words(detail, **facts) if detail in words else note)


def _special_rule(stats: CardStats) -> tuple[str, dict[str, int]]:
    """The one that matters most, with its numbers. Those that limit the card's stats come first."""
    rules = _present(
        needs_force=stats.needs_force,
        per_hero=stats.force_per_hero,
        against_fire=stats.against_fire,
        veteran_light=stats.veteran_light,
        cures=stats.cures,
        draws=stats.draws_on_entry,
    )
    for key, amount in rules.items():
        return key, {"amount": amount}
    if stats.ability:
        return str(stats.ability.__struct_config__.tag), structs.asdict(stats.ability)
    return "", {}


def _present(**amounts: int) -> dict[str, int]:
    return {key: amount for key, amount in amounts.items() if amount}
