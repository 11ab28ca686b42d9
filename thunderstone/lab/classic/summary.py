"""A trial's figures. These field names are the keys of `thunderstone simulate --json`."""

from collections import Counter
from statistics import fmean, median

from msgspec import Struct, structs

from thunderstone.engine.classic.catalogue.schema import CardId, HeroId
from thunderstone.engine.classic.state import Ending
from thunderstone.lab.classic.counts import GameCounts
from thunderstone.lab.classic.trial import Trial
from thunderstone.lab.rates import Difference, K, Rate, rates


class Wins(Struct, frozen=True):
    won: Rate  # of the games that it played
    share: Rate  # of the games that somebody won


class Length(Struct, frozen=True):
    """Turns that each player had."""

    mean: float
    median: float
    shortest: float
    longest: float


class Purchases(Struct, frozen=True):
    """Over the games whose market had the card."""

    copies_per_game: float
    share_of_games: float


class Round(Struct, frozen=True):
    """Means over the players' turns of this number."""

    turn: int
    reached: float  # the share of all players who got this far
    hall_hp: float
    kill_hp: float | None
    hero_level: float
    kills: float
    rests: float


class Choices(Struct, frozen=True):
    """Shares of the turns that began before the Bearer appeared. Fights are judged before any draws."""

    every_fight_wins: float
    no_fight_wins_early: float  # in the first third of those turns
    rests: float


class Summary(Struct, frozen=True, omit_defaults=True):
    trial: Trial
    games: int
    win_rate: float  # the share of games that somebody won
    turns: int  # player-turns in all
    cpu_seconds: float
    won: Rate
    endings: dict[str, int]
    by_seat: dict[int, Wins]
    by_policy: dict[str, Wins]
    by_hero: dict[HeroId, Rate]
    turns_each: Length
    bought: dict[CardId, Purchases]
    wave: list[Round]
    choices: Choices
    median_deck: float  # cards, at the end
    mean_ward: float  # in the last round
    # Of the games that somebody won. A shared lead counts.
    top_score_wins: Rate
    half_time_leader_wins: Rate
    against: "Summary | None" = None
    difference: Difference | None = None  # in `win_rate`: this less `against`


def summarise(trial: Trial, counts: GameCounts) -> Summary:
    won = Rate.of(sum(counts.won), len(counts.won))
    turns = counts.turns.total()
    lengths = [length / trial.players for length in counts.lengths.elements()]

    def wins_by(results: Counter[tuple[K, bool]]) -> dict[K, Wins]:
        return {name: Wins(rate, Rate.of(rate.wins, won.wins)) for name, rate in rates(results).items()}

    return Summary(
        trial=structs.replace(trial, mode=trial.config.mode_name),
        games=won.games,
        win_rate=won.rate,
        turns=turns,
        cpu_seconds=round(counts.cpu_seconds, 4),
        won=won,
        endings={ending.value: counts.endings[ending.value] for ending in Ending},
        by_seat=wins_by(counts.seats),
        by_policy=wins_by(counts.policies),
        by_hero=rates(counts.heroes),
        turns_each=Length(turns / won.games / trial.players, median(lengths), min(lengths), max(lengths)),
        bought=_purchase_rates(counts),
        wave=[_round(counts, index, won.games * trial.players) for index in sorted(counts.turns)],
        choices=Choices(
            counts.every_fight_wins / max(1, counts.open_turns),
            counts.early_no_fight_wins / max(1, counts.early_turns),
            counts.open_rests / max(1, counts.open_turns),
        ),
        median_deck=median(counts.deck_sizes.elements()),
        mean_ward=fmean(counts.wards.elements()),
        top_score_wins=Rate.of(counts.top_score_wins, won.wins),
        half_time_leader_wins=Rate.of(counts.half_time_leader_wins, won.wins),
    )


def compare(trial: Trial, these: GameCounts, those: GameCounts) -> Summary:
    difference = Difference.of(these.won, those.won)
    return structs.replace(summarise(trial, these), against=summarise(trial, those), difference=difference)


def _purchase_rates(counts: GameCounts) -> dict[CardId, Purchases]:
    """Most bought first."""
    bought = {
        card: Purchases(counts.copies_bought[card] / games, counts.games_bought[card] / games)
        for card, games in counts.games_stocked.items()
    }
    return dict(sorted(bought.items(), key=lambda each: (-each[1].copies_per_game, each[0])))


def _round(counts: GameCounts, index: int, seats: int) -> Round:
    turns, kills = counts.turns[index], counts.kills[index]
    return Round(
        turn=index + 1,
        reached=turns / seats,
        hall_hp=counts.hall_hp[index] / counts.hall_monsters[index],
        kill_hp=counts.kill_hp[index] / kills if kills else None,
        hero_level=counts.levels[index] / turns,
        kills=kills / turns,
        rests=counts.rests[index] / turns,
    )
