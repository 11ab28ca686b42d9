"""What autocomplete offers in the caller's turn. Each value is something that a person could have typed."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from cogs.classic.scene import Scene
from cogs.kit.typed import matches
from renderers.classic import forecasts
from renderers.classic.names import LETTERS, name, names_of
from thunderstone.engine.classic import actions as do
from thunderstone.engine.classic.effects import Patrol

Completion: TypeAlias = tuple[str, str]  # label, value


def targets(scene: Scene) -> Iterator[Completion]:
    will_draw = scene.turn.entry_draws > 0
    for target in scene.turn.targets:
        prospect = forecasts.prospect(scene.words, scene.view, target, will_draw=will_draw)
        yield _monster(scene, target.position, prospect)


def leaders(scene: Scene) -> list[Completion]:
    return _names(scene, (each.hero for each in scene.own.band.heroes))


def party_cards(scene: Scene, typed: str) -> Iterator[Completion]:
    """The list so far, with one more card."""
    listed = typed.rpartition(",")[0].strip()
    for label, _ in _names(scene, scene.own.band.hand):
        longer = f"{listed}, {label}" if listed else label
        yield longer, longer


def usable(scene: Scene) -> list[Completion]:
    things = [action.card for action in scene.turn.legal if isinstance(action, do.Use | do.Banish)]
    things += [action.hero for action in scene.turn.legal if isinstance(action, do.Train)]
    return _names(scene, [*_offering_discard(scene), *things])


def objects(scene: Scene, typed_card: str) -> list[Completion]:
    """What the card already named can be used on."""
    cards = matches(typed_card, names_of((*scene.own.hand, *_offering_discard(scene))))
    if set(cards) & set(_offering_discard(scene)):
        return _names(scene, scene.own.hand)
    uses = [
        action
        for action in scene.turn.legal
        if isinstance(action, do.Use | do.Banish) and action.card in cards
    ]
    monsters = [_monster(scene, use.position) for use in uses if isinstance(use, do.Banish)]
    return monsters or _names(scene, (use.on for use in uses if isinstance(use, do.Use) and use.on))


def purchases(scene: Scene) -> Iterator[Completion]:
    """What can be afforded comes first."""
    words, prices = scene.words, scene.turn.prices
    in_stock = (card for card, stock in scene.view.market.items() if stock)
    for card in sorted(in_stock, key=lambda card: (prices[card] > scene.own.gold, -prices[card])):
        yield (
            words.facts([name(words, card), words("classic.fact.gold", amount=prices[card])]),
            name(words, card),
        )


def _offering_discard(scene: Scene) -> list[str]:
    cards = scene.view.scenario.cards
    return [
        card
        for card in scene.own.played
        if scene.turn.discard_draws and isinstance(cards[card].ability, Patrol)
    ]


def _monster(scene: Scene, position: int, about: str = "") -> Completion:
    letter = LETTERS[position]
    return scene.words.facts([letter, name(scene.words, scene.view.hall[position]), about]), letter


def _names(scene: Scene, things: Iterable[str]) -> list[Completion]:
    return [(label, label) for label in dict.fromkeys(name(scene.words, thing) for thing in things)]
