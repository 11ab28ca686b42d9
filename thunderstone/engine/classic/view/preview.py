"""What an action would do, found by playing it on a copy. Screens quote these figures and work out none."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from thunderstone.engine.chance import KEY_BYTES
from thunderstone.engine.classic import actions as do
from thunderstone.engine.classic import events
from thunderstone.engine.classic.catalogue.scenario import Scenario
from thunderstone.engine.classic.catalogue.schema import CardId, MonsterId
from thunderstone.engine.classic.state import State
from thunderstone.engine.classic.turn.figures import gold_left
from thunderstone.engine.classic.turn.legal_actions import legal_actions
from thunderstone.engine.classic.turn.legality import MARKET_OPEN, check
from thunderstone.engine.classic.turn.play import Play
from thunderstone.engine.classic.turn.step import step
from thunderstone.engine.classic.view.sampling import sample
from thunderstone.engine.classic.view.seat_view import View, view_of
from thunderstone.engine.game import Seat


class Preview(Struct, frozen=True):
    """What an action leaves of the turn."""

    gold: int  # left to spend, without that of any cards drawn
    draws: int
    forgone: tuple[CardId, ...]  # other cards in hand that can be used now, and not afterwards
    forgone_draws: int  # a Town Guard's offer, which this action declines
    forgoes_destroying: bool  # a Rest could still destroy a card, and this use leaves none in hand


class Escapes(Struct, frozen=True):
    monsters: tuple[MonsterId, ...]
    cost: int  # how far every net score falls


class Previews:
    """Plays the acting player's options on a copy made from their view, so it knows nothing hidden."""

    def __init__(self, view: View) -> None:
        assert view.turn is not None, "only the acting player has options"
        self._scenario, self._state = view.scenario, _state_like(view)
        self._may_destroy = bool(view.turn.destroys_left and view.turn.destroyable)
        self.options = _worth_offering(self._scenario, self._state, view.turn.legal)

    def of(self, action: do.Action) -> Preview:
        """Preview an action that does not end the turn."""
        play = play_on_copy(self._scenario, self._state, action)
        after = play.state
        drawn = [card for event in play.events if isinstance(event, events.Drew) for card in event.cards]
        still_usable = self._usable_after(after)
        # Which cards the copy drew is invented, so none of them may count.
        after.player.hand = list((Counter(after.player.hand) - Counter(drawn)).elements())
        usable, hand = _cards_used(self.options), self._state.player.hand
        lost = Counter(card for card in hand if card in usable) - Counter(_cards_named(action))
        lost -= Counter(card for card in after.player.hand if card in still_usable)
        declines = not isinstance(action, do.Discard | do.Train)
        return Preview(
            gold=gold_left(self._scenario, after),
            draws=len(drawn),
            forgone=self._scenario.in_order(lost.elements()),
            forgone_draws=self._state.turn.discard_draws if declines else 0,
            forgoes_destroying=self._may_destroy
            and isinstance(action, do.Use)
            and not drawn
            and not any(card in self._scenario.destroyable for card in after.player.hand),
        )

    def check(self, *actions: do.Action) -> None:
        """Raise the `Refusal` that these actions would meet, played one after another."""
        state = self._state
        for action in actions:
            state = play_on_copy(self._scenario, state, action).state

    def escapes(self, action: do.Action) -> Escapes:
        """Who escapes this turn, if it ends straight after `action`."""
        scenario, before, after = self._scenario, self._state, self._to_end_of_turn(action)
        cost = scenario.casualty_points(after.casualties) - scenario.casualty_points(before.casualties)
        return Escapes(tuple(after.casualties[len(before.casualties) :]), cost)

    def bearer_position_after(self, action: do.Action) -> int | None:
        """Where the Bearer stands, if the turn ends straight after `action`. None if it has left the hall."""
        return self._to_end_of_turn(action).bearer_position

    def _to_end_of_turn(self, action: do.Action) -> State:
        state = self._state.clone()
        state.player.draw, state.player.discard = [], []  # no invented draw may turn a loss into a win
        play = play_on_copy(self._scenario, state, action)
        if play.state.ending is None and play.state.turn.phase in MARKET_OPEN:
            step(play, do.EndTurn())
        return play.state

    def _usable_after(self, after: State) -> set[CardId]:
        if not _cards_used(self.options):
            return set()  # nothing to lose, as in most hands, so the search is spared
        return _cards_used(_worth_offering(self._scenario, after, legal_actions(self._scenario, after)))


def play_on_copy(scenario: Scenario, state: State, action: do.Action) -> Play:
    """Play `action` on a copy of `state`, or raise the `Refusal` that it would meet."""
    check(scenario, state, action)
    play = Play(scenario, state.clone())
    step(play, action)
    return play


def as_if_own_turn(view: View) -> View:
    """What a waiting player would see if their turn began now. Anyone else's view is returned as it is."""
    if view.own is None or view.turn is not None or view.ending:
        return view
    return view_of(view.scenario, _with_turn_of(view, view.own.seat), view.own.seat)


def hand_gold(view: View) -> int:
    """What the viewer has left to spend or, while they wait, what their turn will begin with."""
    assert view.own is not None, "an onlooker has no hand"
    if view.turn is not None or view.ending:
        return view.own.gold
    return gold_left(view.scenario, _with_turn_of(view, view.own.seat))


def _with_turn_of(view: View, seat: Seat) -> State:
    state = _state_like(view)
    state.active = seat
    return state


def _state_like(view: View) -> State:
    return sample(view, bytes(KEY_BYTES))  # any key will do: nothing here reads what is invented


def _worth_offering(scenario: Scenario, state: State, legal: Iterable[do.Action]) -> tuple[do.Action, ...]:
    """The legal actions, without any Banish that would change nothing."""

    def changes_nothing(banish: do.Banish) -> bool:
        after = play_on_copy(scenario, state, banish).state
        stops_march = scenario.bearer_marches and after.turn.bearer_stood_at != state.turn.bearer_stood_at
        return after.hall == state.hall and not stops_march

    return tuple(each for each in legal if not (isinstance(each, do.Banish) and changes_nothing(each)))


def _cards_used(actions: Iterable[do.Action]) -> set[CardId]:
    return {each.card for each in actions if isinstance(each, do.Use | do.Banish)}


def _cards_named(action: do.Action) -> list[CardId]:
    return [action.card] if isinstance(action, do.Use | do.Banish | do.Discard) else []
