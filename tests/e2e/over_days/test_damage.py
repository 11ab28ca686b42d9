"""One table's stored data is damaged, beside a healthy table on another server."""

import sqlite3
import time
from contextlib import closing

from typer.testing import CliRunner

from bot import diagnostics
from bot.cli.app import app
from bot.demo.phone import Phone
from bot.games import GAMES
from tests.e2e.over_days.days import on_turn, pass_turn, pings, seated, text_channel, wait
from tests.e2e.staging import game, sql, start
from tests.e2e.test_admin import manager_of
from thunderstone.storage.database import FILE_NAME, Database
from thunderstone.tables.store import TableStore

WRONG_TYPE, CUT_SHORT = "x'7b00'", "substr({0}, 1, length({0}) / 2)"
STRUCTURED = {
    "games": ("game", "status", "options", "perks", "catalogue", "fingerprint", "key", "snapshot"),
    "seats": ("picks",),
    "moves": ("action", "mover"),
    "plans": ("body",),
    "departures": ("reason",),
    "notices": ("kind",),
}


async def healthy_game(world):
    """The next game, on a server of its own."""
    guild = world.env.create_guild("Elsewhere")
    channel = text_channel(world, "healthy", guild)
    phones = [Phone(world.env, guild.add_member(world.env.create_user(each)), channel, each) for each in "ab"]
    await world.env.settle()
    await phones[0].command("new", pace="12h")
    await phones[1].command("join")
    await start(phones[0])
    return phones


async def game_with_every_kind_of_row(world):
    first, second, third = await seated(world, 3, pace="12h")
    await third.tap(await third.command("leave"), "Yes")
    await pass_turn(first)
    await first.tap(await first.command("plan"), "Save")
    await second.command("rest")
    return first, second


def connect(world):
    return closing(sqlite3.connect(world.settings.data_dir / FILE_NAME, isolation_level=None))


def columns_of_game_1(world):
    """Each as (table, column, condition). Damage to an id is for SQLite's own check of foreign keys."""
    for table in (row["name"] for row in sql(world, "SELECT name FROM sqlite_schema WHERE type = 'table'")):
        names = [row["name"] for row in sql(world, f"PRAGMA table_info({table})")]
        where = "id = 1" if table == "games" else "game_id = 1"
        if (table == "games" or "game_id" in names) and sql(world, f"SELECT 1 FROM {table} WHERE {where}"):
            yield from ((table, name, where) for name in names if name not in ("id", "game_id"))


async def problems(world, loaded_games):
    database = await Database.visit(world.settings.data_dir)
    try:
        await diagnostics.check_games(TableStore(database, loaded_games, time.time))
    except diagnostics.Problem as problem:
        return str(problem)
    finally:
        await database.close()
    return ""


async def test_whichever_column_is_damaged_the_other_game_goes_on_check_names_it_and_it_can_be_closed(
    world, errors
):
    await game_with_every_kind_of_row(world)
    await healthy_game(world)
    admin, loaded_games = await manager_of(world, world.guild, world.channel), [GAMES[0].load()]
    await wait(world, 11)
    sql(world, "INSERT INTO notices (game_id, kind, turn, created_at, due_at) VALUES (1, 'seats', 1, 0, 0)")
    columns = [(*each, WRONG_TYPE) for each in columns_of_game_1(world)]
    columns += [(*each[:3], CUT_SHORT) for each in columns if each[1] in STRUCTURED.get(each[0], ())]
    assert await problems(world, loaded_games) == ""
    assert len(columns) >= 80
    unnamed = set()
    with connect(world) as live, closing(sqlite3.connect(":memory:")) as sound:
        live.backup(sound)
        live.execute("PRAGMA ignore_check_constraints = ON")
        for table, column, where, damage in columns:
            sound.backup(live)
            live.execute(f"UPDATE OR IGNORE {table} SET {column} = {damage.format(column)} WHERE {where}")
            found = await problems(world, loaded_games)
            if "Game 1 cannot be read" not in found:
                unnamed.add(f"{table}.{column}")
            assert "Game 2" not in found
            await wait(world, 3)
            assert game(world, 2)["turn"] == 1, f"stalled by {table}.{column}"
            await admin("close", game=1)
            assert game(world)["status"] == "cancelled", f"kept open by {table}.{column}"
    assert unnamed == set()
    assert errors.take().count("Game 1 ") == 1


async def test_check_and_games_name_a_damaged_game_and_list_the_rest(world, errors, monkeypatch):
    await seated(world)
    await healthy_game(world)
    await world.env.bot.close()
    sql(world, "UPDATE games SET options = substr(options, 1, 9) WHERE id = 1")
    monkeypatch.setenv("THUNDERSTONE_DATA_DIR", str(world.settings.data_dir))
    check, games = [
        await world.env.bot.loop.run_in_executor(None, CliRunner().invoke, app, [each])
        for each in ("check", "games")
    ]
    assert (check.exit_code, "1 of 2 cannot" in check.output, "Game 1 cannot" in check.output) == (
        1,
        True,
        True,
    )
    assert (games.exit_code, "Game 1 cannot be read" in games.stderr) == (0, True)
    assert [line.split()[0] for line in games.stdout.splitlines()] == ["Id", "2"]


async def test_a_player_is_told_which_game_is_damaged_and_offered_its_menu_while_that_works(world, errors):
    first, _ = await seated(world)
    sql(world, "UPDATE games SET snapshot = x'00'")
    told = await first.command("hand")
    assert ("Game 1 is damaged" in told.text, "Resign" in (await first.tap(told, "Table")).labels) == (
        True,
        True,
    )
    sql(world, "UPDATE games SET options = '{'")
    assert (await first.tap(told, "Table")).labels == []
    assert "Game 1 is damaged" in (await first.command("hand")).text
    assert errors.take().count("Game 1 cannot be read") == 1


async def test_a_zone_that_does_not_exist_stops_no_reminder(world, errors):
    first, _ = await seated(world, zones=["Berlin", "Berlin"], pace="12h")
    sql(world, "UPDATE preferences SET zone = 'Mars/Olympus'")
    seen = len(pings(world, first))
    await wait(world, 30)
    assert (len(pings(world, first)) > seen, game(world)["turn"] > 0) == (True, True)
    assert errors.take().count(f"settings of user {first.actor.id}") == 1
    assert "the settings of user" in await problems(world, [GAMES[0].load()])


async def test_a_plan_that_is_cut_short_leaves_the_turn_to_its_owner(world):
    first, second = await seated(world)
    await second.tap(await second.command("plan"), "Save")
    sql(world, "UPDATE plans SET body = substr(body, 1, 5)")
    await pass_turn(first)
    assert (on_turn(world, [first, second]), len(pings(world, second)) > 0) == (second, True)
    await pass_turn(second)
    assert game(world)["turn"] == 2


async def test_games_whose_cards_are_damaged_are_logged_once_each_and_hold_up_no_other(world, errors):
    await seated(world, pace="12h")
    await healthy_game(world)
    sql(world, "INSERT INTO catalogues SELECT 'earlier', substr(body, 1, 99) FROM catalogues")
    sql(world, "UPDATE games SET catalogue = 'earlier' WHERE id = 1")
    await wait(world, 30)
    assert (game(world, 2)["turn"], errors.take().count("Game 1 cannot be read")) == (2, 1)


async def test_a_player_whose_abyss_profile_is_cut_short_can_play_on(world, errors):
    me = world.member("Me")
    sql(world, "INSERT INTO profiles (user_id, game, body) VALUES (?, 'abyss', x'93')", me.actor.id)
    assert "the abyss profile of user" in await problems(world, [each.load() for each in GAMES])
    answers = [await me.command(each) for each in ("stats", "abyss codex", "abyss talents", "abyss new")]
    assert [each.text for each in answers if "⚠️" in each.text] == []
    assert errors.take().count("profile") <= 1
