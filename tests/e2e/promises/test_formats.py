"""What each release stored, and the buttons that it posted, against today's code."""

import json
import shutil
import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from unittest.mock import AsyncMock

import pytest
from typer.testing import CliRunner

from bot import diagnostics
from bot.app import create_bot
from bot.cli.app import app
from bot.games import GAMES
from bot.house_rules import differences, with_house_rules
from cogs.services import Services
from tests.e2e.over_days.days import DAY
from tests.e2e.promises.club import Club
from tests.tables.use_cases import visit
from thunderstone.ai.pool import Pool
from thunderstone.model.table import Status, TableKind
from thunderstone.storage.database import FILE_NAME, Database
from thunderstone.storage.queries import games
from thunderstone.tables.lobby.lobbies import Lobbies
from thunderstone.tables.play.computers import Computers
from thunderstone.tables.play.moves import Moves
from thunderstone.tables.records.exports import Exports
from thunderstone.tables.records.replay import confirm, read_record
from thunderstone.tables.store import TableStore
from thunderstone.tables.views import Views

FORMAT_1, FORMAT_2 = RELEASES = [Path(__file__).with_name(name) for name in ("format_1", "format_2")]

pytestmark = pytest.mark.shipped_cards


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def manifest(release):
    return json.loads((release / "manifest.json").read_text("utf-8"))


def install(release, folder):
    for file in folder.glob(f"{FILE_NAME}*"):
        file.unlink()
    shutil.copy(release / "games.db", folder / FILE_NAME)


async def upgrade(world, release):
    """Start today's bot on that release's database, at the moment when it was left. Returns its club."""
    club = await Club(world).gather()
    await world.env.bot.close()
    await world.env.advance_time(manifest(release)["made_at"] - world.env.now().timestamp())
    install(release, world.settings.data_dir)
    await world.env.restart_bot(create_bot(world.settings))
    return club


@pytest.mark.parametrize(
    "record",
    [file for each in RELEASES for file in sorted(each.glob("*.json")) if file.stem != "manifest"],
    ids=lambda file: f"{file.parent.name}-{file.stem}",
)
def test_its_records_replay(record):
    result = CliRunner().invoke(app, ["replay", str(record)])
    assert (result.exit_code, "Confirmed" in result.output) == (0, True)


async def play_out(store, game_id):
    lobbies, moves, views = Lobbies(store), Moves(store), Views(store)
    computers, table = Computers(store, moves, Pool()), await views.table(game_id)
    if table.status is Status.LOBBY:
        await lobbies.close_joining(game_id, table.host)
        await lobbies.begin(game_id, table.host)
    for person in table.people:
        await visit(store, game_id, person)
    while (table := await views.table(game_id)).is_open:
        if table.plays_itself:
            await computers.play(game_id, watched=False)
            continue
        async with store.database.reading() as db:
            legal = (await store.rules(db, table)).legal(await store.stored_state(db, table))
        # Whatever ends a turn soonest, so that the test is quick.
        hasty = [each for each in legal if type(each).__name__ in ("EndTurn", "Rest", "Retreat", "Leave")]
        await moves.play(game_id, table.actor, table.version, (hasty or legal)[0])


async def test_its_games_open_whole_play_on_to_their_ends_and_replay_from_their_starts(release, tmp_path):
    install(release, tmp_path)
    stored, database = manifest(release), await Database.open(tmp_path)
    try:
        loaded_games = [each.load() for each in GAMES]
        store = TableStore(database, loaded_games, lambda: stored["made_at"])
        async with database.reading() as db:
            tables = [await games.by_id(db, each["id"]) for each in stored["games"]]
        fields = ("id", "game", "status", "turn", "version")
        assert [[getattr(each, field) for field in fields] for each in tables] == [
            [each[field] for field in fields] for each in stored["games"]
        ]
        assert [each.kind for each in tables] == [
            each.get("kind", TableKind.REGULAR if table.seed is None else TableKind.PRACTICE)
            for each, table in zip(stored["games"], tables, strict=True)
        ]
        await diagnostics.check_games(store)
        # A daily run cannot be exported until its day has closed.
        exports = Exports(TableStore(database, loaded_games, lambda: stored["made_at"] + 2 * DAY))
        for table in tables:
            await play_out(store, table.id)
            table_view = await Views(store).look(table.id, table.host_id)
            assert table_view.table.status is (Status.FINISHED if table.is_open else table.status)
            if table_view.table.fingerprint:
                (tmp_path / "record").write_bytes(await exports.file(table.id))
                confirm(read_record(tmp_path / "record"), [each.game for each in GAMES])
    finally:
        await database.close()


async def test_its_rows_come_through_the_migrations_unchanged(release, tmp_path):
    install(release, tmp_path)
    await (await Database.open(tmp_path)).close()
    with (
        closing(sqlite3.connect(f"{(release / 'games.db').as_uri()}?immutable=1", uri=True)) as old,
        closing(sqlite3.connect(tmp_path / FILE_NAME)) as new,
    ):
        assert old.execute("SELECT * FROM results").fetchall()
        assert len(list(tmp_path.glob("backups/*"))) <= 1
        for (table,) in old.execute("SELECT name FROM sqlite_schema WHERE type = 'table'"):
            columns = ", ".join(row[1] for row in old.execute(f"PRAGMA table_info({table})"))
            rows = [set(db.execute(f"SELECT {columns} FROM {table}")) for db in (old, new)]
            assert rows[0] <= rows[1], table


async def test_format_1s_results_are_counted_and_rated_at_the_first_start(world):
    """In game 1 nobody won, and Player 20 scored 11 against the 5 of someone since forgotten."""
    player = (await upgrade(world, FORMAT_1)).members[19]
    stats = (await player.command("stats")).text
    assert ("**Competitive:** won 0 of 1" in stats, "#1 Player 20 · 1105?" in stats) == (True, True)
    finished = await player.tap(await player.command("games"), "Finished")
    assert "Game 1 · **#1** of 2 · score 11" in finished.text


async def test_a_format_1_game_whose_card_files_had_been_edited_is_not_rated(world, tmp_path):
    edited = shutil.copytree(FORMAT_1, tmp_path / "edited")
    with closing(sqlite3.connect(edited / "games.db")) as db, db:
        [(cards,)] = db.execute("SELECT body FROM catalogues JOIN games ON hash = catalogue WHERE id = 1")
        cards = cards.replace(b'"hand_size":5', b'"hand_size":6')
        db.execute("INSERT INTO catalogues VALUES (?, ?)", (sha256(cards).hexdigest(), cards))
        db.execute("UPDATE games SET catalogue = ? WHERE id = 1", (sha256(cards).hexdigest(),))
    stats = (await (await upgrade(world, edited)).members[19].command("stats")).text
    assert ("**Competitive:** won 0 of 1" in stats, "1105" in stats) == (True, False)


def test_format_2s_house_rules_still_load():
    classic, abyss = with_house_rules([each.load() for each in GAMES], FORMAT_2 / "house_rules")
    assert {"cards.glowing_axe", "1 emblem"} <= set(differences(classic))
    assert differences(abyss) == ["heroes.soldier"]


async def test_format_2s_table_keeps_its_house_rules_without_their_folder(world):
    hand = (await (await upgrade(world, FORMAT_2)).dms[0].command("hand")).text
    assert ("Bodkin" in hand, "Dagger" in hand) == (True, False)


async def test_its_buttons_do_what_they_did(release, world, monkeypatch):
    monkeypatch.setattr(Services, "advance", AsyncMock())
    club, controls = await upgrade(world, release), manifest(release)["controls"]
    ids = [each["component"]["custom_id"] for each in controls]
    assert list(zip(ids, await club.effects_of(controls), strict=True)) == [
        (custom_id, each["effects"]) for custom_id, each in zip(ids, controls, strict=True)
    ]
