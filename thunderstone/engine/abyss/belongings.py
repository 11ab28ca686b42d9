"""Changes to what the hero keeps between fights: gold, maximum HP, the deck and its Powers."""

from thunderstone.engine.abyss import events, limits
from thunderstone.engine.abyss.effects import Among
from thunderstone.engine.abyss.formulas import power_load
from thunderstone.engine.abyss.play import Play
from thunderstone.engine.abyss.terms import CardId, Kind, base_of, is_upgraded, upgraded

PLAYABLE = (Kind.ATTACK, Kind.SKILL)


def change_gold(play: Play, amount: int) -> int:
    state = play.state
    if change := max(0, min(state.gold + amount, limits.NUMBER)) - state.gold:
        state.gold += change
        state.gold_gained += max(0, change)
        play.log(events.GoldChanged, change)
    return change


def change_max_hp(play: Play, amount: int) -> None:
    body = play.state.body
    change = max(1, min(body.max_hp + amount, limits.NUMBER)) - body.max_hp
    body.max_hp += change
    body.hp = min(body.hp + max(0, change), body.max_hp)
    play.log(events.MaxHpChanged, change)


def has_room(play: Play, card: CardId | None) -> bool:
    cursed = card is not None and play.book.cards[card].kind is Kind.CURSE
    return cursed or len(play.state.deck) < limits.DECK


def power_fits(play: Play, card: CardId) -> bool:
    return power_load(play) + play.book.cards[card].cost <= play.book.basics.power_budget


def gain_card(play: Play, card: CardId) -> None:
    if has_room(play, card):
        play.state.deck += (card,)
        play.log(events.GotCard, card)
        if play.book.cards[card].kind is Kind.POWER and power_fits(play, card):
            switch(play, card)


def switch(play: Play, card: CardId) -> None:
    _power_up(play, set(play.state.powers) ^ {card})


def _power_up(play: Play, powers: set[CardId]) -> None:
    play.state.powers = tuple(card for card in play.state.deck if card in powers)
    play.refit()


def upgradable(play: Play) -> list[CardId]:
    """Every copy, oldest first, as for `removable`."""
    return [card for card in play.state.deck if upgraded(card) in play.book.cards]


def upgrade(play: Play, card: CardId) -> None:
    state = play.state
    index = state.deck.index(card)
    state.deck = (*state.deck[:index], upgraded(card), *state.deck[index + 1 :])
    _power_up(play, {upgraded(power) if power == card else power for power in state.powers})
    play.log(events.Upgraded, card)


def is_thin(play: Play) -> bool:
    return sum(play.book.cards[card].kind in PLAYABLE for card in play.state.deck) <= limits.LEAST_PLAYABLE


def removable(play: Play, among: Among, otherwise: Among | None = None) -> list[CardId]:
    cards, thin = play.book.cards, is_thin(play)
    found = [card for card in play.state.deck if not (thin and cards[card].kind in PLAYABLE)]
    if among is Among.STRIKE:
        found = sorted((card for card in found if base_of(card) == play.book.basics.strike), key=is_upgraded)
    elif among is not Among.ANY:
        found = [card for card in found if (cards[card].kind is Kind.CURSE) == (among is Among.CURSE)]
    return removable(play, otherwise) if otherwise and not found else found


def remove(play: Play, card: CardId) -> None:
    state = play.state
    index = state.deck.index(card)
    state.deck = state.deck[:index] + state.deck[index + 1 :]
    _power_up(play, set(state.powers))
    play.log(events.Removed, card)
