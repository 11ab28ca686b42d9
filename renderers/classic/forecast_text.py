"""What a fight would bring, in words."""

from collections.abc import Sequence

from msgspec import structs

from renderers.classic.names import LETTERS, NUMERALS, card_list, hero_name, loss, name
from renderers.classic.rules_text import facts_with_level, monster_name, threat_facts
from renderers.classic.threats import Verdict, seat_in_focus, threat_at, threat_of
from renderers.i18n import Words
from thunderstone.engine.classic.actions import Party
from thunderstone.engine.classic.catalogue.scenario import Resident, Scenario
from thunderstone.engine.classic.catalogue.schema import CardId
from thunderstone.engine.classic.events import Fought
from thunderstone.engine.classic.state import Ending
from thunderstone.engine.classic.turn.battle import Band, Battle
from thunderstone.engine.classic.view.forecast import Forecast
from thunderstone.engine.classic.view.seat_view import View
from thunderstone.engine.game import Seat


def monster_line(words: Words, view: View, position: int) -> str:
    threat = threat_at(view, position)
    card, facts = monster_name(words, view.scenario, threat.id), facts_with_level(words, threat)
    return words("classic.forecast.monster", letter=LETTERS[position], card=card, facts=facts)


def verdict_line(words: Words, verdict: Verdict, *, will_draw: bool) -> str:
    """How a hand fares against one monster: for a win, which cards it spends and the gold that is left."""
    if not verdict.is_win:
        amount = NUMERALS[verdict.amount] if verdict.kind == "level" else verdict.amount
        draws_may_help = will_draw and verdict.kind in ("short", "too_few")
        caveat = words("classic.forecast.before_draws") if draws_may_help else ""
        return words.facts([words(f"classic.forecast.{verdict.kind}", amount=amount), caveat])
    key = "wins_with" if verdict.cards else "wins_alone"
    hero = name(words, verdict.leader) if verdict.leader else words("classic.forecast.your_hero")
    win = words(f"classic.forecast.{key}", hero=hero, cards=card_list(words, verdict.cards))
    if verdict.kind == "loses_game":
        return words.facts([words("classic.forecast.loses_game"), win])
    return words.facts([win, *_aftermath(words, verdict.gold, verdict.diseases, will_draw=will_draw)])


def outcome(words: Words, forecast: Forecast, *, will_draw: bool) -> str:
    """What comes of one party's fight."""
    battle = forecast.battle
    result = words(f"classic.forecast.{'wins' if battle.won else 'loses'}")
    return words.facts([result, *_aftermath(words, forecast.gold, battle.diseases, will_draw=will_draw)])


def _aftermath(words: Words, gold: int, diseases: int, *, will_draw: bool) -> list[str]:
    return [
        words(f"classic.forecast.{'gold_about' if will_draw else 'gold'}", gold=gold),
        words("classic.forecast.diseases", count=diseases) if diseases else "",
    ]


def party_line(words: Words, band: Band, party: Party) -> str:
    return _party(words, band.leader(party), (*band.committed, *party.cards))


def _party(words: Words, leader: Resident, cards: Sequence[CardId]) -> str:
    key = "classic.forecast.party" if cards else "classic.forecast.unaided"
    return words(key, hero=hero_name(words, leader), cards=card_list(words, cards))


def who_fought(words: Words, fight: Fought) -> str:
    key = "classic.forecast.led" if fight.cards else "classic.forecast.fought_alone"
    return words(key, hero=name(words, fight.leader.hero), cards=card_list(words, fight.cards))


def past_fight(words: Words, scenario: Scenario, fight: Fought) -> list[str]:
    battle, monster = fight.battle, scenario.monsters[fight.monster]
    # As it was met: with the Dark of its row, and that player's Ward.
    ward = battle.defence and battle.defence + scenario.hero(fight.leader).pierce - monster.armour
    facts = threat_facts(words, threat_of(scenario, fight.monster, fight.position, ward))
    return [
        words("classic.sum.against", card=name(words, fight.monster), facts=facts),
        _party(words, fight.leader, fight.cards),
        *battle_sum(words, battle),
        words(f"classic.sum.{'won' if battle.won else 'lost'}"),
        words("classic.event.diseased", count=battle.diseases) if battle.diseases else "",
    ]


def escape(words: Words, view: View, key: str, position: int, **facts: object) -> str:
    """A sentence about that monster escaping, with what it would cost."""
    monster = view.hall[position]
    cost = loss(words, view.scenario, view.escape_cost(monster))
    return words(key, card=name(words, monster), cost=cost, **facts)


def ending_ahead(words: Words, view: View, ending: Ending | None, winners: Sequence[Seat]) -> str:
    """What a move that ends the game would mean for the viewer. Empty if the game goes on."""
    if ending is None:
        return ""
    if seat_in_focus(view) in winners:
        return words("classic.ending_ahead.victory")
    return words(f"classic.ending_ahead.{'outscored' if winners else ending}")


def battle_sum(words: Words, battle: Battle) -> list[str]:
    numbers = structs.asdict(battle)
    numbers["dark"] = battle.light_penalty + battle.depth_penalty
    terms = ("other", "weapons", "magic", "dark", "defence")
    steps = [words(f"classic.sum.{term}", amount=numbers[term]) for term in terms if numbers[term]]
    if battle.heroes < battle.heroes_needed:
        steps.append(words("classic.sum.too_few", amount=battle.heroes_needed))
    return [words("classic.sum.party", **numbers), *steps, words("classic.sum.damage", **numbers)]
