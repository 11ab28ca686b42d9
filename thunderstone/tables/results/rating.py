"""Ratings by finishing order, with OpenSkill's Plackett-Luce model."""

from collections.abc import Sequence

from openskill.models import PlackettLuce

from thunderstone.model.results import Rating

PROVISIONAL_GAMES = 5  # a rating is provisional until it rests on this many
# Players see the model's mean alone, so a first place never costs points and a last never earns any.
_POINTS_PER_MU = 40
_MODEL = PlackettLuce()


def rating_of(mu: float, sigma: float, played: int = 0) -> Rating:
    return Rating(mu, sigma, round(mu * _POINTS_PER_MU), played < PROVISIONAL_GAMES, played)


NEWCOMER = rating_of(_MODEL.mu, _MODEL.sigma)


def after_game(before: Sequence[Rating], places: Sequence[int]) -> list[Rating]:
    """The ratings of two or more players who finished in those places."""
    teams = [[_MODEL.rating(each.mu, each.sigma)] for each in before]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return [rating_of(new.mu, new.sigma, old.played + 1) for old, [new] in zip(before, rated, strict=True)]
