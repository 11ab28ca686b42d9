"""Measures the figures of docs/balance.md, and marks those that miss their targets with `!`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from statistics import mean, median
from time import perf_counter
from typing import Annotated

import typer
from msgspec import structs

from bot.cli.simulate import Jobs, lab_failures
from thunderstone.engine.chance import key_from_seed
from thunderstone.engine.classic.catalogue.schema import DIFFICULTIES, LENGTHS, Catalogue
from thunderstone.engine.classic.game import Classic
from thunderstone.lab.classic.players import ALWAYS_FIGHT, HABITS, RANDOM_BUYER
from thunderstone.lab.classic.simulation import run
from thunderstone.lab.classic.summary import Summary, summarise
from thunderstone.lab.classic.trial import Trial, load_cards, sold_in
from thunderstone.lab.errors import require_one_of
from thunderstone.lab.sheets import Sheet, marked_if_missed
from thunderstone.lab.terminal import print_sheets
from thunderstone.lab.workers import ParallelMap, workers

# Targets, in points.
WINS = {"easy": (85, 97), "normal": (55, 70), "hard": (25, 45), "legendary": (5, 20)}
RANDOM_WINS = 2
NOBODY_WINS = 12
TOP_SCORE_WINS = (80, 95)
HALF_TIME_LEADER_WINS = {2: 75, 3: 60, 4: 60, 5: 60}
EVERY_FIGHT_WINS = 15
NO_FIGHT_WINS = 10
RESTS = (12, 30)
MEDIAN_DECK = 42
SOMEBODY_WINS = {"hard": 60, "legendary": 25}
SEAT_SPREAD = 4
HERO_SPREAD = 7
BAN_COST = 20
BOUGHT = 10
DUEL_SHARES = {ALWAYS_FIGHT: 45, RANDOM_BUYER: 25}
VILLAGE_WINS, FAIR_VILLAGES = (35, 85), 90

VILLAGES = 40
SHORT_SOLO, FULL_SOLO = Trial(length="short"), Trial(length="full")
SHORT_DUEL = Trial(players=2, mode="competitive")


@dataclass
class Bench:
    cards: bytes
    games: int
    seed: str
    parallel_map: ParallelMap
    _done: dict[Trial, Summary] = field(default_factory=dict)

    @property
    def catalogue(self) -> Catalogue:
        return Classic().rules(self.cards).catalogue

    @property
    def cpu_seconds(self) -> float:
        return sum(summary.cpu_seconds for summary in self._done.values())

    def measure(self, trial: Trial, *, times: float = 1, **changes: object) -> Summary:
        """`times` scales the number of games."""
        trial = structs.replace(trial, games=max(1, round(self.games * times)), seed=self.seed, **changes)
        if trial not in self._done:
            self._done[trial] = summarise(trial, run(trial, self.cards, self.parallel_map))
        return self._done[trial]

    def wins(self, trial: Trial, *, times: float = 1, **changes: object) -> float:
        return 100 * self.measure(trial, times=times, **changes).win_rate

    def tables(self, mode: str) -> Iterator[Trial]:
        """Every size and length that the mode allows. At the largest tables, both lengths are the same."""
        for length, players in product(LENGTHS, Classic.seats):
            dungeon = self.catalogue.dungeon(length, players)
            if length == dungeon.lengths[0] and (players > 1 or mode == "coop"):
                yield Trial(players=players, length=length, mode=mode)


def name_of(trial: Trial) -> str:
    return f"{trial.length} {'solo' if trial.players == 1 else f'{trial.players} {trial.mode}'}"


def table(bench: Bench) -> Sheet:
    rows = [
        [
            name_of(trial),
            *(marked_if_missed(bench.wins(trial, difficulty=level), *WINS[level]) for level in DIFFICULTIES),
            f"{bench.measure(trial).turns_each.mean:.0f}",
            f"{bench.measure(trial).mean_ward:.1f}",
        ]
        for trial in bench.tables("coop")
    ]
    return Sheet("Solo and co-op wins, %", ["Table", *DIFFICULTIES, "Turns each", "Last Ward"], rows)


def random_play(bench: Bench) -> Sheet:
    rows = [
        [name_of(trial), marked_if_missed(bench.wins(trial, policies=("random",)), high=RANDOM_WINS)]
        for trial in bench.tables("coop")
    ]
    return Sheet("Random play on Normal", ["Table", "Wins, %"], rows)


def seat_leads(summary: Summary) -> str:
    leads = (100 * (seat.share.rate - 1 / summary.trial.players) for seat in summary.by_seat.values())
    return " ".join(marked_if_missed(lead, -SEAT_SPREAD, SEAT_SPREAD, signed=True) for lead in leads)


def competitive(bench: Bench) -> Sheet:
    trials, columns = list(bench.tables("competitive")), []
    for trial in trials:
        summary = bench.measure(trial, times=3)
        choices = summary.choices
        columns.append(
            {
                "Nobody wins": marked_if_missed(100 * (1 - summary.win_rate), high=NOBODY_WINS),
                "Top score wins": marked_if_missed(100 * summary.top_score_wins.rate, *TOP_SCORE_WINS),
                "Half-time leader wins": marked_if_missed(
                    100 * summary.half_time_leader_wins.rate, high=HALF_TIME_LEADER_WINS[trial.players]
                ),
                "Every fight wins": marked_if_missed(100 * choices.every_fight_wins, high=EVERY_FIGHT_WINS),
                "No fight wins, early": marked_if_missed(
                    100 * choices.no_fight_wins_early, high=NO_FIGHT_WINS
                ),
                "Rests": marked_if_missed(100 * choices.rests, *RESTS),
                "Median deck, in cards": marked_if_missed(summary.median_deck, high=MEDIAN_DECK),
                "Seats, less a fair share": seat_leads(summary),
            }
        )
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    return Sheet("Competitive, Normal, %", ["", *map(name_of, trials)], rows)


def harder(bench: Bench) -> Sheet:
    rows = []
    for trial, (difficulty, least) in product(bench.tables("competitive"), SOMEBODY_WINS.items()):
        summary = bench.measure(trial, difficulty=difficulty)
        rows.append(
            [
                f"{name_of(trial)}, {difficulty}",
                marked_if_missed(100 * summary.win_rate, least),
                seat_leads(summary),
            ]
        )
    return Sheet("Competitive, Hard and Legendary", ["Table", "Somebody wins, %", "Seats"], rows)


def heroes(bench: Bench) -> Sheet:
    trials, names = {SHORT_SOLO: 1, FULL_SOLO: 0.4, SHORT_DUEL: 1}, list(bench.catalogue.heroes)
    columns = []
    for trial, times in trials.items():
        named = (
            bench.measure(trial, times=times, heroes=(hero,), rotate=True).by_hero[hero] for hero in names
        )
        wins = [100 * each.rate for each in named]
        leads = (marked_if_missed(each - mean(wins), -HERO_SPREAD, HERO_SPREAD, signed=True) for each in wins)
        columns.append([f"{mean(wins):.1f}", *leads])
    rows = list(zip(["mean, %", *names], *columns, strict=True))
    return Sheet("Heroes' wins on Normal, less the mean", ["Hero", *map(name_of, trials)], rows)


def bans(bench: Bench) -> Sheet:
    rows = []
    for card in sold_in(bench.catalogue):
        sold = bench.measure(SHORT_SOLO, village=(card,))
        cost = 100 * sold.win_rate - bench.wins(SHORT_SOLO, village=(card,), banned=(card,))
        bought = 100 * sold.bought[card].share_of_games
        rows.append(
            [card, marked_if_missed(cost, high=BAN_COST, signed=True), marked_if_missed(bought, BOUGHT)]
        )
    return Sheet("Short solo games that sell a card", ["Card", "A ban costs, points", "Bought in, %"], rows)


def villages(bench: Bench) -> Sheet:
    rules, options = Classic().rules(bench.cards), {"difficulty": "normal", "length": "short"}
    offers = (rules.offer(options, 1, key_from_seed(f"{bench.seed}/village {n}")) for n in range(VILLAGES))
    wins = [bench.wins(SHORT_SOLO, times=0.4, village=offer.on_sale) for offer in offers]
    low, high = VILLAGE_WINS
    fair = marked_if_missed(100 * mean(low <= each <= high for each in wins), FAIR_VILLAGES)
    row = [str(VILLAGES), *(marked_if_missed(each) for each in (min(wins), median(wins), max(wins))), fair]
    return Sheet(
        "Short solo wins by village, %", ["Villages", "Least", "Median", "Most", "Within the band"], [row]
    )


def scripts(bench: Bench) -> Sheet:
    usual = bench.wins(SHORT_SOLO)
    rows = [["standard", marked_if_missed(usual), ""]]
    for policy in (ALWAYS_FIGHT, RANDOM_BUYER, *HABITS):
        solo = bench.wins(SHORT_SOLO, policies=(policy,))
        duel = bench.measure(SHORT_DUEL, policies=(policy, "standard"), rotate=True)
        rows.append(
            [
                policy,
                marked_if_missed(solo, high=usual / 2 if policy == RANDOM_BUYER else 100),
                marked_if_missed(100 * duel.by_policy[policy].share.rate, high=DUEL_SHARES.get(policy, 100)),
            ]
        )
    return Sheet("Scripted play on Normal, %", ["Script", "Short solo wins", "Share of duels"], rows)


SECTIONS: dict[str, Callable[[Bench], Sheet]] = {
    "table": table,
    "random": random_play,
    "competitive": competitive,
    "harder": harder,
    "heroes": heroes,
    "bans": bans,
    "villages": villages,
    "scripts": scripts,
}


def main(
    sections: Annotated[
        list[str] | None, typer.Argument(help=", ".join(SECTIONS), show_default="all")
    ] = None,
    games: Annotated[int, typer.Option(help="For most figures. Some take more, or fewer.")] = 1000,
    seed: str = "published",
    jobs: Jobs = None,
    cards: Annotated[Path | None, typer.Option(metavar="DIR")] = None,
) -> None:
    with lab_failures(), workers(jobs) as parallel_map:
        for section in sections or ():
            require_one_of("section", section, SECTIONS)
        bench = Bench(load_cards(cards), games, seed, parallel_map)
        structs.replace(SHORT_SOLO, games=games).check(bench.catalogue)
        for section in sections or SECTIONS:
            started, spent = perf_counter(), bench.cpu_seconds
            print_sheets([SECTIONS[section](bench)])
            typer.echo(
                f"Took {perf_counter() - started:.0f} s, and {bench.cpu_seconds - spent:.0f} CPU s\n",
                err=True,
            )


if __name__ == "__main__":
    typer.run(main)
