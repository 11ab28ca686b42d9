"""Rolls for what a node offers. Each is made once, and kept in the state."""

from collections.abc import Sequence

from thunderstone.engine.abyss import limits
from thunderstone.engine.abyss.catalogue import Spoils
from thunderstone.engine.abyss.formulas import bonus
from thunderstone.engine.abyss.play import Play
from thunderstone.engine.abyss.state import Stop
from thunderstone.engine.abyss.terms import (
    CardId,
    EnemyId,
    EventId,
    Kind,
    Node,
    Rarity,
    RelicId,
    Stat,
    base_of,
)

_RARITIES = (Rarity.COMMON, Rarity.UNCOMMON, Rarity.RARE)
_HERO_SLOTS = 2  # later slots may hold a neutral card


def spoils(play: Play) -> Spoils:
    basics = play.book.basics
    return {Node.ELITE: basics.elite, Node.BOSS: basics.boss}.get(play.state.node or Node.FIGHT, basics.fight)


def roll_card(play: Play, rarity: Rarity, neutral: bool, taken: Sequence[CardId] = ()) -> CardId | None:
    """If the rarity has nothing left, a lower one is tried, and then any."""
    state, book = play.state, play.book
    barred = {*taken, *(base_of(card) for card in state.deck if book.cards[card].kind is Kind.POWER)}
    heroes = (state.hero, None) if neutral else (state.hero,)
    for each in (*_RARITIES[_RARITIES.index(rarity) :: -1], *_RARITIES):
        if pool := [card for card in book.pool(heroes, each) if card not in barred]:
            return play.one_of("card", pool)
    return None


def _roll_cards(play: Play, count: int, odds: Sequence[int]) -> tuple[CardId, ...]:
    lots = [rarity for rarity, share in zip(_RARITIES, odds, strict=True) for _ in range(share)]
    cards: list[CardId] = []
    for slot in range(min(count, limits.OFFERED)):
        if card := roll_card(play, play.one_of("rarity", lots), slot >= _HERO_SLOTS, cards):
            cards.append(card)
    return tuple(cards)


def roll_reward(play: Play) -> tuple[CardId, ...]:
    count = play.book.basics.reward_cards + bonus(play, Stat.REWARD_CARDS)
    return _roll_cards(play, count, spoils(play).odds)


def roll_relics(play: Play, rarity: Rarity, count: int, cursed: bool = True) -> tuple[RelicId, ...]:
    pool = [
        relic_id
        for relic_id, relic in play.book.catalogue.relics.items()
        if relic.rarity is rarity
        and relic_id not in play.state.relics
        and (cursed or not play.book.carries_curse(relic_id))
    ]
    return tuple(play.shuffled("relic", pool)[: min(count, limits.OFFERED)])


def roll_shop(play: Play) -> Stop:
    basics = play.book.basics
    return Stop(
        _roll_cards(play, basics.shop_cards + bonus(play, Stat.SHOP_CARDS), basics.elite.odds),
        roll_relics(play, Rarity.COMMON, 1) + roll_relics(play, Rarity.RARE, 1),
    )


def roll_encounter(play: Play) -> tuple[EnemyId, ...]:
    state = play.state
    if state.node is Node.BOSS:
        return (state.boss,)
    act = play.book.catalogue.acts[play.book.acts[state.act - 1]]
    pool = {Node.EASY: act.easy, Node.ELITE: act.elites}.get(state.node or Node.FIGHT, act.standard)
    encounter = play.one_of("encounter", [each for each in pool if each not in state.fought] or pool)
    state.fought += (encounter,)
    return encounter


def roll_event(play: Play) -> EventId:
    state, book = play.state, play.book
    if not state.confessed and any(book.cards[card].kind is Kind.CURSE for card in state.deck):
        state.confessed = True
        return book.basics.confessor
    pool = list(book.catalogue.events)
    return play.one_of("event", [each for each in pool if each not in state.met.events] or pool)
