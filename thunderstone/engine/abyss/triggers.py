"""Fires triggers in their order: a drawn Curse, talents, relics, Powers, lasting effects, then enemies."""

from thunderstone.engine.abyss import events, limits
from thunderstone.engine.abyss.effects import Trigger
from thunderstone.engine.abyss.formulas import holds
from thunderstone.engine.abyss.play import Origin, Play, Source
from thunderstone.engine.abyss.resolve import run
from thunderstone.engine.abyss.state import Raised
from thunderstone.engine.abyss.terms import CardId, Moment


def fire(play: Play, moment: Moment, card: CardId | None = None) -> None:
    play.announce(moment, card)
    drain(play)


def fire_between_fights(play: Play, moment: Moment) -> None:
    source = Source(play.state.body)
    for hook in play.gear.hooks.get(moment, ()):
        if holds(play, source, hook.trigger.when):
            run(play, source, hook.trigger.effects)


def fire_curse(play: Play, card: CardId, raised: Raised) -> None:
    for index, trigger in enumerate(play.book.cards[card].triggers):
        if trigger.on is raised.moment:
            _try(play, raised, f"curse.{card}.{index}", trigger, Source(play.state.body, play.target))


def drain(play: Play) -> None:
    """First in, first out."""
    fight = play.fight
    while fight.waiting:
        if play.effects_run > limits.EFFECTS_A_CLICK:
            if not play.overflowed:
                play.log(events.Overflowed)
                play.state.overflows += 1
            play.overflowed, fight.waiting = True, ()
            return
        raised, fight.waiting = fight.waiting[0], fight.waiting[1:]
        if len(raised.chain) < limits.TRIGGER_DEPTH:
            _answer(play, raised)


def _answer(play: Play, raised: Raised) -> None:
    fight, body, moment = play.fight, play.state.body, raised.moment
    if moment is Moment.DRAWN and raised.card:
        fire_curse(play, raised.card, raised)
    for key, trigger, power in play.gear.hooks.get(moment, ()):
        _try(
            play,
            raised,
            key,
            trigger,
            Source(body, play.target, Origin.POWER if power else Origin.OTHER, power),
        )
    for lasting in fight.lasting:
        if lasting.trigger.on is moment:
            source = Source(body, play.target, card=lasting.card)
            if _try(play, raised, f"lasting.{lasting.number}", lasting.trigger, source) and lasting.once:
                fight.lasting = tuple(each for each in fight.lasting if each is not lasting)
    for enemy in fight.enemies[:]:
        for index, trigger in enumerate(play.book.enemy(enemy.enemy).triggers):
            if trigger.on is moment:
                _try(
                    play, raised, f"enemy.{enemy.number}.{index}", trigger, Source(enemy, body, Origin.POWER)
                )


def _try(play: Play, raised: Raised, key: str, trigger: Trigger, source: Source) -> bool:
    source.subject = raised.card
    if key in raised.chain or not holds(play, source, trigger.when):
        return False
    if trigger.limit:
        fight, by_turn = play.fight, trigger.each == "turn"
        if (fight.fired_this_turn if by_turn else fight.fired_this_fight).count(key) >= trigger.limit:
            return False
        if by_turn:
            fight.fired_this_turn += (key,)
        else:
            fight.fired_this_fight += (key,)
    play.chain = (*raised.chain, key)
    try:
        run(play, source, trigger.effects)
    finally:
        play.chain = ()
    return True
