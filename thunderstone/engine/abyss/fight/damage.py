"""Changes to a fighter's HP, Block and statuses. They are the same for the hero and for enemies."""

from msgspec import structs

from thunderstone.engine.abyss import events, limits
from thunderstone.engine.abyss.context import FightOver, RunContext
from thunderstone.engine.abyss.enums import Fate, Moment, Node, Status
from thunderstone.engine.abyss.events import DamageKind
from thunderstone.engine.abyss.fight.formulas import stacks
from thunderstone.engine.abyss.state import Fighter

_DURATIONS = (Status.WEAK, Status.VULNERABLE, Status.FRAIL)
_FADING = (*_DURATIONS, Status.ARMOR)
_SIGNED = (Status.STRENGTH, Status.DEXTERITY, Status.FOCUS)


def strike(ctx: RunContext, victim: Fighter, amount: int, harm: DamageKind) -> None:
    """A hit or plain damage. Block absorbs both, and the oldest Minion then absorbs a hit."""
    blocked, taken = min(victim.block, amount), 0
    victim.block -= blocked
    if victim.enemy is None and amount > blocked and (fight := ctx.fight).minions and harm is DamageKind.HIT:
        shield = fight.minions[0]
        taken = min(shield.hp, amount - blocked)
        fight.minions = (structs.replace(shield, hp=shield.hp - taken), *fight.minions[1:])
        if taken == shield.hp:
            lose_oldest_minion(ctx)
    lose_hp(ctx, victim, amount - blocked - taken, harm, blocked + taken, taken)


def lose_oldest_minion(ctx: RunContext, replaced: bool = False) -> None:
    fight = ctx.fight
    ctx.log(events.MinionDied, fight.minions[0].card, replaced)
    fight.minions = fight.minions[1:]
    ctx.raise_moment(Moment.MINION_DIED)


def lose_hp(
    ctx: RunContext, victim: Fighter, amount: int, harm: DamageKind, absorbed: int = 0, by_minion: int = 0
) -> None:
    fight = ctx.state.fight
    # Only a fight can kill: an event refuses a lethal price, and a relic's stops short.
    spared = fight is None or (ctx.preview is not None and ctx.preview.deathless and victim.enemy is None)
    lost = min(amount, victim.hp - spared)
    victim.hp -= lost
    if ctx.events is not None:
        logged = amount if victim.enemy else lost
        ctx.log(
            events.Hurt,
            victim.enemy,
            harm,
            logged,
            absorbed,
            victim.number,
            ctx.cause,
            by_minion,
            amount - logged if fight else 0,
        )
    if fight is None or not lost:
        return
    if victim.enemy is None:
        if not victim.hp:
            raise FightOver(Fate.SLAIN)
        ctx.raise_moment(Moment.HP_LOST)
    elif not victim.hp:
        ctx.log(events.Slew, victim.enemy, victim.number)
        fight.enemies.remove(victim)
        if not fight.enemies or is_boss(ctx, victim):
            raise FightOver(Fate.WON)
        if fight.target == victim.number:
            fight.target = fight.enemies[0].number
        ctx.raise_moment(Moment.ENEMY_DIED)


def is_boss(ctx: RunContext, enemy: Fighter) -> bool:
    return enemy.number == 1 and ctx.state.node is Node.BOSS


def heal(ctx: RunContext, fighter: Fighter, amount: int) -> None:
    if (healed := min(amount, fighter.max_hp - fighter.hp)) > 0:
        fighter.hp += healed
        ctx.log(events.Healed, fighter.enemy, healed, fighter.number, ctx.cause)
        _reduce(fighter, Status.BLEED, 1)


def gain_block(ctx: RunContext, fighter: Fighter, amount: int) -> None:
    if (gained := min(amount, limits.NUMBER - fighter.block)) > 0:
        fighter.block += gained
        ctx.log(events.Blocked, fighter.enemy, gained, fighter.number, ctx.cause)
        _reduce(fighter, Status.BLEED, 1)


def apply_status(ctx: RunContext, fighter: Fighter, status: Status, amount: int) -> None:
    old = fighter.statuses.get(status, 0)
    least = -limits.STACKS if status in _SIGNED else 0
    new = max(least, min(old + amount, limits.DURATION if status in _DURATIONS else limits.STACKS))
    if new == old:
        return
    if new:
        fighter.statuses[status] = new
    else:
        del fighter.statuses[status]
    if not old:
        ctx.fresh.add((fighter.number, status))
    ctx.log(events.Applied, fighter.enemy, status, new - old, fighter.number, ctx.cause)


def take_damage_over_time(ctx: RunContext, fighter: Fighter) -> None:
    """Burn, Poison and Bleed, at the end of their carrier's turn."""
    statuses = fighter.statuses
    if not statuses:
        return
    if burn := stacks(fighter, Status.BURN):
        strike(ctx, fighter, burn, DamageKind.BURN)
        _reduce(fighter, Status.BURN, (statuses[Status.BURN] + 1) // 2)
    if fighter.hp and (poison := stacks(fighter, Status.POISON)):
        lose_hp(ctx, fighter, poison, DamageKind.POISON)
        _reduce(fighter, Status.POISON, 1)
    if fighter.hp and (bleed := stacks(fighter, Status.BLEED)):
        lose_hp(ctx, fighter, bleed, DamageKind.BLEED)


def fade(ctx: RunContext, fighter: Fighter) -> None:
    if fighter.statuses:
        for status in _FADING:
            if status in fighter.statuses and (fighter.number, status) not in ctx.fresh:
                _reduce(fighter, status, 1)


def _reduce(fighter: Fighter, status: Status, amount: int) -> None:
    if stored := fighter.statuses.get(status):
        if stored > amount:
            fighter.statuses[status] = stored - amount
        else:
            del fighter.statuses[status]
