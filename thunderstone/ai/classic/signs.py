"""What a position says about one seat's hopes of slaying the Bearer, as numbers to be weighed."""

from bisect import bisect_left
from functools import lru_cache
from math import exp, log, log1p, sqrt
from typing import NamedTuple

from msgspec import Struct

from thunderstone.ai.classic.appraisal import monsters_before_bearer
from thunderstone.ai.classic.worth import table_of
from thunderstone.engine.classic.battle import foes_of
from thunderstone.engine.classic.catalogue import TOP_LEVEL, CardId, HeroId, Kind, MonsterId
from thunderstone.engine.classic.position import net_score
from thunderstone.engine.classic.scenario import Resident, Scenario, rank_of
from thunderstone.engine.classic.state import State
from thunderstone.engine.game import Seat

# A stage ends with this many rounds to go before the Bearer. Each has its own weights.
_STAGE_ENDS = (0, 3, 6, 11)

_LIGHT_SHARE = 0.8  # of a card's Light that counts, before the rest of the hand is known


class Signs(NamedTuple):
    base: float
    surplus: float  # an average hand's damage, less what the Bearer takes
    odds: float  # the same in standard deviations
    draw_pile: float  # how far the coming hands beat the average, if they will meet the Bearer
    gold: float  # in an average hand
    thinness: float
    helpers: float
    xp_late: float  # XP for the top level that may not come in time
    at_level_1: float
    debt: float  # how far the net score is from winning
    thin_margin: float  # how far it is from being safe
    wait: float  # other seats' turns before this one's
    tries: float  # at the Bearer, as a logarithm
    depth: float  # the Bearer's, in the hall
    out_of_reach: float  # the Bearer may be attacked in Rank 1 only


class _Arms(Struct, frozen=True):
    """Each card's part against the Bearer, under one hero at the top level."""

    damage: dict[CardId, float]
    squared: dict[CardId, float]  # with its Light
    alone: int  # the hero's margin with no cards and Light enough
    darkness: int  # the Light that the hero lacks in Rank 2
    hand_size: int


def stage_of(scenario: Scenario, state: State) -> int:
    return bisect_left(_STAGE_ENDS, monsters_before_bearer(scenario, state) / len(state.players))


def signs_of(scenario: Scenario, state: State, seat: Seat) -> Signs:
    """Cards in hand count as part of the draw pile: that evens out the luck of one deal."""
    player, cards, table = state.players[seat], state.cards_of(seat), table_of(scenario)
    leader = max(player.heroes, key=lambda resident: resident.level)
    arms = _arms(scenario, leader.hero, state.bearer)
    seats, to_come = len(state.players), monsters_before_bearer(scenario, state)

    def average_hand(pile: list[CardId]) -> tuple[int, float, float]:
        slots = sum(map(table.slots.__getitem__, pile)) or 1
        damage, light = sum(map(arms.damage.__getitem__, pile)), sum(map(table.light.__getitem__, pile))
        return slots, damage * arms.hand_size / slots, light * arms.hand_size / slots

    slots, damage, light = average_hand(cards)
    share, punch = arms.hand_size / slots, damage + _LIGHT_SHARE * light
    useful_light = light * arms.darkness / (light**3 + arms.darkness**3) ** (1 / 3)  # a smooth minimum
    surplus = arms.alone + damage + useful_light - arms.darkness
    variance = share * sum(map(arms.squared.__getitem__, cards)) - punch**2 / arms.hand_size
    pile_slots, pile_damage, pile_light = average_hand(player.hand + player.draw)
    hands_in_time = min(3.0, max(0.0, pile_slots / arms.hand_size - to_come / seats))

    xp_short = max(0, sum(map(scenario.xp_to_leave.__getitem__, range(leader.level, TOP_LEVEL))) - player.xp)
    net = net_score(scenario, state, seat) + scenario.monsters[state.bearer].vp - scenario.net_to_win
    safety = net / (sqrt(to_come + 4) * (50 + scenario.difficulty.casualty_percent) / 150)
    position, wait = state.bearer_position, (seat - state.active) % seats
    return Signs(
        base=1.0,
        surplus=surplus,
        odds=surplus / sqrt(max(0.0, variance) + 1),
        draw_pile=(pile_damage + _LIGHT_SHARE * pile_light - punch) * hands_in_time / 3,
        gold=share * scenario.gold_of(cards),
        thinness=30 / slots,
        helpers=sum(map(scenario.usable.__contains__, cards)),
        xp_late=_above_zero(xp_short - 1.2 * to_come / seats - 1) / 3,
        at_level_1=leader.level == 1,
        debt=_above_zero(-safety),
        thin_margin=_above_zero(2 - safety / 2),
        wait=wait / seats,
        tries=log(0.1 + _tries(scenario, state, wait)),
        depth=0 if position is None else rank_of(position) - 1,
        out_of_reach=scenario.difficulty.bearer_in_rank_1_only,
    )


def _above_zero(value: float) -> float:
    """A smooth max(0, value)."""
    return value if value > 20 else log1p(exp(value))


def _tries(scenario: Scenario, state: State, wait: int) -> float:
    position, seats = state.bearer_position, len(state.players)
    if scenario.bearer_marches:
        return scenario.difficulty.hall_size if position is None else position + 1
    if position is None:
        return (scenario.difficulty.hall_size + min(len(state.deck), scenario.bearer_window) / 2) / seats
    return (len(state.hall) + len(state.deck) - wait + seats - 1) // seats


@lru_cache(maxsize=1 << 10)
def _arms(scenario: Scenario, hero: HeroId, bearer: MonsterId) -> _Arms:
    leader, foe = scenario.hero(Resident(hero, TOP_LEVEL)), foes_of(scenario)[bearer][2]
    damage = {}
    for name, card in scenario.cards.items():
        blunted = foe.immune == "weapon" and card.kind is Kind.WEAPON
        weapon = 0 if blunted else card.attack + card.against_fire * foe.fire
        magic = card.magic + card.aura * leader.aura_bonus + bool(card.magic) * leader.spell_bonus / 2
        arms = weapon + (0 if foe.immune == "magic" else magic)
        food = (card.force + card.force_per_hero * (leader.heroes + 0.6)) / scenario.basics.force_per_attack
        damage[name] = arms * (1.0 if card.needs_force <= leader.force else 0.6) + 0.9 * food
    light = table_of(scenario).light
    return _Arms(
        damage,
        {name: (each + _LIGHT_SHARE * light[name]) ** 2 for name, each in damage.items()},
        leader.attack + leader.magic - foe.hp - max(0, foe.defence - leader.pierce),
        max(1, foe.light - leader.light),
        scenario.basics.hand_size + leader.draw,
    )
