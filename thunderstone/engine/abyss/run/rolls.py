"""Rolls for what a node offers. Each is made once, and kept in the state."""

from collections.abc import Sequence

from thunderstone.engine.abyss import limits
from thunderstone.engine.abyss.catalogue.schema import Rewards
from thunderstone.engine.abyss.context import RunContext
from thunderstone.engine.abyss.enums import (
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
from thunderstone.engine.abyss.fight.formulas import bonus
from thunderstone.engine.abyss.state import Stop

_RARITIES = (Rarity.COMMON, Rarity.UNCOMMON, Rarity.RARE)
_HERO_SLOTS = 2  # later slots may hold a neutral card


def rewards(ctx: RunContext) -> Rewards:
    basics = ctx.book.basics
    return {Node.ELITE: basics.elite, Node.BOSS: basics.boss}.get(ctx.state.node or Node.FIGHT, basics.fight)


def roll_card(ctx: RunContext, rarity: Rarity, neutral: bool, taken: Sequence[CardId] = ()) -> CardId | None:
    """Roll a card to offer. If the rarity has nothing left, a lower one is tried, and then any."""
    state, book = ctx.state, ctx.book
    barred = {*taken, *(base_of(card) for card in state.deck if book.cards[card].kind is Kind.POWER)}
    heroes = (state.hero, None) if neutral else (state.hero,)
    for each in (*_RARITIES[_RARITIES.index(rarity) :: -1], *_RARITIES):
        if pool := [card for card in book.pool(heroes, each) if card not in barred]:
            return ctx.one_of("card", pool)
    return None


def _roll_cards(ctx: RunContext, count: int, odds: Sequence[int]) -> tuple[CardId, ...]:
    lots = [rarity for rarity, share in zip(_RARITIES, odds, strict=True) for _ in range(share)]
    cards: list[CardId] = []
    for slot in range(min(count, limits.OFFERED)):
        if card := roll_card(ctx, ctx.one_of("rarity", lots), slot >= _HERO_SLOTS, cards):
            cards.append(card)
    return tuple(cards)


def roll_reward(ctx: RunContext) -> tuple[CardId, ...]:
    count = ctx.book.basics.reward_cards + bonus(ctx, Stat.REWARD_CARDS)
    return _roll_cards(ctx, count, rewards(ctx).odds)


def roll_relics(ctx: RunContext, rarity: Rarity, count: int, cursed: bool = True) -> tuple[RelicId, ...]:
    pool = [
        relic_id
        for relic_id, relic in ctx.book.catalogue.relics.items()
        if relic.rarity is rarity
        and relic_id not in ctx.state.relics
        and (cursed or not ctx.book.carries_curse(relic_id))
    ]
    return tuple(ctx.shuffled("relic", pool)[: max(0, min(count, limits.OFFERED))])


def roll_shop(ctx: RunContext) -> Stop:
    basics = ctx.book.basics
    return Stop(
        _roll_cards(ctx, basics.shop_cards + bonus(ctx, Stat.SHOP_CARDS), basics.elite.odds),
        roll_relics(ctx, Rarity.COMMON, 1) + roll_relics(ctx, Rarity.RARE, 1),
    )


def roll_encounter(ctx: RunContext) -> tuple[EnemyId, ...]:
    state = ctx.state
    if state.node is Node.BOSS:
        return (state.boss,)
    act = ctx.book.catalogue.acts[ctx.book.acts[state.act - 1]]
    pool = {Node.EASY: act.easy, Node.ELITE: act.elites}.get(state.node or Node.FIGHT, act.standard)
    encounter = ctx.one_of("encounter", [each for each in pool if each not in state.fought] or pool)
    state.fought += (encounter,)
    return encounter


def roll_event(ctx: RunContext) -> EventId:
    state, book = ctx.state, ctx.book
    if not state.confessed and any(book.cards[card].kind is Kind.CURSE for card in state.deck):
        state.confessed = True
        return book.basics.confessor
    pool = list(book.catalogue.events)
    return ctx.one_of("event", [each for each in pool if each not in state.met.events] or pool)
