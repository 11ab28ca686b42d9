"""Builds the view. It starts by forgetting what is hidden, so nothing in it can depend on that."""

from thunderstone.engine.abyss import cards, checks, harm, heroes, journey, preview, sampling, stops
from thunderstone.engine.abyss.book import Book
from thunderstone.engine.abyss.effects import Exhaust
from thunderstone.engine.abyss.formulas import energy_on
from thunderstone.engine.abyss.play import Play
from thunderstone.engine.abyss.refusals import Bar, Barred
from thunderstone.engine.abyss.state import Fighter, State
from thunderstone.engine.abyss.terms import RESOURCE_COUNTERS, CardId, Mechanic, Status
from thunderstone.engine.abyss.view import (
    Choice,
    Ending,
    EnemyView,
    FightView,
    HandCard,
    MapView,
    PowerView,
    View,
)


def view_of(book: Book, secret: State) -> View:
    state = sampling.known(secret)
    play = Play(book, state)
    assert state.node is not None
    has_resource = play.mechanic is Mechanic.CORRUPTION or (
        state.fight is not None and play.mechanic in RESOURCE_COUNTERS.values()
    )
    return View(
        book=book,
        phase=state.phase,
        hero=state.hero,
        mechanic=play.mechanic,
        hp=state.body.hp,
        max_hp=state.body.max_hp,
        gold=state.gold,
        resource=state.resource if has_resource else None,
        resource_most=heroes.resource_most(play),
        deck=tuple(sorted(state.deck)),
        powers=tuple(
            PowerView(card, card in state.powers, checks.bar_to_switching(play, card))
            for card in checks.owned_powers(play)
        ),
        opening_energy=tuple(energy_on(play, turn + 1) for turn in range(book.basics.instalments)),
        relics=state.relics,
        talents=state.talents,
        act=state.act,
        act_id=book.acts[state.act - 1],
        floor=len(state.path),
        node=state.node,
        map=_map(state),
        fight=_fight(play) if state.fight else None,
        stop=stops.stop_view(play),
        ending=Ending(state.fate, state.foes) if state.fate else None,
        auto_end=state.auto_end,
        turns=state.turns,
        cleared=state.cleared,
        retries=state.retries,
        echoes=state.echoes,
        recent=state.recent,
        known=state,
    )


def _map(state: State) -> MapView:
    reachable: list[tuple[int, ...]] = [()] * len(state.path)
    lanes = state.path[-1:]
    for floor in range(len(state.path), len(state.floors)):
        lanes = journey.lanes_from(state.floors, floor, lanes)
        reachable.append(lanes)
    return MapView(state.floors, state.path, tuple(reachable), state.boss)


def _fight(play: Play) -> FightView:
    fight, body = play.fight, play.state.body
    hand = {card: _hand_card(play, card) for card in set(fight.hand)}
    intents = preview.intents(play)
    return FightView(
        round=fight.round,
        energy=fight.energy,
        block=body.block,
        statuses=_statuses(body),
        hand=tuple(hand[card] for card in fight.hand),
        enemies=tuple(
            EnemyView(
                enemy=enemy.enemy or "",
                number=enemy.number,
                hp=enemy.hp,
                max_hp=enemy.max_hp,
                block=enemy.block,
                statuses=_statuses(enemy),
                intent=intents[enemy.number],
                targeted=enemy.number == fight.target,
                boss=harm.is_boss(play, enemy),
            )
            for enemy in fight.enemies
        ),
        minions=tuple(preview.minion_now(play, minion) for minion in fight.minions),
        devices=tuple(preview.device_now(play, device) for device in fight.devices),
        lasting=fight.lasting,
        draw=tuple(fight.draw),
        discard=tuple(sorted(fight.discard)),
        exhausted=tuple(sorted(fight.exhausted)),
        cards_played=fight.cards_played,
        choice=_choice(play),
        end_turn=None if fight.pending else preview.end_turn_forecast(play),
    )


def _hand_card(play: Play, card: CardId) -> HandCard:
    bar = Bar(Barred.CHOOSE_FIRST) if play.fight.pending else cards.bar_to_playing(play, card)
    return HandCard(card, cards.energy_cost(play, card), preview.card_numbers(play, card), bar)


def _choice(play: Play) -> Choice | None:
    if pending := play.fight.pending:
        exhausts = isinstance(play.book.cards[pending.card].effects[pending.effect], Exhaust)
        return Choice(pending.card, exhausts, pending.left, tuple(dict.fromkeys(play.fight.hand)))
    return None


def _statuses(fighter: Fighter) -> tuple[tuple[Status, int], ...]:
    return tuple((status, fighter.statuses[status]) for status in Status if status in fighter.statuses)
