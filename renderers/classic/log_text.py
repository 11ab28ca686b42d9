"""Events as sentences, a turn at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import assert_never, cast

from msgspec import structs

from renderers.classic.names import LETTERS, card_list, hero_name, loss, name
from renderers.i18n import Words
from thunderstone.engine.classic import events as ev
from thunderstone.engine.classic.catalogue.scenario import Resident
from thunderstone.engine.classic.view.seat_view import View
from thunderstone.engine.game import Event, Seat

# Eight turns have to fit one message. Only long chains of Villagers come near this.
MOST_TURN_TEXT = 380
_MAIN_EVENTS = ev.Fought | ev.Rested | ev.Retreated | ev.Escaped | ev.Levelled


@dataclass(frozen=True, slots=True)
class TurnStory:
    turn: int
    seat: Seat
    text: str
    gist: str  # only its fight or Rest, and any escape or new level
    latest: str  # only what happened last


def tell(words: Words, view: View, events: Iterable[Event], *, are_latest: bool = False) -> list[TurnStory]:
    """Tell each of a run of turns. `are_latest` says that nothing has happened since these events."""
    happened = cast(list[ev.ClassicEvent], list(events))
    costs = iter(escape_costs(view, happened, are_latest=are_latest))
    stories = []
    for (turn, seat), group in groupby(happened, key=lambda event: (event.turn, event.seat)):
        told = [(event, list(_sentences(words, view, event, costs))) for event in _joined(group)]
        text = _ending_of(words, [each for _, sentences in told for each in sentences])
        gist = words.sentences(said[0] for event, said in told if isinstance(event, _MAIN_EVENTS))
        stories.append(TurnStory(turn, seat, text, gist or text, words.sentences(told[-1][1])))
    return stories


def _joined(events: Iterable[ev.ClassicEvent]) -> list[ev.ClassicEvent]:
    """Purchases in a row are told as one, and so are cards destroyed."""
    joined: list[ev.ClassicEvent] = []
    for event in events:
        last = joined[-1] if joined else None
        if isinstance(event, ev.Bought | ev.Destroyed) and isinstance(last, type(event)):
            joined[-1] = structs.replace(event, cards=(*last.cards, *event.cards))
        else:
            joined.append(event)
    return joined


def escape_costs(view: View, events: Sequence[Event], *, are_latest: bool) -> list[int | None]:
    """How far each escape among these events made the net scores fall.

    Where costs are rounded, that depends on the escapes before it, so these are looked for in the Casualty
    Pile. A cost is None if they fit at several places in it, which disagree.
    """
    escaped = tuple(each.monster for each in events if isinstance(each, ev.Escaped))
    pile = view.casualties
    starts = [start for start in range(len(pile) + 1) if pile[start : start + len(escaped)] == escaped]
    if are_latest:
        starts = starts[-1:]
    elif events and events[0].turn == 0:
        starts = starts[:1]

    def cost(index: int) -> int | None:
        possible = {view.scenario.escape_cost(pile[: start + index], escaped[index]) for start in starts}
        return possible.pop() if len(possible) == 1 else None

    return [cost(index) for index in range(len(escaped))]


def _ending_of(words: Words, sentences: list[str]) -> str:
    """As many of the last sentences as fit: a turn's outcome comes after its preparations."""
    start = 0
    while start < len(sentences) - 1 and len(words.sentences(sentences[start:])) > MOST_TURN_TEXT:
        start += 1
    return words.sentences(["…" if start else "", *sentences[start:]])


def _sentences(
    words: Words, view: View, event: ev.ClassicEvent, costs: Iterator[int | None]
) -> Iterator[str]:
    def say(key: str = type(event).__name__, **facts: object) -> str:
        return words(f"classic.event.{key}", **structs.asdict(event) | facts)

    monsters = view.scenario.monsters
    match event:
        case ev.Cured() | ev.FedTeam() | ev.Retreated() | ev.Rested() | ev.Restocked():
            yield say()
        case ev.Drew(cards=cards) | ev.Bought(cards=cards) | ev.Destroyed(cards=cards):
            yield say(cards=card_list(words, cards))
        case (
            ev.Discarded(card=card)
            | ev.Patrolled(card=card)
            | ev.Drilled(card=card)
            | ev.Banished(monster=card)
        ):
            yield say(card=name(words, card))
        case ev.Fought(monster=monster, battle=battle):
            result = "won" if battle.won else "lost"
            yield say(result, card=name(words, monster), vp=monsters[monster].vp)
            if battle.diseases:
                yield say("diseased", count=battle.diseases)
        case ev.Hindered(gold=gold, light=light):
            yield from (
                say(key, amount=amount) for key, amount in (("robbed", gold), ("snuffed", light)) if amount
            )
        case ev.Pawned(item=item):
            yield say("pawned_item", card=name(words, item)) if item else say("pawned_hand")
        case ev.Fetched(card=card, taken=taken):
            yield say(card=name(words, card), taken=name(words, taken))
        case ev.Levelled(hero=hero, level=level):
            yield say(hero=hero_name(words, Resident(hero, level)))
        case ev.Escaped(monster=monster):
            cost = next(costs)
            key = "escaped_unpriced" if cost is None else "Escaped"
            yield say(key, card=name(words, monster), cost=loss(words, view.scenario, cost or 0))
        case ev.Arrived(monster=monster):
            yield say("bearer_arrived" if monster == view.bearer else "Arrived", card=name(words, monster))
        case ev.Marched(position=position):
            yield say(letter=LETTERS[position])
        case _:
            assert_never(event)
