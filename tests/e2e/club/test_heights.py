from copy import deepcopy

import pytest

from scripts.camera import phone_camera
from tests.e2e.abyss.staging import give_profile
from tests.e2e.club.members import begin, dms, finish, gather, members, play, resign
from tests.e2e.club.test_guests import guest_screen, reserve
from tests.e2e.over_days.days import wait
from tests.e2e.phone_screen import needs_browser, too_tall
from tests.e2e.staging import public, sql

NAMES = [f"{name} the Magnificent" for name in ("Alexandra", "Bartholomew", "Constantine", "Desdemona")]


def fill_standings(world, viewer):
    """Every list has more than it shows, and the viewer has won solo at every setting."""
    guild_id = world.guild.id
    for user_id in range(1, 25):
        sql(world, "INSERT INTO members VALUES (?, ?, ?, 'x', 0)", user_id, guild_id, f"{user_id} {NAMES[0]}")
        sql(
            world,
            "INSERT INTO ratings VALUES (?1, ?2, 'classic', 30, 4, 1200 + ?1, 0, 123)",
            user_id,
            guild_id,
        )
        for mode in ("solo", "coop"):
            sql(
                world,
                "INSERT INTO server_totals VALUES (?1, ?2, 'classic', ?3, 99, ?1)",
                user_id,
                guild_id,
                mode,
            )
    for difficulty in ("easy", "normal", "hard", "legendary"):
        for length, players in (("short", 1), ("full", 1), ("short", 2)):
            options = f'{{"mode": "coop", "difficulty": "{difficulty}", "length": "{length}"}}'
            query = "INSERT INTO player_totals VALUES (?, 'classic', ?, ?, 12, 10, 45, 20)"
            sql(world, query, viewer.actor.id, options, players)


async def press(phone, shown, verb):
    """Tap the one button whose id holds this."""
    [button] = (
        each
        for row in shown.stored.components
        for each in row.get("components", [])
        if verb in each["custom_id"]
    )
    return await phone.operate(shown, button)


async def screens_of_a_busy_club(world):
    me, *others = members(world, *NAMES)
    screens = {}
    await begin(world, *others[:1], me, *others[1:])
    await resign(others[1])
    await finish(world, 1, others[0])
    for _ in range(5):
        await play(world, others[0], me)
    fill_standings(world, me)
    record = {"runs": 25, "wins": 12, "clean_wins": 10, "deepest": 9, "won_depth": 3}
    heroes = ("rogue", "zealot", "soldier", "engineer")
    give_profile(world, me, records=dict.fromkeys(heroes, record))
    await press(me, await press(me, await me.command("games"), "open-tables"), "alerts")
    for _ in range(6):
        await gather(world, others[0], others[1], players=4, difficulty="legendary", seed="practice")
    await gather(world, me, *others[:2])
    await wait(world, 1)
    screens["line"], screens["alert"] = public(world)[0], dms(world, me)[0]
    screens["guests"] = await guest_screen(
        world, me, [each for each in public(world) if each.button("Join")][-1]
    )
    screens["stats"] = await me.command("stats")
    screens["ladder"] = await press(me, screens["stats"], "ladder")
    screens["ladder, lower"] = await press(me, screens["ladder"], "ladder:1")
    screens["bests"] = await press(me, screens["stats"], "bests")
    screens["wins"] = await press(me, screens["stats"], "wins")
    screens["games"] = await me.command("games")
    screens["finished"] = await press(me, screens["games"], "finished")
    screens["open tables"] = await press(me, screens["games"], "open-tables")
    return screens


@needs_browser
async def test_a_busy_clubs_screens_fit_a_phone(world):
    screens = await screens_of_a_busy_club(world)
    async with phone_camera(world) as camera:
        assert await too_tall(camera, screens) == {}


@needs_browser
async def test_a_player_with_many_games_pages_through_them_all(world):
    me, rival = members(world, *NAMES[:2])
    await gather(world, rival, players=4, difficulty="legendary", seed="practice")
    screens = {}
    for count in range(1, 12):
        await begin(world, rival, me)
        if count in (2, 4, 11):
            screens[f"{count} games"] = page = await me.command("games")
    labels = page.labels
    while page.button("Next"):
        screens[f"page after {len(labels)} buttons"] = page = await me.tap(page, "Next")
        labels += page.labels
    assert sorted(int(each[5:]) for each in labels if each.startswith("Game ")) == list(range(2, 13))
    async with phone_camera(world) as camera:
        assert await too_tall(camera, screens) == {}


@needs_browser
@pytest.mark.shipped_cards
async def test_a_lobby_with_reserved_seats_and_a_rated_result_fit_a_phone(world):
    world.channel = world.guild.create_text_channel("pictures")
    host, *guests = members(world, *NAMES, "Evangeline the Magnificent")
    await gather(world, host, guests[0], players=5)
    for guest in guests[1:]:
        await reserve(world, host, guest)
    screens = {"lobby": deepcopy(public(world)[0])}
    for guest in guests[1:]:
        await guest.command("join")
    await host.command("start")
    await finish(world, 1, host, oozes=(9, 7, 5, 3, 1))
    screens["result"] = public(world)[-1]
    assert "Rating" in screens["result"].text
    async with phone_camera(world) as camera:
        assert await too_tall(camera, screens) == {}
