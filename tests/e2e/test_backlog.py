"""While pictures are queueing, buttons come first, and a message still ends on the newest state."""

import asyncio
from types import SimpleNamespace

import pytest
from discord import ComponentType

from bot.demo import internals
from bot.demo.shown import walk
from cogs.kit import painters, throttle
from cogs.kit.late_pictures import LatePictures
from cogs.kit.pending_tasks import PendingTasks
from cogs.kit.throttle import Throttle
from renderers.kit.picture import Picture
from tests.e2e.staging import at_turn, public


def edits_since(world, seen):
    requests = world.env.http_requests[seen:]
    return [list(walk(each.json["components"])) for each in requests if each.method == "PATCH"]


def of_kind(components, kind, key):
    return [each[key] for each in components if each["type"] == kind.value]


@pytest.mark.parametrize("dm", [False, True])
async def test_the_buttons_come_first_and_the_picture_then_joins_them(world, monkeypatch, dm):
    (me, *_), panel = await at_turn(world, dm=dm)
    monkeypatch.setattr(painters, "BACKLOG", 0)
    seen = len(world.env.http_requests)
    await me.tap(panel, "Rest")
    first, second = edits_since(world, seen)
    assert [len(of_kind(each, ComponentType.media_gallery, "items")) for each in (first, second)] == [0, 1]
    assert ["picture is on its way" in str(each) for each in (first, second)] == [True, False]
    for kind, key in ((ComponentType.button, "custom_id"), (ComponentType.select, "id")):
        assert of_kind(first, kind, key) == of_kind(second, kind, key) != []


async def test_when_a_crowd_taps_at_once_buttons_come_first_and_every_picture_follows(world, monkeypatch):
    (me, rival), _ = await at_turn(world)
    monkeypatch.setattr(throttle, "CROWD", 2)
    seen = len(world.env.http_requests)
    async with internals.at_the_same_instant(world.env):
        for phone in (me, rival):
            await phone.command("hand")
    pictures = [len(of_kind(each, ComponentType.media_gallery, "items")) for each in edits_since(world, seen)]
    assert pictures == [0, 0, 1, 1]


async def test_after_two_quick_taps_the_panel_shows_the_second_with_its_picture(world, monkeypatch):
    (me, _), panel = await at_turn(world)
    market = await me.tap(panel, "Rest")
    monkeypatch.setattr(painters, "BACKLOG", 0)
    async with internals.at_the_same_instant(world.env):
        await me.choose(market, "Buy", "Dagger")
        await me.choose(market, "Buy", "Spear")
    assert "it was ignored" in me.latest().text
    assert me.latest().all(ComponentType.media_gallery)


async def test_a_post_in_the_channel_waits_for_its_picture(world, monkeypatch):
    (me, _), panel = await at_turn(world)
    market = await me.tap(panel, "Rest")
    monkeypatch.setattr(painters, "BACKLOG", 0)
    await me.tap(market, "End turn")
    assert public(world)[-1].stored.attachments


class Stage:
    """One message, on a Discord that takes an edit with a picture only when the test lets it."""

    def __init__(self):
        self.tasks = PendingTasks()
        self.late = LatePictures(self.tasks, Throttle(), "")
        self.drawn, self.landed = [], []
        self.uploading, self.may_land = asyncio.Event(), asyncio.Event()
        self.message = SimpleNamespace(id=1, edit=self._edit)

    async def _edit(self, view, attachments):
        if attachments:
            self.uploading.set()
            await self.may_land.wait()
        self.landed.append((view.to_components()[0]["content"], len(attachments)))
        return self.message

    async def show(self, text):
        picture = Picture("a.jpg", text, lambda: self.drawn.append(text) or b"picture")
        await self.late.outdate(1)
        await self.late.send_text_first(
            [text, picture], "", lambda laid: self._edit(laid.view, laid.files), 1
        )


async def test_a_picture_that_is_out_of_date_is_never_drawn():
    stage = Stage()
    stage.may_land.set()
    await stage.show("old")
    await stage.show("new")
    await stage.tasks.finish()
    assert (stage.drawn, stage.landed) == (["new"], [("old", 0), ("new", 0), ("new", 1)])


async def test_a_new_screen_waits_for_a_picture_that_is_already_on_its_way():
    stage = Stage()
    await stage.show("old")
    await stage.uploading.wait()
    asyncio.get_running_loop().call_later(0.01, stage.may_land.set)
    await stage.show("new")
    await stage.tasks.finish()
    assert stage.landed == [("old", 0), ("old", 1), ("new", 0), ("new", 1)]


async def test_a_new_message_that_is_tapped_before_discord_confirms_it_gets_no_old_picture():
    stage = Stage()
    stage.may_land.set()

    async def create(layout):
        await stage.late.outdate(1)
        return stage.message

    await stage.late.send_text_first(["old", Picture("a.jpg", "old", bytes)], "", create, None)
    await stage.tasks.finish()
    assert stage.landed == []
