"""A folder of house rules, through the bot and the command line."""

import json
import shutil

import pytest

from bot.cli import run
from bot.demo import internals
from tests.bot.commands import thunderstone
from tests.e2e.abyss import staging as abyss
from tests.e2e.daily import runs
from tests.e2e.staging import at_turn, begin, game, public, sql, state
from tests.formats.corpus import FIRST_EDITION_CARDS
from thunderstone import paths
from thunderstone.tables.daily import deals

pytestmark = pytest.mark.usefixtures("empty_folder")

RULES = {
    "classic/basics.toml": "hand_size = 6",
    "classic/cards.toml": '[dagger]\neffects = [{ does = "attack", amount = 7 }]\nsale.cost = 2',
    "locales/en/classic-names.toml": (
        '[classic]\nhouse_rules = "Six\u00a0cards "\n'
        '[classic.name]\ndagger = "Bodkin {1}"\ngrey_ooze = "Porridge"'
    ),
    "locales/zh-TW/classic-names.toml": '[classic.name]\ndagger = "錐子"',
}
EMBLEMS = {"classic/emblems.toml": '[card.dagger]\ncolour = "#00ff00"\nlayers = [{ path = "O 50 50 50" }]'}


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Makes these files the whole folder of house rules."""
    folder = tmp_path / "rules"
    monkeypatch.setenv("THUNDERSTONE_HOUSE_RULES", str(folder))
    monkeypatch.setenv("DISCORD_TOKEN", "some.good.token")

    def write(files):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, "utf-8")
        return folder

    return write


@pytest.fixture
def restart_with(world, write):
    async def restart_with(files):
        world.settings = world.settings.model_copy(update={"house_rules": write(files)})
        await world.restart()

    return restart_with


def picture(world, shown):
    return internals.attachment(world.env, shown.stored.attachments[0]["url"])


async def test_the_lobby_the_deal_and_the_card_list_follow_them(world, restart_with):
    await restart_with(RULES)
    me = await abyss.text_only(world.member("Host"))
    assert "draw 6" in (await me.command("help")).text
    card = await me.command("card", name="bodkin")
    assert "Bodkin {1}" in card.text
    assert "Attack +7" in card.text
    assert "**House rules:** Six cards" in (await me.command("new")).text
    await me.command("start")
    await me.command("start")
    assert len(state(world).player.hand) == 6
    with internals.client_language("zh-TW"):
        assert "錐子" in (await me.command("card", name="Bodkin")).text
    with internals.client_language("zh-CN"):
        assert "匕首" in (await me.command("card", name="錐子")).text


async def test_a_running_game_keeps_its_own_cards_and_names_when_the_folder_changes(world, restart_with):
    await restart_with(RULES)
    (me, other), _ = await at_turn(world)
    await abyss.text_only(me)
    await restart_with({"locales/en/classic-names.toml": '[classic.name]\ndagger = "Shiv"'})
    assert "Bodkin" in (await me.command("hand")).text
    assert "Attack +7" in (await me.command("card", name="bodkin")).text
    suggested = await me.actor.autocomplete(me.channel, "thunderstone card", "name", "bodk")
    assert suggested[0]["name"] == "Bodkin {1}"
    await me.command("rest")
    await me.command("buy", card="bodkin")
    await me.command("end")
    assert "Bodkin" in public(world)[-1].text
    assert len(state(world).players[0].hand) == 6
    outsider = await abyss.text_only(world.in_dm("Outsider"))
    assert "draw 6" in (await me.command("help")).text
    assert "draw 5" in (await outsider.command("help")).text
    assert "Attack +1" in (await outsider.command("card", name="shiv")).text
    assert (await outsider.actor.autocomplete("thunderstone card", "name", "shi"))[0]["name"] == "Shiv"
    assert "Shiv" not in (await other.command("log")).text


async def test_each_game_is_drawn_with_the_emblems_that_it_began_with(world, restart_with):
    [before], _ = await at_turn(world, dm=True)
    plain = picture(world, await before.command("card", name="dagger"))
    await restart_with(EMBLEMS)
    [during], _ = await at_turn(world, dm=True)
    green = picture(world, await during.command("card", name="dagger"))
    assert green != plain
    assert picture(world, await before.command("card", name="dagger")) == plain
    await restart_with({})
    assert picture(world, await during.command("card", name="dagger")) == green


async def test_the_abyss_has_its_own_which_leave_thunderstone_standard(world, restart_with):
    await restart_with(
        {
            "abyss/cards.toml": '[strike]\neffects = [{ does = "hit", amount = 11, up = 14 }]',
            "locales/en/abyss-names.toml": '[abyss.name.card]\nstrike = "Wallop"',
        }
    )
    assert "**House rules** apply" in (await world.in_dm("Looker").command("abyss new")).text
    sql(world, "UPDATE games SET status = 'cancelled'")
    me, _ = await abyss.begin(world)
    assert "11 damage" in (await me.command("abyss codex", name="wallop")).text
    assert "House rules" not in (await world.member("Host").command("new")).text
    await restart_with({})
    with abyss.editing(world, 2) as staged:
        staged.fight.hand = ["strike"]
    panel = await me.command("abyss play")
    assert any("Wallop" in label and "11" in label for label in panel.labels)


async def test_files_that_change_nothing_are_no_house_rules_and_the_guided_game_has_none(world, restart_with):
    await restart_with({"classic/basics.toml": "hand_size = 5", "README.md": "Ours", ".git/x.toml": ""})
    await begin(world)
    await restart_with(RULES)
    me = world.in_dm("Newcomer")
    guided = await me.tap(await me.command("new"), "Guided game")
    assert "Bodkin" not in guided.text
    assert [game(world, each)["house_rules"] is None for each in (1, 2, 3)] == [True, False, True]


async def test_something_new_takes_its_name_from_another_language_and_false_withdraws(world, restart_with):
    await restart_with(
        {
            "classic/cards.toml": '[spear]\nsale = false\n[pike]\nkind = "weapon"\ngold = 1\n'
            'sale = { shelf = "basic_weapons", copies = 3, cost = 4 }',
            "locales/zh-TW/classic-names.toml": '[classic.name]\npike = "長槍"',
        }
    )
    await begin(world, 1)
    [stored] = sql(world, "SELECT body FROM catalogues")
    cards = json.loads(stored["body"])["cards"]
    assert (cards["spear"].get("sale"), cards["pike"]["sale"]["cost"]) == (None, 4)
    assert "長槍" in (await world.in_dm("Looker").command("card", name="長槍")).text


def test_check_lists_what_differs(write):
    write(RULES | EMBLEMS)
    code, output = thunderstone("check")
    assert (code, "in classic, basics.hand_size, cards.dagger, 3 names, 1 emblem." in output) == (0, True)


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("classic/card.toml", "", "as classic/cards.toml is"),
        ("cards.toml", "", "is not a file that house rules can have"),
        ("abyss/relics.toml.txt", "", "as abyss/relics.toml is"),
        ("classic/cards.toml", "[dagger]\nglod = 2", "[dagger]: Object contains unknown field `glod`"),
        ("classic/cards.toml", "[daggger]\ngold = 2", "[daggger]: Object missing required field `kind`"),
        ("classic/cards.toml", "dagger = false", "under the changes in"),
        ("classic/basics.toml", "hand_size = 6000", "hand_size"),
        ("classic/emblems.toml", '[card.dagger]\ncolour = "green"', "[card.dagger]"),
        ("classic/emblems.toml", '[card.dager]\nlayers = [{ glyph = "rpg:axe" }]', "has the id dager"),
        ("locales/en/classic-names.toml", 'dagger = "Knife"', "a table such as [classic.name]"),
        ("locales/en/classic-names.toml", '[classic.name]\ndager = "Knife"', "has the id dager"),
        ("locales/en/classic-names.toml", '[classic.name]\ndagger = "@everyone"', "none of"),
        ("locales/en/classic-names.toml", f'[classic.name]\ndagger = "{"a" * 25}"', "1 to 24 characters"),
        ("locales/en/abyss-names.toml", "[abyss.name.card]\nstrike = 3", "must be text"),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_is_named_with_its_file(write, name, text, said):
    folder = write({name: text})
    code, output = thunderstone("check")
    [problem] = [line for line in output.splitlines() if line.startswith("PROBLEM")]
    assert (code, str(folder) in problem, said in problem) == (1, True, True), problem


@pytest.mark.parametrize("command", [["check"], ["simulate", "--games", "1"], ["run"]], ids=str)
def test_an_edited_copy_of_the_first_editions_folder_is_refused(write, monkeypatch, command):
    monkeypatch.setattr(run, "set_up_logging", lambda *_: None)
    monkeypatch.setattr("discord.Client.login", lambda *_: pytest.fail("it went on to log in"))
    files = {f"classic/{each.name}": each.read_text("utf-8") for each in FIRST_EDITION_CARDS.iterdir()}
    files["classic/basics.toml"] = files["classic/basics.toml"].replace("hand_size = 5", "hand_size = 6")
    write(files | {"zones.toml": ""})
    code, output = thunderstone(*command)
    assert (code, "only the values that you changed" in output) == (1 if "check" in command else 78, True)


def test_one_whole_card_is_no_copy_but_one_whole_file_is(write):
    cards = (paths.DATA / "abyss" / "cards.toml").read_text("utf-8")
    write({"abyss/cards.toml": "\n\n".join(cards.split("\n\n")[:4])})
    assert thunderstone("check")[0] == 0
    write({"abyss/cards.toml": cards})
    assert "cards.toml: is a copy of a whole file" in thunderstone("check")[1]


def test_simulate_plays_them_unless_told_not_to(write):
    def simulated(*more):
        arguments = ("--games", "2", "--jobs", "1", "--policy", "novice", "--village", "pike")
        return thunderstone("simulate", *arguments, *more)

    pike = '[pike]\nkind = "weapon"\ngold = 1\nsale = { shelf = "basic_weapons", copies = 3, cost = 4 }'
    write({"classic/cards.toml": pike})
    code, output = simulated()
    assert (code, "With the house rules in" in output) == (0, True)
    code, output = simulated("--standard")
    assert (code, "pike" in output) == (1, True)


async def test_the_daily_dungeon_is_the_same_deal_with_them_and_without(world, restart_with, monkeypatch):
    monkeypatch.setattr(deals, "MAX_CANDIDATES", 1)
    await restart_with(RULES)
    first = await runs.begin(world.member("First"))
    await restart_with({})
    second = await runs.begin(world.member("Second"))
    assert game(world, 1)["snapshot"] == game(world, 2)["snapshot"]
    assert (len(state(world).player.hand), game(world)["house_rules"]) == (5, None)
    assert picture(world, first) == picture(world, second)


async def test_a_career_outlasts_the_hero_and_the_talent_that_house_rules_added(world, restart_with):
    await restart_with(
        {
            "abyss/heroes.toml": '[monk]\nmechanic = "armor"\nhp = 60\ndeck = { strike = 5, defend = 5 }',
            "abyss/talents.toml": '[lucky]\nbranch = "body"\ncost = 1\n'
            'triggers = [{ on = "pickup", effects = [{ does = "max_hp", amount = 3 }] }]',
        }
    )
    me = world.in_dm("Diver")
    abyss.give_profile(world, me, unlocked=("lucky",), active=("lucky",))
    await abyss.use(me, await me.command("abyss new"), "monk")
    await restart_with({})
    assert abyss.state(world).body.hp == 63
    await me.tap(await me.command("abyss abandon"), "Abandon")
    for command in ("abyss talents", "abyss codex", "abyss play", "stats"):
        assert "⚠️" not in (await me.command(command)).text
    await abyss.use(me, await me.command("abyss new"), "soldier")
    assert abyss.state(world, 2).talents == ()
