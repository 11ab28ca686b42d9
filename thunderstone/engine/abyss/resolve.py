"""Runs effects."""

from collections.abc import Callable, Sequence
from typing import Any

from thunderstone.engine.abyss import belongings, events, harm, heroes, limits, offers, piles
from thunderstone.engine.abyss import effects as fx
from thunderstone.engine.abyss.catalogue import Relic, Talent
from thunderstone.engine.abyss.events import Harm
from thunderstone.engine.abyss.formulas import amount_of, block_from, bonus, hit_on, holds, landed
from thunderstone.engine.abyss.play import Origin, Play, Source
from thunderstone.engine.abyss.state import Device, Fighter, Lasting, Met, Minion
from thunderstone.engine.abyss.terms import EnemyId, Kind, Moment, RelicId, Stat, Target


def run(play: Play, source: Source, effects: Sequence[fx.Effect]) -> None:
    for effect in effects:
        if source.actor.hp and (effect.when is None or holds(play, source, effect.when)):
            play.effects_run += 1
            _HANDLERS[type(effect)](play, source, effect)


def place_enemy(play: Play, enemy: EnemyId, step: int = 0) -> None:
    fight, printed = play.fight, play.book.catalogue.enemies[enemy]
    fight.numbered += 1
    step %= len(printed.moves)
    fight.enemies.append(Fighter(printed.hp, printed.hp, enemy=enemy, number=fight.numbered, step=step))
    play.state.met = play.state.met.joined(Met(enemies=(enemy,)))


def command_minions(play: Play) -> None:
    for minion in play.fight.minions:
        target = play.target
        harm.strike(
            play, target, landed(target, minion.attack + bonus(play, Stat.MINION_ATTACK)), Harm.MINION
        )


def fire_devices(play: Play, devices: Sequence[Device]) -> None:
    for device in devices:
        run(play, Source(play.state.body, play.target, Origin.DEVICE, device.card), device.effects)


def gain_relic(play: Play, relic: RelicId) -> None:
    state = play.state
    state.relics += (relic,)
    state.met = state.met.joined(Met(relics=(relic,)))
    play.refit()
    play.log(events.GotRelic, relic)
    pick_up(play, play.book.catalogue.relics[relic])


def pick_up(play: Play, thing: Relic | Talent) -> None:
    source = Source(play.state.body)
    for trigger in thing.triggers:
        if trigger.on is Moment.PICKUP and holds(play, source, trigger.when):
            run(play, source, trigger.effects)


def _victims(play: Play, source: Source, to: Target) -> list[Fighter]:
    if to is Target.TARGET:
        return [source.target] if source.target and source.target.hp else []
    if to is Target.SELF:
        return [source.actor]
    enemies = play.fight.enemies
    return enemies[:] if to is Target.ALL or len(enemies) == 1 else [play.one_of("victim", enemies)]


def _hit(play: Play, source: Source, effect: fx.Hit) -> None:
    base = amount_of(play, source, effect)
    for _ in range(effect.times):
        for victim in _victims(play, source, effect.to):
            harm.strike(play, victim, hit_on(play, source, victim, base, not source.has_hit), Harm.HIT)
        source.has_hit = True


def _damage(play: Play, source: Source, effect: fx.Damage) -> None:
    if (amount := amount_of(play, source, effect)) > 0:
        for victim in _victims(play, source, effect.to):
            harm.strike(play, victim, amount, Harm.DAMAGE)


def _lose_hp(play: Play, source: Source, effect: fx.LoseHp) -> None:
    if (amount := amount_of(play, source, effect)) > 0:
        for victim in _victims(play, source, effect.to):
            harm.lose_hp(play, victim, amount, Harm.LOSS)


def _block(play: Play, source: Source, effect: fx.Block) -> None:
    harm.gain_block(play, source.actor, block_from(play, source, amount_of(play, source, effect)))


def _apply(play: Play, source: Source, effect: fx.Apply) -> None:
    amount = amount_of(play, source, effect)
    for victim in _victims(play, source, effect.to):
        harm.apply_status(play, victim, effect.status, amount)


def _draw(play: Play, source: Source, effect: fx.Draw) -> None:
    drawn = piles.draw(play, amount_of(play, source, effect))
    if source.origin is Origin.MOVE:
        heroes.card_drew(play, drawn)


def _shed(play: Play, source: Source, effect: fx.Discard | fx.Exhaust) -> None:
    """A choice gets here only when it is none: the whole hand goes."""
    cards, count = play.fight.hand[:], max(0, amount_of(play, source, effect))
    if effect.pick is fx.Pick.CURSES:
        cards = [card for card in cards if play.book.cards[card].kind is Kind.CURSE]
    elif count < len(cards):
        cards = play.shuffled("shed", cards)
    for card in cards[:count]:
        piles.shed(play, card, isinstance(effect, fx.Exhaust))


def _add_card(play: Play, source: Source, effect: fx.AddCard) -> None:
    for _ in range(amount_of(play, source, effect)):
        piles.create(play, effect.card, effect.pile)


def _summon(play: Play, source: Source, effect: fx.Summon) -> None:
    attack = max(0, amount_of(play, source, effect))
    if len(play.fight.minions) == limits.MINIONS:
        harm.lose_oldest_minion(play)
    play.fight.minions += (Minion(attack, effect.hp, effect.hp, source.card),)
    play.log(events.Summoned, attack, effect.hp)


def _deploy(play: Play, source: Source, effect: fx.Deploy) -> None:
    fight = play.fight
    if len(fight.devices) == limits.DEVICES:
        fire_devices(play, fight.devices[:1])
        fight.devices = fight.devices[1:]
    fight.devices += (Device(source.card, effect.effects),)


def _activate(play: Play, source: Source, effect: fx.Activate) -> None:
    if effect.what == "minions":
        command_minions(play)
    else:
        fire_devices(play, play.fight.devices)


def _spawn(play: Play, source: Source, effect: fx.Spawn) -> None:
    if len(play.fight.enemies) < limits.ENEMIES:
        place_enemy(play, effect.enemy)
        play.log(events.Spawned, effect.enemy)


def _attach(play: Play, source: Source, effect: fx.Attach) -> None:
    fight = play.fight
    fight.numbered += 1
    fight.lasting += (Lasting(source.card, effect.trigger, effect.once, fight.numbered),)


def _gain_card(play: Play, source: Source, effect: fx.GainCard) -> None:
    on_offer = play.state.stop.cards  # or a Power could be given and then bought
    if card := effect.card or offers.roll_card(play, effect.rarity, neutral=False, taken=on_offer):
        belongings.gain_card(play, card)


def _gain_relic(play: Play, source: Source, effect: fx.GainRelic) -> None:
    if relics := offers.roll_relics(play, effect.rarity, 1, cursed=False):
        gain_relic(play, relics[0])
    else:
        belongings.change_gold(play, play.book.basics.gold_for_no_relic)


def _upgrade(play: Play, source: Source, effect: fx.Upgrade) -> None:
    if effect.pick is fx.Pick.CHOSEN and source.subject:
        belongings.upgrade(play, source.subject)
    else:
        for card in play.shuffled("upgrade", belongings.upgradable(play))[: effect.count]:
            belongings.upgrade(play, card)


def _remove(play: Play, source: Source, effect: fx.Remove) -> None:
    if effect.pick is fx.Pick.CHOSEN and source.subject:
        belongings.remove(play, source.subject)
    elif cards := belongings.removable(play, effect.among, effect.otherwise):
        belongings.remove(play, cards[0])


_HANDLERS: dict[type, Callable[[Play, Source, Any], object]] = {
    fx.Hit: _hit,
    fx.Damage: _damage,
    fx.LoseHp: _lose_hp,
    fx.Heal: lambda play, source, effect: harm.heal(play, source.actor, amount_of(play, source, effect)),
    fx.Block: _block,
    fx.Apply: _apply,
    fx.Gain: lambda play, source, effect: heroes.gain(play, effect.resource, amount_of(play, source, effect)),
    fx.Draw: _draw,
    fx.Discard: _shed,
    fx.Exhaust: _shed,
    fx.AddCard: _add_card,
    fx.Summon: _summon,
    fx.Deploy: _deploy,
    fx.Activate: _activate,
    fx.Spawn: _spawn,
    fx.Attach: _attach,
    fx.Gold: lambda play, source, effect: belongings.change_gold(play, amount_of(play, source, effect)),
    fx.MaxHp: lambda play, source, effect: belongings.change_max_hp(play, amount_of(play, source, effect)),
    fx.GainCard: _gain_card,
    fx.GainRelic: _gain_relic,
    fx.Upgrade: _upgrade,
    fx.Remove: _remove,
}
