from bot.demo.phone import Phone
from bot.demo.world import open_lobby
from tests.e2e.over_days.days import (
    DAY,
    HOUR,
    in_channel,
    local,
    now,
    on_turn,
    outage,
    pass_turn,
    pings,
    seated,
    sent_at,
    text_channel,
    wait,
)
from tests.e2e.staging import game, options_of, public, sql, start

BERLIN = "Europe/Berlin"


def zones(world):
    return [row["zone"] for row in sql(world, "SELECT zone FROM preferences WHERE zone IS NOT NULL")]


async def test_a_first_join_asks_the_time_once_and_privately(world):
    _, guest = await open_lobby(world, 2, dm=False)
    question = guest.latest()
    assert (question.asks_the_time, question.ephemeral) == (True, True)
    answer = await guest.choose(question, "Your time now", "08:00")
    assert "**Taipei**, where it is 08:00. Quiet from 23:00 to 08:00" in answer.text
    await guest.choose(answer, "Place", "Perth")
    assert zones(world) == ["Australia/Perth"]
    await guest.command("leave")
    await guest.command("join")
    assert not guest.latest().asks_the_time


async def test_with_no_answer_there_are_no_quiet_hours(world):
    host, guest = await open_lobby(world, 2, dm=False)
    assert "No quiet hours" in (await guest.tap(guest.latest(), "Skip")).text
    await host.command("start")
    assert any(each.asks_the_time for each in host.messages())
    assert len(pings(world, guest)) == 1


async def test_a_game_that_starts_while_the_first_player_sleeps_gives_them_their_full_time(world):
    began = now(world)  # 01:00 in Berlin
    first, second = await seated(world, zones=[BERLIN, BERLIN])
    assert (pings(world, first), pings(world, second)) == ([], [])
    assert f"{first.name}, your turn" in public(world)[-1].text
    # From 08:00: 15 hours that day, and 9 the next.
    assert game(world)["deadline"] == began + DAY + 16 * HOUR
    await wait(world, 39.5)
    calls = [
        (local(sent_at(each), BERLIN).day, local(sent_at(each), BERLIN).hour) for each in pings(world, first)
    ]
    assert calls == [(1, 8), (1, 20), (2, 14)]
    assert (pings(world, second), game(world)["version"]) == ([], 0)


async def test_a_turn_played_at_night_brings_no_mention_in_the_morning(world):
    first, second = await seated(world, zones=[BERLIN, BERLIN])
    await pass_turn(first)
    await wait(world, 8)
    assert (len(pings(world, first)), len(pings(world, second))) == (0, 1)


async def test_quiet_hours_stay_local_across_a_clock_change(world):
    await outage(world, 86 * 24 + 22)  # 23:00 in Berlin on 28 March; at 02:00 the clocks go forward
    first, _ = await seated(world, zones=[BERLIN, BERLIN])
    began = now(world)
    await wait(world, 10)
    [mention] = pings(world, first)
    assert (local(sent_at(mention), BERLIN).hour, round((sent_at(mention) - began) / HOUR)) == (8, 8)
    assert f"{local(game(world)['deadline'], BERLIN):%d %H:%M}" == "30 17:00"


async def test_changing_quiet_hours_keeps_the_waking_time_and_moves_the_mention(world):
    first, _ = await seated(world, zones=[BERLIN, BERLIN])
    page = await first.tap(await first.command("settings"), "Quiet hours")
    page = await first.choose(page, "Quiet until", "No quiet hours")
    assert game(world)["deadline"] == now(world) + DAY
    await wait(world, 1)
    assert len(pings(world, first)) == 1
    page = await first.choose(
        await first.choose(page, "Quiet from", "Quiet from 12:00"), "Quiet until", "Quiet until 14:00"
    )
    assert game(world)["deadline"] == now(world) + 23 * HOUR + 2 * HOUR


async def test_moving_the_start_of_quiet_hours_keeps_their_end_or_says_why_not(world):
    me = world.member("Player")
    page = await me.choose(await me.command("settings", timezone=BERLIN), "Quiet from", "Quiet from 21:00")
    assert ("Quiet from 21:00 to 08:00" in page.text, "end moves" in page.text) == (True, False)
    page = await me.choose(page, "Quiet from", "Quiet from 01:00")
    assert "Quiet from 01:00 to 08:00" in page.text
    warned = [each["label"][-5:] for each in page.menu("Quiet from")["options"] if each.get("description")]
    assert warned == [f"{hour:02}:00" for hour in range(8, 16)]
    page = await me.choose(page, "Quiet from", "Quiet from 09:00")
    assert "Quiet from 09:00 to 16:00.\nThe end moves to 16:00" in page.text
    page = await me.choose(page, "Quiet until", "No quiet hours")
    assert "No quiet hours" in (await me.choose(page, "Quiet from", "Quiet from 05:00")).text


async def test_coming_back_is_confirmed(world):
    me = world.member("Player")
    page = await me.choose(await me.tap(await me.command("settings"), "Away"), "Away until", "Until")
    assert ("Away until" in page.text, "You are back" in page.text) == (True, False)
    page = await me.choose(page, "Away until", "I am back")
    assert ("Away until" in page.text, "You are back" in page.text) == (False, True)
    assert "I am back" not in options_of(page, "Away until")


async def test_the_call_to_pick_waits_for_the_morning_too(world):
    host, guest = await open_lobby(world, 2, dm=False)
    await guest.command("settings", timezone=BERLIN)
    await host.command("start")
    await wait(world, 6)
    assert pings(world, guest) == []
    await wait(world, 2)
    [call] = pings(world, guest)
    assert (await guest.tap(call, "Pick a hero")).menu("Pick your hero")


async def test_a_look_just_before_the_turn_does_not_stand_for_its_notice(world):
    first, second = await seated(world)
    await first.command("rest")
    await second.command("hall")
    seen = len(public(world))
    await first.command("end")
    assert len(pings(world, second, since=seen)) == 1


async def owing_six_turns(world, me, others):
    channels = [text_channel(world, f"table-{number}") for number in range(6)]
    await world.env.settle()
    for game_id, (channel, other) in enumerate(zip(channels, others, strict=True), start=1):
        mine, theirs = in_channel(world, me, channel), in_channel(world, other, channel)
        await mine.command("new")
        await theirs.command("join")
        await start(mine)
        if on_turn(world, [mine], game_id) is None:
            await pass_turn(theirs)
        await wait(world, 0.5)
    return channels


async def test_turns_owed_in_six_games_bring_one_reminder_and_one_list(world):
    me = world.member("Me")
    channels = await owing_six_turns(world, me, [world.member(f"Friend {each}") for each in range(6)])
    seen = [len(public(world, channel)) for channel in channels]

    def since():
        return [
            ping
            for channel, count in zip(channels, seen, strict=True)
            for ping in pings(world, me, channel, count)
        ]

    await wait(world, 16)
    [reminder] = since()
    assert "And 2 more games" in reminder.text
    await wait(world, 4.9)
    assert ["Last call" in each.text for each in since()] == [False, True]
    await pass_turn(me, game="1")
    listing = await in_channel(world, me, channels[0]).tap(reminder, "My games")
    assert listing.labels[:6] == [*(f"Game {each}" for each in (2, 3, 4, 5, 6)), "Next"]
    assert listing.text.count("your turn") == 5
    assert (await in_channel(world, me, channels[0]).tap(listing, "Game 5")).button("Rest")


async def test_the_lobby_seats_friends_so_that_the_turn_follows_the_sun_and_estimates_the_end(world):
    places = ["Asia/Taipei", "America/Los_Angeles", BERLIN]
    phones = await open_lobby(world, 3, dm=False)
    assert "may end around" not in (await phones[0].tap(public(world)[0], "More")).text
    for phone, zone in zip(phones, places, strict=True):
        await phone.command("settings", timezone=zone)
    assert "may end around <t:" in (await phones[0].tap(public(world)[0], "More")).text
    await phones[0].command("start")
    order = sql(world, "SELECT zone FROM seats JOIN preferences USING (user_id) ORDER BY seat")
    assert [row["zone"] for row in order] == ["Asia/Taipei", BERLIN, "America/Los_Angeles"]


async def test_two_servers_share_a_reminder_but_each_gives_its_own_last_warning(world):
    me, _ = await seated(world)
    home, world.guild = world.channel, world.env.create_guild("Abroad")
    world.allow_threads(allowed=False)
    world.channel = text_channel(world, "there")
    abroad = Phone(world.env, world.guild.add_member(me.actor.user), world.channel, me.name)
    friend = world.member("Friend")
    await world.env.settle()
    await abroad.command("new")
    await friend.command("join")
    await start(abroad)
    if on_turn(world, [friend], 2):
        await pass_turn(friend)
    seen = [len(public(world, channel)) for channel in (home, world.channel)]
    await wait(world, 23)
    here, there = pings(world, me, home, seen[0]), pings(world, me, since=seen[1])
    assert ["Last call" in each.text for each in here + there] == [False, True, True]
    assert ("1 more game" in here[0].text, "ame 2" in here[0].text) == (True, False)
