"""Plays one action in place, unchecked."""

from typing import assert_never

from msgspec import structs

from thunderstone.engine.abyss import actions as do
from thunderstone.engine.abyss import belongings, cards, events, harm, journey, offers, resolve, stops, turns
from thunderstone.engine.abyss.play import FightOver, Play, Source
from thunderstone.engine.abyss.state import Stop
from thunderstone.engine.abyss.terms import Phase


def step(play: Play, action: do.Action) -> None:
    try:
        _act(play, action)
    except FightOver as over:
        journey.end_fight(play, over.fate)


def _act(play: Play, action: do.Action) -> None:
    state, stop, prices = play.state, play.state.stop, play.book.basics.prices
    match action:  # the commonest first
        case do.PlayCard():
            cards.play_card(play, action.card, action.slot)
            _end_if_spent(play)
        case do.EndTurn():
            turns.end_turn(play)
        case do.Aim():
            play.fight.target = action.number
        case do.Choose():
            cards.choose(play, action.card)
            _end_if_spent(play)
        case do.Go(lane):
            journey.enter(play, lane)
        case do.Leave():
            journey.move_on(play)
        case do.TakeCard(card):
            belongings.gain_card(play, card)
            left = tuple(each for each in stop.cards if each != card)
            _settle(play, stops.card_price(play, card), structs.replace(stop, cards=left))
        case do.TakeRelic(relic):
            resolve.gain_relic(play, relic)
            left = tuple(each for each in stop.relics if each != relic)
            _settle(play, stops.relic_price(play, relic), structs.replace(stop, relics=left))
        case do.Recover():
            service = stops.recovery(play)
            harm.heal(play, state.body, service.heals)
            _settle(play, service.price, stop)
        case do.UpgradeCard(card):
            belongings.upgrade(play, card)
            _settle(play, prices.upgrade, structs.replace(stop, upgraded=True))
        case do.RemoveCard(card):
            belongings.remove(play, card)
            _settle(play, prices.removal, structs.replace(stop, removed=True))
        case do.Reroll():
            state.rerolled += 1
            state.stop = structs.replace(stop, cards=offers.roll_reward(play))
        case do.Decide(choice, subject):
            assert stop.event is not None
            play.log(events.Decided, stop.event, choice)
            effects = play.book.catalogue.events[stop.event].choices[choice]
            resolve.run(play, Source(state.body, subject=subject), effects)
            journey.move_on(play)
        case do.Retry():
            journey.retry(play)
        case do.GiveUp():
            state.phase = Phase.OVER
        case do.Switch(card):
            belongings.switch(play, card)
        case do.SetAutoEnd(on):
            state.auto_end = on
        case _:
            assert_never(action)


def _end_if_spent(play: Play) -> None:
    if play.state.auto_end and not play.fight.pending and not cards.playable(play):
        turns.end_turn(play)


def _settle(play: Play, price: int, rest_of_stock: Stop) -> None:
    """The shop charges and stays open. Any other stop gives one thing."""
    if play.state.phase is Phase.SHOP:
        belongings.change_gold(play, -price)
        play.state.stop = rest_of_stock
    else:
        journey.move_on(play)
