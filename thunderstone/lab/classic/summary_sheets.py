"""A summary as sheets."""

from functools import partial
from math import ceil

from thunderstone.engine.classic.catalogue.scenario import Mode
from thunderstone.lab.classic.summary import Summary, Wins
from thunderstone.lab.classic.trial import Trial
from thunderstone.lab.sheets import Rows, Sheet, change, percent, side_by_side

_MOST_WAVE_ROWS = 20


def describe(trial: Trial) -> str:
    table = "Solo" if trial.players == 1 else f"{trial.players} players, {trial.mode}"
    parts = [f"{table}, {trial.difficulty}, {trial.length}", " / ".join(trial.policies)]
    if trial.heroes:
        parts.append(" / ".join(trial.heroes))
    if trial.rotate:
        parts.append("seats rotated")
    if trial.village:
        parts.append(f"selling {', '.join(trial.village)}")
    if trial.banned:
        parts.append(f"without {', '.join(trial.banned)}")
    return "; ".join([*parts, f"{trial.games:,} games of seed {trial.seed!r}"])


def sheets(summary: Summary) -> list[Sheet]:
    sheet = partial(side_by_side, summary, summary.against)
    found = [sheet(describe(summary.trial), ["", "Result"], _overview)]
    if summary.difference:
        found.append(change(summary.difference))
    if summary.trial.config.mode is Mode.COMPETITIVE:
        found.append(sheet("Of the games that somebody won", ["", "Share"], _winners))
        columns = ["Won", "Share of wins"]
        found.append(sheet("Wins by seat, in turn order", ["Seat", *columns], _seats))
        if len(summary.by_policy) > 1:
            found.append(sheet("Wins by policy", ["Policy", *columns], _policies))
    stride = ceil(len(summary.wave) / _MOST_WAVE_ROWS)
    wave = ["Turn", "Hall HP", "Hero level", "Kills", "Rests"]
    return [
        *found,
        sheet("Turns before the Bearer appears", ["", "Share"], _choices),
        sheet("Wins by main hero", ["Hero", "Games", "Won"], _heroes),
        sheet("Bought, where on sale", ["Card", "Copies a game", "In games"], _bought),
        sheet("The difficulty wave", wave, lambda each: _wave(each, stride)),
    ]


def _overview(summary: Summary) -> Rows:
    length, games = summary.turns_each, summary.games
    return {
        "Won (95 % interval)": [str(summary.won)],
        "The Bearer escaped": [percent(summary.endings["bearer_escaped"] / games)],
        "The village was ruined": [percent(summary.endings["village_ruined"] / games)],
        "Turns each (range)": [f"{length.mean:.1f} ({length.shortest:.0f}-{length.longest:.0f})"],
        "Median deck at the end": [f"{summary.median_deck:g}"],
        "Mean Ward at the end": [f"{summary.mean_ward:.1f}"],
        "Player-turns": [f"{summary.turns:,}"],
        "CPU seconds": [f"{summary.cpu_seconds:.1f}"],
    }


def _winners(summary: Summary) -> Rows:
    return {
        "The winner has the top score": [str(summary.top_score_wins)],
        "The leader at half-time wins": [str(summary.half_time_leader_wins)],
    }


def _choices(summary: Summary) -> Rows:
    return {
        "Every fight wins": [percent(summary.choices.every_fight_wins)],
        "No fight wins, in the first third": [percent(summary.choices.no_fight_wins_early)],
        "Rests": [percent(summary.choices.rests)],
    }


def _wins(wins: Wins) -> list[str]:
    return [str(wins.won), str(wins.share)]


def _seats(summary: Summary) -> Rows:
    return {str(seat): _wins(wins) for seat, wins in summary.by_seat.items()}


def _policies(summary: Summary) -> Rows:
    return {policy: _wins(wins) for policy, wins in summary.by_policy.items()}


def _heroes(summary: Summary) -> Rows:
    return {hero: [f"{rate.games:,}", str(rate)] for hero, rate in summary.by_hero.items()}


def _bought(summary: Summary) -> Rows:
    return {
        card: [f"{each.copies_per_game:.2f}", percent(each.share_of_games)]
        for card, each in summary.bought.items()
    }


def _wave(summary: Summary, stride: int) -> Rows:
    return {
        str(each.turn): [
            f"{each.hall_hp:.1f}",
            f"{each.hero_level:.1f}",
            percent(each.kills),
            percent(each.rests),
        ]
        for each in summary.wave[::stride]
    }
