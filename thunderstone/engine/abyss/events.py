"""What happened, for the log. Class names and field order are stored, so they are append-only.

`who` is an enemy's id, or None for the hero, and `number` is that enemy's own, or 0. A `cause` of None
means the card just played, the enemy that is acting, the choice just made, or a rule of the game.
"""

from enum import StrEnum, auto
from typing import TypeAlias

from msgspec import Struct

from thunderstone.engine.abyss.enums import CardId, EnemyId, EventId, Fate, Node, RelicId, Resource, Status
from thunderstone.engine.game import Event


class DamageKind(StrEnum):
    HIT = auto()
    MINION = auto()  # a Minion's hit
    DAMAGE = auto()
    LOSS = auto()
    RITE = auto()
    POISON = auto()
    BURN = auto()
    BLEED = auto()
    CORRUPTION = auto()


class CauseKind(StrEnum):
    POWER = auto()
    CURSE = auto()
    LASTING = auto()  # what a played card left in force
    DEVICE = auto()
    MINION = auto()
    RELIC = auto()
    TALENT = auto()
    DEPTH = auto()
    ENEMY = auto()  # its passive
    BREAKDOWN = auto()


class Cause(Struct, frozen=True, array_like=True, gc=False):
    """What acted by itself."""

    kind: CauseKind
    id: str = ""  # of the card, relic, talent, Depth or enemy
    number: int = 0  # an enemy's or a lasting effect's own; a Minion's or a Device's place, from 0


class Entered(Event, frozen=True):
    act: int
    floor: int
    node: Node


class Played(Event, frozen=True):
    card: CardId
    forced: bool  # by Corruption
    slot: int = 0  # where it was in the hand, which grows at its end


class TurnBegan(Event, frozen=True):
    faded_armor: int = 0  # what the hero had, if it dropped by 1 as the last round ended


class TurnEnded(Event, frozen=True):
    pass


class Acted(Event, frozen=True):
    """An enemy begins its move."""

    enemy: EnemyId
    number: int = 0


class Hurt(Event, frozen=True):
    who: EnemyId | None
    harm: DamageKind
    lost: int  # on an enemy, the whole blow, even where less would have killed
    absorbed: int  # by Block and a Minion
    number: int = 0
    cause: Cause | None = None
    by_minion: int = 0  # of what was absorbed
    excess: int = 0  # on the hero, the part of the blow that found no HP left

    @property
    def blow(self) -> int:
        """All of it, after Armor and before Block."""
        return self.lost + self.absorbed + self.excess


class Healed(Event, frozen=True):
    who: EnemyId | None
    amount: int
    number: int = 0
    cause: Cause | None = None


class Blocked(Event, frozen=True):
    """Block was gained."""

    who: EnemyId | None
    amount: int
    number: int = 0
    cause: Cause | None = None


class Applied(Event, frozen=True):
    who: EnemyId | None
    status: Status
    amount: int
    number: int = 0
    cause: Cause | None = None


class Gained(Event, frozen=True):
    """Energy or the hero's resource changed. A cost, and Combo's halving, are not logged."""

    resource: Resource
    amount: int
    cause: Cause | None = None


class Drew(Event, frozen=True):
    """Draws within a turn. A new hand is not logged."""

    count: int
    cause: Cause | None = None


class Shed(Event, frozen=True):
    """A card in the hand was discarded or exhausted by an effect."""

    card: CardId
    exhausted: bool
    slot: int = 0
    cause: Cause | None = None


class Created(Event, frozen=True):
    card: CardId
    cause: Cause | None = None


class Summoned(Event, frozen=True):
    attack: int
    hp: int
    cause: Cause | None = None


class MinionDied(Event, frozen=True):
    card: CardId | None = None  # that summoned it
    replaced: bool = False  # by a fourth


class BrokeDown(Event, frozen=True):
    pass


class Spawned(Event, frozen=True):
    enemy: EnemyId
    number: int = 0


class Slew(Event, frozen=True):
    enemy: EnemyId
    number: int = 0


class FightEnded(Event, frozen=True):
    fate: Fate
    rounds: int


class GoldChanged(Event, frozen=True):
    amount: int
    cause: Cause | None = None


class MaxHpChanged(Event, frozen=True):
    amount: int
    cause: Cause | None = None


class GotCard(Event, frozen=True):
    card: CardId
    cause: Cause | None = None


class GotRelic(Event, frozen=True):
    relic: RelicId
    cause: Cause | None = None


class Upgraded(Event, frozen=True):
    card: CardId  # as it was
    cause: Cause | None = None


class Removed(Event, frozen=True):
    card: CardId
    cause: Cause | None = None


class Decided(Event, frozen=True):
    event: EventId
    choice: str


class Retried(Event, frozen=True):
    pass


class Overflowed(Event, frozen=True):
    """One click passed the limit of effects, which is a defect in the data."""


AbyssEvent: TypeAlias = (
    Entered
    | Played
    | TurnBegan
    | TurnEnded
    | Acted
    | Hurt
    | Healed
    | Blocked
    | Applied
    | Gained
    | Drew
    | Shed
    | Created
    | Summoned
    | MinionDied
    | BrokeDown
    | Spawned
    | Slew
    | FightEnded
    | GoldChanged
    | MaxHpChanged
    | GotCard
    | GotRelic
    | Upgraded
    | Removed
    | Decided
    | Retried
    | Overflowed
)
