"""What a stop offers, at what price, and what bars it. The checks and the view both read it here."""

from collections.abc import Iterable

from thunderstone.engine.abyss import belongings, limits
from thunderstone.engine.abyss import effects as fx
from thunderstone.engine.abyss.formulas import bonus
from thunderstone.engine.abyss.play import Play
from thunderstone.engine.abyss.refusals import Bar, Barred
from thunderstone.engine.abyss.terms import CardId, Phase, RelicId, Stat
from thunderstone.engine.abyss.view import EventChoice, Service, StopView, Ware


def stop_view(play: Play) -> StopView | None:
    state, stop = play.state, play.state.stop
    match state.phase:
        case Phase.REWARD:
            rerolls = max(0, bonus(play, Stat.REROLLS) - state.rerolled)
            return StopView(_cards(play), gold=stop.gold, found=stop.found, rerolls=rerolls)
        case Phase.RELIC:
            return StopView(relics=_relics(play), may_leave=any(map(play.book.carries_curse, stop.relics)))
        case Phase.SHOP:
            return _shop(play)
        case Phase.REST:
            return _rest(play)
        case Phase.EVENT if stop.event:
            choices = play.book.catalogue.events[stop.event].choices.items()
            return StopView(event=stop.event, choices=tuple(_choice(play, *each) for each in choices))
        case _:
            return None


def card_price(play: Play, card: CardId) -> int:
    for_sale = play.state.phase is Phase.SHOP
    return play.book.basics.prices.cards[play.book.cards[card].rarity] if for_sale else 0


def relic_price(play: Play, relic: RelicId) -> int:
    for_sale = play.state.phase is Phase.SHOP
    return play.book.basics.prices.relics[play.book.catalogue.relics[relic].rarity] if for_sale else 0


def recovery(play: Play) -> Service:
    state, basics = play.state, play.book.basics
    missing = state.body.max_hp - state.body.hp
    if not missing:
        return Service(0, Bar(Barred.UNHURT))
    if state.phase is Phase.REST:
        percent = basics.rest_percent + bonus(play, Stat.REST_PERCENT)
        return Service(0, None, heals=max(0, min(missing, state.body.max_hp * percent // 100)))
    heals = min(missing, state.gold // basics.prices.tonic)
    price = max(1, heals) * basics.prices.tonic
    return Service(price, _afford(play, price), heals=heals)


def _cards(play: Play) -> tuple[Ware, ...]:
    priced = ((card, card_price(play, card)) for card in play.state.stop.cards)
    return tuple(Ware(card, price, _room(play, card) or _afford(play, price)) for card, price in priced)


def _relics(play: Play) -> tuple[Ware, ...]:
    priced = ((relic, relic_price(play, relic)) for relic in play.state.stop.relics)
    return tuple(Ware(relic, price, _afford(play, price)) for relic, price in priced)


def _shop(play: Play) -> StopView:
    stop, prices = play.state.stop, play.book.basics.prices
    return StopView(
        _cards(play),
        _relics(play),
        recover=recovery(play),
        upgrade=_upgrading(play, prices.upgrade, stop.upgraded),
        remove=_removing(play, prices.removal, stop.removed, fx.Remove(among=fx.Among.NOT_CURSE)),
    )


def _rest(play: Play) -> StopView:
    purge = _removing(play, 0, False, fx.Remove()) if bonus(play, Stat.PURGE) > 0 else None
    return StopView(recover=recovery(play), upgrade=_upgrading(play, 0, False), remove=purge)


def _upgrading(play: Play, price: int, used: bool) -> Service:
    return _service(play, price, used, belongings.upgradable(play), Bar(Barred.NO_CARD_FITS))


def _removing(play: Play, price: int, used: bool, removal: fx.Remove) -> Service:
    thin = removal.among is not fx.Among.CURSE and belongings.is_thin(play)
    lack = Bar(Barred.DECK_THIN, {"least": limits.LEAST_PLAYABLE}) if thin else Bar(Barred.NO_CARD_FITS)
    return _service(play, price, used, belongings.removable(play, removal.among, removal.otherwise), lack)


def _service(play: Play, price: int, used: bool, cards: Iterable[CardId], lack: Bar) -> Service:
    distinct = tuple(sorted(set(cards)))
    if used:
        return Service(price, Bar(Barred.ONCE_A_SHOP), distinct)
    return Service(price, _afford(play, price) if distinct else lack, distinct)


def _choice(play: Play, choice: str, effects: tuple[fx.Effect, ...]) -> EventChoice:
    body, cards = play.state.body, None
    bars = [_afford(play, -sum(each.amount for each in effects if isinstance(each, fx.Gold)))]
    if body.hp <= sum(each.amount for each in effects if isinstance(each, fx.LoseHp)):
        bars.append(Bar(Barred.LETHAL))
    for effect in effects:
        if isinstance(effect, fx.Upgrade | fx.Remove):
            service = (
                _removing(play, 0, False, effect)
                if isinstance(effect, fx.Remove)
                else _upgrading(play, 0, False)
            )
            bars.append(service.bar)
            cards = service.cards if fx.asks(effect) else cards
        elif isinstance(effect, fx.GainCard):
            bars.append(_room(play, effect.card))
        elif isinstance(effect, fx.MaxHp) and body.max_hp + effect.amount < 1:
            bars.append(Bar(Barred.LETHAL))
        elif isinstance(effect, fx.Heal) and body.hp == body.max_hp:
            bars.append(Bar(Barred.UNHURT))
    return EventChoice(choice, effects, cards, next(filter(None, bars), None))


def _afford(play: Play, price: int) -> Bar | None:
    return Bar(Barred.NO_GOLD, {"price": price}) if price > play.state.gold else None


def _room(play: Play, card: CardId | None) -> Bar | None:
    return None if belongings.has_room(play, card) else Bar(Barred.DECK_FULL, {"most": limits.DECK})
