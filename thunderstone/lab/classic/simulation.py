"""Plays a trial's games and counts what happens."""

from collections.abc import Sequence
from functools import lru_cache, partial
from math import ceil

from msgspec import structs

from thunderstone.engine.chance import Chance, key_from_seed
from thunderstone.engine.classic import events
from thunderstone.engine.classic.catalogue.scenario import Config, Scenario
from thunderstone.engine.classic.catalogue.schema import CardId, HeroId
from thunderstone.engine.classic.deal import deal
from thunderstone.engine.classic.game import Classic
from thunderstone.engine.classic.scoring import leaders, net_scores, outcome_of, ward_of
from thunderstone.engine.classic.state import State
from thunderstone.engine.classic.turn.battle import foes_of
from thunderstone.engine.classic.turn.parties import active_candidates
from thunderstone.engine.classic.turn.play import Play
from thunderstone.engine.classic.turn.step import step
from thunderstone.engine.game import Setup
from thunderstone.lab.classic.counts import GameCounts, purchases
from thunderstone.lab.classic.players import make_player
from thunderstone.lab.classic.trial import Trial
from thunderstone.lab.trials import Advance, play_in_batches
from thunderstone.lab.workers import ParallelMap

_GAMES_PER_TASK = 25


def run(
    trial: Trial, cards: bytes, parallel_map: ParallelMap = map, advance: Advance | None = None
) -> GameCounts:
    """Play every game, telling `advance` how many more are done. Raises `LabError`."""
    trial.check(Classic().rules(cards).catalogue)
    batch = 1 if "expert" in trial.policies else _GAMES_PER_TASK
    return play_in_batches(partial(_play_games, trial, cards), trial.games, batch, parallel_map, advance)


def _play_games(trial: Trial, cards: bytes, indices: range) -> GameCounts:
    counts = GameCounts()
    for index in indices:
        _play_game(trial, cards, index, counts)
    return counts


@lru_cache(maxsize=4)
def _scenario(cards: bytes, config: Config, *, offer_all: bool) -> Scenario:
    """The trial's scenario. `offer_all` offers every hero, as a trial that names its own needs."""
    catalogue = Classic().rules(cards).catalogue
    if offer_all:
        basics, everyone = catalogue.basics, len(catalogue.heroes)
        seating = tuple(structs.replace(each, heroes_offered=everyone) for each in basics.seating)
        catalogue = structs.replace(catalogue, basics=structs.replace(basics, seating=seating))
    return Scenario(catalogue, config)


def _play_game(trial: Trial, cards: bytes, index: int, counts: GameCounts) -> None:
    names, heroes = zip(*trial.line_up(index), strict=True)
    scenario = _scenario(cards, trial.config, offer_all=False)
    dealer = _scenario(cards, trial.config, offer_all=bool(trial.heroes))
    state = _deal(dealer, heroes, key_from_seed(f"{trial.seed}/{index}"))
    for stock in filter(None, (state.market, state.restock)):
        _stock_village(scenario, stock, trial.village)
        stock.update((card, 0) for card in trial.banned if card in stock)
    counts.games_stocked.update(card for card, stock in state.market.items() if stock)
    policies = [
        make_player(name, key_from_seed(f"{trial.seed}/{index}/seat {seat}"), trial.rollouts)
        for seat, name in enumerate(names)
    ]

    first, play = state.active, Play(scenario, state)
    round_scores, fights_won = [], []
    while state.ending is None:
        turn = state.turns_played
        if turn % trial.players == 0:
            round_scores.append(net_scores(scenario, state))
        if state.bearer not in state.hall:
            fights_won.append(_fights_won(scenario, state))
        _count_hall(scenario, state, counts)
        policy = policies[turn % trial.players]
        while state.turns_played == turn:
            step(play, policy(scenario, state))
    _count_events(play, counts)
    _count_choices(play, fights_won, counts)
    _count_result(play, first, names, round_scores[len(round_scores) // 2], counts)


def _deal(scenario: Scenario, heroes: Sequence[HeroId | None], key: bytes) -> State:
    """Deal a game with `heroes` in turn order. The key decides who starts, so a first deal finds out."""
    count = len(heroes)
    state = deal(scenario, Setup({}, ((),) * count), Chance(key))
    if not any(heroes):
        return state
    seated = (heroes[(seat - state.active) % count] for seat in range(count))
    return deal(scenario, Setup({}, tuple((hero,) if hero else () for hero in seated)), Chance(key))


def _stock_village(scenario: Scenario, stock: dict[CardId, int], wanted: Sequence[CardId]) -> None:
    sales = (
        {name: card.sale for name, card in scenario.catalogue.cards.items() if card.sale} if wanted else {}
    )
    shelves = {sales[card].shelf for card in wanted}
    for card, sale in sales.items():
        if card in wanted:
            stock[card] = scenario.seating.shelf_size
        elif sale.shelf in shelves:
            stock.pop(card, None)


def _fights_won(scenario: Scenario, state: State) -> int:
    """How many monsters the active hand is sure to beat, before any draws."""
    parties = active_candidates(scenario, state)
    foes = foes_of(scenario, parties.ward)
    return sum([parties.margin(foes[name][position]) >= 0 for position, name in enumerate(state.hall)])


def _count_choices(play: Play, fights_won: Sequence[int], counts: GameCounts) -> None:
    early = fights_won[: ceil(len(fights_won) / 3)]
    counts.open_turns += len(fights_won)
    counts.open_rests += sum(
        isinstance(each, events.Rested) and each.turn < len(fights_won) for each in play.events
    )
    counts.every_fight_wins += fights_won.count(play.scenario.difficulty.hall_size)
    counts.early_turns += len(early)
    counts.early_no_fight_wins += early.count(0)


def _count_hall(scenario: Scenario, state: State, counts: GameCounts) -> None:
    round_ = state.turns_played // len(state.players)
    counts.turns[round_] += 1
    counts.hall_monsters[round_] += len(state.hall)
    counts.hall_hp[round_] += sum([scenario.monsters[monster].hp for monster in state.hall])
    counts.levels[round_] += max([resident.level for resident in state.player.heroes])


def _count_events(play: Play, counts: GameCounts) -> None:
    players = len(play.state.players)
    for event in play.events:
        if isinstance(event, events.Rested):
            counts.rests[event.turn // players] += 1
        elif isinstance(event, events.Fought) and event.battle.won:
            counts.kills[event.turn // players] += 1
            counts.kill_hp[event.turn // players] += event.battle.hp
    bought = purchases(play.events)
    counts.copies_bought.update(bought)
    counts.games_bought.update(bought.keys())


def _count_result(
    play: Play, first: int, policies: Sequence[str], half_time: tuple[int, ...], counts: GameCounts
) -> None:
    state = play.state
    outcome = outcome_of(play.scenario, state)
    assert outcome is not None
    counts.won.append(bool(outcome.winners))
    counts.lengths[state.turns_played] += 1
    counts.endings[str(state.ending)] += 1
    counts.top_score_wins += not set(outcome.winners).isdisjoint(leaders(outcome.scores))
    counts.half_time_leader_wins += not set(outcome.winners).isdisjoint(leaders(half_time))
    counts.deck_sizes.update(len(state.cards_of(seat)) for seat in range(len(policies)))
    counts.wards.update(ward_of(play.scenario, state, seat).amount for seat in range(len(policies)))
    policy_won = dict.fromkeys(policies, False)
    for place, policy in enumerate(policies):
        seat = (first + place) % len(policies)
        won = seat in outcome.winners
        counts.seats[place + 1, won] += 1
        counts.heroes[state.players[seat].heroes[0].hero, won] += 1
        policy_won[policy] |= won
    counts.policies.update(policy_won.items())
