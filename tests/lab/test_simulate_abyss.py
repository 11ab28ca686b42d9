import re
import shutil
from random import Random

import pytest

from tests.engine.abyss.printed import GAME, SHIPPED
from thunderstone import paths
from thunderstone.lab.abyss.extras import deal_extras, effects_on_winning
from thunderstone.lab.abyss.playing import run
from thunderstone.lab.abyss.trial import Trial
from thunderstone.lab.trials import cards_of

ABYSS = "simulate --game abyss"


@pytest.fixture
def edited(tmp_path):
    """Makes a copy of the shipped data in which every enemy has this HP and hits this hard."""

    def edit(hp, hit):
        folder = shutil.copytree(paths.DATA / "abyss", tmp_path / f"abyss-{hp}-{hit}")
        names = re.findall(r"^\[(\w+)\]", (folder / "enemies.toml").read_text("utf-8"), re.MULTILINE)
        entry = f'hp = {hp}\nmoves = [[{{ does = "lose_hp", amount = {hit}, to = "target" }}]]\n'
        (folder / "enemies.toml").write_text("".join(f"[{name}]\n{entry}" for name in names))
        return folder

    return edit


def test_results_depend_on_the_seed_and_not_on_the_jobs(figures):
    def timeless(options):
        return figures(f"{ABYSS} --policy random --games 20 {options}") | {"cpu_seconds": 0}

    alone = timeless("--seed 深淵 --jobs 1")
    assert timeless("--seed 深淵 --jobs 2") == alone
    assert timeless("--seed other")["wave"] != alone["wave"]
    assert [each["won"]["games"] for each in alone["by_hero"].values()].count(3) == 20 - 2 * 8


def test_the_reference_player_goes_further_than_the_random_one(figures):
    skilled, blind = (figures(f"{ABYSS} --games 4 --policy {name}") for name in ("reference", "random"))
    assert skilled["overall"]["cleared_act_1"]["wins"] > blind["overall"]["cleared_act_1"]["wins"]
    assert skilled["cpu_seconds"] > 0


def test_runs_that_cannot_be_lost(figures, edited):
    found = figures(f"{ABYSS} --hero rogue,soldier --games 2 --cards", edited(hp=1, hit=1))
    assert (found["games"], found["win_rate"], found["lost_at"]) == (2, 1, {})
    assert list(found["by_hero"]) == ["rogue", "soldier"]
    assert found["overall"]["won_without_retry"]["wins"] == found["overall"]["cleared_act_1"]["wins"] == 2
    assert [found["wave"][f"act {act} boss"]["count"] for act in (1, 2, 3)] == [2, 2, 2]
    fights = found["by_kind"].values()
    assert sum(each["count"] * each["turns"] for each in fights) == pytest.approx(found["turns"])
    assert found["overall"]["clicks"]["median"] > found["turns"] / 2
    assert 0 < found["gold_spent_share"] <= 1
    assert found["gold_gained"] > 50 + 2 * 70


def test_runs_that_cannot_be_won(figures, edited):
    found = figures(f"{ABYSS} --hero soldier --games 2 --cards", edited(hp=999, hit=99))
    assert (found["win_rate"], found["turns"], found["lost_at"]) == (0, 2, {"act 1 floor 1": 2})
    assert found["wave"] == {"act 1 easy": {"count": 2, "turns": 1, "hp_lost": 1, "defeats": 1}}
    assert (found["overall"]["clicks"], found["gold_spent_share"]) == (None, None)


def test_talents_and_an_added_power_work_from_the_first_fight(figures, edited, tmp_path):
    folder = edited(hp=3, hit=1)
    line = f"{ABYSS} --hero rogue --games 1"
    plain = figures(line, "--cards", folder)
    assert figures(line, "--cards", folder, "--talent", "nest_egg")["gold_gained"] > plain["gold_gained"]
    # It deals 3 to every enemy at the end of each turn, so nothing ever acts, whatever is played.
    awake = figures(line, "--cards", folder, "--add", "abyssal_awakening", "--policy", "random")
    assert (awake["wave"]["act 1 easy"]["turns"], awake["wave"]["act 1 easy"]["hp_lost"]) == (1, 0)
    assert "abyssal_awakening" not in awake["taken"]


def test_a_depth_plays_under_its_rules(figures, edited):
    folder = edited(hp=999, hit=1)
    rule = 'triggers = [{ on = "fight_start", effects = [{ does = "lose_hp", amount = 999, to = "all" }] }]'
    (folder / "depths.toml").write_text(f"[mercy]\n{rule}\n")
    line = f"{ABYSS} --games 1 --policy random --depth"
    assert [figures(f"{line} {depth} --cards", folder)["win_rate"] for depth in (0, 1)] == [0, 1]


def test_random_extras_recover_the_effects_that_were_planted():
    catalogue, random = SHIPPED.catalogue, Random(1)
    extras = [deal_extras(catalogue, ("rogue", "soldier")[index % 2], str(index)) for index in range(12_000)]
    odds = (0.2 + 0.4 * (each.hero == "rogue") + 0.2 * ("nick" in each.cards) for each in extras)
    effects = effects_on_winning(extras, [random.random() < each for each in odds])
    nick = effects.pop("card.nick")
    assert 0.15 < nick.low < 0.2 < nick.high < 0.26
    assert len(effects) == 13 + 14 + 14 + 24 + 12
    assert sum(each.low < 0 < each.high for each in effects.values()) >= 0.88 * len(effects)


def test_every_reward_counts_three_offers_of_which_one_at_most_is_taken(edited):
    tally = run(Trial(games=2), cards_of(GAME, edited(hp=1, hit=1)))
    rewards = tally.fights.total() - 2  # the last boss gives none
    taken = {card: count for (card, was_taken), count in tally.offers.items() if was_taken}
    assert (tally.won, tally.offers.total()) == ([True, True], 3 * rewards)
    assert 0 < sum(taken.values()) <= rewards
    assert all(count <= tally.taken[card] for card, count in taken.items())


def test_a_comparison_its_tables_and_its_plot(thunderstone, edited, tmp_path):
    sets = ("--cards", edited(hp=1, hit=1), "--against", edited(hp=999, hit=99))
    result = thunderstone(f"{ABYSS} --games 2 --jobs 1 --plot wave.png", *sets)
    assert result.exit_code == 0
    for words in ("The Abyss", "+100.0 points", "Wins by hero", "difficulty wave", "act 3 boss", "Against"):
        assert words in result.stdout
    assert (tmp_path / "wave.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--game chess", "no game 'chess'; choose from thunderstone, abyss"),
        ("--talent hardy", "--talent needs --game abyss"),
        ("--add strike", "--add needs --game abyss"),
        ("--depth 0", "--depth needs --game abyss"),
        ("--game abyss --depth 11", "depth must be from 0 to 10"),
        ("--game abyss --players 1", "--players is for Thunderstone"),
        ("--game abyss --difficulty normal", "--difficulty is for Thunderstone"),
        ("--game abyss --rotate", "--rotate is for Thunderstone"),
        ("--game abyss --ban strike", "--ban is for Thunderstone"),
        ("--game abyss --policy expert", "choose from reference, random"),
        ("--game abyss --policy reference,random", "one policy"),
        ("--game abyss --hero elf", "no hero 'elf'"),
        ("--game abyss --talent luck", "no talent 'luck'"),
        ("--game abyss --talent hardy,purge,nest_egg,braced,regular", "At most 4 talents"),
        ("--game abyss --add dagger", "no card 'dagger'"),
        ("--game abyss --games 0", "games must be from 1 to 100,000"),
        ("--game abyss --cards nowhere", "basics.toml"),
    ],
    ids=lambda text: text[:32],
)
def test_bad_input_gets_one_sentence(thunderstone, options, said):
    result = thunderstone(f"simulate {options}")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert said in result.stderr
