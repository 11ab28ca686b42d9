"""The shape of the data files. A game keeps the catalogue that it began with.

A new rule is a new field whose default is the old rule, so that a stored catalogue still means what it did.
"""

from enum import StrEnum
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from thunderstone.engine.classic.catalogue.effects import Amount, Effect, FightDraw

CardId: TypeAlias = str  # a defeated monster is a card too, under the monster's id
HeroId: TypeAlias = str
MonsterId: TypeAlias = str
Immunity: TypeAlias = Literal["magic", "weapon"]
DifficultyName: TypeAlias = Literal["easy", "normal", "hard", "legendary"]

Positive: TypeAlias = Annotated[int, Meta(ge=1, le=99)]
Modifier: TypeAlias = Annotated[int, Meta(ge=-9, le=9)]

MAX_PLAYERS = 5
MAX_HALL = 7
TOP_LEVEL = 3
DIFFICULTIES: tuple[DifficultyName, ...] = ("easy", "normal", "hard", "legendary")
LENGTHS = ("short", "full")

ByDifficulty: TypeAlias = tuple[Amount, Amount, Amount, Amount]  # in the order of DIFFICULTIES


class Kind(StrEnum):
    UNIT = "unit"
    WEAPON = "weapon"
    SPELL = "spell"
    FOOD = "food"
    LIGHT = "light"
    VILLAGER = "villager"
    DISEASE = "disease"
    MONSTER = "monster"


ITEMS = (Kind.WEAPON, Kind.FOOD, Kind.LIGHT)


class Tier(StrEnum):
    LEVEL_1 = "level_1"
    LEVEL_2 = "level_2"
    LEVEL_3 = "level_3"
    ROAMER = "roamer"
    BEARER = "bearer"


# The columns of a dungeon stack.
STACK_TIERS = (Tier.LEVEL_1, Tier.LEVEL_2, Tier.LEVEL_3, Tier.ROAMER)


class _Entry(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Sale(_Entry, frozen=True):
    shelf: str
    copies: Positive
    cost: Amount
    xp: Amount = 0


class Card(_Entry, frozen=True):
    kind: Kind
    gold: Amount
    effects: tuple[Effect, ...] = ()
    sale: Sale | None = None


class HeroLevel(_Entry, frozen=True):
    force: Amount
    attack: Amount = 0
    magic: Amount = 0
    light: Amount = 0
    heroes: Positive = 1
    draw: FightDraw = 0
    cleanse: Amount = 0
    smite: Amount = 0
    spell_bonus: Amount = 0
    aura_bonus: Amount = 0
    light_discount: Amount = 0
    loot: Amount = 0
    pierce: Amount = 0
    rob: Amount = 0
    snuff: Amount = 0


class Hero(_Entry, frozen=True):
    role: Literal["fighter", "archer", "wizard", "thief", "cleric"]
    starting_xp: Amount
    levels: tuple[HeroLevel, HeroLevel, HeroLevel]


class Monster(_Entry, frozen=True):
    family: Literal["abyssal", "humanoid", "dragon", "ooze", "enchanted", "ghost", "doom", "doomknight"]
    tier: Tier
    copies: Positive
    hp: Positive
    vp: Amount
    xp: Amount
    gold: Amount
    trophy: Amount = 0  # the Attack of its card, once it is defeated
    light: Amount = 0
    armour: Amount = 0
    harm: Amount = 0
    heroes: Positive = 1
    disease: bool = False
    fire: bool = False
    immune: Immunity | None = None

    @property
    def level(self) -> int:
        """The leader's level needed to attack it. Roamers have none."""
        return _LEVELS[self.tier]


_LEVELS = {Tier.ROAMER: 0, Tier.LEVEL_1: 1, Tier.LEVEL_2: 2, Tier.LEVEL_3: 3, Tier.BEARER: 3}


class Difficulty(_Entry, frozen=True):
    bearer_window: Positive
    bearer_window_short_solo: Positive
    hall_size: Annotated[int, Meta(ge=1, le=MAX_HALL)] = 6
    monster_hp: Modifier = 0
    monster_vp: Modifier = 0
    casualty_percent: Annotated[int, Meta(ge=0, le=1000)] = 100
    gold: Amount = 0
    xp_cost: Amount = 0
    level_3_half_price: bool = False
    deck_lacks: tuple[CardId, ...] = ()
    bearer_in_rank_1_only: bool = False
    solo_hall_advances: bool = False


class Par(_Entry, frozen=True):
    """The score that a lone player or a team must keep up with."""

    rise: Positive  # for each round played
    after: Amount = 0  # the first rounds, which add nothing
    points_per_ward: Amount = 0  # with 0, the dungeon's


class Dungeon(_Entry, frozen=True):
    lengths: tuple[Literal["short", "full"], ...]
    players: Annotated[int, Meta(ge=1, le=MAX_PLAYERS)]
    stacks: tuple[tuple[Amount, Amount, Amount, Amount], ...]  # top first
    xp_costs: tuple[Positive, Positive]
    wards: dict[MonsterId, ByDifficulty] = {}
    competitive_wards: dict[MonsterId, ByDifficulty] = {}  # in place of `wards`, for the Bearers listed
    difficulties: tuple[DifficultyName, ...] = DIFFICULTIES
    points_per_ward: Amount = 0  # trailing by this many adds 1 to a Ward; with 0, nothing does
    par: dict[str, Par] = {}

    def serves(self, length: str, players: int, difficulty: str) -> bool:
        return length in self.lengths and players == self.players and difficulty in self.difficulties

    @property
    def size(self) -> int:
        """Its cards, with the Bearer."""
        return sum(map(sum, self.stacks)) + 1


class Seating(_Entry, frozen=True):
    """What depends on the number of players."""

    heroes_offered: Positive
    heroes_each: Literal[1, 2]
    shelves_dropped: Amount
    shelf_size: Positive
    xp_per_seat: Amount = 0  # a rival starts with this much more XP for each who moves before them


class Basics(_Entry, frozen=True):
    rules_version: Literal[1]  # of these files' layout
    hand_size: Annotated[int, Meta(ge=1, le=7)]
    force_per_attack: Positive
    monster_card_gold: Amount
    lone_hero_xp: Amount
    disease: CardId
    hero_cards: tuple[CardId, CardId]
    shelves: tuple[str, ...]
    optional_shelves: tuple[str, ...]
    seating: tuple[Seating, Seating, Seating, Seating, Seating]
    starting_deck: dict[CardId, Positive]
    one_card_per_shelf: bool = False  # a shelf is a pile of one of its cards, not a mix of them
    restocks: bool = True  # once, when the first Level 3 monster or the Bearer arrives
    rest_gold: Amount = 0
    rest_destroys: Annotated[int, Meta(ge=0, le=7)] = 0  # the most cards that one Rest may destroy


class Catalogue(_Entry, frozen=True):
    basics: Basics
    difficulties: dict[str, Difficulty]
    dungeons: dict[str, Dungeon]
    cards: dict[CardId, Card]
    heroes: dict[HeroId, Hero]
    monsters: dict[MonsterId, Monster]

    def dungeon(self, length: str, players: int, difficulty: str = "normal") -> Dungeon:
        return next(each for each in self.dungeons.values() if each.serves(length, players, difficulty))
