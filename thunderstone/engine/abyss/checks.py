"""Which actions may be taken, and why the others may not."""

from collections.abc import Iterator, Sequence

from thunderstone.engine.abyss import actions as do
from thunderstone.engine.abyss import belongings, cards, journey
from thunderstone.engine.abyss.play import Play
from thunderstone.engine.abyss.refusals import Bar, Barred
from thunderstone.engine.abyss.stops import stop_view
from thunderstone.engine.abyss.terms import CardId, Kind, Phase
from thunderstone.engine.abyss.view import Service, StopView, Ware


def bar_to(play: Play, action: do.Action) -> Bar | None:
    return _bar(play, stop_view(play), action)


def legal_actions(play: Play) -> list[do.Action]:
    stop = stop_view(play)
    return [action for action in _candidates(play, stop) if _bar(play, stop, action) is None]


def owned_powers(play: Play) -> list[CardId]:
    return [card for card in play.state.deck if play.book.cards[card].kind is Kind.POWER]


def bar_to_switching(play: Play, card: CardId) -> Bar | None:
    state = play.state
    if state.phase in (Phase.FIGHT, Phase.FALLEN, Phase.OVER):
        return Bar(Barred.NOT_NOW)
    if card not in owned_powers(play):
        return Bar(Barred.CARD_DOES_NOT_FIT)
    if card in state.powers or belongings.power_fits(play, card):
        return None
    return Bar(Barred.POWER_BUDGET, {"most": play.book.basics.power_budget})


def _candidates(play: Play, stop: StopView | None) -> Iterator[do.Action]:
    state = play.state
    if fight := state.fight:
        yield from map(do.Choose if fight.pending else do.PlayCard, dict.fromkeys(fight.hand))
        yield from (do.Aim(enemy.number) for enemy in fight.enemies)
        yield do.EndTurn()
    elif stop:
        yield from (do.TakeCard(ware.id) for ware in stop.cards)
        yield from (do.TakeRelic(ware.id) for ware in stop.relics)
        yield from map(do.UpgradeCard, stop.upgrade.cards if stop.upgrade else ())
        yield from map(do.RemoveCard, stop.remove.cards if stop.remove else ())
        yield from (do.Decide(each.id, card) for each in stop.choices for card in each.cards or (None,))
        yield from (do.Reroll(), do.Recover(), do.Leave())
    elif state.phase is Phase.MAP:
        yield from map(do.Go, journey.next_lanes(state))
    else:
        yield from (do.Retry(), do.GiveUp())
    if not fight:
        yield from map(do.Switch, owned_powers(play))
    yield do.SetAutoEnd(not state.auto_end)


def _bar(play: Play, stop: StopView | None, action: do.Action) -> Bar | None:
    state = play.state
    if state.phase is Phase.OVER:
        return Bar(Barred.RUN_OVER)
    if isinstance(action, do.SetAutoEnd):
        return _unless(action.on != state.auto_end, Barred.NO_CHANGE)
    if isinstance(action, do.Switch):
        return bar_to_switching(play, action.card)
    if state.fight:
        return _in_fight(play, action)
    if stop:
        return _at_stop(state.phase, stop, action)
    if state.phase is Phase.MAP and isinstance(action, do.Go):
        return _unless(action.lane in journey.next_lanes(state), Barred.NO_PATH)
    return _unless(state.phase is Phase.FALLEN and isinstance(action, do.Retry | do.GiveUp), Barred.NOT_NOW)


def _in_fight(play: Play, action: do.Action) -> Bar | None:
    fight = play.fight
    match action:
        case do.Choose(card) if fight.pending:
            return _unless(card in fight.hand, Barred.NOT_IN_HAND)
        case _ if fight.pending:
            return Bar(Barred.CHOOSE_FIRST)
        case do.PlayCard(card):
            return cards.bar_to_playing(play, card) if card in fight.hand else Bar(Barred.NOT_IN_HAND)
        case do.Aim(number) if number == fight.target:
            return Bar(Barred.NO_CHANGE)
        case do.Aim(number):
            return _unless(any(enemy.number == number for enemy in fight.enemies), Barred.NO_SUCH_ENEMY)
        case _:
            return _unless(isinstance(action, do.EndTurn), Barred.NOT_NOW)


def _at_stop(phase: Phase, stop: StopView, action: do.Action) -> Bar | None:
    match action:
        case do.Leave():
            return _unless(stop.may_leave, Barred.TAKE_A_RELIC)
        case do.TakeCard(card):
            return _ware(stop.cards, card)
        case do.TakeRelic(relic):
            return _ware(stop.relics, relic)
        case do.Reroll() if phase is Phase.REWARD:
            return _unless(stop.rerolls > 0, Barred.NO_REROLL)
        case do.Recover() if stop.recover:
            return stop.recover.bar
        case do.UpgradeCard(card) if stop.upgrade:
            return _service(stop.upgrade, card)
        case do.RemoveCard(card) if stop.remove:
            return _service(stop.remove, card)
        case do.RemoveCard() if phase is Phase.REST:
            return Bar(Barred.NO_PURGE)
        case do.Decide():
            for choice in stop.choices:
                if choice.id == action.choice:
                    fits = action.card in (choice.cards or (None,))
                    return choice.bar or _unless(fits, Barred.CARD_DOES_NOT_FIT)
            return Bar(Barred.NOT_OFFERED)
        case _:
            return Bar(Barred.NOT_NOW)


def _ware(wares: Sequence[Ware], wanted: str) -> Bar | None:
    return next((ware.bar for ware in wares if ware.id == wanted), Bar(Barred.NOT_OFFERED))


def _service(service: Service, card: CardId) -> Bar | None:
    return service.bar or _unless(card in service.cards, Barred.CARD_DOES_NOT_FIT)


def _unless(allowed: bool, why: Barred) -> Bar | None:
    return None if allowed else Bar(why)
