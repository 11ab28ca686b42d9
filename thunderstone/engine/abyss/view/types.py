"""All that a player may know, with every number final. An `illegal` of None means that it may be done."""

from msgspec import Struct

from thunderstone.engine.abyss.catalogue.compiled import Book
from thunderstone.engine.abyss.catalogue.effects import Effect, Modifier, Trigger
from thunderstone.engine.abyss.enums import (
    ActId,
    CardId,
    EnemyId,
    EventId,
    Fate,
    HeroId,
    Mechanic,
    Node,
    Phase,
    RelicId,
    Status,
    TalentId,
)
from thunderstone.engine.abyss.events import AbyssEvent, Hurt
from thunderstone.engine.abyss.refusals import Illegal
from thunderstone.engine.abyss.state import Device, Minion, State


class Numbers(Struct, frozen=True):
    """What a card's own effects, or an intent, would do now. Hits are after Armor and before Block."""

    effects: tuple[Effect, ...]  # with final amounts, no `per` and no `when`; unmet ones are left out
    hits: tuple[int, ...]  # that land on the target, so none after a killing one
    block: int


class Forecast(Struct, frozen=True, kw_only=True):
    """All that a tap brings about, triggers included. For End Turn, that is up to the player's next choice.

    What hangs on a hidden card or a roll is left out, and the fields that it could change are in `uncertain`.
    """

    hp_lost: int  # less what is healed, as `healed` is less what is lost; a win's own healing is in neither
    healed: int
    damage: dict[int, int]  # by enemy's number, from the left: whole blows, after Armor and before Block
    wounds: tuple[Hurt, ...] = ()  # the blows that would cost an enemy HP
    kills: tuple[int, ...]
    fate: Fate | None  # if the fight would end
    forced_play: (
        bool  # Corruption would be full, so a turn opens with a card played at random, not counted here
    )
    uncertain: frozenset[str] = frozenset()

    @property
    def certain(self) -> bool:
        return not self.uncertain


class CardForecast(Forecast, frozen=True, kw_only=True):
    """A card's forecast. It runs on through any choice that the card asks for."""

    block: int
    energy: int  # gained or lost, apart from the cost
    resource: int  # the change in Insight, Sanity, Combo, HP paid or Corruption
    drawn: int
    breakdown: bool
    replaced_minions: tuple[Minion, ...]
    replaced_devices: tuple[Device, ...]


class HandCard(Struct, frozen=True):
    card: CardId
    cost: int  # the energy that it would take; see the card for X and Blood Rite
    numbers: Numbers
    illegal: Illegal | None
    forecast: CardForecast  # as if it could be paid for


class EnemyView(Struct, frozen=True):
    enemy: EnemyId
    number: int
    hp: int
    max_hp: int
    block: int
    statuses: tuple[tuple[Status, int], ...]
    intent: Numbers  # if the turn ends now
    targeted: bool
    boss: bool
    acts: bool  # False if it, or the fight, would be over before its move


class ActivePower(Struct, frozen=True):
    """A Power with its amounts as they stand, or as they will when it next fires at a turn's end or start."""

    card: CardId
    triggers: tuple[Trigger, ...]
    modifiers: tuple[Modifier, ...]
    certain: bool = True


class ActiveLasting(Struct, frozen=True):
    """What a played card left in force, with its amounts as for a Power."""

    card: CardId | None
    trigger: Trigger
    once: bool
    certain: bool = True


class Choice(Struct, frozen=True):
    card: CardId  # that asks
    exhausts: bool  # or else discards
    left: int
    cards: tuple[CardId, ...]  # each once


class FightView(Struct, frozen=True):
    round: int
    energy: int
    block: int
    statuses: tuple[tuple[Status, int], ...]
    hand: tuple[HandCard, ...]
    enemies: tuple[EnemyView, ...]
    minions: tuple[Minion, ...]  # each attack is what lands if the turn ends now, as for Devices
    devices: tuple[Device, ...]
    lasting: tuple[ActiveLasting, ...]
    powers: tuple[ActivePower, ...]
    draw: tuple[CardId, ...]  # sorted, as are the next two
    discard: tuple[CardId, ...]
    exhausted: tuple[CardId, ...]
    cards_played: int
    choice: Choice | None
    end_turn: Forecast | None  # None during a choice


class MapView(Struct, frozen=True):
    floors: tuple[tuple[Node, ...], ...]  # the first floor first; each has one lane or three
    path: tuple[int, ...]  # the lane taken on each floor so far
    reachable: tuple[tuple[int, ...], ...]  # for each floor, the lanes that can still be reached
    boss: EnemyId

    @property
    def next_lanes(self) -> tuple[int, ...]:
        return self.reachable[len(self.path)] if len(self.path) < len(self.floors) else ()


class OfferedItem(Struct, frozen=True):
    """A card or a relic on offer."""

    id: str
    price: int  # 0 outside the shop
    illegal: Illegal | None
    starts_off: bool = False  # a Power that the budget has no room for
    opening_energy: tuple[int, ...] = ()  # once it is taken, for a Power that starts on


class Service(Struct, frozen=True):
    """Healing, an upgrade or a removal."""

    price: int
    illegal: Illegal | None
    cards: tuple[CardId, ...] = ()  # that it can be done to, each once
    heals: int = 0


class EventChoice(Struct, frozen=True):
    id: str
    effects: tuple[Effect, ...]  # in a `View`, healing and gold are what would be had
    cards: tuple[CardId, ...] | None  # to pick from, each once, if it asks for one
    illegal: Illegal | None


class StopView(Struct, frozen=True):
    """A reward, a choice of relics, the shop, a Rest or an event. What does not apply is empty."""

    cards: tuple[OfferedItem, ...] = ()
    relics: tuple[OfferedItem, ...] = ()
    gold: int = 0  # just won, as is the next
    found: RelicId | None = None
    rerolls: int = 0
    recover: Service | None = None
    upgrade: Service | None = None
    remove: Service | None = None
    event: EventId | None = None
    choices: tuple[EventChoice, ...] = ()
    may_leave: bool = True
    sleep_heals: int = 0  # in the shop: at the Rest that follows


class PowerView(Struct, frozen=True):
    card: CardId
    on: bool
    illegal: Illegal | None  # against switching it


class Ending(Struct, frozen=True):
    fate: Fate
    foes: tuple[EnemyId, ...]  # who stood when the hero fell


class View(Struct, frozen=True):
    book: Book
    phase: Phase
    hero: HeroId
    mechanic: Mechanic
    hp: int
    max_hp: int
    gold: int
    resource: int | None  # Insight, Sanity, Combo, HP paid or Corruption, where there is one to show
    resource_most: int | None
    deck: tuple[CardId, ...]  # sorted
    powers: tuple[PowerView, ...]
    opening_energy: tuple[int, ...]  # on each of the turns that pay for the Powers
    relics: tuple[RelicId, ...]
    talents: tuple[TalentId, ...]
    act: int  # from 1
    act_id: ActId
    floor: int  # from 1
    node: Node
    map: MapView
    fight: FightView | None
    stop: StopView | None
    ending: Ending | None  # also while a retry is on offer
    auto_end: bool  # only in a run from release 1
    depth: int
    may_retry: bool  # if the hero falls to this act's boss
    turns: int
    cleared: int  # floors, over all acts
    retries: int
    echoes: int  # what the run pays if it ends now
    echoes_capped: bool  # it pays less than it earned, since the whole tree of talents is paid for
    recent: tuple[AbyssEvent, ...]  # of the last action that was no `Aside`
    known: State  # the position without its key or the order of its draw pile, for `sample`
