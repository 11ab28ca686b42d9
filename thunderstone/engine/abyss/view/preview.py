"""The figures that a fight shows before a tap. Each is read from that tap, played on a copy."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from msgspec import structs

from thunderstone.engine.abyss import events
from thunderstone.engine.abyss.catalogue import effects as fx
from thunderstone.engine.abyss.context import Origin, RunContext, Source
from thunderstone.engine.abyss.effect_runner import device_source
from thunderstone.engine.abyss.enums import CardId, Fate, Kind, Moment, Resource
from thunderstone.engine.abyss.events import Cause, CauseKind, DamageKind
from thunderstone.engine.abyss.fight import card_play, hero_rules, turns
from thunderstone.engine.abyss.fight.formulas import focused, minion_hit
from thunderstone.engine.abyss.fight.triggers import lasting_source
from thunderstone.engine.abyss.state import Device, Fighter, Lasting, Minion
from thunderstone.engine.abyss.view.trial_play import (
    TrialPlay,
    cards_that_could_matter,
    final_effects,
    watches_cards,
    with_final_amount,
)
from thunderstone.engine.abyss.view.types import ActiveLasting, ActivePower, CardForecast, Forecast, Numbers

ForecastT = TypeVar("ForecastT", bound=Forecast)


class TurnEnd(NamedTuple):
    forecast: Forecast
    intents: dict[int, Numbers]  # by enemy's number
    acting: set[int]
    minions: tuple[Minion, ...]
    devices: tuple[Device, ...]
    lasting: tuple[ActiveLasting, ...]
    powers: tuple[ActivePower, ...]


def of_card(known: RunContext, card: CardId) -> tuple[Numbers, CardForecast]:
    """What playing a card would do. One that cannot be paid for is played all the same, for its numbers."""
    if known.book.cards[card].kind is Kind.CURSE:  # never played
        return Numbers((), (), 0), _card_forecast(known, TrialPlay(known, lambda _: None))
    deathless = known.book.cards[card].rite >= known.state.body.hp
    until_choice = TrialPlay(known, partial(card_play.play_card, card_id=card), deathless=deathless)
    asks = until_choice.ctx.fight.pending is not None
    play = partial(TrialPlay, known, partial(_play_with_any_choice, card=card), deathless=deathless)
    trial = play() if asks else until_choice
    others = [_card_forecast(known, play(each)) for each in cards_that_could_matter(known, trial)]
    by_chance = trial.skipped_random_target or (
        (asks or trial.rolled("shed")) and watches_cards(known, Moment.DISCARDED, Moment.EXHAUSTED)
    )
    return _card_numbers(known, until_choice, card), _marked(_card_forecast(known, trial), others, by_chance)


def _play_with_any_choice(ctx: RunContext, card: CardId) -> None:
    card_play.play_card(ctx, card)
    while ctx.fight.pending:
        card_play.choose(ctx, ctx.fight.hand[0])


def of_end_turn(known: RunContext) -> TurnEnd:
    fight, trial = known.fight, TrialPlay(known, turns.end_turn)
    others = [TrialPlay(known, turns.end_turn, each) for each in cards_that_could_matter(known, trial)]
    by_chance = trial.skipped_random_target or trial.rolled("shed")
    forecast = _marked(_forecast(known, trial), [_forecast(known, each) for each in others], by_chance)
    # A hero who is about to fall still needs to see all that is coming.
    whole = TrialPlay(known, turns.end_turn, deathless=True) if trial.fate is Fate.SLAIN else trial
    return TurnEnd(
        forecast,
        intents={enemy.number: _intent(known, whole, enemy) for enemy in fight.enemies},
        acting=set(whole.moves),
        minions=_minions(known, trial),
        devices=tuple(_device(known, trial, each, place) for place, each in enumerate(fight.devices)),
        lasting=tuple(_lasting(known, [trial, *others], each) for each in fight.lasting),
        powers=tuple(_power(known, [trial, *others], each) for each in known.state.powers),
    )


def _marked(forecast: ForecastT, others: Sequence[ForecastT], by_chance: bool) -> ForecastT:
    """Name the fields that another draw would change, or all of them if a roll has a part."""
    uncertain = (
        field
        for field in forecast.__struct_fields__
        if field not in ("uncertain", "wounds")
        and (by_chance or any(getattr(each, field) != getattr(forecast, field) for each in others))
    )
    return structs.replace(forecast, uncertain=frozenset(uncertain))


def _forecast(known: RunContext, trial: TrialPlay) -> Forecast:
    damage: dict[int, int] = {}
    for event in trial.events:
        if isinstance(event, events.Hurt) and event.who:
            damage[event.number] = damage.get(event.number, 0) + event.blow
    change = trial.ctx.state.body.hp - known.state.body.hp
    return Forecast(
        hp_lost=max(0, -change),
        healed=max(0, change),
        damage=dict(sorted(damage.items())),
        wounds=tuple(
            each for each in trial.events if isinstance(each, events.Hurt) and each.who and each.lost
        ),
        kills=tuple(event.number for event in trial.events if isinstance(event, events.Slew)),
        fate=trial.fate,
        forced_play=trial.skipped_forced_play,
    )


def _card_forecast(known: RunContext, trial: TrialPlay) -> CardForecast:
    log, before, after = trial.events, known.fight, trial.ctx.fight
    replaced = sum(isinstance(event, events.MinionDied) and event.replaced for event in log)
    fields = structs.asdict(_forecast(known, trial))
    fields["forced_play"] = trial.fate is None and hero_rules.is_possessed(trial.ctx)
    return CardForecast(
        **fields,
        block=sum(event.amount for event in log if isinstance(event, events.Blocked) and not event.who),
        energy=sum(
            event.amount
            for event in log
            if isinstance(event, events.Gained) and event.resource is Resource.ENERGY
        ),
        resource=trial.ctx.state.resource - known.state.resource,
        drawn=sum(event.count for event in log if isinstance(event, events.Drew)),
        breakdown=any(isinstance(event, events.BrokeDown) for event in log),
        replaced_minions=before.minions[:replaced],
        replaced_devices=tuple(old for old in before.devices if not any(old is new for new in after.devices)),
    )


def _card_numbers(known: RunContext, trial: TrialPlay, card: CardId) -> Numbers:
    """A card's own effects as they ran, up to a win. Any after a choice are as they stand once paid."""
    reached = trial.moves.get(0, [])
    effects = [final for finals in reached for final in finals]
    if trial.fate is not Fate.WON and (rest := known.book.cards[card].effects[len(reached) :]):
        TrialPlay(
            known,
            lambda ctx: effects.extend(
                final_effects(ctx, card_play.pay(ctx, ctx.fight.hand.index(card)), rest)
            ),
            deathless=True,
        )
    return Numbers(tuple(effects), _hits(trial.events, known.fight.target), _block_in(effects))


def _intent(known: RunContext, trial: TrialPlay, enemy: Fighter) -> Numbers:
    """An enemy's move as it ran, or as it stands if the enemy will not live to make it."""
    effects = [final for finals in trial.moves.get(enemy.number, ()) for final in finals]
    if enemy.number not in trial.moves:
        move = known.book.enemy(enemy.enemy).moves[enemy.step]
        effects = final_effects(known, Source(enemy, known.state.body, Origin.MOVE), move)
    hits = tuple(each.amount for each in effects if isinstance(each, fx.Hit) for _ in range(each.times))
    return Numbers(tuple(effects), hits, _block_in(effects))


def _hits(log: Sequence[events.AbyssEvent], number: int) -> tuple[int, ...]:
    hurts = (event for event in log if isinstance(event, events.Hurt))
    return tuple(hurt.blow for hurt in hurts if hurt.harm is DamageKind.HIT and hurt.number == number)


def _block_in(effects: Sequence[fx.Effect]) -> int:
    return sum(each.amount for each in effects if isinstance(each, fx.Block))


def _minions(known: RunContext, trial: TrialPlay) -> tuple[Minion, ...]:
    landed: dict[int, int] = {}
    gone = 0  # each death moves the rest up a place
    for event in trial.events:
        gone += isinstance(event, events.MinionDied)
        if isinstance(event, events.Hurt) and event.cause and event.cause.kind is CauseKind.MINION:
            landed.setdefault(gone + event.cause.number, event.blow)
    return tuple(
        structs.replace(minion, attack=landed.get(place, minion_hit(known, minion)))
        for place, minion in enumerate(known.fight.minions)
    )


def _device(known: RunContext, trial: TrialPlay, device: Device, place: int) -> Device:
    return Device(device.card, _as_fired(known, trial, device_source(known, device, place), device.effects))


def _lasting(known: RunContext, trials: Sequence[TrialPlay], lasting: Lasting) -> ActiveLasting:
    source = lasting_source(known, lasting)
    shown, *others = (_trigger(known, trial, source, lasting.trigger) for trial in trials)
    return ActiveLasting(lasting.card, shown, lasting.once, certain=all(each == shown for each in others))


def _power(known: RunContext, trials: Sequence[TrialPlay], card: CardId) -> ActivePower:
    printed = known.book.cards[card]
    source = Source(known.state.body, known.target, Origin.POWER, card, Cause(CauseKind.POWER, card))
    shown, *others = (
        tuple(_trigger(known, trial, source, each) for each in printed.triggers) for trial in trials
    )
    modifiers = tuple(structs.replace(each, amount=focused(known, each)) for each in printed.modifiers)
    return ActivePower(card, shown, modifiers, certain=all(each == shown for each in others))


def _trigger(known: RunContext, trial: TrialPlay, source: Source, trigger: fx.Trigger) -> fx.Trigger:
    if trigger.on in (Moment.TURN_END, Moment.TURN_START):
        return structs.replace(trigger, effects=_as_fired(known, trial, source, trigger.effects))
    return structs.replace(
        trigger, effects=tuple(with_final_amount(known, source, each) for each in trigger.effects)
    )


def _as_fired(
    known: RunContext, trial: TrialPlay, source: Source, effects: Sequence[fx.Effect]
) -> tuple[fx.Effect, ...]:
    """Effects with the amounts that they ran with in the trial, or else as they stand."""
    assert source.cause is not None
    return tuple(
        trial.fired.get((source.cause, each)) or with_final_amount(known, source, each) for each in effects
    )
