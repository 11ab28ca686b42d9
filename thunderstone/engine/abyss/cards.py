"""Playing a card, from its cost to the triggers that follow it."""

from msgspec import structs

from thunderstone.engine.abyss import events, heroes, limits, piles, triggers
from thunderstone.engine.abyss.effects import Discard, Exhaust, asks
from thunderstone.engine.abyss.formulas import amount_of, holds
from thunderstone.engine.abyss.play import Origin, Play, Source
from thunderstone.engine.abyss.refusals import Bar, Barred
from thunderstone.engine.abyss.resolve import run
from thunderstone.engine.abyss.state import Pending
from thunderstone.engine.abyss.terms import CardId, Kind, Mechanic, Moment


def bar_to_playing(play: Play, card_id: CardId) -> Bar | None:
    fight, card = play.fight, play.book.cards[card_id]
    if card.kind is Kind.CURSE:
        return Bar(Barred.UNPLAYABLE, {"card": card_id})
    if fight.cards_played >= limits.CARDS_A_TURN:
        return Bar(Barred.TOO_MANY_CARDS, {"most": limits.CARDS_A_TURN})
    if card.cost > fight.energy or (card.x and not fight.energy + _combo_in(play, card_id)):
        return Bar(Barred.NO_ENERGY, {"card": card_id})
    if card.rite >= play.state.body.hp:
        return Bar(Barred.LETHAL)
    return None


def playable(play: Play) -> list[CardId]:
    return [card for card in play.fight.hand if bar_to_playing(play, card) is None]


def _combo_in(play: Play, card_id: CardId) -> int:
    spends = play.book.cards[card_id].x_adds_combo and play.mechanic is Mechanic.COMBO
    return play.state.resource if spends else 0


def energy_cost(play: Play, card_id: CardId) -> int:
    card = play.book.cards[card_id]
    return play.fight.energy if card.x else card.cost


def pay(play: Play, slot: int) -> Source:
    state, fight = play.state, play.fight
    card_id = fight.hand.pop(slot)
    card = play.book.cards[card_id]
    energy, combo = energy_cost(play, card_id), _combo_in(play, card_id)
    fight.energy = max(0, fight.energy - energy)  # a preview pays for what it cannot afford
    state.resource -= combo
    if card.rite:
        heroes.pay_rite(play, card.rite)
    return Source(state.body, play.target, Origin.MOVE, card_id, x=energy + combo if card.x else 0)


def play_card(play: Play, card_id: CardId, slot: int | None = None, forced: bool = False) -> None:
    hand = play.fight.hand
    if slot is None or not 0 <= slot < len(hand) or hand[slot] != card_id:
        slot = hand.index(card_id)
    play.log(events.Played, card_id, forced, slot)
    _resolve(play, card_id, pay(play, slot), 0)


def choose(play: Play, card_id: CardId) -> None:
    fight = play.fight
    pending, fight.pending = fight.pending, None
    assert pending is not None
    piles.shed(play, card_id, isinstance(play.book.cards[pending.card].effects[pending.effect], Exhaust))
    if pending.left > 1:
        fight.pending = structs.replace(pending, left=pending.left - 1)
        return
    target = next((enemy for enemy in fight.enemies if enemy.number == pending.target), None)
    source = Source(play.state.body, target, Origin.MOVE, pending.card, x=pending.x, has_hit=pending.has_hit)
    _resolve(play, pending.card, source, pending.effect + 1)


def _resolve(play: Play, card_id: CardId, source: Source, start: int) -> None:
    fight, card = play.fight, play.book.cards[card_id]
    for index, effect in enumerate(card.effects[start:], start):
        if isinstance(effect, Discard | Exhaust) and asks(effect) and holds(play, source, effect.when):
            count = amount_of(play, source, effect)
            if 0 < count < len(fight.hand):
                target = source.target.number if source.target else 0
                fight.pending = Pending(card_id, index, count, source.x, target, source.has_hit)
                return
        run(play, source, (effect,))
    fight.cards_played += 1
    fight.attacks_played += card.kind is Kind.ATTACK
    if card.exhausts:
        fight.exhausted.append(card_id)
        play.announce(Moment.EXHAUSTED, card_id)
    else:
        fight.discard.append(card_id)
    triggers.drain(play)
    heroes.card_played(play, card)
    triggers.fire(play, Moment.CARD_PLAYED, card_id)
    heroes.check_insight(play)
    triggers.drain(play)
