"""Changes to a fighter's HP, Block and statuses. They are the same for the hero and for enemies."""

from msgspec import structs

from thunderstone.engine.abyss import events, limits
from thunderstone.engine.abyss.events import Harm
from thunderstone.engine.abyss.formulas import stacks
from thunderstone.engine.abyss.play import FightOver, Play
from thunderstone.engine.abyss.state import Fighter
from thunderstone.engine.abyss.terms import Fate, Moment, Node, Status

_DURATIONS = (Status.WEAK, Status.VULNERABLE, Status.FRAIL)
_SIGNED = (Status.STRENGTH, Status.DEXTERITY, Status.FOCUS)


def strike(play: Play, victim: Fighter, amount: int, harm: Harm) -> None:
    """A hit or plain damage. Block absorbs both, and the oldest Minion then absorbs a hit."""
    absorbed = min(victim.block, amount)
    victim.block -= absorbed
    fight = play.fight
    if harm is Harm.HIT and victim.enemy is None and fight.minions and amount > absorbed:
        shield = fight.minions[0]
        taken = min(shield.hp, amount - absorbed)
        absorbed += taken
        fight.minions = (structs.replace(shield, hp=shield.hp - taken), *fight.minions[1:])
        if taken == shield.hp:
            lose_oldest_minion(play)
    lose_hp(play, victim, amount - absorbed, harm, absorbed)


def lose_oldest_minion(play: Play) -> None:
    play.fight.minions = play.fight.minions[1:]
    play.log(events.MinionDied)
    play.announce(Moment.MINION_DIED)


def lose_hp(play: Play, victim: Fighter, amount: int, harm: Harm, absorbed: int = 0) -> None:
    fight = play.state.fight
    # Only a fight can kill: events bar a lethal price, and a relic's stops short.
    lost = min(amount, victim.hp - (fight is None or play.deathless))
    victim.hp -= lost
    play.log(events.Hurt, victim.enemy, harm, amount if victim.enemy else lost, absorbed)
    if fight is None or not lost:
        return
    if victim.enemy is None:
        if not victim.hp:
            raise FightOver(Fate.SLAIN)
        play.announce(Moment.HP_LOST)
    elif not victim.hp:
        play.log(events.Slew, victim.enemy)
        fight.enemies.remove(victim)
        if not fight.enemies or is_boss(play, victim):
            raise FightOver(Fate.WON)
        if fight.target == victim.number:
            fight.target = fight.enemies[0].number
        play.announce(Moment.ENEMY_DIED)


def is_boss(play: Play, enemy: Fighter) -> bool:
    return enemy.number == 1 and play.state.node is Node.BOSS


def heal(play: Play, fighter: Fighter, amount: int) -> None:
    if (healed := min(amount, fighter.max_hp - fighter.hp)) > 0:
        fighter.hp += healed
        play.log(events.Healed, fighter.enemy, healed)
        _wear(fighter, Status.BLEED, 1)


def gain_block(play: Play, fighter: Fighter, amount: int) -> None:
    if (gained := min(amount, limits.NUMBER - fighter.block)) > 0:
        fighter.block += gained
        play.log(events.Blocked, fighter.enemy, gained)
        _wear(fighter, Status.BLEED, 1)


def apply_status(play: Play, fighter: Fighter, status: Status, amount: int) -> None:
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
        play.fresh.add((fighter.number, status))
    play.log(events.Applied, fighter.enemy, status, new - old)


def suffer(play: Play, fighter: Fighter) -> None:
    """Burn, Poison and Bleed, at the end of their carrier's turn."""
    statuses = fighter.statuses
    if not statuses:
        return
    if burn := stacks(fighter, Status.BURN):
        strike(play, fighter, burn, Harm.BURN)
        _wear(fighter, Status.BURN, (statuses[Status.BURN] + 1) // 2)
    if fighter.hp and (poison := stacks(fighter, Status.POISON)):
        lose_hp(play, fighter, poison, Harm.POISON)
        _wear(fighter, Status.POISON, 1)
    if fighter.hp and (bleed := stacks(fighter, Status.BLEED)):
        lose_hp(play, fighter, bleed, Harm.BLEED)


def fade(play: Play, fighter: Fighter) -> None:
    if fighter.statuses:
        for status in (*_DURATIONS, Status.ARMOR):
            if (fighter.number, status) not in play.fresh:
                _wear(fighter, status, 1)


def _wear(fighter: Fighter, status: Status, amount: int) -> None:
    if stored := fighter.statuses.get(status):
        if stored > amount:
            fighter.statuses[status] = stored - amount
        else:
            del fighter.statuses[status]
