"""Plays on with the largest luck of a game taken out: whether a hand slays the Bearer.

Each such hand is dealt many times. The share that slay it is counted, and play goes on with one that fails.
"""

from collections.abc import Callable

from thunderstone.engine.classic import actions as do
from thunderstone.engine.classic.catalogue.scenario import Mode, Scenario
from thunderstone.engine.classic.catalogue.schema import CardId
from thunderstone.engine.classic.scoring import outcome_of, slaying_margin
from thunderstone.engine.classic.state import State
from thunderstone.engine.classic.turn import dungeon, hall, start_and_cleanup, village
from thunderstone.engine.classic.turn.battle import foes_of
from thunderstone.engine.classic.turn.legality import too_deep
from thunderstone.engine.classic.turn.parties import active_candidates
from thunderstone.engine.classic.turn.play import Play
from thunderstone.engine.classic.turn.step import step
from thunderstone.engine.game import Seat


def until_cleanup(play: Play, choose: Callable[[Scenario, State], do.Action]) -> None:
    """Play this turn as far as its levelling, which is the last thing in it that luck has no part in."""
    state = play.state
    while state.ending is None:
        match action := choose(play.scenario, state):
            case do.EndTurn():
                village.go_shopping(play)
                break
            case do.Retreat():
                hall.escape(play, 0)
                break
            case _:
                step(play, action)
    start_and_cleanup.level_up(play)


def holds_the_win(scenario: Scenario, state: State) -> bool:
    """Whether the active seat's hand can slay the Bearer, and would win by it."""
    position = _position_if_worth_slaying(scenario, state)
    if position is None:
        return False
    parties = active_candidates(scenario, state)
    return parties.margin(foes_of(scenario, parties.ward)[state.bearer][position]) >= 0


def _position_if_worth_slaying(scenario: Scenario, state: State) -> int | None:
    position = state.bearer_position
    if position is None or too_deep(scenario, state.bearer, position):
        return None
    return position if slaying_margin(scenario, state, state.active) >= 0 else None


class Rollout:
    def __init__(self, scenario: Scenario, state: State, hands: int) -> None:
        """Play on from `state`, changing it. `hands` are dealt for each try at the Bearer."""
        self.scenario, self.state, self._hands = scenario, state, hands
        self.undecided = 1.0  # the chance that the game has come this far
        self.wins = [0.0] * len(state.players)  # each seat's chance of having won by now
        self._piles: dict[Seat, tuple[list[CardId], list[CardId]]] = {}  # draw and discard, before the deal

    def play_turn(self, choose: Callable[[Scenario, State], do.Action]) -> None:
        until_cleanup(Play(self.scenario, self.state), choose)
        self._settle()

    def pass_turn(self) -> None:
        scenario, state = self.scenario, self.state
        player, turn = state.player, state.turn
        spent = player.hand + turn.committed + turn.used
        self._piles[state.active] = player.draw + turn.gained, player.discard + spent
        start_and_cleanup.clean_up(Play(scenario, state))
        self._settle()
        if self.undecided and _position_if_worth_slaying(scenario, state) is not None:
            self._try_the_bearer()

    def _try_the_bearer(self) -> None:
        scenario, state = self.scenario, self.state
        draw, discard = self._piles.get(state.active) or (state.cards_of(state.active), [])
        slain, failed = 0, None
        for _ in range(self._hands):
            play = Play(scenario, state.clone())
            play.state.chance, player = state.chance, play.state.player  # shared, so each deal differs
            player.hand, player.discard = [], discard[:]
            player.draw = state.chance.shuffled(f"deck{state.active}", draw)
            play.take_cards(scenario.basics.hand_size)
            start_and_cleanup.start_turn(play)
            dealt = failed or play.state.clone()
            dungeon.enter(play)
            if holds_the_win(scenario, play.state):
                slain += 1
            else:
                failed = dealt
        self.state = failed or state
        self._credit(slain / self._hands)

    def _settle(self) -> None:
        if outcome := outcome_of(self.scenario, self.state):
            for seat in outcome.winners:
                self.wins[seat] += self.undecided
            self.undecided = 0.0

    def _credit(self, chance: float) -> None:
        together = self.scenario.config.mode is Mode.COOP
        for seat in range(len(self.wins)) if together else (self.state.active,):
            self.wins[seat] += self.undecided * chance
        self.undecided *= 1 - chance
