"""Fits one of the expert's networks to short Normal games of today's cards. Needs the `fit` extra."""

from functools import cache, partial
from itertools import chain, pairwise
from typing import TypeAlias

import jax
import msgspec
import numpy as np
import optax
import typer

from bot.cli.simulate import Jobs, lab_failures
from thunderstone.ai.classic.expert.value_net import (
    NETWORKS,
    SMOOTHING,
    Fit,
    Network,
    fit_name,
    read_fits,
    stamp_of,
)
from thunderstone.engine.classic.catalogue.scenario import Config, Mode, Scenario
from thunderstone.engine.classic.game import Classic
from thunderstone.lab.classic.training_games import SeatHistory, play_training_game
from thunderstone.lab.classic.trial import Trial, load_cards
from thunderstone.lab.errors import LabError
from thunderstone.lab.workers import workers

Layers: TypeAlias = list[tuple[jax.Array, jax.Array]]  # weights and biases

UNITS = (48, 16, 1)
PASSES = 16
BATCH = 512
RATE = 0.004
DECAY = 0.1  # without it, the network learns accidents of the games, and the search seeks those out
TRACE = 0.6  # TD(lambda): how far a position is judged by later ones, and not by the next alone
DIGITS = 5


@cache
def scenario_of(config: Config) -> Scenario:
    return Scenario(Classic().rules(load_cards()).catalogue, config)


def play(config: Config, indices: range) -> list[SeatHistory]:
    games = (play_training_game(scenario_of(config), f"training/{index}") for index in indices)
    return [history for histories in games for history in histories if history.wins]


@jax.jit
def log_odds(layers: Layers, values: jax.Array) -> jax.Array:
    *hidden, (last, bias) = layers
    for weights, biases in hidden:
        values = jax.nn.squareplus(values @ weights + biases, SMOOTHING)
    return (values @ last + bias)[:, 0]


def loss(layers: Layers, features: jax.Array, targets: jax.Array) -> jax.Array:
    return optax.sigmoid_binary_cross_entropy(log_odds(layers, features), targets).mean()


@partial(jax.jit, static_argnums=0)
def learn(optimiser: optax.GradientTransformation, progress: tuple, batches: tuple) -> tuple:
    def step(progress: tuple, batch: tuple) -> tuple:
        layers, memory = progress
        changes, memory = optimiser.update(jax.grad(loss)(layers, *batch), memory, layers)
        return (optax.apply_updates(layers, changes), memory), None

    return jax.lax.scan(step, progress, batches)[0]


def fit(histories: list[SeatHistory]) -> Network:
    turns = np.array([len(history.wins) for history in histories])
    features, wins, goes_on = map(np.concatenate, zip(*histories, strict=True))
    features = features.reshape(len(wins), -1)
    mean, spread = features.mean(0, dtype=float), features.std(0, dtype=float)
    spread[spread < 1e-6] = np.inf
    features = ((features - mean) / spread).astype(np.float32)
    turns_to_go = np.repeat(turns.cumsum(), turns) - 1 - np.arange(len(features))
    backwards = [np.flatnonzero(turns_to_go == count) for count in range(1, turns.max())]

    dice, steps = np.random.default_rng(0), len(features) // BATCH
    sizes = pairwise((features.shape[1], *UNITS))
    layers = [(dice.normal(0, 0.7 / size[0] ** 0.5, size), np.zeros(size[1])) for size in sizes]
    optimiser = optax.adamw(optax.cosine_decay_schedule(RATE, PASSES * steps), weight_decay=DECAY)
    memory, targets = optimiser.init(layers), wins.copy()
    for done in range(PASSES):
        chances, trace = np.asarray(jax.nn.sigmoid(log_odds(layers, features))), TRACE if done else 1
        for rows in backwards:
            later = (1 - trace) * chances[rows + 1] + trace * targets[rows + 1]
            targets[rows] = wins[rows] + goes_on[rows] * later
        rows = dice.permutation(len(features))[: steps * BATCH].reshape(steps, BATCH)
        layers, memory = learn(optimiser, (layers, memory), (features[rows], targets[rows]))

    (first, biases), *rest = layers
    first = np.asarray(first) / spread[:, None]  # so that the features go in unscaled
    return [stored(*layer) for layer in ((first, np.asarray(biases) - mean @ first), *rest)]


def stored(weights: np.ndarray, biases: np.ndarray) -> list[tuple[float, tuple[float, ...]]]:
    return [
        (round(bias, DIGITS), tuple(round(weight, DIGITS) for weight in row))
        for bias, row in zip(biases.tolist(), weights.T.tolist(), strict=True)
    ]


def main(
    players: int = 2,
    mode: str = Mode.COMPETITIVE.value,
    games: int = 20_000,
    jobs: Jobs = None,
) -> None:
    trial = Trial(players=players, mode=mode, games=games)
    with lab_failures(), workers(jobs) as spread:
        trial.check(Classic().rules(load_cards()).catalogue)
        config = trial.config
        if config.points_variant:
            raise LabError("Points games use the competitive network; fit that.")
        batches = [range(games)[start : start + 100] for start in range(0, games, 100)]
        network = fit(list(chain.from_iterable(spread(partial(play, config), batches))))
    name = fit_name(config)
    fits = read_fits() | {name: Fit(stamp_of(scenario_of(config).catalogue), network)}
    NETWORKS.write_bytes(msgspec.json.encode(fits) + b"\n")
    typer.echo(f"Fitted {name} to {games:,} games.")


if __name__ == "__main__":
    typer.run(main)
