"""The order of a fight."""

from collections.abc import Sequence

from thunderstone.engine.abyss import effect_runner, events, limits
from thunderstone.engine.abyss.catalogue.effects import asks
from thunderstone.engine.abyss.context import FightOver, Origin, RunContext, Source
from thunderstone.engine.abyss.enums import EnemyId, Fate, Kind, Moment, Phase, Status
from thunderstone.engine.abyss.fight import card_play, damage, hero_rules, piles, triggers
from thunderstone.engine.abyss.fight.formulas import energy_on
from thunderstone.engine.abyss.state import Fight, Fighter, Raised


def start_fight(ctx: RunContext, encounter: Sequence[EnemyId]) -> None:
    state = ctx.state
    drawable = [card for card in state.deck if ctx.book.cards[card].kind is not Kind.POWER]
    state.phase, state.fight = Phase.FIGHT, Fight([], ctx.shuffled("shuffle", drawable))
    for index, enemy in enumerate(encounter):
        effect_runner.place_enemy(ctx, enemy, step=encounter[:index].count(enemy))
    hero_rules.start_fight(ctx)
    triggers.fire(ctx, Moment.FIGHT_START)
    _start_turn(ctx)


def end_turn(ctx: RunContext) -> None:
    _start_turn(ctx, faded_armor=finish_round(ctx))


def finish_round(ctx: RunContext) -> int:
    """Play from the end of the hero's turn to the end of the round. Returns `TurnBegan.faded_armor`."""
    fight, body = ctx.fight, ctx.state.body
    _end_heros_turn(ctx)
    ctx.fresh.clear()
    for enemy in fight.enemies[:]:
        if enemy.hp:
            _take_enemys_turn(ctx, enemy)
    armor = body.statuses.get(Status.ARMOR, 0)
    for fighter in (body, *fight.enemies):
        damage.fade(ctx, fighter)
    if fight.round >= limits.LAST_ROUND:
        raise FightOver(Fate.OUTLASTED)
    if fight.round >= limits.ENRAGE_ROUND:
        for enemy in fight.enemies:
            damage.apply_status(ctx, enemy, Status.STRENGTH, limits.ENRAGE_STRENGTH)
    return armor if body.statuses.get(Status.ARMOR, 0) < armor else 0


def _take_enemys_turn(ctx: RunContext, enemy: Fighter) -> None:
    fight, moves = ctx.fight, ctx.book.enemy(enemy.enemy).moves
    if fight.round > 1:
        enemy.block = 0
    ctx.log(events.Acted, enemy.enemy or "", enemy.number)
    effect_runner.run(ctx, Source(enemy, ctx.state.body, Origin.MOVE), moves[enemy.step])
    triggers.drain(ctx)
    if enemy.hp and enemy.statuses:
        damage.take_damage_over_time(ctx, enemy)
        triggers.drain(ctx)
    enemy.step = (enemy.step + 1) % len(moves)


def _start_turn(ctx: RunContext, faded_armor: int = 0) -> None:
    fight = ctx.fight
    ctx.log(events.TurnBegan, faded_armor)
    fight.round += 1
    fight.cards_played = fight.attacks_played = fight.insight_uses = 0
    fight.fired_this_turn = ()
    if fight.round > 1:
        hero_rules.keep_block(ctx)
        ctx.state.body.block = 0
    fight.energy = energy_on(ctx, fight.round)
    piles.deal(ctx, ctx.book.basics.draw)
    triggers.drain(ctx)
    triggers.fire(ctx, Moment.TURN_START)
    hero_rules.check_insight(ctx)
    triggers.drain(ctx)
    if hero_rules.is_possessed(ctx):
        _force_a_play(ctx)


def _force_a_play(ctx: RunContext) -> None:
    printed = ctx.book.cards
    if ctx.preview:
        ctx.preview.skipped_forced_play = True
    elif simple := [card for card in card_play.playable(ctx) if not any(map(asks, printed[card].effects))]:
        card_play.play_card(ctx, ctx.one_of("possession", simple), forced=True)


def _end_heros_turn(ctx: RunContext) -> None:
    fight, printed = ctx.fight, ctx.book.cards
    ctx.log(events.TurnEnded)
    ctx.count_turn()
    triggers.fire(ctx, Moment.TURN_END)
    if fight.minions:
        effect_runner.command_minions(ctx)
        triggers.drain(ctx)
    if fight.devices:
        effect_runner.fire_devices(ctx, fight.devices)
        triggers.drain(ctx)
    if curses := [card for card in fight.hand if printed[card].triggers]:
        for card in curses:
            triggers.fire_curse(ctx, card, Raised(Moment.TURN_END))
        triggers.drain(ctx)
    damage.take_damage_over_time(ctx, ctx.state.body)
    hero_rules.end_turn(ctx)
    triggers.drain(ctx)
    fight.discard += fight.hand
    fight.hand = []
