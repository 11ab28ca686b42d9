"""What has changed since a player's last turn."""

from collections.abc import Iterable, Sequence

from renderers.classic.names import loss, name
from renderers.classic.piles import FEW_LEFT
from renderers.i18n import Words
from thunderstone.engine.classic import events as ev
from thunderstone.engine.classic.view.seat_view import View
from thunderstone.engine.game import Event


def newcomers(view: View, events: Iterable[Event], last_own_turn: int) -> frozenset[int]:
    """The hall is refilled as a turn ends, so those who came in the viewer's last turn are new too."""
    positions: set[int] = set()
    arrivals = [
        each.monster for each in events if isinstance(each, ev.Arrived) and each.turn >= last_own_turn
    ]
    for monster in arrivals:
        # They join at the back, so of two alike the one behind is the newer.
        twins = [place for place, each in enumerate(view.hall) if each == monster and place not in positions]
        positions.update(twins[-1:])
    return frozenset(positions)


def escapes(words: Words, view: View, others_did: Sequence[Event]) -> str:
    """What the escapes in other players' turns took off the viewer's score."""
    count = sum(isinstance(each, ev.Escaped) for each in others_did)
    pile = view.casualties
    lost = sum(
        view.scenario.escape_cost(pile[:place], pile[place]) for place in range(len(pile) - count, len(pile))
    )
    return (
        words("classic.catch_up.escapes", count=count, cost=loss(words, view.scenario, lost)) if lost else ""
    )


def piles_running_out(words: Words, view: View, others_did: Sequence[Event]) -> str:
    taken = [card for each in others_did if isinstance(each, ev.Bought) for card in each.cards]
    taken += [each.taken for each in others_did if isinstance(each, ev.Fetched)]
    notes = [
        words("classic.catch_up.left", card=name(words, card), count=view.market[card])
        for card in dict.fromkeys(taken)
        if view.market.get(card, FEW_LEFT + 1) <= FEW_LEFT
    ]
    return words.sentences(notes)
