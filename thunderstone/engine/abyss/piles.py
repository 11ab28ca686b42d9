"""Moving cards between a fight's piles."""

from thunderstone.engine.abyss import events, limits
from thunderstone.engine.abyss.play import Play
from thunderstone.engine.abyss.terms import CardId, Moment


def deal(play: Play, count: int) -> int:
    """Draw as many of `count` as the piles and the hand allow, and say how many."""
    fight, drawn = play.fight, 0
    while drawn < count and len(fight.hand) < limits.HAND and (fight.draw or fight.discard):
        if not fight.draw:
            fight.draw, fight.discard = play.shuffled("shuffle", fight.discard), []
        card = fight.draw.pop()
        fight.hand.append(card)
        play.announce(Moment.DRAWN, card)
        drawn += 1
    return drawn


def draw(play: Play, count: int) -> int:
    if drawn := deal(play, count):
        play.log(events.Drew, drawn)
    return drawn


def shed(play: Play, card: CardId, exhaust: bool) -> None:
    fight = play.fight
    slot = fight.hand.index(card)
    del fight.hand[slot]
    (fight.exhausted if exhaust else fight.discard).append(card)
    play.log(events.Shed, card, exhaust, slot)
    play.announce(Moment.EXHAUSTED if exhaust else Moment.DISCARDED, card)


def create(play: Play, card: CardId, pile: str) -> None:
    fight = play.fight
    if fight.created >= limits.TEMPORARY_CARDS:
        return
    fight.created += 1
    if pile == "draw":
        fight.draw.insert(play.below("insert", len(fight.draw) + 1), card)
    elif pile == "hand" and len(fight.hand) < limits.HAND:
        fight.hand.append(card)
    else:
        fight.discard.append(card)
    play.log(events.Created, card)
