"""A typed time zone is understood or asked about, never guessed. The world's date is 1 January."""

import zoneinfo
from importlib import resources

from tests.e2e.staging import options_of, sql
from thunderstone.model.availability import zone_named

UNDERSTOOD = {
    "Europe/Berlin": ["berlin", "Berlin · Europe/Berlin", "Germany", "München", "柏林"],
    "Asia/Kathmandu": ["Asia/Kathmandu", "+5.75"],
    "Asia/Seoul": ["KST", "韓國"],
    "Asia/Tehran": ["Iran"],
    "Asia/Shanghai": ["Beijing", "北京", "北京时间"],
    "Asia/Taipei": ["台北", "臺北", "高雄", "台中市", "台灣", "台湾", "Taipei Taiwan"],
    "Asia/Kolkata": ["Mumbai", "Bombay", "GMT+5:30"],
    "America/Los_Angeles": ["Seattle", "Portland, OR"],
    "America/New_York": ["new york", "NYC", "america/new york", "Portland Maine", "美國紐約"],
    "Europe/Zurich": ["Zürich", "zurich"],
    "Europe/London": ["London, UK"],
    "Asia/Tokyo": ["Japan", "东京"],
    "Etc/GMT-8": ["UTC+8", "gmt +08:00", "\uff0b\uff18", "東八區"],
    "UTC": ["utc"],
}
# The first places that the question offers.
ASKED = {
    "MST": ["America/Denver", "America/Phoenix"],
    # British Columbia keeps summer time all year from 2026.
    "PST": ["America/Los_Angeles", "America/Vancouver", "Asia/Manila"],
    "Pacific Time": ["America/Los_Angeles", "America/Vancouver"],
    "太平洋時間": ["America/Los_Angeles", "America/Vancouver"],
    "CST": ["America/Chicago", "Asia/Taipei"],
    "CET": ["Europe/Berlin"],
    "GMT": ["Europe/London"],
    "SF": ["America/Los_Angeles"],
    "Spain": ["Europe/Madrid", "Atlantic/Canary"],
    "USA": ["America/New_York", "America/Los_Angeles"],
    "London": ["Europe/London", "America/Toronto"],
    "Portland": ["America/Los_Angeles", "America/New_York"],
    "St Petersburg": ["Europe/Moscow", "America/New_York"],
    "Paris, Texas": ["America/Chicago"],
    "UTC−5": ["America/New_York", "Etc/GMT+5"],
    "Seatle": ["America/Los_Angeles"],
    "kathm": ["Asia/Kathmandu"],
}


def saved(world):
    return [row["zone"] for row in sql(world, "SELECT zone FROM preferences WHERE zone IS NOT NULL")]


async def suggested(phone, typed):
    offered = await phone.actor.autocomplete(phone.channel, "thunderstone settings", "timezone", typed)
    return {each["name"]: each["value"] for each in offered}


async def test_a_text_that_means_one_clock_is_saved(world):
    me = world.member("Player")
    for zone, texts in UNDERSTOOD.items():
        for typed in texts:
            sql(world, "UPDATE preferences SET zone = NULL")
            await me.command("settings", timezone=typed)
            assert saved(world) == [zone], typed
            assert next(iter((await suggested(me, typed)).values())) == zone, typed


async def test_the_answer_explains_a_place_other_than_the_one_typed(world):
    me = world.member("Player")
    answer = await me.command("settings", timezone="Seattle")
    assert "Seattle, WA, United States keeps the same time as Los Angeles" in answer.text
    assert "same time" not in (await me.command("settings", timezone="柏林")).text
    assert "**UTC+8**, where it is 08:00" in (await me.command("settings", timezone="UTC+8")).text


async def test_the_hosts_own_zone_files_have_no_say(world, tmp_path):
    (tmp_path / "Asia").mkdir()
    (tmp_path / "Asia/Seoul").write_bytes(resources.files("tzdata").joinpath("zoneinfo", "UTC").read_bytes())
    zoneinfo.reset_tzpath([tmp_path])
    zoneinfo.ZoneInfo.clear_cache()
    zone_named.cache_clear()
    try:
        answer = await world.member("Player").command("settings", timezone="Asia/Seoul")
    finally:
        zoneinfo.reset_tzpath()
    assert "where it is 09:00" in answer.text


async def test_any_doubt_brings_a_question_with_the_likeliest_first(world):
    me = world.member("Player")
    for typed, first in ASKED.items():
        question = await me.command("settings", timezone=typed)
        assert saved(world) == [], typed
        assert [each["value"] for each in question.menu("Place")["options"]][: len(first)] == first
    question = await me.command("settings", timezone="Spain")
    assert options_of(question, "Place") == ["Madrid, Spain · 01:00", "Canaries, Spain · 00:00"]
    await me.choose(question, "Place", "Canaries")
    assert saved(world) == ["Atlantic/Canary"]


async def test_what_is_like_no_place_is_refused(world):
    me = world.member("Player")
    for typed in ("Xyzzyplugh", "../../etc/passwd", "@everyone", "UTC+15", "?", "time", "長" * 200):
        assert "does not name one time zone" in (await me.command("settings", timezone=typed)).text
    assert saved(world) == []


async def test_suggestions_complete_a_name_and_their_labels_are_understood(world):
    me = world.member("Player")
    assert len(await suggested(me, "")) == 25
    for typed, zone in [
        ("seat", "America/Los_Angeles"),
        ("amst", "Europe/Amsterdam"),
        ("europe/os", "Europe/Oslo"),
    ]:
        label, value = next(iter((await suggested(me, typed)).items()))
        await me.command("settings", timezone=label)
        assert [value] == saved(world) == [zone]
