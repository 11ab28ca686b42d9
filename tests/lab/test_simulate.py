import os
import re
import signal
import subprocess
import sys

import pytest

from tests.formats.corpus import FIRST_EDITION_CARDS
from thunderstone.engine.chance import key_from_seed
from thunderstone.engine.classic import actions as do
from thunderstone.engine.classic.game import Classic
from thunderstone.engine.game import Setup
from thunderstone.lab.classic.players import HABITS, PLAYERS, make_player
from thunderstone.lab.classic.trial import load_cards
from thunderstone.lab.errors import LabError
from thunderstone.lab.workers import workers


def timeless(summary):
    return {name: value for name, value in summary.items() if name != "cpu_seconds"}


def test_the_figures_agree_with_each_other(figures):
    found = figures("simulate --players 2 --difficulty legendary --games 30")
    wins = found["won"]["wins"]
    assert (found["games"], found["win_rate"]) == (30, wins / 30)
    assert 0 < wins == found["endings"]["victory"] < sum(found["endings"].values()) == 30
    assert sum(seat["won"]["wins"] for seat in found["by_seat"].values()) == wins
    assert sum(hero["wins"] for hero in found["by_hero"].values()) == wins
    assert sum(hero["games"] for hero in found["by_hero"].values()) == 60
    assert sum(turn["reached"] for turn in found["wave"]) * 60 == pytest.approx(found["turns"])
    assert found["turns_each"]["mean"] * 60 == pytest.approx(found["turns"])
    assert found["wave"][0]["hall_hp"] < found["wave"][10]["hall_hp"]
    assert "cpu_seconds" in found


def test_results_depend_on_the_seed_and_not_on_the_jobs(figures):
    line = "simulate --players 2 --policy novice,standard --games 55"
    alone = timeless(figures(f"{line} --seed 雷霆 --jobs 1"))
    assert timeless(figures(f"{line} --seed 雷霆 --jobs 2")) == alone
    assert figures(f"{line} --seed other")["wave"] != alone["wave"]


def test_seats_count_in_turn_order_with_their_policies_and_heroes(figures):
    found = figures("simulate --players 2 --policy only-rest --policy standard --hero elf,dwarf --games 20")
    assert found["by_seat"]["1"]["won"]["wins"] == 0 < found["by_seat"]["2"]["won"]["wins"]
    assert found["by_seat"]["2"] == found["by_policy"]["standard"]
    assert found["by_hero"] == {"elf": found["by_seat"]["1"]["won"], "dwarf": found["by_seat"]["2"]["won"]}


def test_rotation_moves_a_policy_and_its_hero_together(figures):
    found = figures("simulate --players 2 --policy only-rest,standard --hero elf,dwarf --rotate --games 60")
    assert all(seat["won"]["wins"] for seat in found["by_seat"].values())
    assert found["by_hero"]["elf"]["wins"] == found["by_policy"]["only-rest"]["won"]["wins"] == 0


def test_one_hero_is_in_every_game_of_a_table(figures):
    assert figures("simulate --players 3 --hero sevin --games 6")["by_hero"]["sevin"]["games"] == 6


def test_a_team_wins_together(figures):
    found = figures("simulate --players 2 --mode coop --difficulty easy --games 8")
    assert found["by_seat"]["1"]["won"] == found["by_seat"]["2"]["won"] == found["won"]


def test_a_banned_card_is_never_on_sale_even_after_a_restock(figures):
    def run(options):
        return figures(f"simulate --games 5 {options} --cards", FIRST_EDITION_CARDS)

    assert run("")["bought"]["fireball"]["copies_per_game"] > 0
    assert "fireball" not in run("--ban fireball")["bought"]
    assert run(f"--difficulty hard --ban {','.join(run('')['bought'])}")["win_rate"] == 0


def test_a_named_card_is_sold_in_place_of_its_shelf(figures):
    sold = figures("simulate --games 12 --village spear,fireball")["bought"].keys()
    assert sold & {"spear", "hatchet", "polearm", "fireball", "arcane_energy"} == {"spear", "fireball"}
    assert {"lantern", "lightstone_gem"} < sold


def test_choices_are_counted_from_what_a_hand_can_beat(figures, cards):
    def choices(hp, policy):
        monsters = (FIRST_EDITION_CARDS / "monsters.toml").read_text()
        (cards / "monsters.toml").write_text(re.sub(r"hp = \d+", f"hp = {hp}", monsters))
        return figures(f"simulate --games 3 --hero dwarf --policy {policy} --cards", cards)

    hopeless, easy = choices(99, "only-rest"), choices(1, "always-fight")
    assert hopeless["choices"] == {"every_fight_wins": 0, "no_fight_wins_early": 1, "rests": 1}
    assert (easy["choices"]["no_fight_wins_early"], easy["choices"]["rests"]) == (0, 0)
    assert easy["choices"]["every_fight_wins"] > 0
    assert easy["median_deck"] > 18


def test_the_ward_at_the_end_is_counted_for_every_seat(figures):
    fixed = figures("simulate --games 2 --length full --cards", FIRST_EDITION_CARDS)
    assert fixed["mean_ward"] == 3  # of either Bearer
    idle = figures("simulate --games 2 --players 2 --policy only-rest")
    outscored = figures("simulate --games 2 --players 2 --policy only-rest,standard")
    assert idle["mean_ward"] == 0 < outscored["mean_ward"]


def test_under_points_the_top_score_always_wins(figures):
    found = figures("simulate --players 2 --mode points --policy only-rest,standard --games 8")
    assert (found["trial"]["mode"], found["win_rate"]) == ("points", 1)
    assert found["top_score_wins"]["rate"] == found["half_time_leader_wins"]["rate"] == 1
    assert found["by_policy"]["only-rest"]["won"]["wins"] == 0


def test_a_random_buyer_buys_what_the_standard_player_passes_over(figures):
    found = figures("simulate --games 20 --policy random-buyer --village dagger,rations")["bought"]
    assert found["dagger"]["share_of_games"] == 1
    assert (
        found["dagger"]["copies_per_game"]
        > figures("simulate --games 20 --village dagger")["bought"]["dagger"]["copies_per_game"]
    )


def test_the_same_cards_differ_by_nothing(figures, cards):
    found = figures("simulate --games 10 --against", cards)
    assert found["difference"]["change"] == 0
    assert found["against"]["wave"] == found["wave"]


def test_other_cards_are_compared_seed_for_seed(figures, cards):
    monsters = cards / "monsters.toml"
    monsters.write_text(re.sub(r"hp = \d+", "hp = 99", monsters.read_text()))
    found = figures("simulate --games 10 --against", cards)
    assert found["against"]["win_rate"] == figures("simulate --games 10 --cards", cards)["win_rate"] == 0
    assert found["difference"]["change"] == found["win_rate"] > 0


def test_the_tables_and_the_plot(thunderstone, cards, tmp_path):
    line = "simulate --players 2 --policy novice,standard --games 4 --jobs 1 --seed [/b]$^$ --plot wave.png"
    result = thunderstone(line, "--against", cards)
    assert result.exit_code == 0
    for title in ("[/b]$^$", "by seat", "by policy", "by main hero", "Bought", "difficulty wave", "Against"):
        assert title in result.stdout
    assert "Played 8 of 8 games" in result.stderr
    assert (tmp_path / "wave.png").read_bytes().startswith(b"\x89PNG")


def test_a_plot_without_its_extra_says_how_to_get_it(thunderstone, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.axes", None)
    monkeypatch.delitem(sys.modules, "thunderstone.lab.classic.plot", raising=False)
    monkeypatch.delattr("thunderstone.lab.classic.plot", raising=False)
    result = thunderstone("simulate --plot wave.png")
    assert result.exit_code == 1
    assert ".[plot]" in result.stderr


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--players 6", "players must be from 1 to 5"),
        ("--games 0", "games must be from 1 to 100,000"),
        ("--jobs 0", "jobs must be from 1 to 61"),
        ("--rollouts 0", "rollouts must be"),
        ("--mode duel", "no mode 'duel'"),
        ("--mode solo --players 2", "Solo is for one player"),
        ("--difficulty brutal", "choose from easy, normal"),
        ("--length long", "no length"),
        ("--policy clever", "no policy 'clever'"),
        ("--players 3 --policy novice,standard", "one for each seat (3), not 2"),
        ("--hero nobody", "no hero 'nobody'"),
        ("--players 2 --hero elf,elf", "same hero"),
        ("--ban militia", "no market card"),
        ("--village militia", "no market card"),
        ("--seed " + "x" * 201, "at most 200"),
        ("--cards nowhere", "basics.toml"),
        ("--against nowhere", "basics.toml"),
        ("--plot wave.txt", "must end in .png"),
        ("--plot nowhere/wave.png", "no folder"),
    ],
    ids=lambda text: text[:24],
)
def test_bad_input_gets_one_sentence(thunderstone, options, said):
    result = thunderstone(f"simulate {options}")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert said in result.stderr


def test_the_help_names_every_policy(thunderstone):
    shown = thunderstone("simulate --help").stdout
    assert [name for name in PLAYERS if name not in shown] == []


@pytest.mark.parametrize("script", HABITS)
def test_a_script_keeps_its_habit_within_the_rules(script):
    rules, made, rations_passed_up = Classic().rules(load_cards(FIRST_EDITION_CARDS)), [], 0
    for seed in "abcdef":
        state = rules.new(Setup({"difficulty": "hard", "length": "short"}, ((),)), key_from_seed(seed))
        policy = make_player(script, bytes(32), None)
        while state.ending is None:
            made.append(policy(rules.scenario(state.config), state))
            rations_passed_up += made[-1] == do.EndTurn() and state.market["rations"] > 0
            state = rules.apply(state, 0, made[-1]).state
    kinds = [type(action) for action in made]
    habits = {
        "only-rest": kinds.count(do.Fight) <= 6 < kinds.count(do.Rest),
        "free-rations": do.EndTurn in kinds and not rations_passed_up,
        "lose-on-purpose": any(
            isinstance(each, do.Fight) and each.party and not each.party.cards for each in made
        ),
        "banish-loop": kinds.count(do.Banish) > 6,
    }
    assert habits[script]


def test_a_worker_that_dies_is_reported():
    with pytest.raises(LabError, match="worker process"), workers(2) as parallel_map:
        list(parallel_map(os._exit, [1]))


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_ends_the_run_and_its_workers_quietly(tmp_path):
    command = [sys.executable, "-m", "thunderstone", "simulate", "--games", "1500", "--jobs", "2"]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        text=True,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background shell ignores it
    ) as process:
        assert process.stderr.readline().startswith("Played")
        os.killpg(process.pid, signal.SIGINT)
        # The workers share this pipe, so it closes only once they have gone too.
        said = [line for line in process.stderr if not line.startswith("Played")]
    assert (process.returncode, said) == (130, ["Stopped.\n"])
