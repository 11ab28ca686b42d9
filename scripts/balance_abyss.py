"""Measures the figures of the Abyss in docs/balance.md, and marks those that miss their targets with `!`."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, permutations
from pathlib import Path
from statistics import mean
from typing import Annotated

import typer
from msgspec import structs

from bot.cli.simulate import Jobs, lab_failures
from thunderstone.ai.abyss.gold_values import Build
from thunderstone.engine.abyss.catalogue.schema import Catalogue
from thunderstone.engine.abyss.enums import Node, Rarity
from thunderstone.engine.abyss.game import Abyss
from thunderstone.lab.abyss.extras import effects_on_winning
from thunderstone.lab.abyss.playing import run
from thunderstone.lab.abyss.summary import Fights, HeroResults, Summary, stage_name, summarise
from thunderstone.lab.abyss.tally import RunCounts
from thunderstone.lab.abyss.trial import Trial
from thunderstone.lab.errors import require_one_of
from thunderstone.lab.rates import Difference, Rate
from thunderstone.lab.sheets import Sheet, marked_if_missed
from thunderstone.lab.terminal import print_sheets
from thunderstone.lab.trials import cards_of, check_games
from thunderstone.lab.workers import ParallelMap, workers

# Targets. Shares are in points.
WINS, CLEAN_WINS, FIRST_ACTS = (35, 50), (20, 35), (80, 95)
HERO_SPREAD = 8
RANDOM_WINS = 2
MEDIAN_CLICKS, MOST_CLICKS = (190, 260), 300
TURNS = {Node.EASY: (2, 4.5), Node.FIGHT: (2, 4.5), Node.ELITE: (3, 6.5), Node.BOSS: (4.5, 9)}
HP_LOST = {Node.EASY: (0, 10), Node.FIGHT: (8, 20), Node.ELITE: (18, 35), Node.BOSS: (35, 60)}
GOLD_SPENT = (85, 100)
FULL_TURNS = 0.1
TALENT_GAIN = 12
CARD_GAIN = {Rarity.COMMON: (-3, 10), Rarity.UNCOMMON: (-3, 10), Rarity.RARE: (-3, 15)}
EXEMPT = ("heavy_blow",)  # its numbers are fixed, and poor
DEEPEST_WINS = (2, 10)
BUILD_WINS = 25
TAKEN = (2, 90)  # of the rewards that offer a card: outside this, it is hardly a choice
EXTRAS_RUNS = 4  # for each run of the heroes' table
BUILDS = {
    "investigator": {
        "long turns": "hard_evidence hunch insight_aura cross_examine stakeout the_big_picture case_closed",
        "discards": "red_herring snap_shot sift_the_files paper_trail start_over",
    },
    "occultist": {
        "low Sanity": "eldritch_spark starfall warding_chant mind_spike sanity_aura sanity_collapse "
        "unspeakable_name",
        "Poison": "miasma meditate touch_of_the_abyss fester creeping_blight",
    },
    "soldier": {
        "Armor": "shield_bash dig_in volley trench_plate iron_will",
        "Block": "sandbags block_master shield_slam drill hold_the_line counterfire",
    },
    "rogue": {
        "Combo": "stab whirling_blades knife_belt combo_master shadow_dance final_combo stolen_moment",
        "Bleed": "nick open_veins twist_the_knife serrated_edge",
    },
    "summoner": {
        "the pack": "command pack_strike call_hound huddle unleash alpha_sigil dark_young",
        "the brood": "gnat_swarm bloated_thrall death_throes grave_pact endless_brood",
    },
    "zealot": {
        "Strength": "blood_vow flagellate tithe fervor crimson_tide",
        "the martyr": "boiling_blood desperate_blow stigmata pyre crown_of_thorns undying_faith",
    },
    "engineer": {
        "Devices": "wrench overclock arc_tower demolition fine_tuning steam_frame",
        "scrap": "spark_drone scrap_plating salvage assembly_line chain_reaction",
    },
    "abyss_walker": {
        "full Corruption": "writhing_mass second_skin devour abyssal_awakening let_go",
        "casting it out": "cold_iron expel anchor",
    },
}


@dataclass
class Bench:
    cards: bytes
    games: int  # for each hero
    seed: str
    parallel_map: ParallelMap
    only: Sequence[str]  # the cards or talents to try; none means all
    _done: dict[Trial, RunCounts] = field(default_factory=dict)

    @property
    def catalogue(self) -> Catalogue:
        return Abyss().rules(self.cards).catalogue

    @property
    def cpu_seconds(self) -> float:
        return sum(tally.cpu_seconds for tally in self._done.values())

    @property
    def effects(self) -> dict[str, Difference]:
        tally = self.tally(Trial(games=EXTRAS_RUNS * self.everyone().games, random_extras=True))
        return effects_on_winning(tally.extras, tally.won)

    def tally(self, trial: Trial) -> RunCounts:
        trial = structs.replace(trial, seed=self.seed)
        if trial not in self._done:
            self._done[trial] = run(trial, self.cards, self.parallel_map)
        return self._done[trial]

    def everyone(self, **changes: object) -> Trial:
        return structs.replace(Trial(games=self.games * len(self.catalogue.heroes)), **changes)

    def summary(self, **changes: object) -> Summary:
        trial = self.everyone(**changes)
        return summarise(trial, self.tally(trial))

    def with_and_without(self, plain: Trial, **changes: object) -> tuple[list[bool], list[bool]]:
        return self.tally(structs.replace(plain, **changes)).won, self.tally(plain).won


def rated(rate: Rate, low: float = 0, high: float = 100) -> str:
    return f"{marked_if_missed(100 * rate.rate, low, high)} ({100 * rate.low:.1f}-{100 * rate.high:.1f})"


def changed(difference: Difference, low: float = -100, high: float = 100) -> str:
    points = marked_if_missed(100 * difference.change, low, high, signed=True)
    return f"{points} ({100 * difference.low:+.1f} to {100 * difference.high:+.1f})"


def clicks(results: HeroResults) -> list[str]:
    if results.clicks is None:
        return ["-", "-"]
    return [
        marked_if_missed(results.clicks.median, *MEDIAN_CLICKS),
        marked_if_missed(results.clicks.p95, 0, MOST_CLICKS),
    ]


def heroes(bench: Bench) -> Iterator[Sheet]:
    summary = bench.summary()
    whole = summary.overall
    rows = [
        [
            "all",
            rated(whole.won, *WINS),
            "",
            rated(whole.won_without_retry, *CLEAN_WINS),
            rated(whole.cleared_act_1, *FIRST_ACTS),
            *clicks(whole),
        ]
    ]
    for hero, each in summary.by_hero.items():
        lead = marked_if_missed(
            100 * (each.won.rate - summary.win_rate), -HERO_SPREAD, HERO_SPREAD, signed=True
        )
        others = rated(each.won_without_retry), rated(each.cleared_act_1)
        rows.append([hero, rated(each.won), lead, *others, *clicks(each)])
    columns = ["Hero", "Won", "Less the mean", "Without a retry", "Cleared act 1", "Median clicks", "95th"]
    yield Sheet("Wins, %", columns, rows)


def fights(bench: Bench) -> Iterator[Sheet]:
    summary = bench.summary()

    def row(name: str, node: Node, each: Fights) -> list[str]:
        turns, lost = (
            marked_if_missed(each.turns, *TURNS[node]),
            marked_if_missed(100 * each.hp_lost, *HP_LOST[node]),
        )
        return [name, f"{each.count:,}", turns, lost, f"{100 * each.defeats:.1f}"]

    acts = range(1, len(bench.catalogue.acts) + 1)
    stages = [(stage_name(act, node), node) for act in acts for node in TURNS]
    rows = [row(node.value, node, summary.by_kind[node]) for node in TURNS if node in summary.by_kind]
    rows += [row(name, node, summary.wave[name]) for name, node in stages if name in summary.wave]
    yield Sheet("Fights", ["Kind", "Fights", "Turns", "HP lost, %", "Defeats, %"], rows)

    lost = {name: 100 * each.hp_lost for name, each in summary.wave.items()}
    steps = [(stage_name(last, Node.ELITE), stage_name(act, Node.EASY)) for last, act in pairwise(acts)]
    rows = [
        [f"HP lost: {peak} less {dip}", marked_if_missed(lost[peak] - lost[dip], 0)]
        for peak, dip in steps
        if peak in lost and dip in lost
    ]
    rows += [
        ["Gold gained in a win", f"{summary.gold_gained or 0:.0f}"],
        ["Gold spent, %", marked_if_missed(100 * (summary.gold_spent_share or 0), *GOLD_SPENT)],
        [
            "Turns at the limit of cards, %",
            marked_if_missed(100 * summary.full_turns / summary.turns, 0, FULL_TURNS, digits=3),
        ],
        ["Clicks past the limit of effects", marked_if_missed(summary.overflows, 0, 0, digits=0)],
    ]
    yield Sheet("The wave, gold and guards", ["", "Result"], rows)


def random_play(bench: Bench) -> Iterator[Sheet]:
    whole = bench.summary(policy="random").overall
    rows = [["Won", rated(whole.won, 0, RANDOM_WINS)], ["Cleared act 1", rated(whole.cleared_act_1)]]
    yield Sheet("Random play", ["", "%"], rows)


def depths(bench: Bench) -> Iterator[Sheet]:
    """Every Depth plays the same seeds, a third as many as the heroes' table."""
    rows, last, games = [], None, max(1, bench.everyone().games // 3)
    for depth, rule in enumerate(["", *bench.catalogue.depths]):
        won = bench.tally(Trial(games=games, depth=depth)).won
        band = DEEPEST_WINS if depth == len(bench.catalogue.depths) else (0, 100) if depth else WINS
        step = changed(Difference.of(won, last), high=-0.01) if last else ""
        rows.append([f"{depth} {rule}", rated(Rate.of(sum(won), games), *band), step])
        last = won
    yield Sheet("Depths, %", ["Depth", "Won", "Less the one before"], rows)


def builds(bench: Bench) -> Iterator[Sheet]:
    """The reference player favours one build's cards, and takes none of the other's."""
    rows = []
    for hero, pair in BUILDS.items():
        for (name, own), (_, other) in permutations(pair.items()):
            build = Build(tuple(own.split()), tuple(other.split()))
            tally = bench.tally(Trial(heroes=(hero,), build=build, games=max(1, bench.games // 4)))
            taken = sum(tally.taken[card] for card in build.favoured) / len(tally.won)
            rows.append(
                [
                    f"{hero}: {name}",
                    rated(Rate.of(sum(tally.won), len(tally.won)), BUILD_WINS),
                    f"{taken:.1f}",
                ]
            )
    yield Sheet("Builds", ["Build", "Won, %", "Its cards taken in a run"], rows)


def picks(bench: Bench) -> Iterator[Sheet]:
    """How often the reference player takes each card that a reward offers."""
    offers = bench.tally(bench.everyone()).offers
    rates = {
        card: Rate.of(offers[card, True], offers[card, True] + offers[card, False]) for card, _ in offers
    }
    rows = [[card, rated(rates[card], *TAKEN)] for card in sorted(rates, key=lambda card: rates[card].rate)]
    yield Sheet("Cards taken when a reward offers them", ["Card", "%"], rows)


def extras(bench: Bench) -> Iterator[Sheet]:
    """Every card, relic and talent, and then a summary of each group."""
    rows, groups = [], defaultdict(list)
    for key, effect in bench.effects.items():
        kind, name = key.split(".")
        group, band = kind, (-100, 100)
        if kind != "talent":
            rarity = getattr(bench.catalogue, f"{kind}s")[name].rarity
            group = f"{rarity} {kind}"
            band = CARD_GAIN[rarity] if kind == "card" and name not in EXEMPT else band
        rows.append([name, group, changed(effect, *band)])
        groups[group].append((100 * effect.change, 100 * effect.low, 100 * effect.high, *band))
    yield Sheet("What each adds at the start of a run", ["", "Group", "Points"], rows)
    rows = [
        [
            group,
            str(len(each)),
            f"{mean(change for change, *_ in each):+.1f}",
            f"{min(each)[0]:+.1f} to {max(each)[0]:+.1f}",
            f"{mean(high - low for _, low, high, *_ in each) / 2:.1f}",
            str(sum(not least <= change <= most for change, _, _, least, most in each)),
            str(sum(high < least or low > most for _, low, high, least, most in each)),
        ]
        for group, each in sorted(groups.items())
    ]
    yield Sheet("By group", ["Group", "Count", "Mean", "Range", "±", "Out of band", "Surely"], rows)


def talents(bench: Bench) -> Iterator[Sheet]:
    """Those named, or else the four that did best as extras, together."""
    every = bench.catalogue.talents
    best = [name for name in bench.only if name in every]
    if not best:
        alone = {
            key.split(".")[1]: each.change for key, each in bench.effects.items() if key.startswith("talent.")
        }
        best = sorted(alone, key=lambda name: -alone[name])[: bench.catalogue.basics.active_talents]
    gain = Difference.of(*bench.with_and_without(bench.everyone(), talents=tuple(best)))
    yield Sheet(
        "What talents add", ["Active", "Points"], [[", ".join(best), changed(gain, high=TALENT_GAIN)]]
    )


def added_cards(bench: Bench) -> Iterator[Sheet]:
    """Each card named, as the only extra, seed for seed; with none named, everything as random extras."""
    rows = []
    for name in bench.only:
        if card := bench.catalogue.cards.get(name):
            plain = Trial(heroes=(card.hero,) if card.hero else (), games=bench.games)
            gain = Difference.of(*bench.with_and_without(plain, added=name))
            rows.append([name, card.rarity.value, changed(gain, *CARD_GAIN.get(card.rarity, ()))])
    if rows:
        yield Sheet("What a card in the starting deck adds", ["Card", "Rarity", "Points"], rows)
    elif not bench.only:
        yield from extras(bench)


SECTIONS: dict[str, Callable[[Bench], Iterator[Sheet]]] = {
    "heroes": heroes,
    "fights": fights,
    "random": random_play,
    "depths": depths,
    "builds": builds,
    "picks": picks,
    "cards": added_cards,
    "talents": talents,
}


def main(
    sections: Annotated[
        list[str] | None, typer.Argument(help=", ".join(SECTIONS), show_default="all")
    ] = None,
    games: Annotated[int, typer.Option(help="For each hero. The other tables scale with it.")] = 600,
    only: Annotated[str, typer.Option(help="The cards or talents to try, with commas.")] = "",
    seed: str = "published",
    jobs: Jobs = None,
    cards: Annotated[Path | None, typer.Option(metavar="DIR")] = None,
) -> None:
    with lab_failures(), workers(jobs) as parallel_map:
        check_games(games, seed)
        bench = Bench(cards_of(Abyss(), cards), games, seed, parallel_map, only.split(",") if only else [])
        for section in sections or ():
            require_one_of("section", section, SECTIONS)
        for name in bench.only:
            require_one_of("card or talent", name, [*bench.catalogue.cards, *bench.catalogue.talents])
        for section in sections or SECTIONS:
            print_sheets(SECTIONS[section](bench))
        typer.echo(f"Took {bench.cpu_seconds:.0f} CPU s", err=True)


if __name__ == "__main__":
    typer.run(main)
