"""How much the standard player cares about each thing. The unit is one point of Attack on one card."""

from msgspec import Struct


class Weights(Struct, frozen=True, cache_hash=True):
    # A card's part in a fight.
    magic: float = 0.95
    light: float = 0.6
    light_when_short: float = 0.12  # more, for each point that an average hand lacks against the Bearer
    food: float = 0.9
    unfed: float = 0.55  # the share of a weapon that counts, for each 2 Force that its leader lacks
    hero: float = 0.15
    feeding: float = 0.1
    concentration: float = 1.1  # a power: one strong card beats two weak ones, as a hand is small
    # A card's part in the village, while there is time left to profit from it.
    gold: float = 0.6
    long_game: float = 14.0  # the turns left at which that time is ample
    banish: float = 0.3
    banish_alone: float = 1.2
    guide: float = 0.3
    drill: float = 0.3
    patrol: float = 0.4
    pawn: float = 1.5
    free_card: float = 0.5
    cure: float = 0.5
    # A card must beat the deck's average by this factor to improve it.
    bar: float = 1.1
    # One XP.
    xp: float = 0.3
    xp_when_late: float = 0.6  # more, for each XP a turn still needed to meet the Bearer at the top level
    xp_at_level_1: float = 0.3
    xp_for_second: float = 0.15
    # One VP, which matters only while the net score is in doubt.
    vp: float = 0.9
    vp_when_safe: float = 0.04
    cushion: float = 5.0  # the net score at which it is half in doubt
    drift: float = 0.15  # the net score expected from each monster still to come
    doubt: float = 1.2
    # The choice of a target.
    shopping: float = 1.0
    clog: float = 1.0
    drawing: float = 0.3  # each card that entering the dungeon draws
    front: float = 0.2  # a share of the front monster's VP, as it is the next to escape
    toughness: float = 0.05  # for each HP: the easy kills will keep
    nearer: float = 1.0  # bringing the Bearer a step nearer, with allies
    rivalry: float = 0.4  # the same with rivals, for each point by which this deck is the stronger
    initiative: float = 0.5  # a rival gets the first try
    brink: float = 0.5  # leaving the Bearer at the front, where nobody can Rest
    stone: float = 40.0


TEAM = Weights()
RIVAL = Weights()
