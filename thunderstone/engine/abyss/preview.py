"""Final numbers, found by running the real rules on a copy of a known position."""

from collections.abc import Sequence

from msgspec import structs

from thunderstone.engine.abyss import cards, events, turns
from thunderstone.engine.abyss import effects as fx
from thunderstone.engine.abyss.formulas import amount_of, block_from, bonus, hit_on, holds
from thunderstone.engine.abyss.play import FightOver, Origin, Play, Source
from thunderstone.engine.abyss.resolve import run
from thunderstone.engine.abyss.state import Device, Minion
from thunderstone.engine.abyss.terms import CardId, Stat
from thunderstone.engine.abyss.view import Forecast, Numbers


def card_numbers(play: Play, card: CardId) -> Numbers:
    trial = _deathless(play)
    return _rehearse(trial, cards.pay(trial, trial.fight.hand.index(card)), play.book.cards[card].effects)


def intents(play: Play) -> dict[int, Numbers]:
    """By enemy's number. Each allows for what comes before it if the turn ends now."""
    trial = _deathless(play)
    return {source.actor.number: _rehearse(trial, source, move) for source, move in turns.enemy_moves(trial)}


def end_turn_forecast(play: Play) -> Forecast:
    log: list[events.AbyssEvent] = []
    trial, fate = Play(play.book, play.state.clone(), log), None
    try:
        turns.finish_round(trial)
    except FightOver as over:
        fate = over.fate
    rolled = any(not stream.startswith("insert") for stream in trial.state.chance.counters)
    drew = any(isinstance(event, events.Drew) for event in log)
    return Forecast(max(0, play.state.body.hp - trial.state.body.hp), fate, certain=not (rolled or drew))


def minion_now(play: Play, minion: Minion) -> Minion:
    return structs.replace(minion, attack=max(0, minion.attack + bonus(play, Stat.MINION_ATTACK)))


def device_now(play: Play, device: Device) -> Device:
    source = Source(play.state.body, play.target, Origin.DEVICE, device.card)
    return Device(
        device.card, tuple(final for each in device.effects for final in _final(play, source, each))
    )


def _deathless(play: Play) -> Play:
    trial = Play(play.book, play.state.clone())
    trial.deathless = True
    return trial


def _rehearse(play: Play, source: Source, effects: Sequence[fx.Effect]) -> Numbers:
    finals: list[fx.Effect] = []
    for effect in effects:
        finals += _final(play, source, effect)
        run(play, source, (effect,))
    hits = tuple(each.amount for each in finals if isinstance(each, fx.Hit) for _ in range(each.times))
    return Numbers(tuple(finals), hits, sum(each.amount for each in finals if isinstance(each, fx.Block)))


def _final(play: Play, source: Source, effect: fx.Effect) -> list[fx.Effect]:
    if not holds(play, source, effect.when):
        return []
    effect = structs.replace(effect, when=None)
    if isinstance(effect, fx.Deploy):
        return [fx.Deploy(device_now(play, Device(source.card, effect.effects)).effects)]
    if not isinstance(effect, fx.Measured):
        return [effect]
    amount = amount_of(play, source, effect)
    if isinstance(effect, fx.Hit) and source.target:
        first = hit_on(play, source, source.target, amount, not source.has_hit)
        later = hit_on(play, source, source.target, amount, False)
        if first != later and effect.times > 1:
            return [fx.Hit(amount=first, to=effect.to), fx.Hit(effect.times - 1, amount=later, to=effect.to)]
        amount = first
    elif isinstance(effect, fx.Block):
        amount = block_from(play, source, amount)
    elif isinstance(effect, fx.Summon):
        amount += bonus(play, Stat.MINION_ATTACK)
    return [structs.replace(effect, amount=amount, per=None)]
