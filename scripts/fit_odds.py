"""Fits the expert's estimator, `odds.json`, to today's cards. Needs the `fit` extra."""

import json
from functools import cache, partial
from itertools import chain
from random import Random
from typing import Annotated

import numpy as np
import typer
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from bot.cli.simulate import Jobs, lab_failures
from thunderstone.ai.classic.odds import NETWORKS, Network
from thunderstone.ai.classic.signs import leanings
from thunderstone.engine.classic.catalogue import DIFFICULTIES
from thunderstone.engine.classic.game import Classic
from thunderstone.engine.classic.scenario import Config, Mode, Scenario
from thunderstone.lab.classic.practice import Career, practise
from thunderstone.lab.classic.trial import load_cards
from thunderstone.lab.errors import require_one_of
from thunderstone.lab.workers import workers

# Each kind's mode, its numbers of players and its games.
KINDS = {
    "duel": (Mode.COMPETITIVE, (2,), 30_000),
    "competitive": (Mode.COMPETITIVE, (3, 4, 5), 3_000),
    "coop": (Mode.COOP, (2, 2, 3, 4, 5), 4_000),
    "solo": (Mode.SOLO, (1,), 8_000),
}
USUAL_GAMES = 0.6  # the share that is short and Normal, as a new table is; the rest is of any set-up
UNITS = 32
PASSES = 20
STEP = 2048  # positions between one check of the leanings and the next
TRACE = 0.5  # TD(lambda): how far a position is judged by later ones, and not by the next alone
DIGITS = 5


@cache
def scenario_of(config: Config) -> Scenario:
    return Scenario(Classic().rules(load_cards()).catalogue, config)


def play(kind: str, indices: range) -> list[Career]:
    mode, seats, _ = KINDS[kind]
    careers = []
    for index in indices:
        dice = Random(f"{kind} {index}")
        usual = dice.random() < USUAL_GAMES
        difficulty = "normal" if usual else dice.choice(DIFFICULTIES)
        length = "short" if usual else dice.choice(("short", "short", "full"))
        config = Config(mode, difficulty, length, dice.choice(seats))
        careers += practise(scenario_of(config), f"practice/{kind}/{index}")
    return [career for career in careers if career.turns]


def fit(careers: list[Career], mode: Mode) -> Network:
    """Half of the units count for a win and half against, and no weight may go against its sign's leaning.

    Left free, the network learns accidents of the games, and the search seeks those out.
    """
    sides = np.tile([1, -1], UNITS // 2)
    allowed = np.outer(leanings(mode), sides)
    turns = np.array([career.turns for career in careers])
    signs = np.concatenate([career.signs for career in careers]).reshape(turns.sum(), -1)
    mean, spread = signs.mean(0, dtype=float), signs.std(0, dtype=float)
    spread[spread < 1e-6] = np.inf
    signs = ((signs - mean) / spread).astype(np.float32)
    targets = np.repeat([career.won for career in careers], turns).astype(np.float32)
    turns_to_go = np.repeat(turns.cumsum(), turns) - 1 - np.arange(len(signs))
    backwards = [np.flatnonzero(turns_to_go == count) for count in range(1, turns.max())]

    dice = np.random.default_rng(0)
    model = MLPClassifier((UNITS,), alpha=0.1, batch_size=1024, shuffle=False, random_state=0)
    for done in range(PASSES):
        if done:
            # partial_fit keeps its optimiser, and has no public way to slow it down.
            model._optimizer.learning_rate_init = 0.002 * (1 - done / PASSES) ** 2
        for rows in np.array_split(dice.permutation(len(signs)), max(1, len(signs) // STEP)):
            is_new = not hasattr(model, "coefs_")
            # The classifier takes only wins and losses, so a chance is given as one of each, weighted.
            weights = np.stack([targets[rows], 1 - targets[rows]], axis=1).ravel()
            model.partial_fit(
                signs[rows.repeat(2)], np.tile([1, 0], len(rows)), sample_weight=weights, classes=[0, 1]
            )
            first, last = model.coefs_
            first[first * allowed < 0] = 0
            last[:, 0] = sides * (abs(last[:, 0]) if is_new else np.maximum(0, sides * last[:, 0]))
        chances = model.predict_proba(signs)[:, 1]
        for rows in backwards:
            targets[rows] = (1 - TRACE) * chances[rows + 1] + TRACE * targets[rows + 1]

    (first, last), (first_bias, last_bias) = model.coefs_, model.intercepts_
    first = first / spread[:, None]  # so that the signs go in unscaled
    return [layer(first_bias - mean @ first, first), layer(last_bias, last)]


def layer(biases: np.ndarray, weights: np.ndarray) -> list[tuple[float, tuple[float, ...]]]:
    return [
        (round(bias, DIGITS), tuple(round(weight, DIGITS) for weight in row))
        for bias, row in zip(biases.tolist(), weights.T.tolist(), strict=True)
    ]


def main(
    kinds: Annotated[list[str] | None, typer.Argument(help=", ".join(KINDS), show_default="all")] = None,
    jobs: Jobs = None,
) -> None:
    with lab_failures(), workers(jobs) as spread, threadpool_limits(1):
        for kind in kinds or ():
            require_one_of("kind", kind, KINDS)
        for kind in kinds or KINDS:
            mode, _, games = KINDS[kind]
            batches = [range(games)[start : start + 100] for start in range(0, games, 100)]
            network = fit(list(chain.from_iterable(spread(partial(play, kind), batches))), mode)
            networks = json.loads(NETWORKS.read_text()) | {kind: network}
            NETWORKS.write_text(json.dumps(networks, separators=(",", ":")) + "\n")
            typer.echo(f"Fitted {kind} to {games:,} games.")


if __name__ == "__main__":
    typer.run(main)
