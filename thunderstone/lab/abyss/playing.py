"""Plays a trial's runs and counts what happens."""

from collections.abc import Sequence
from functools import lru_cache, partial

from thunderstone.ai.abyss.policies import make_policy
from thunderstone.engine.abyss import events, limits, sampling
from thunderstone.engine.abyss.actions import Action, Leave, TakeCard
from thunderstone.engine.abyss.context import RunContext
from thunderstone.engine.abyss.enums import Fate, Node, Phase
from thunderstone.engine.abyss.game import Abyss
from thunderstone.engine.abyss.profile import MANUAL_END, depth_perk
from thunderstone.engine.abyss.state import State
from thunderstone.engine.abyss.step import step
from thunderstone.engine.chance import key_from_seed
from thunderstone.engine.game import Setup
from thunderstone.lab.abyss.extras import Extras, deal_extras
from thunderstone.lab.abyss.tally import SHARE, FightKey, RunCounts, cards_taken
from thunderstone.lab.abyss.trial import Trial
from thunderstone.lab.trials import Advance, play_in_batches
from thunderstone.lab.workers import ParallelMap

_RUNS_PER_TASK = 8
_CLICKS_TO_BEGIN = 2  # the command, and the choice of hero
_rules = lru_cache(maxsize=4)(Abyss().rules)


def run(
    trial: Trial, cards: bytes, parallel_map: ParallelMap = map, advance: Advance | None = None
) -> RunCounts:
    """Play every run, telling `advance` how many more are done. Raises `LabError`."""
    trial.check(_rules(cards).catalogue)
    return play_in_batches(
        partial(_play_runs, trial, cards), trial.games, _RUNS_PER_TASK, parallel_map, advance
    )


def _play_runs(trial: Trial, cards: bytes, indices: range) -> RunCounts:
    rules, tally = _rules(cards), RunCounts()
    heroes = trial.heroes or tuple(rules.catalogue.heroes)
    for index in indices:
        hero, seed = heroes[index % len(heroes)], f"{trial.seed}/{index}"
        extras = Extras(hero, cards=(trial.added,) if trial.added else ())
        if trial.random_extras:
            extras = deal_extras(rules.catalogue, hero, seed)
            tally.extras.append(extras)
        perks = (*trial.talents, *extras.talents, MANUAL_END, depth_perk(hero, trial.depth))
        state = rules.new(Setup({}, ((hero,),), perks), key_from_seed(seed), extras.cards, extras.relics)
        policy = make_policy(trial.policy, key_from_seed(f"{seed}/player"), trial.build)
        log, clicks, counted = list(state.recent), _CLICKS_TO_BEGIN, 0
        begun = len(log)
        while state.phase is not Phase.OVER:
            fighting = state.fight is not None
            for action in policy(rules.book, sampling.known(state)):
                _count_offers(state, action, tally)
                step(RunContext(rules.book, state, log), action)
                clicks += 1
            if fighting and state.fight is None:
                _count_fight(state, log[counted:], tally)
                counted = len(log)
        tally.taken.update(cards_taken(log[begun:]))
        _count_result(state, clicks, tally)
    return tally


def _count_offers(state: State, action: Action, tally: RunCounts) -> None:
    """Count a reward's cards, if this action takes one of them or leaves them all."""
    if state.phase is Phase.REWARD and isinstance(action, TakeCard | Leave):
        tally.offers.update((card, action == TakeCard(card)) for card in state.stop.cards)


def _count_fight(state: State, log: Sequence[events.AbyssEvent], tally: RunCounts) -> None:
    """Count the fight that `log` ends with. What a win heals is not counted."""
    assert state.node is not None
    key = FightKey(
        state.hero, state.act, state.node, (state.boss,) if state.node is Node.BOSS else state.fought[-1]
    )
    lost = played = 0
    for event in log:
        if isinstance(event, events.Hurt):
            lost += 0 if event.who else event.lost
        elif isinstance(event, events.Played):
            played += 1
            tally.full_turns += played == limits.CARDS_A_TURN
        elif isinstance(event, events.TurnEnded):
            played = 0
        elif isinstance(event, events.Healed):
            lost -= 0 if event.who else event.amount
        elif isinstance(event, events.Entered):
            lost = played = 0
        elif isinstance(event, events.Overflowed):
            tally.overflows += 1
        elif isinstance(event, events.FightEnded):
            tally.fights[key] += 1
            tally.rounds[key] += event.rounds
            tally.hp_lost[key] += max(0, lost) * SHARE // state.body.max_hp
            tally.defeats[key] += event.fate is not Fate.WON


def _count_result(state: State, clicks: int, tally: RunCounts) -> None:
    won = state.fate is Fate.WON
    tally.won.append(won)
    tally.turns += state.turns
    tally.wins[state.hero, won] += 1
    tally.clean_wins[state.hero, won and not state.retries] += 1
    tally.first_acts[state.hero, state.cleared >= len(state.floors)] += 1
    if not won:
        tally.lost_at[state.act, len(state.path)] += 1
        return
    tally.gold_gained += state.gold_gained
    tally.gold_spent += state.gold_gained - state.gold
    if not state.retries:
        tally.clicks[state.hero, clicks] += 1
