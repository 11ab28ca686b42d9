import discord
import pytest

from bot.demo import autoplay, internals
from bot.demo.phone import Phone
from bot.demo.world import open_lobby
from tests.e2e.staging import (
    BEARER,
    at_turn,
    begin,
    game,
    nothing_changes,
    options_of,
    public,
    sql,
    start,
    state,
)


async def test_new_posts_a_public_lobby_with_working_defaults(world):
    lobby = await world.member("Host").command("new")
    assert not lobby.ephemeral
    assert "Competitive · Normal · Short" in lobby.text
    assert "About 17 turns" in lobby.text or "About 16 turns" in lobby.text
    assert lobby.labels == ["Start", "Join", "Leave", "More"]
    assert game(world)["status"] == "lobby"


async def test_joining_is_one_tap_and_safe_to_repeat(world):
    [host] = await open_lobby(world, 1, dm=False)
    guest = world.member("Guest")
    lobby = await guest.tap(await guest.tap(host.latest(), "Join"), "Join")
    assert lobby.text.count("Guest") == 1
    assert [each.asks_the_time for each in guest.messages()] == [False, True]


async def test_commands_keep_the_public_lobby_up_to_date(world):
    [host] = await open_lobby(world, 1, dm=False)
    guest = world.member("Guest")
    assert (await guest.command("join")).ephemeral
    assert "Guest" in public(world)[0].text
    await host.command("leave")
    assert "**Guest** (host)" in public(world)[0].text
    await guest.command("leave")
    assert "was closed" in public(world)[0].text
    assert game(world)["status"] == "cancelled"


async def test_a_sixth_player_is_turned_away(world):
    await open_lobby(world, 5, dm=False)
    late = world.member("Late")
    with nothing_changes(world):
        answer = await late.tap(late.latest(), "Join")
    assert answer.ephemeral
    assert "full at 5" in answer.text


async def test_only_the_host_changes_settings_and_starts(world):
    host, guest = await open_lobby(world, 2, dm=False)
    lobby = host.latest()
    with nothing_changes(world):
        assert "Only the host, Player 1" in (await guest.choose(lobby, "Difficulty", "Hard")).text
        assert "Only the host, Player 1" in (await guest.tap(lobby, "Start")).text
    await host.choose(lobby, "Mode", "Co-op")
    assert "Co-op · Hard · Short" in (await host.choose(lobby, "Difficulty", "Hard")).text
    await host.tap(lobby, "Start")
    with nothing_changes(world):
        assert "fixed" in (await host.choose(lobby, "Difficulty", "Easy")).text


async def test_the_rarer_settings_are_behind_more_for_the_host_alone(world):
    host, guest = await open_lobby(world, 2, dm=False)
    lobby = host.latest()
    assert (await guest.tap(lobby, "More")).menu("Length") is None
    more = await host.choose(await host.tap(lobby, "More"), "Length", "Full")
    assert more.ephemeral
    await host.choose(more, "Pace", "3 days")
    assert "Competitive · Normal · Full · 3 days" in public(world)[0].text


async def test_the_lobby_says_how_the_game_is_won_and_whose_side_a_computer_takes(world):
    [host] = await open_lobby(world, 1, dm=False)
    for mode, goal, side in (
        ("Co-op", "one of you defeats the boss, the Bearer", "an ally"),
        ("Points (variant)", "have the top score", "a rival"),
    ):
        lobby = await host.choose(host.latest(), "Mode", mode)
        assert goal in lobby.text
        assert options_of(lobby, "Computer")[0] == f"Add {side}: Novice"


async def test_one_person_among_computers_is_shown_no_pace_since_no_clock_runs(world):
    [host] = await open_lobby(world, 1, dm=False)
    lobby = await host.choose(host.latest(), "Computer players", "Add a rival: Standard")
    assert "1 day a turn" in lobby.text, "a friend may yet join"
    assert "a turn" not in (await host.tap(lobby, "Start")).text


@pytest.mark.parametrize(("players", "offered"), [(1, 10), (2, 4), (3, 8), (5, 10)])
async def test_start_closes_joining_and_shows_the_bearer_and_the_heroes(world, players, offered):
    host, *guests = await open_lobby(world, players, dm=False)
    lobby = host.latest()
    await host.tap(lobby, "Start")
    picking = await host.tap(lobby, "Start")
    assert game(world)["status"] == "lobby", "a double tap must not deal random heroes"
    assert "The Bearer: " in picking.everything
    assert len(options_of(picking, "Pick your hero" if players < 3 else "1.")) == offered
    calls = [post.stored.ping_user_ids for post in public(world)[1:]]
    assert [sorted(call) for call in calls] == ([[guest.actor.id for guest in guests]] if guests else [])
    assert "Joining has closed" in (await world.member("Late").tap(lobby, "Join")).text


async def test_play_begins_when_all_have_picked_one_or_two_heroes(world):
    phones = await open_lobby(world, 3, dm=False)
    lobby = await phones[0].tap(phones[0].latest(), "Start")
    heroes = options_of(lobby, "1.")
    assert "main hero first" in (await phones[0].choose(lobby, "2.", heroes[0])).text
    for phone, hero in zip(phones, heroes, strict=False):
        await phone.choose(lobby, "1.", hero)
    assert "Player 1 already has" in (await phones[0].choose(lobby, "2.", heroes[0])).text
    await phones[0].choose(lobby, "2.", heroes[3])
    await phones[1].choose(lobby, "2.", heroes[4])
    assert game(world)["status"] == "lobby"
    assert "Second hero to pick: Player 3" in public(world)[0].text
    assert "Still to pick" not in public(world)[0].text
    await phones[2].choose(lobby, "2.", "No second hero")

    picked = [
        [each.hero.replace("_", " ").title() for each in player.heroes] for player in state(world).players
    ]
    assert picked == [[heroes[0], heroes[3]], [heroes[1], heroes[4]], [heroes[2]]]
    assert public(world)[-1].stored.ping_user_ids == [phones[state(world).active].actor.id]
    assert public(world)[0].labels == ["Play"]


async def test_the_call_to_pick_opens_a_private_copy_that_becomes_the_game(world):
    host, guest = await open_lobby(world, 2, dm=False)
    lobby = await host.tap(host.latest(), "Start")
    mine = await guest.tap(guest.latest(), "Pick a hero")
    heroes = options_of(mine, "Pick your hero")
    await host.choose(lobby, "Pick your hero", heroes[0])
    panel = await guest.choose(mine, "Pick your hero", heroes[1])
    assert (panel.id, panel.ephemeral) == (mine.id, True)
    assert f"{heroes[1]} I" in panel.everything


async def test_a_second_start_deals_random_heroes_to_those_who_have_not_picked(world):
    host, guest = await open_lobby(world, 2, dm=False)
    picking = await host.command("start")
    hero = picking.menu("Pick your hero")["options"][2]
    await guest.choose(public(world)[0], "Pick your hero", hero["label"])
    await host.command("start")
    first, second = state(world).players
    assert second.heroes[0].hero == hero["value"] != first.heroes[0].hero


async def test_leaving_during_the_picks_opens_joining_again(world):
    host, guest, other = await open_lobby(world, 3, dm=False)
    picking = await host.tap(host.latest(), "Start")
    await guest.choose(picking, "1.", options_of(picking, "1.")[0])
    assert (await other.tap(picking, "Leave")).labels == ["Start", "Join", "Leave", "More"]
    assert [row["picks"] for row in sql(world, "SELECT picks FROM seats")] == ["[]", "[]"]
    assert "picks were cleared" in public(world)[-1].text
    assert public(world)[-1].stored.ping_user_ids == [host.actor.id]
    assert "not on offer yet" in (await host.tap(picking, "Begin now")).text


async def test_two_friends_join_at_the_same_instant(world):
    [host] = await open_lobby(world, 1, dm=False)
    friends, lobby = [world.member("Left"), world.member("Right")], host.latest()
    async with internals.at_the_same_instant(world.env):
        for friend in friends:
            await friend.tap(lobby, "Join")
    assert "Left" in host.latest().text
    assert "Right" in host.latest().text


async def test_two_friends_pick_one_hero_at_the_same_instant(world):
    phones = await open_lobby(world, 2, dm=False)
    lobby = await phones[0].tap(phones[0].latest(), "Start")
    hero = options_of(lobby, "Pick your hero")[0]
    async with internals.at_the_same_instant(world.env):
        for phone in phones:
            await phone.choose(lobby, "Pick your hero", hero)
    assert sorted(row["picks"] == "[]" for row in sql(world, "SELECT picks FROM seats")) == [False, True]
    assert sorted(f"already has {hero}" in phone.latest().text for phone in phones) == [False, True]


async def test_a_seed_deals_the_same_game_and_is_shown_to_all(world):
    for seed in ("one", "one", "two", None, None):
        host = world.member("Host")
        lobby = await host.command("new", **{"seed": seed} if seed else {})
        assert (f"Practice game, dealt from the seed “{seed}”" in lobby.text) == bool(seed)
        await start(host)
    deals = [game(world, game_id)["snapshot"] for game_id in range(1, 6)]
    assert deals[0] == deals[1]
    assert len(set(deals)) == 4


async def test_a_lobby_lasts_two_weeks_and_a_running_game_for_ever(world):
    await begin(world, 1)
    lobby = await world.member("Host").command("new")
    await world.env.advance_time(13.9 * 86_400)
    assert game(world, 2)["status"] == "lobby"
    await world.env.advance_time(0.2 * 86_400)
    assert [game(world, 1)["status"], game(world, 2)["status"]] == ["running", "cancelled"]
    assert "was closed" in (await world.member("Late").tap(lobby, "Join")).text


async def test_too_many_games_is_a_private_refusal_of_a_public_command(world):
    host = world.member("Host")
    for _ in range(25):
        await host.command("new")
    with nothing_changes(world):
        answer = await host.command("new")
    assert answer.ephemeral
    assert "25 open games" in answer.text
    assert len(public(world)) == 25


async def test_a_rematch_is_one_new_lobby_that_the_others_join(world):
    options = {"difficulty": "hard", "seed": "practice"}
    (host, guest), panel = await at_turn(world, options=options, hall=[BEARER])
    await autoplay.play_turn(host, panel)
    result = host.latest(public=True)
    assert "not at this table" in (await world.member("Onlooker").tap(result, "Rematch")).text
    away = Phone(world.env, host.actor, world.guild.create_text_channel("elsewhere"), host.name)
    assert (
        "where the game was played" in (await away.tap(await away.command("hand", game="1"), "Rematch")).text
    )
    lobby = await guest.tap(result, "Rematch")
    assert not lobby.ephemeral
    assert "Hard" in lobby.text
    assert "seed" not in lobby.text
    assert (await host.tap(result, "Rematch")).ephemeral
    assert "**Player 2** (host), **Player 1**" in public(world)[-1].text
    await start(guest)
    assert "game 2" in (await host.tap(result, "Rematch")).text
    assert len(sql(world, "SELECT id FROM games")) == 2


async def test_a_channel_in_which_the_bot_cannot_post_is_told_so(world):
    world.channel = world.guild.create_text_channel(
        "quiet", overwrites={world.guild.me: discord.PermissionOverwrite(send_messages=False)}
    )
    host = world.member("Host")
    assert "Send Messages" in (await host.command("new")).text
    assert "Send Messages" in (await start(host)).text
