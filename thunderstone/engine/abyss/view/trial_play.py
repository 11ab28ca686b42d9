"""Plays a tap in a fight on a copy, by the real rules, and notes each effect's final amount."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import lru_cache

from msgspec import structs

from thunderstone.engine.abyss.catalogue import effects as fx
from thunderstone.engine.abyss.catalogue.compiled import Book
from thunderstone.engine.abyss.catalogue.schema import Card
from thunderstone.engine.abyss.context import FightOver, Origin, RunContext, Source
from thunderstone.engine.abyss.effect_runner import device_source
from thunderstone.engine.abyss.enums import CardId, Fate, Kind, Moment, Rarity, Stat
from thunderstone.engine.abyss.events import AbyssEvent, Cause, Created, Drew, TurnBegan
from thunderstone.engine.abyss.fight.formulas import amount_of, block_from, bonus, hit_on, holds
from thunderstone.engine.abyss.state import Device

_BLANK = "?"  # no card's id


class TrialPlay:
    """One tap, played out. Every card that it draws is `unseen`, by default a blank that sets nothing off."""

    def __init__(
        self,
        known: RunContext,
        tap: Callable[[RunContext], None],
        unseen: CardId = _BLANK,
        deathless: bool = False,
    ) -> None:
        self.unseen, self.deathless = unseen, deathless
        self.skipped_random_target = self.skipped_forced_play = False
        self.events: list[AbyssEvent] = []
        # By fighter's number: for each effect that its card or move reached, the final form.
        self.moves: dict[int, list[list[fx.Effect]]] = {}
        # For what acts by itself: each effect's final form, the first time that it ran.
        self.fired: dict[tuple[Cause, fx.Effect], fx.Effect] = {}
        self.fate: Fate | None = None
        self.ctx = RunContext(_with_blank(known.book), known.state.clone(), self.events)
        self.ctx.preview, self.ctx.fight.pending = self, None
        try:
            tap(self.ctx)
        except FightOver as over:
            self.fate = over.fate

    def before(self, source: Source, effect: fx.Effect) -> None:
        if source.cause is None:
            self.moves.setdefault(source.actor.number, []).append(final_effects(self.ctx, source, [effect]))
        elif (source.cause, effect) not in self.fired:
            self.fired[source.cause, effect] = with_final_amount(self.ctx, source, effect)

    def rolled(self, purpose: str) -> bool:
        return any(stream.startswith(purpose) for stream in self.ctx.state.chance.counters)


def cards_that_could_matter(known: RunContext, trial: TrialPlay) -> list[CardId]:
    """The cards that a tap might draw and that would do more than a blank: one of each sort."""
    fight, printed = known.fight, known.book.cards
    if not any(isinstance(event, Drew | TurnBegan) for event in trial.events):
        return []
    pool = [*fight.draw, *(event.card for event in trial.events if isinstance(event, Created))]
    if trial.rolled("shuffle"):
        pool += fight.discard + fight.hand
    found = {card for card in pool if printed[card].triggers}
    if watches_cards(known, Moment.DRAWN, Moment.DISCARDED, Moment.EXHAUSTED):
        found.update({(printed[card].kind, printed[card].tag): card for card in pool}.values())
    return sorted(found)


def watches_cards(ctx: RunContext, *moments: Moment) -> bool:
    """Whether any trigger on these moments asks what sort of card it is."""
    return any(
        isinstance(part.when, fx.CardIs)
        for trigger in _triggers(ctx)
        if trigger.on in moments
        for part in (trigger, *trigger.effects)
    )


def _triggers(ctx: RunContext) -> Iterator[fx.Trigger]:
    yield from (hook.trigger for hooks in ctx.passives.hooks.values() for hook in hooks)
    yield from (lasting.trigger for lasting in ctx.fight.lasting)
    yield from (each for enemy in ctx.fight.enemies for each in ctx.book.enemy(enemy.enemy).triggers)


def final_effects(ctx: RunContext, source: Source, effects: Sequence[fx.Effect]) -> list[fx.Effect]:
    """Effects as they would run now. A hit that begins harder than it goes on becomes two."""
    finals: list[fx.Effect] = []
    for effect in effects:
        if not holds(ctx, source, effect.when):
            continue
        final = structs.replace(with_final_amount(ctx, source, effect), when=None)
        if isinstance(effect, fx.Hit) and isinstance(final, fx.Hit) and source.target and effect.times > 1:
            later = hit_on(ctx, source, source.target, amount_of(ctx, source, effect), first=False)
            if later != final.amount:
                finals.append(structs.replace(final, times=1))
                final = structs.replace(final, amount=later, times=effect.times - 1)
        finals.append(final)
    return finals


def with_final_amount(ctx: RunContext, source: Source, effect: fx.Effect) -> fx.Effect:
    if isinstance(effect, fx.Deploy):
        deployed = device_source(ctx, Device(source.card, effect.effects), 0)
        return structs.replace(effect, effects=tuple(final_effects(ctx, deployed, effect.effects)))
    if not isinstance(effect, fx.Measured):
        return effect
    amount = amount_of(ctx, source, effect)
    if isinstance(effect, fx.Hit) and source.target:
        amount = hit_on(ctx, source, source.target, amount, not source.has_hit)
    elif isinstance(effect, fx.Block):
        amount = block_from(ctx, source, amount)
    elif isinstance(effect, fx.Heal) and source.origin is Origin.MOVE:
        amount = min(amount, source.actor.max_hp - source.actor.hp)
    elif isinstance(effect, fx.Summon):
        amount += bonus(ctx, Stat.MINION_ATTACK)
    return structs.replace(effect, amount=amount, per=None)


@lru_cache(maxsize=16)
def _with_blank(book: Book) -> Book:
    twin = copy(book)
    twin.cards = book.cards | {_BLANK: Card(Kind.POWER, Rarity.COMMON)}  # no trigger waits to draw a Power
    return twin
