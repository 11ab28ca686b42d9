"""Makes a release's fixtures: `python -m tests.e2e.promises.make_fixture tests/e2e/promises/format_N`.

A released folder is never made again: it stands for what that release left on people's disks.
"""

import asyncio
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from unittest.mock import AsyncMock, patch

from bot.demo import autoplay, internals
from bot.demo.world import simulated_discord
from bot.settings import Settings
from cogs.services import Services
from tests.e2e.abyss import staging as abyss
from tests.e2e.club.members import manager, resign
from tests.e2e.daily import runs as daily
from tests.e2e.over_days.days import (
    POSTS,
    go_away,
    in_channel,
    on_turn,
    pass_turn,
    pick_person,
    wait,
)
from tests.e2e.promises.club import Club
from tests.e2e.promises.posted_controls import missing_verbs, one_of_each_kind, press
from tests.e2e.staging import TICK, behind_more, sql, start
from thunderstone.ai.abyss.policies import choose
from thunderstone.engine.abyss.actions import EndTurn, TakeCard
from thunderstone.engine.abyss.enums import Node, Phase
from thunderstone.storage.database import FILE_NAME
from thunderstone.tables.access import ABSENT_AFTER_DAYS
from thunderstone.tables.daily import deals
from thunderstone.tables.play.computers import Computers

# They also put the controls of rare cards on show: Thunderstone's first hand holds the whole deck.
HOUSE_RULES = {
    "abyss/heroes.toml": "[soldier]\nhp = 80\n",
    "classic/basics.toml": "hand_size = 6\n\n[starting_deck]\nmilitia = false\ntorch = false\n"
    "starter_rations = false\ndagger = 1\nglowing_axe = 3\nbarkeep = 1\nbanish = 1\n",
    "classic/cards.toml": '[glowing_axe]\nkind = "weapon"\ngold = 1\n'
    'effects = [{ does = "attack", amount = 2 }, { does = "light", amount = 1 }]\n',
    "classic/emblems.toml": '[card.dagger]\ncolour = "#e6b53c"\n',
    "locales/en/classic-names.toml": '[classic]\nhouse_rules = "Axes for all"\n\n'
    '[classic.name]\ndagger = "Bodkin"\nglowing_axe = "Glowing Axe"\n',
}


def next_action(view):
    """The reference player's, but it takes any free Power, and lets a boss win, which keeps runs short."""
    if view.fight and view.node is Node.BOSS and not view.fight.choice:
        return EndTurn()
    offered = view.stop.cards if view.phase is Phase.REWARD else ()
    powers = [each.id for each in offered if each.opening_energy]
    return TakeCard(powers[0]) if powers else choose(view)


class Maker:
    def __init__(self, club):
        self.club, self.world = club, club.world
        self.unseated = iter(club.dms[:-5])
        self.states = {}

    def note(self, state):
        [newest] = sql(self.world, "SELECT max(id) AS id FROM games")
        self.states[newest["id"]] = state
        return str(newest["id"])

    async def lobby(self, state, phones, **options):
        await phones[0].command("new", **options)
        game_id = self.note(state)
        for guest in phones[1:]:
            await guest.command("join", game=game_id)
        return game_id

    async def running(self, state, phones, **options):
        game_id = await self.lobby(state, phones, **options)
        await start(phones[0], game=game_id)
        first = on_turn(self.world, phones, game_id)
        return game_id, first, *(each for each in phones if each is not first)

    async def alone(self):
        return await abyss.text_only(next(self.unseated))

    def dm_of(self, member):
        return self.club.dms[self.club.members.index(member)]

    def in_annex(self, *members):
        return [in_channel(self.world, each, self.club.annex) for each in members]

    async def export(self, dm, game_id):
        answer = await press(dm, game_id, "export")
        return internals.attachment(self.world.env, answer.stored.attachments[0]["url"])

    async def earlier_days(self):
        """Returns the records of a rated game and of a daily run."""
        world, (one, two, three) = self.world, self.club.members[-5:-2]
        rated = await self.lobby("finished and rated", [one, two], mode="points", difficulty="easy")
        await autoplay.pick_heroes([one, two])
        await autoplay.play_out([one, two])
        await self.dm_of(one).command("table", game=rated)
        await daily.begin(three)
        run = self.note("daily: finished")
        await daily.play_on(world, three, fights=False)
        await self.running("asleep", [one, two], pace="12h")
        stalled, _, waiting = await self.running(
            "stalled, in another channel", self.in_annex(one, two), pace="none"
        )
        await wait(world, ABSENT_AFTER_DAYS * 24 + 8)
        await in_channel(world, waiting, world.channel).command("table", game=stalled)
        await self.running("the caretaker's turn", [one, two], pace="12h")
        with patch.object(Computers, "play", AsyncMock()):
            await wait(world, 13)
        return await self.export(self.dm_of(one), rated), await self.export(self.dm_of(three), run)

    async def lobbies(self):
        world, (one, two, three, four, _) = self.world, self.club.members[-5:]
        await four.tap(await four.tap(await four.command("games"), "Find a table"), "Tell me")
        game_id = await self.lobby("lobby with guests", [one, two, three], mode="coop", players=5)
        await one.choose(await press(one, game_id, "guests"), "Remove", three.name)
        await pick_person(world, one, await press(one, game_id, "guests"), "Reserve", four.actor)
        await one.command("start", game=await self.lobby("picking", [one, two]))
        await press(two, await self.lobby("open lobby", [two]), "lobby-more")
        await three.command("join")

    async def tables(self):
        world, (one, two, three, four, leaver) = self.world, self.club.members[-5:]
        game_id, *phones = await self.running("cancelled", [one, two])
        for phone in phones:
            await phone.tap(await phone.tap(await phone.command("table", game=game_id), "Vote"), "Yes")

        game_id, first, second, third = await self.running("plan, vote and offer", [one, two, three])
        await second.tap(await second.tap(await second.command("hand", game=game_id), "Plan"), "Save")
        await third.tap(await third.tap(await third.command("table", game=game_id), "Vote"), "Yes")
        await pick_person(world, third, await third.command("table", game=game_id), "Hand", four.actor)
        await behind_more(first, await first.command("hand", game=game_id), "Party")
        for page in ("hand", "table", "log", "leave"):
            await first.command(page, game=game_id)
        await third.command("plan", game=game_id)

        world.allow_threads()
        game_id, *_ = await self.running("in a thread, with departures", [one, two, three, leaver])
        world.allow_threads(allowed=False)
        for phone in (three, leaver):
            await resign(phone, game_id)

        for state, status in (("post refused", 403), ("post owed", 503)):
            game_id, first, _ = await self.running(state, [one, two], pace="none")
            world.env.inject_error(*POSTS, status=status, code=50001)
            await pass_turn(first, game=game_id)

    async def dailies(self):
        _, two, three, _, leaver = self.club.members[-5:]
        await daily.begin(leaver)
        self.note("daily: its player is forgotten")
        await daily.forget(leaver)
        await daily.begin(two)
        self.note("daily: running")
        await daily.begin(three)
        self.note("daily: finished today")
        await daily.play_on(self.world, three, fights=False)

    async def people(self):
        one, two, _, four, _ = self.club.members[-5:]
        await four.command("settings", timezone="Berlin")
        await go_away(four, 3, delegating=True)
        for command in ("stats", "games", "hand", "table", "plan", "leave", "help", "settings"):
            for phone in (one, two):
                await phone.command(command)
        admin = await manager(self.world)
        await admin.command("thunderstone-admin ladder", remove=two.actor)
        await admin.command("thunderstone-admin threads", enabled=False)

    async def solo_games(self):
        world = self.world
        me = await self.alone()
        await me.tap(await me.command("new"), "Guided game")
        await press(me, self.note("guided"), "more")
        await me.command("new")
        me = await self.alone()
        await me.command("new")
        self.note("a newcomer's lobby")
        me = await self.alone()
        await me.command("new", seed="a seed", language="zh-TW")
        self.note("mid-turn")
        await start(me)
        await me.command("rest")
        await me.command("leave")
        me = await self.alone()
        await me.choose(await me.tap(await me.command("new"), "More"), "Computer", "Add a rival: Standard")
        game_id = self.note("a computer's turn")
        with patch.object(Computers, "play", AsyncMock()):
            await start(me)
            if on_turn(world, [me], game_id):
                await pass_turn(me)

    async def under_house_rules(self, folder):
        world, standard = self.world, self.world.settings
        for name, text in HOUSE_RULES.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, "utf-8")
        world.settings = standard.model_copy(update={"house_rules": folder})
        await world.restart()
        for state, command in (("house rules", "rest"), ("house rules, in the dungeon", "dungeon")):
            me = await self.alone()
            await me.command("new", seed="house")
            self.note(state)
            await start(me)
            await me.command(command)
        world.settings = standard
        await world.restart()

    async def run_until(self, me, state, reached):
        """Play until the position is reached, and begin again if the run ends first."""
        while True:
            shown = await abyss.use(me, await me.command("abyss new"), "soldier")
            game_id = self.note(state)
            while not reached(view := abyss.view(self.world, game_id)) and view.phase is not Phase.OVER:
                shown = await abyss.act(me, shown, next_action(view))
            if reached(view):
                return game_id
            self.note("run over")

    async def runs(self):
        """Returns the record of one."""
        me = await self.alone()
        game_id = await self.run_until(me, "run over", lambda view: view.phase is Phase.OVER)
        record = await self.export(me, game_id)
        await press(me, game_id, "log")
        await self.run_until(me, "run abandoned", lambda view: view.phase is Phase.MAP)
        await me.tap(await me.command("abyss abandon"), "Abandon")
        game_id = await self.run_until(me, "run with a Power", lambda view: view.powers and not view.fight)
        await press(me, game_id, "menu")
        me = await self.alone()
        game_id = await self.run_until(
            me, "run with a long log", lambda view: view.fight and view.fight.round > 4
        )
        await press(me, game_id, "log")
        for phase in Phase:
            if phase is not Phase.OVER:
                me = await self.alone()
                abyss.give_profile(self.world, me, unlocked=["purge"], active=["purge"])
                await self.run_until(me, f"run: {phase}", lambda view, phase=phase: view.phase is phase)
        return record

    async def veterans(self):
        """Their wins are written into their profiles, since a won run would double the fixture's size."""
        won = {"rogue": {"runs": 2, "wins": 2, "deepest": 21, "won_depth": 1}}
        for state in ("run: hero pick", "run: Depth pick", "run at Depth 2"):
            me = await self.alone()
            abyss.give_profile(
                self.world, me, records=won, echoes=90, earned=100, unlocked=["hardy"], active=["hardy"]
            )
            lobby = await me.command("abyss new")
            self.note(state)
            if "Depth" in state:
                depths = await abyss.use(me, lobby, "rogue")
        await me.tap(depths, "Begin at Depth 2")
        for page in ("new", "talents", "codex"):
            await me.command(f"abyss {page}")

    async def everything(self, folder):
        """Anything left for the bot to do comes last, since a restart or a wait would have it done."""
        records = dict(zip(("classic", "daily"), await self.earlier_days(), strict=True))
        await self.under_house_rules(folder / "house_rules")
        records["abyss"] = await self.runs()
        for stage in (self.veterans, self.lobbies, self.tables, self.dailies, self.people, self.solo_games):
            await stage()
        for name, record in records.items():
            (folder / f"{name}.json").write_bytes(record)


async def make(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch, patch.object(deals, "MAX_CANDIDATES", 1):
        settings = Settings(data_dir=Path(scratch), tick_seconds=TICK)
        async with simulated_discord(settings) as world:
            maker = Maker(await Club(world).gather())
            world.allow_threads(allowed=False)
            await maker.everything(folder)
            with closing(sqlite3.connect(settings.data_dir / FILE_NAME)) as db:
                db.execute("VACUUM INTO ?", (str(folder / "games.db"),))
            made_at = int(world.env.now().timestamp())
            games = sql(world, "SELECT id, game, kind, status, turn, version FROM games")
            with patch.object(Services, "advance", AsyncMock()):
                controls = await one_of_each_kind(maker.club, invited=maker.club.members[0])
    manifest = {
        "made_at": made_at,
        "games": [each | {"state": maker.states.get(each["id"], "replaced")} for each in games],
        "controls": controls,
    }
    lines = json.dumps(manifest, ensure_ascii=False).replace('{"id"', '\n{"id"').replace('{"who"', '\n{"who"')
    (folder / "manifest.json").write_text(lines.replace(" \n", "\n") + "\n", "utf-8")
    if missing := missing_verbs(controls):
        sys.exit(f"No screen showed these, so add a game that does: {', '.join(missing)}")


if __name__ == "__main__":
    asyncio.run(make(Path(sys.argv[1])))
