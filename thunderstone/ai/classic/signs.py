"""What a position says about one seat's hopes of slaying the Bearer, as numbers to be weighed.

`odds.json` was fitted to these numbers in this order, so any change here needs `scripts/fit_odds.py`.
"""

from collections.abc import Sequence
from math import exp, log1p, sqrt, tanh
from typing import NamedTuple

from thunderstone.ai.classic.appraisal import monsters_before_bearer
from thunderstone.ai.classic.hands import Deck
from thunderstone.engine.classic.catalogue import TOP_LEVEL, CardId
from thunderstone.engine.classic.position import net_score
from thunderstone.engine.classic.scenario import Mode, Scenario, rank_of
from thunderstone.engine.classic.state import State
from thunderstone.engine.game import Seat

_AVERAGE_PUNCH = 1.5  # of a card late in a game: only a better one is worth a race
_HANDS_AHEAD = 4
_STILL_THERE = 0.8  # how much a try at the Bearer counts, beside the one before it


class Stage(NamedTuple):
    """What all seats share."""

    rounds: float  # until the Bearer is due, as a logarithm
    soon: float
    seats: float
    cards_left: float  # in the dungeon's deck, if few
    depth: float  # the Bearer's Rank
    in_front: float  # the monsters between it and the village
    at_the_front: float
    at_a_ranks_edge: float  # one more step brings it a Rank nearer
    banished: float
    out_of_reach: float  # it may be attacked in Rank 1 only
    restock: float
    hall_hp: float
    weakest_hp: float
    casualty_share: float
    bonus_gold: float


class Prospects(NamedTuple):
    """What all can see of one seat. A card's figures are those of an average hand."""

    odds: float  # the surplus in standard deviations
    surplus: float  # damage, less what the Bearer takes
    arms: float  # against the monsters on the way, with the hero as it is now
    light: float
    gold: float
    heads: float
    thinness: float
    market: float  # the punch still on sale
    guides: float
    sickness: float
    cures: float
    banishes: float
    drill: float
    patrol: float
    pawn: float
    fetch: float
    draws: float
    at_level_1: float
    at_the_top: float
    xp_to_next: float
    xp_late: float  # XP for the top level that may not come in time
    second_hero: float
    safety: float  # how sure the net score is to win
    wait: float  # other seats' turns before this one's
    tries: float  # at the Bearer, as a logarithm


_BURDENS = {"sickness", "at_level_1", "xp_to_next", "xp_late"}
_EITHER_WAY = {"thinness", "market", "wait"}


def signs_of(scenario: Scenario, state: State, seat: Seat, pile: Sequence[CardId]) -> tuple[float, ...]:
    """Just after `seat`'s turn. `pile` is what its new hand was drawn from: the luck of that is left out."""
    decks = [Deck(scenario, state, each) for each in range(len(state.players))]
    others = [_prospects(scenario, state, each, deck) for each, deck in enumerate(decks)]
    own = (*_stage(scenario, state), *others.pop(seat), *_coming_hands(scenario, state, decks[seat], pile))
    if not others:
        return own
    best, *rest = sorted(others, key=_promise, reverse=True)
    return (*own, *best, log1p(sum(exp(_promise(each)) for each in rest)))


def leanings(mode: Mode) -> list[int]:
    """For each sign, 1 if more of it cannot hurt, -1 if it cannot help, and 0 if it may do either."""
    own = [0 if name in _EITHER_WAY else -1 if name in _BURDENS else 1 for name in Prospects._fields]
    signs = [0] * len(Stage._fields) + own + [0, 0] + [1] * (2 * _HANDS_AHEAD + 4)
    if mode is Mode.SOLO:
        return signs
    return signs + [each if mode is Mode.COOP else -each for each in (*own, 1)]


def _promise(prospects: Prospects) -> float:
    return prospects.odds + prospects.safety - prospects.xp_late


def _stage(scenario: Scenario, state: State) -> Stage:
    seats, position, difficulty = len(state.players), state.bearer_position, scenario.difficulty
    rounds = monsters_before_bearer(scenario, state) / seats
    toughness = [scenario.monsters[name].hp for name in state.hall]
    return Stage(
        rounds=log1p(rounds),
        soon=exp(-rounds / 2),
        seats=seats,
        cards_left=min(len(state.deck), scenario.bearer_window) / seats,
        depth=3 if position is None else rank_of(position),
        in_front=difficulty.hall_size if position is None else position,
        at_the_front=position == 0,
        at_a_ranks_edge=position is not None and rank_of(max(0, position - 1)) < rank_of(position),
        banished=state.bearer_banished,
        out_of_reach=difficulty.bearer_in_rank_1_only,
        restock=state.restock is not None,
        hall_hp=sum(toughness) / len(toughness),
        weakest_hp=min(toughness),
        casualty_share=difficulty.casualty_percent / 100,
        bonus_gold=difficulty.gold,
    )


def _prospects(scenario: Scenario, state: State, seat: Seat, deck: Deck) -> Prospects:
    player, seats, leader = state.players[seat], len(state.players), deck.leader
    hero, cards, share = scenario.hero(leader), deck.cards, deck.share
    surplus, spread = deck.average_hand()
    to_come, wait = monsters_before_bearer(scenario, state), (seat - state.active) % seats
    xp_costs = [scenario.xp_to_leave[level] for level in range(leader.level, TOP_LEVEL)]
    net = net_score(scenario, state, seat) + scenario.monsters[state.bearer].vp - scenario.net_to_win
    doubt = sqrt(to_come + 4) * (50 + scenario.difficulty.casualty_percent) / 50
    on_sale = [(deck.table[card].punch, stock) for card, stock in state.market.items()]
    return Prospects(
        odds=surplus / spread,
        surplus=surplus,
        arms=hero.attack + hero.magic + share * cards.arms,
        light=hero.light + share * cards.light,
        gold=hero.loot + share * cards.gold,
        heads=hero.heroes + share * cards.heads,
        thinness=share,
        market=sum([stock * (punch - _AVERAGE_PUNCH) for punch, stock in on_sale if punch > _AVERAGE_PUNCH]),
        guides=share * cards.guides,
        sickness=share * cards.sickness,
        cures=hero.cleanse + share * cards.cures,
        banishes=share * cards.banishes,
        drill=share * cards.drill,
        patrol=share * cards.patrol,
        pawn=share * cards.pawn,
        fetch=share * cards.fetch,
        draws=hero.draw,
        at_level_1=leader.level == 1,
        at_the_top=leader.level == TOP_LEVEL,
        xp_to_next=log1p(max(0, sum(xp_costs[:1]) - player.xp)),
        xp_late=max(0, sum(xp_costs) - player.xp) / (to_come / seats + 4),
        second_hero=sum(each.level for each in player.heroes) - leader.level,
        safety=tanh((net + 0.5) / doubt),
        wait=wait / seats,
        tries=log1p(_tries(scenario, state, wait)),
    )


def _coming_hands(scenario: Scenario, state: State, deck: Deck, pile: Sequence[CardId]) -> list[float]:
    """Few hands can slay the Bearer, so much depends on which cards come before the next shuffle."""
    seats, cards = len(state.players), deck.total(pile)
    hands = cards.slots / deck.hand_size
    usual, _ = deck.average_hand()
    signs, hope, weight = [min(hands, 6), min(hands, 2)], 0.0, 1.0
    for ahead in range(_HANDS_AHEAD):
        surplus, spread = deck.hand_from(cards, max(0.0, min(1.0, hands - ahead)))
        slays = (1 + tanh(0.85 * (surplus + 0.5) / spread)) / 2  # close to the normal curve
        arrived = _arrived_within(scenario, state, seats * (ahead + 1) - 1)
        hope += weight * arrived * slays
        weight *= 1 - arrived * (1 - _STILL_THERE * (1 - slays))
        signs += [surplus - usual, arrived * slays]
    gold = cards.gold - cards.slots * deck.cards.gold / (deck.cards.slots or 1)
    return [*signs, hope, log1p(20 * hope), gold / max(1.0, hands / 2), cards.banishes / max(1.0, hands)]


def _arrived_within(scenario: Scenario, state: State, turns: int) -> float:
    """The chance that the Bearer is in the hall by then. Each turn deals one card."""
    if state.bearer in state.hall:
        return 1.0
    places = min(len(state.deck), scenario.bearer_window)
    return max(0.0, min(1.0, 1 - (len(state.deck) - turns) / places))


def _tries(scenario: Scenario, state: State, wait: int) -> float:
    position, seats = state.bearer_position, len(state.players)
    if scenario.bearer_marches:
        return scenario.difficulty.hall_size if position is None else position + 1
    if position is None:
        return (scenario.difficulty.hall_size + min(len(state.deck), scenario.bearer_window) / 2) / seats
    return (len(state.hall) + len(state.deck) - wait + seats - 1) // seats
