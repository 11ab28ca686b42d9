"""Whole games of any game, played once and shared by the tests that look over them."""

import gc
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from random import Random
from typing import Any, NamedTuple

from thunderstone.engine.chance import key_from_seed
from thunderstone.engine.game import AnyGame, AnyRules, Setup, Transition

# Far beyond any real game, so that an endless one fails instead of hanging.
MAX_ACTIONS = 5_000


class Step(NamedTuple):
    before: Any
    snapshot: bytes  # of `before`, taken ahead of the action
    seat: int
    action: Any
    transition: Transition

    @property
    def after(self):
        return self.transition.state


class Playout(NamedTuple):
    setup: Setup
    key: bytes
    steps: list[Step]

    @property
    def final(self):
        return self.steps[-1].after


@dataclass
class Subject:
    """What a game supplies in order to join the conformance tests."""

    game: AnyGame
    rules: AnyRules
    action_types: tuple[type, ...]
    event_types: tuple[type, ...]
    # (state, random) -> an action. It must play well enough to win sometimes.
    choose: Callable
    # (state, seat or None, random) -> a copy that differs in all that the viewer cannot know.
    scramble: Callable
    # (state, random) -> actions worth trying, allowed or not.
    probes: Callable
    # For a game whose variety is in its picks and perks, not its options.
    own_setups: tuple[Setup, ...] = ()

    def __str__(self):
        return self.game.id

    def setups(self):
        """Every table size with every combination of the options that matter to it."""
        yield from self.own_setups
        for seats in self.game.seats:
            choices = [
                [option.default] if option.needs_company and seats == 1 else option.values
                for option in self.game.options.values()
            ]
            for values in product(*choices):
                yield Setup(dict(zip(self.game.options, values, strict=True)), ((),) * seats)

    @cached_property
    def playouts(self):
        playouts = [self._play(setup, seed) for seed, setup in enumerate(self.setups())]
        gc.freeze()  # or each later collection would spend a second walking these states
        return playouts

    def steps(self, every=1):
        return [step for playout in self.playouts for step in playout.steps][::every]

    def _play(self, setup, seed):
        key, random, steps = key_from_seed(str(seed)), Random(seed), []
        state = self.rules.new(setup, key)
        while (seat := self.rules.to_act(state)) is not None:
            assert len(steps) < MAX_ACTIONS, f"{setup} does not end"
            snapshot = self.game.dump_state(state)
            action = self.choose(state, random)
            steps.append(Step(state, snapshot, seat, action, self.rules.apply(state, seat, action)))
            state = steps[-1].after
        return Playout(setup, key, steps)
