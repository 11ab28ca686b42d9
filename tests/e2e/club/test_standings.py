"""From 1000, OpenSkill's Plackett-Luce model moves two newcomers by 105 each."""

import asyncio
import re

import pytest
from openskill.models import PlackettLuce

from bot.app import create_bot
from cogs.shared.commands import stats
from tests.bot.commands import thunderstone
from tests.e2e.club.members import begin, entries, finish, gather, ladder, manager, members, play, resign
from tests.e2e.over_days.days import in_dm, pick_person
from tests.e2e.staging import game, public, sql, start
from thunderstone.storage.queries.totals import TABLES


def newcomers(*places):
    """What the model makes of a first game with these places."""
    model = PlackettLuce()
    rated = model.rate([[model.rating()] for _ in places], ranks=list(places))
    return [f"{round(40 * player.mu)}?" for [player] in rated]


def totals(world):
    return [sorted(map(repr, sql(world, f"SELECT * FROM {table}"))) for table in TABLES]


@pytest.fixture
def offline(world, monkeypatch, tmp_path):
    """Runs a command of the operator's while the bot is stopped."""
    monkeypatch.setenv("THUNDERSTONE_DATA_DIR", str(world.settings.data_dir))
    monkeypatch.chdir(tmp_path)

    async def run(*arguments):
        await world.env.bot.close()
        code, output = await asyncio.to_thread(thunderstone, *arguments)
        assert code == 0, output
        await world.env.restart_bot(create_bot(world.settings))
        return output

    return run


async def test_the_result_shows_the_change_and_stats_the_ladder(world):
    ann, bob = members(world, "Ann", "Bob")
    await play(world, ann, bob)
    change = "Rating: Ann **+105**, Bob **−105**"
    assert (change in public(world)[-1].text, change in (await bob.command("hand")).text) == (True, True)
    assert entries(await bob.command("stats")) == [(1, "Ann", "1105?"), (2, "Bob", "895?")]
    assert "ladder" not in (await in_dm(world, ann).command("stats")).text


async def test_the_winner_is_first_whatever_the_scores_and_equal_scores_share_a_place(world):
    phones = members(world, "Ann", "Bob", "Cy", "Di")
    await play(world, *phones, oozes=(0, 3, 20, 3))
    first, second, third, _ = newcomers(1, 2, 3, 3)
    assert await ladder(phones[0]) == [
        (1, "Ann", first),
        (2, "Cy", second),
        (3, "Bob", third),
        (3, "Di", third),
    ]


async def test_long_names_are_cut_to_fit_the_result_and_still_told_apart(world):
    await play(world, *members(world, "Player 1", "Player 2", "雷霆之石勇者", "**Bo"), oozes=(3, 2, 1))
    assert re.findall(r"[:,] (\S+) \*\*[+−]", public(world)[-1].text) == [
        "Play…1",
        "Play…2",
        "雷霆…",
        r"\*\*Bo",
    ]


async def test_resigning_is_last_place_however_well_the_seat_then_does(world):
    ann, bob, cy = members(world, "Ann", "Bob", "Cy")
    await begin(world, ann, bob, cy)
    await resign(bob)
    await finish(world, 1, ann, oozes=(0, 20, 0))
    assert await ladder(bob) == list(zip((1, 2, 3), ("Ann", "Cy", "Bob"), newcomers(1, 2, 3), strict=True))


async def test_a_duel_that_one_resigns_is_rated_even_if_the_other_abandons_it(world, offline):
    ann, bob = members(world, "Ann", "Bob")
    await begin(world, ann, bob)
    await resign(bob)
    closed = await ann.tap(await ann.command("leave"), "Abandon")
    assert "Rating: Ann **+105**, Bob **−105**" in closed.text
    await play(world, bob, ann)
    kept = totals(world)
    await offline("recount")
    assert (totals(world), "won 0 of 1" in (await ann.command("stats")).text) == (kept, True)


async def test_a_cancelled_game_whose_order_was_still_open_is_not_rated(world):
    ann, bob, cy = members(world, "Ann", "Bob", "Cy")
    await begin(world, ann, bob, cy)
    await resign(cy)
    for phone in (ann, bob):
        await phone.tap(await phone.tap(await phone.command("table"), "Vote"), "Yes")
    assert (game(world)["status"], await ladder(ann)) == ("cancelled", [])


async def test_a_seat_that_is_handed_over_is_rated_for_whoever_began_in_it(world):
    ann, bob, friend = members(world, "Ann", "Bob", "Friend")
    await begin(world, ann, bob)
    await pick_person(world, bob, await bob.command("table"), "Hand", friend.actor)
    await friend.tap(public(world, world.channel.threads[0])[-1], "Take the seat")
    await finish(world, 1, ann)
    assert await ladder(friend) == [(1, "Ann", "1105?"), (2, "Bob", "895?")]


async def test_computers_practice_house_rules_solo_and_co_op_are_not_rated(world):
    ann, bob = members(world, "Ann", "Bob")
    await play(world, ann, bob, seed="practice")
    await play(world, ann, bob, mode="coop")
    await play(world, bob)
    game_id = await begin(world, ann, bob)
    sql(world, "UPDATE games SET house_rules = '{}' WHERE id = ?", game_id)
    await finish(world, game_id, ann)

    async def with_a_computer(*people):
        game_id = await gather(world, *people)
        sql(
            world,
            "INSERT INTO seats (game_id, seat, computer, picks, missed, would_end) VALUES (?, ?, ?, ?, 0, 0)",
            *(game_id, len(people), "novice", "[]"),
        )
        await start(ann, game=str(game_id))
        await finish(world, game_id, ann, oozes=(0, 0, 20))

    await with_a_computer(ann)
    assert await ladder(ann) == []
    assert [each for each in public(world) if "Rating" in each.text] == []
    apart = (await ann.tap(await ann.command("stats"), "Solo, co-op")).text
    assert "solo wins\n#1 Bob · won 1 of 1\n###" in apart
    assert "co-op wins\n#1 Ann · won 1 of 1\n#1 Bob · won 1 of 1\n" in apart
    await with_a_computer(ann, bob)
    assert await ladder(ann) == [(1, "Ann", "1105?"), (2, "Bob", "895?")]


async def test_a_rating_is_provisional_for_five_games_and_stands_below_the_others(world, monkeypatch):
    monkeypatch.setattr(stats, "LADDER_PAGE", 2)
    ann, bob, lucky, loser = members(world, "Ann", "Bob", "Lucky", "Loser")
    await play(world, lucky, loser)
    for _ in range(4):
        await play(world, ann, bob)
    assert [(name, rating[-1]) for _, name, rating in await ladder(ann)] == [("Ann", "?"), ("Lucky", "?")]
    await play(world, ann, bob)
    top = await loser.tap(await loser.command("stats"), "Ladder")
    assert [(place, name, "?" in rating) for place, name, rating in entries(top)] == [
        (1, "Ann", False),
        (2, "Bob", False),
        (4, "Loser", True),
    ]
    lower = await loser.tap(top, "Lower")
    assert (entries(lower), lower.button("Lower")) == ([(3, "Lucky", "1105?"), (4, "Loser", "895?")], None)


async def test_an_admin_takes_a_name_off_for_good_and_can_put_it_back(world, offline):
    ann, bob = members(world, "Ann", "Bob")
    admin = await manager(world)
    await play(world, ann, bob)
    await play(world, ann)
    assert f"<@{ann.actor.id}>" in (await admin.command("thunderstone-admin ladder", remove=ann.actor)).text
    await offline("recount")
    assert await ladder(ann) == [(1, "Bob", "895?")]
    assert "Ann" not in (await bob.tap(await bob.command("stats"), "Solo, co-op")).text
    assert "Rating: Bob **−105**" in (await bob.command("hand", game="1")).text
    await admin.command("thunderstone-admin ladder", restore=ann.actor)
    assert await ladder(ann) == [(1, "Ann", "1105?"), (2, "Bob", "895?")]


async def test_forget_me_takes_a_name_off_and_leaves_the_others_their_ratings(world, offline):
    ann, bob = members(world, "Ann", "Bob")
    for _ in range(3):
        await play(world, ann, bob)
    [_, (_, _, rating)] = await ladder(bob)
    await ann.tap(await ann.tap(await ann.command("settings"), "Forget me"), "Yes")
    assert (await ladder(bob), str(ann.actor.id) in str(totals(world))) == ([(1, "Bob", rating)], False)
    await offline("recount")
    assert await ladder(bob) == [(1, "Bob", rating)]


async def test_a_rebuild_gives_what_was_kept_even_for_games_that_ended_in_one_second(world, offline):
    ann, bob, cy = members(world, "Ann", "Bob", "Cy")
    tables = [(ann, bob, cy), (bob, ann), (cy, ann, bob), (ann,)]
    game_ids = [await begin(world, *each) for each in tables]
    await resign(ann, 3)
    for index in (2, 0, 3, 1):
        await finish(world, game_ids[index], tables[index][0], oozes=(index, 1, 2))
    kept = totals(world)
    assert all(kept)
    sql(world, "UPDATE ratings SET mu = 'damaged', points = x'00', played = 'many'")
    sql(world, "UPDATE player_totals SET options = '{', won = 'all'")
    assert "ladder" in (await ann.command("stats")).text
    assert "Games counted: 4" in await offline("recount")
    assert totals(world) == kept


async def test_a_game_that_stays_ended_across_a_restore_is_counted_once(world, offline):
    ann, bob = members(world, "Ann", "Bob")
    await play(world, bob, ann)
    await begin(world, ann, bob)
    await offline("backup", "saved")
    await finish(world, 2, ann)
    kept = totals(world)
    await offline("restore", "saved")
    assert totals(world) == kept
