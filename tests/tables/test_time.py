"""Deadlines, absences and calls, to the second."""

import asyncio

from tests.tables.use_cases import FIRST, SECOND, THIRD, refusal_of, visit
from thunderstone.model.availability import DAY, HOUR
from thunderstone.model.notices import NoticeKind
from thunderstone.model.table import Mover
from thunderstone.tables.clock import deadlines
from thunderstone.tables.refusals import Refused


async def miss_rounds(tables, game_id, count, *keen):
    """The first player lets the deadline pass, and the others then play."""
    for _ in range(count):
        await tables.wait(DAY)
        await tables.caretaker_passes(game_id)
        for person in keen:
            await tables.play(game_id, person, "pass")


async def test_a_turn_that_ends_after_its_deadline_was_found_costs_the_next_player_nothing(tables):
    game_id = await tables.begin()
    await tables.deliver()
    tables.now += DAY
    assert await tables.deadlines.tick(longest_gap=2 * DAY) == [game_id]
    await tables.play(game_id, FIRST, "pass")
    await tables.deliver()
    await tables.deadlines.enforce(game_id)
    table = await tables.views.table(game_id)
    assert (table.actor, table.stand_in, table.deadline) == (SECOND, None, tables.now + DAY)


async def test_a_move_clears_the_misses_so_only_three_in_a_row_count(tables):
    game_id = await tables.begin()
    await miss_rounds(tables, game_id, 2, SECOND)
    await tables.play(game_id, FIRST, "pass")
    await tables.play(game_id, SECOND, "pass")
    await miss_rounds(tables, game_id, 2, SECOND)
    assert (await tables.views.table(game_id)).waits_for(FIRST.user_id)


async def test_a_look_is_worth_one_more_wait(tables):
    game_id = await tables.begin()
    await miss_rounds(tables, game_id, 3, SECOND)
    await tables.caretaker_passes(game_id)
    await visit(tables.store, game_id, FIRST)
    await tables.play(game_id, SECOND, "pass")
    assert (await tables.views.table(game_id)).waits_for(FIRST.user_id)
    await miss_rounds(tables, game_id, 1, SECOND)
    assert (await tables.views.table(game_id)).stand_in is Mover.CARETAKER


async def test_a_player_who_is_gone_has_no_vote_to_withhold(tables):
    game_id = await tables.begin()
    await miss_rounds(tables, game_id, 3, SECOND)
    await tables.seats.vote(game_id, SECOND, to_end=True)
    assert not (await tables.views.table(game_id)).is_open


async def test_handing_over_in_ones_own_turn_leaves_half_an_hour_to_play_it_and_is_no_miss(tables):
    game_id = await tables.begin()
    await tables.deliver()
    await tables.go_away(FIRST, 5 * DAY, delegating=True)
    await tables.wait(HOUR // 2 - 1)
    assert (await tables.views.table(game_id)).waits_for(FIRST.user_id)
    await tables.wait(1)
    table = await tables.views.table(game_id)
    assert (table.stand_in, table.occupants[0].missed) == (Mover.CARETAKER, 0)


async def test_coming_straight_back_to_a_turn_with_no_limit_lifts_that_half_hour(tables):
    game_id = await tables.begin(pace=0)
    await tables.deliver()
    await tables.go_away(FIRST, 5 * DAY, delegating=True)
    await tables.go_away(FIRST, 0, delegating=True)
    await tables.wait(DAY)
    assert (await tables.views.table(game_id)).waits_for(FIRST.user_id)


async def test_a_sleeping_table_says_so_once_however_its_players_change_their_dates(tables):
    await tables.begin()
    await tables.deliver()
    for person in (FIRST, SECOND):
        await tables.go_away(person, 5 * DAY, delegating=True)
    await tables.wait(HOUR)
    assert [each.notice.kind for each in await tables.deliver()] == [NoticeKind.ASLEEP]
    await tables.go_away(SECOND, 9 * DAY, delegating=True)
    assert await tables.deliver() == []


async def test_a_player_who_said_that_they_are_away_is_absent_only_three_days_after_their_date(tables):
    game_id = await tables.begin(pace=0)
    await tables.go_away(FIRST, 7 * DAY, delegating=False)
    await tables.wait(10 * DAY - 1)
    offer = (game_id, SECOND, FIRST.user_id, THIRD.user_id)
    assert await refusal_of(tables.seats.offer(*offer)) is Refused.NOT_ABSENT
    await tables.wait(1)
    await tables.seats.offer(*offer)
    await tables.seats.accept(game_id, THIRD)
    assert (await tables.views.table(game_id)).actor == THIRD


async def test_downtime_is_given_back_to_those_who_are_picking_too(tables):
    await tables.wait(0)
    game_id, began = await tables.gather(FIRST, SECOND), tables.now
    await tables.wait(HOUR)
    tables.now += 5 * DAY
    assert await tables.deadlines.tick(longest_gap=HOUR) == []
    assert (await tables.views.table(game_id)).deadline == began + 6 * DAY


async def test_a_move_need_not_wait_until_every_table_has_had_its_downtime_back(tables, monkeypatch):
    monkeypatch.setattr(deadlines, "TABLES_AT_A_TIME", 1)
    *others, last = [await tables.begin() for _ in range(8)]
    began = tables.now
    await tables.wait(HOUR)
    tables.now += 5 * DAY
    tick = asyncio.create_task(tables.deadlines.tick(longest_gap=HOUR))
    await tables.play(last, FIRST, "pass")
    assert not tick.done()
    assert await tick == []
    assert [(await tables.views.table(each)).deadline for each in others] == [began + 6 * DAY] * 7
    await tables.deliver()
    assert (await tables.views.table(last)).deadline == tables.now + DAY


async def test_a_move_made_before_the_downtime_is_given_back_does_not_forfeit_it(tables):
    game_id, began = await tables.begin(), tables.now
    await tables.wait(HOUR)
    tables.now += 5 * DAY
    await tables.play(game_id, FIRST, 1)
    await tables.deadlines.tick(longest_gap=HOUR)
    table = await tables.views.table(game_id)
    assert (table.actor, table.deadline) == (FIRST, began + 6 * DAY)


async def test_a_reminder_takes_in_other_games_reminders_but_leaves_their_last_calls(tables):
    first = await tables.begin()
    await tables.deliver()
    await tables.wait(5 * HOUR)
    second = await tables.begin()
    calls = []
    for _ in range(23):
        nudges = [each for each in await tables.deliver() if each.notice.user_id]
        calls += [[(notice.kind, table.id) for notice, table in each.covers] for each in nudges]
        await tables.wait(HOUR, delivering=False)
    assert calls == [
        [(NoticeKind.REMINDER, first), (NoticeKind.REMINDER, second)],
        [(NoticeKind.WARNING, first)],
        [(NoticeKind.WARNING, second)],
    ]


async def test_a_call_that_was_put_off_leaves_out_an_offer_withdrawn_since(tables):
    kept, withdrawn = await tables.begin(), await tables.begin()
    await tables.go_away(THIRD, HOUR, delegating=False)
    for game_id in (kept, withdrawn):
        await tables.seats.offer(game_id, FIRST, FIRST.user_id, THIRD.user_id)
    await tables.deliver()
    await tables.seats.offer(withdrawn, FIRST, FIRST.user_id, None)
    await tables.wait(HOUR, delivering=False)
    [nudge] = await tables.deliver()
    assert [table.id for _, table in nudge.covers] == [kept]
