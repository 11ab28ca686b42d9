"""A turn that a person has queued, and how it is carried out when the hall may have changed."""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from itertools import product

import msgspec

from thunderstone.engine.classic import actions as do
from thunderstone.engine.classic.catalogue.effects import FreeCard
from thunderstone.engine.classic.catalogue.schema import CardId
from thunderstone.engine.classic.view.forecast import Target
from thunderstone.engine.classic.view.seat_view import View
from thunderstone.engine.game import Refusal

ANY_MONSTER = "*"  # not a possible id


class Halt(StrEnum):
    """Why a plan leaves the turn to its owner."""

    BEARER_IN_THE_HALL = auto()
    NO_SURE_WIN = auto()


class Intent(msgspec.Struct, frozen=True):
    """What a plan says to do: the body of a stored `Plan`."""

    fights: tuple[str, ...] = (ANY_MONSTER,)  # monsters by id, in order of preference
    rests: bool = False  # failing those; or else the turn waits for its owner
    buys: tuple[CardId, ...] = ()
    destroys: tuple[CardId, ...] = ()  # on a Rest, every copy in hand that the rules allow, in this order

    def dump(self) -> str:
        return msgspec.json.encode(self).decode()

    @classmethod
    def load(cls, body: str) -> "Intent":
        return msgspec.json.decode(body, type=cls)


def next_action(view: View, intent: Intent, made: Sequence[do.Action]) -> do.Action:
    """The plan's action after those `made`. Before the first, a `Refusal` says why it cannot run."""
    if not made:
        return _opening(view, intent)
    assert view.turn is not None
    held = [
        card for wanted in dict.fromkeys(intent.destroys) for card in view.turn.destroyable if card == wanted
    ]
    if held:
        return do.Destroy(tuple(held[: view.turn.destroys_left]))
    bought = {card for action in made if isinstance(action, do.Buy) for card in action.cards}
    bought |= {action.on for action in made if isinstance(action, do.Use) and action.on}
    cards = view.scenario.cards
    wanted = sorted((card for card in intent.buys if card not in bought), key=lambda card: -cards[card].cost)
    for card, barkeep in product(wanted, view.own.hand if view.own else ()):
        # A Barkeep gives up its own gold, so it takes only a card that costs more.
        takes_free = isinstance(cards[barkeep].ability, FreeCard) and cards[card].cost > cards[barkeep].gold
        if takes_free and (use := do.Use(barkeep, card)) in view.turn.legal:
            return use
    return next((buy for card in wanted if (buy := do.Buy((card,))) in view.turn.legal), do.EndTurn())


def _opening(view: View, intent: Intent) -> do.Action:
    assert view.turn is not None
    if view.bearer_position is not None:
        raise Refusal(Halt.BEARER_IN_THE_HALL)
    for target in _sure_wins(view, intent):
        # With no party named, the best one after any draws fights: never a weaker one than was forecast.
        return do.Fight(target.position)
    if intent.rests:
        return do.Rest()
    raise Refusal(Halt.NO_SURE_WIN)


def _sure_wins(view: View, intent: Intent) -> Iterator[Target]:
    assert view.turn is not None
    wins = [target for target in view.turn.targets if target.best and target.best.battle.won]
    # Among equals, one that gives no Disease, and then the one nearest to escaping.
    wins.sort(key=lambda target: target.best.battle.diseases if target.best else 0)
    wins.sort(key=lambda target: -view.scenario.monsters[target.monster].vp)
    for wanted in intent.fights:
        yield from (target for target in wins if wanted in (target.monster, ANY_MONSTER))
