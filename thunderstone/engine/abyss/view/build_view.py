"""Builds the view. It starts by forgetting what is hidden, so nothing in it can depend on that."""

from thunderstone.engine.abyss import legality, sampling
from thunderstone.engine.abyss.catalogue.compiled import Book
from thunderstone.engine.abyss.catalogue.effects import Exhaust
from thunderstone.engine.abyss.context import RunContext
from thunderstone.engine.abyss.enums import RESOURCE_COUNTERS, CardId, Mechanic, Node, Status
from thunderstone.engine.abyss.fight import card_play, damage, hero_rules
from thunderstone.engine.abyss.fight.formulas import opening_energy
from thunderstone.engine.abyss.refusals import Illegal, Unavailable
from thunderstone.engine.abyss.run import floors
from thunderstone.engine.abyss.state import Fighter, State
from thunderstone.engine.abyss.view import preview, stop_preview
from thunderstone.engine.abyss.view.types import (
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
    ctx = RunContext(book, state)
    assert state.node is not None
    has_resource = ctx.mechanic is Mechanic.CORRUPTION or (
        state.fight is not None and ctx.mechanic in RESOURCE_COUNTERS.values()
    )
    return View(
        book=book,
        phase=state.phase,
        hero=state.hero,
        mechanic=ctx.mechanic,
        hp=state.body.hp,
        max_hp=state.body.max_hp,
        gold=state.gold,
        resource=state.resource if has_resource else None,
        resource_most=hero_rules.resource_most(ctx),
        deck=tuple(sorted(state.deck)),
        powers=tuple(
            PowerView(card, card in state.powers, legality.why_not_switch(ctx, card))
            for card in legality.owned_powers(ctx)
        ),
        opening_energy=opening_energy(ctx),
        relics=state.relics,
        talents=state.talents,
        act=state.act,
        act_id=book.acts[state.act - 1],
        floor=len(state.path),
        node=state.node,
        map=_map(state),
        fight=_fight(ctx) if state.fight else None,
        stop=stop_preview.previewed_stop(ctx),
        ending=Ending(state.fate, state.foes) if state.fate else None,
        auto_end=state.auto_end,
        depth=state.depth,
        may_retry=floors.allows_retries(ctx) and (state.checkpoint is not None or not _is_past_camp(state)),
        turns=state.turns,
        cleared=state.cleared,
        retries=state.retries,
        echoes=state.echoes,
        echoes_capped=state.echoes < floors.echoes_earned(ctx),
        recent=state.recent,
        known=state,
    )


def _is_past_camp(state: State) -> bool:
    return state.node in (Node.CAMP, Node.BOSS)


def _map(state: State) -> MapView:
    reachable: list[tuple[int, ...]] = [()] * len(state.path)
    lanes = state.path[-1:]
    for floor in range(len(state.path), len(state.floors)):
        lanes = floors.lanes_from(state.floors, floor, lanes)
        reachable.append(lanes)
    return MapView(state.floors, state.path, tuple(reachable), state.boss)


def _fight(ctx: RunContext) -> FightView:
    fight, body = ctx.fight, ctx.state.body
    hand = {card: _hand_card(ctx, card) for card in set(fight.hand)}
    turn_end = preview.of_end_turn(ctx)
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
                intent=turn_end.intents[enemy.number],
                targeted=enemy.number == fight.target,
                boss=damage.is_boss(ctx, enemy),
                acts=enemy.number in turn_end.acting,
            )
            for enemy in fight.enemies
        ),
        minions=turn_end.minions,
        devices=turn_end.devices,
        lasting=turn_end.lasting,
        powers=turn_end.powers,
        draw=tuple(fight.draw),
        discard=tuple(sorted(fight.discard)),
        exhausted=tuple(sorted(fight.exhausted)),
        cards_played=fight.cards_played,
        choice=_choice(ctx),
        end_turn=None if fight.pending else turn_end.forecast,
    )


def _hand_card(ctx: RunContext, card: CardId) -> HandCard:
    illegal = Illegal(Unavailable.CHOOSE_FIRST) if ctx.fight.pending else card_play.why_unplayable(ctx, card)
    numbers, forecast = preview.of_card(ctx, card)
    return HandCard(card, card_play.energy_cost(ctx, card), numbers, illegal, forecast)


def _choice(ctx: RunContext) -> Choice | None:
    if pending := ctx.fight.pending:
        exhausts = isinstance(ctx.book.cards[pending.card].effects[pending.effect], Exhaust)
        return Choice(pending.card, exhausts, pending.left, tuple(dict.fromkeys(ctx.fight.hand)))
    return None


def _statuses(fighter: Fighter) -> tuple[tuple[Status, int], ...]:
    return tuple((status, fighter.statuses[status]) for status in Status if status in fighter.statuses)
