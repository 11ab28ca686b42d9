"""A sound player that looks one move ahead."""

from msgspec import Struct

from thunderstone.ai.classic.appraisal import Appraisal
from thunderstone.ai.classic.errands import DONE, run_errands
from thunderstone.ai.classic.reasons import Advice
from thunderstone.ai.classic.tactics import Tactics
from thunderstone.ai.classic.weights import Weights
from thunderstone.engine.classic.actions import Action
from thunderstone.engine.classic.checks import BEFORE_THE_FIGHT
from thunderstone.engine.classic.position import purse
from thunderstone.engine.classic.scenario import Scenario
from thunderstone.engine.classic.state import State


class Standard(Struct, frozen=True):
    always_fight: bool = False  # never passes up a kill
    weights: Weights = Weights()

    def __call__(self, scenario: Scenario, state: State) -> Action:
        return self.advise(scenario, state).action

    def advise(self, scenario: Scenario, state: State) -> Advice:
        if state.turn.spent and purse(scenario, state) < 2:
            return DONE  # small change buys nothing that the purchase passed over
        appraisal = self.appraise(scenario, state)
        if state.turn.phase in BEFORE_THE_FIGHT:
            return Tactics(appraisal).advise(self.always_fight)
        return run_errands(appraisal)

    def appraise(self, scenario: Scenario, state: State) -> Appraisal:
        return Appraisal(scenario, state, state.active, self.weights)
