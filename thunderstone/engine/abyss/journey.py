"""The run from node to node: maps, arrivals, rewards, the checkpoint and the end."""

from collections.abc import Sequence

from msgspec import structs

from thunderstone.engine.abyss import belongings, events, harm, heroes, offers, resolve, triggers, turns
from thunderstone.engine.abyss.formulas import bonus
from thunderstone.engine.abyss.play import Play
from thunderstone.engine.abyss.state import Checkpoint, Met, State, Stop
from thunderstone.engine.abyss.terms import CardId, Fate, Moment, Node, Phase, Rarity, Stat


def lanes_from(floors: Sequence[Sequence[Node]], floor: int, lanes: Sequence[int]) -> tuple[int, ...]:
    """The lanes of a floor, counted from 0, that these lanes of the floor before lead to."""
    here = range(len(floors[floor]))
    if floor == 0 or 1 in (len(here), len(floors[floor - 1])):
        return tuple(here)
    return tuple(lane for lane in here if any(abs(lane - last) <= 1 for last in lanes))


def next_lanes(state: State) -> tuple[int, ...]:
    return lanes_from(state.floors, len(state.path), state.path[-1:])


def begin(play: Play, extra_cards: Sequence[CardId]) -> None:
    for card in extra_cards:
        belongings.gain_card(play, card)
    for talent in play.state.talents:
        resolve.pick_up(play, play.book.catalogue.talents[talent])
    _start_act(play)


def move_on(play: Play) -> None:
    """The present stop is done with."""
    state = play.state
    if state.phase is Phase.REWARD and state.stop.relics:
        _stop(play, Phase.RELIC, Stop(relics=state.stop.relics))
    elif state.phase is Phase.SHOP:
        _stop(play, Phase.REST, Stop())
    elif len(state.path) == len(state.floors):
        _start_act(play)
    else:
        _clear_floor(play)
        _approach(play)


def enter(play: Play, lane: int) -> None:
    state = play.state
    state.path += (lane,)
    state.chance.counters.clear()  # each floor has streams of its own
    node = state.floors[len(state.path) - 1][lane]
    play.log(events.Entered, state.act, len(state.path), node)
    triggers.fire_between_fights(play, Moment.NODE_ENTERED)
    if node is Node.EVENT:
        _stop(play, Phase.EVENT, Stop(event=offers.roll_event(play)))
    elif node is Node.REST:
        _stop(play, Phase.REST, Stop())
    elif node is Node.TREASURE:
        _open_treasure(play)
    elif node is Node.CAMP:
        _pitch_camp(play)
    else:
        turns.start_fight(play, offers.roll_encounter(play))


def end_fight(play: Play, fate: Fate) -> None:
    state, fight = play.state, play.fight
    play.log(events.FightEnded, fate, fight.round)
    play.count_turn()
    state.fight, state.body.block, state.body.statuses = None, 0, {}
    if fate is not Fate.WON:
        state.fate, state.foes = fate, tuple(enemy.enemy for enemy in fight.enemies if enemy.enemy)
        state.phase = Phase.FALLEN if state.node is Node.BOSS and state.checkpoint else Phase.OVER
        return
    _clear_floor(play)
    heroes.win_fight(play)
    triggers.fire_between_fights(play, Moment.FIGHT_WON)
    if state.node is Node.BOSS and state.act == len(play.book.acts):
        state.fate, state.phase = fate, Phase.OVER
    else:
        _reward(play)


def retry(play: Play) -> None:
    state, saved = play.state, play.state.checkpoint
    assert saved is not None
    state.body.hp, state.body.max_hp, state.resource = saved.hp, saved.max_hp, saved.resource
    state.gold, state.gold_gained = saved.gold, saved.gold_gained
    state.deck, state.powers, state.relics = saved.deck, saved.powers, saved.relics
    state.path, state.checkpoint, state.fate, state.foes = state.path[:-1], None, None, ()
    state.retries += 1
    play.log(events.Retried)
    _stop(play, Phase.SHOP, saved.stop)


def _start_act(play: Play) -> None:
    state, book = play.state, play.book
    state.act += 1
    state.path, state.fought, state.confessed, state.rerolled, state.checkpoint = (), (), False, 0, None
    state.floors = tuple(tuple(play.shuffled("map", floor)) for floor in book.basics.floors)
    state.boss = play.one_of("boss", book.catalogue.acts[book.acts[state.act - 1]].bosses)
    _approach(play)


def _approach(play: Play) -> None:
    _stop(play, Phase.MAP, Stop())
    lanes = next_lanes(play.state)
    if len(lanes) == 1:
        enter(play, lanes[0])


def _clear_floor(play: Play) -> None:
    """A floor counts once, though a fight's reward or a retry passes it again."""
    state, basics = play.state, play.book.basics
    state.cleared = max(state.cleared, (state.act - 1) * len(state.floors) + len(state.path))
    bosses = state.cleared // len(state.floors)
    state.echoes = min(state.echo_room, state.cleared * basics.floor_echoes + bosses * basics.boss_echoes)


def _stop(play: Play, phase: Phase, stop: Stop) -> None:
    state = play.state
    state.phase, state.stop = phase, stop
    state.met = state.met.joined(Met(relics=stop.relics, events=(stop.event,) if stop.event else ()))


def _open_treasure(play: Play) -> None:
    relics = offers.roll_relics(play, Rarity.COMMON, 1 + bonus(play, Stat.TREASURE_RELICS))
    _stop(play, Phase.RELIC, Stop(relics=relics))
    if not relics:
        belongings.change_gold(play, play.book.basics.gold_for_no_relic)
        move_on(play)


def _pitch_camp(play: Play) -> None:
    state, body = play.state, play.state.body
    _stop(play, Phase.SHOP, offers.roll_shop(play))
    state.checkpoint = Checkpoint(
        hp=body.hp,
        max_hp=body.max_hp,
        resource=state.resource,
        gold=state.gold,
        gold_gained=state.gold_gained,
        deck=state.deck,
        powers=state.powers,
        relics=state.relics,
        stop=state.stop,
    )


def _reward(play: Play) -> None:
    state, basics = play.state, play.book.basics
    least, most = offers.spoils(play).gold
    gold, stop = least + play.below("gold", most - least + 1), Stop()
    if state.node is Node.BOSS:
        harm.heal(play, state.body, state.body.max_hp)
        stop = Stop(relics=offers.roll_relics(play, Rarity.RARE, basics.boss_relics))
    elif state.node is Node.ELITE:
        rare = play.below("rarity", 100) < basics.rare_relic_percent
        stop = Stop(relics=offers.roll_relics(play, Rarity.RARE if rare else Rarity.COMMON, 1))
    if state.node in (Node.BOSS, Node.ELITE) and not stop.relics:
        gold += basics.gold_for_no_relic
    gold = belongings.change_gold(play, gold)
    if state.node is Node.ELITE and stop.relics and not play.book.carries_curse(stop.relics[0]):
        resolve.gain_relic(play, stop.relics[0])
        stop = Stop(found=stop.relics[0])
    _stop(play, Phase.REWARD, structs.replace(stop, cards=offers.roll_reward(play), gold=gold))
