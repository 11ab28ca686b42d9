"""Four friends in three time zones, with a holiday, an outage and one who vanishes."""

from itertools import pairwise
from random import Random

from bot.demo import autoplay
from bot.demo.world import open_lobby
from tests.e2e.over_days.days import DAY, HOUR, go_away, local, now, on_turn, outage, sent_at, wait
from tests.e2e.staging import game, public, sql, start

ZONES = ["Asia/Taipei", "America/Los_Angeles", "Europe/Berlin", "Europe/Berlin"]
OUTAGE_HOURS = 30


def is_night(moment, zone):
    return not 8 <= local(moment, zone).hour < 23


async def test_nobody_is_pinged_at_night_and_the_table_never_stalls(world):
    phones = await open_lobby(world, 4, dm=False, pace="12h", length="full", seed="four friends")
    zone_of = {phone.actor.id: zone for phone, zone in zip(phones, ZONES, strict=True)}
    for phone in phones:
        await phone.command("settings", timezone=zone_of[phone.actor.id])
    await start(phones[0])
    _, planner, holidaymaker, vanisher = phones
    whim, began, holiday, down = Random(5), now(world), range(0), range(0)

    while (table := game(world))["status"] == "running":
        assert now(world) - began < 40 * DAY
        if table["turn"] >= 6 and not holiday:
            await go_away(holidaymaker, 3, delegating=True)
            holiday = range(now(world), now(world) + 2 * DAY)
        if table["turn"] >= 14 and not down:
            down = range(now(world), now(world) + OUTAGE_HOURS * HOUR)
            await outage(world, OUTAGE_HOURS)
        phone = on_turn(world, phones)
        missing = (phone is vanisher and table["turn"] >= 4) or (
            phone is holidaymaker and now(world) in holiday
        )
        if missing or is_night(now(world), zone_of[phone.actor.id]) or whim.random() < 0.5:
            await wait(world, 1)
            continue
        panel = await autoplay.play_turn(phone, await phone.command("hand"))
        if phone is planner and panel.button("Plan next turn"):
            await phone.tap(await phone.tap(panel, "Plan next turn"), "Save (if I can’t win, Rest")
    await wait(world, 4 * 24)

    pings = [(sent_at(each), user) for each in public(world) for user in each.stored.ping_user_ids]
    assert {user for _, user in pings} == set(zone_of)
    assert [ping for ping in pings if is_night(ping[0], zone_of[ping[1]])] == []
    assert [moment for moment, user in pings if user == holidaymaker.actor.id and moment in holiday[1:]] == []
    moves = sql(world, "SELECT made_at, mover FROM moves ORDER BY version")
    assert {each["mover"] for each in moves} == {"person", "plan", "caretaker"}
    times = [began, *(each["made_at"] for each in moves)]
    # The longest wait is 12 waking hours with two nights in them, and a tick; but for the outage.
    gaps = [after - before - len(down) * (before <= down[0] < after) for before, after in pairwise(times)]
    assert max(gaps) <= (12 + 2 * 9 + 1) * HOUR
    assert sql(world, "SELECT missed FROM seats WHERE user_id = ?", vanisher.actor.id) == [{"missed": 3}]
    assert sql(world, "SELECT * FROM notices") == []
