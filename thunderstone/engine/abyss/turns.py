"""The order of a fight."""

from collections.abc import Iterator, Sequence

from thunderstone.engine.abyss import cards, events, harm, heroes, limits, piles, resolve, triggers
from thunderstone.engine.abyss.effects import Effect, asks
from thunderstone.engine.abyss.formulas import energy_on
from thunderstone.engine.abyss.play import FightOver, Origin, Play, Source
from thunderstone.engine.abyss.state import Fight, Raised
from thunderstone.engine.abyss.terms import EnemyId, Fate, Kind, Moment, Phase, Status


def start_fight(play: Play, encounter: Sequence[EnemyId]) -> None:
    state = play.state
    drawable = [card for card in state.deck if play.book.cards[card].kind is not Kind.POWER]
    state.phase, state.fight = Phase.FIGHT, Fight([], play.shuffled("shuffle", drawable))
    for index, enemy in enumerate(encounter):
        resolve.place_enemy(play, enemy, step=encounter[:index].count(enemy))
    heroes.start_fight(play)
    triggers.fire(play, Moment.FIGHT_START)
    _start_turn(play)


def end_turn(play: Play) -> None:
    finish_round(play)
    _start_turn(play)


def finish_round(play: Play) -> None:
    for source, move in enemy_moves(play):
        resolve.run(play, source, move)
    fight = play.fight
    for fighter in (play.state.body, *fight.enemies):
        harm.fade(play, fighter)
    if fight.round >= limits.LAST_ROUND:
        raise FightOver(Fate.OUTLASTED)
    if fight.round >= limits.ENRAGE_ROUND:
        for enemy in fight.enemies:
            harm.apply_status(play, enemy, Status.STRENGTH, limits.ENRAGE_STRENGTH)


def enemy_moves(play: Play) -> Iterator[tuple[Source, Sequence[Effect]]]:
    """End the hero's turn and go through the enemy phase, leaving each move for the caller to run."""
    fight = play.fight
    _end_heros_turn(play)
    play.fresh.clear()
    for enemy in fight.enemies[:]:
        if enemy.hp and enemy.enemy:
            moves = play.book.enemy(enemy.enemy).moves
            if fight.round > 1:
                enemy.block = 0
            play.log(events.Acted, enemy.enemy)
            yield Source(enemy, play.state.body, Origin.MOVE), moves[enemy.step]
            triggers.drain(play)
            if enemy.hp:
                harm.suffer(play, enemy)
                triggers.drain(play)
            enemy.step = (enemy.step + 1) % len(moves)


def _start_turn(play: Play) -> None:
    fight = play.fight
    play.log(events.TurnBegan)
    fight.round += 1
    fight.cards_played = fight.attacks_played = fight.insight_uses = 0
    fight.fired_this_turn = ()
    if fight.round > 1:
        heroes.keep_block(play)
        play.state.body.block = 0
    fight.energy = energy_on(play, fight.round)
    piles.deal(play, play.book.basics.draw)
    triggers.drain(play)
    triggers.fire(play, Moment.TURN_START)
    heroes.check_insight(play)
    triggers.drain(play)
    if heroes.is_possessed(play):
        printed = play.book.cards
        if simple := [card for card in cards.playable(play) if not any(map(asks, printed[card].effects))]:
            cards.play_card(play, play.one_of("possession", simple), forced=True)


def _end_heros_turn(play: Play) -> None:
    fight = play.fight
    play.log(events.TurnEnded)
    play.count_turn()
    triggers.fire(play, Moment.TURN_END)
    resolve.command_minions(play)
    triggers.drain(play)
    resolve.fire_devices(play, fight.devices)
    triggers.drain(play)
    for card in fight.hand[:]:
        triggers.fire_curse(play, card, Raised(Moment.TURN_END))
    triggers.drain(play)
    harm.suffer(play, play.state.body)
    heroes.end_turn(play)
    triggers.drain(play)
    fight.discard += fight.hand
    fight.hand = []
