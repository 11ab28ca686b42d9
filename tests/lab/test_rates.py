import pytest

from thunderstone.lab.rates import Difference, Rate


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"), [(50, 100, 0.4038, 0.5962), (0, 10, 0, 0.2775), (10, 10, 0.7225, 1)]
)
def test_wilson_intervals(wins, games, low, high):
    rate = Rate.of(wins, games)
    assert (rate.low, rate.high) == pytest.approx((low, high), abs=1e-4)


def test_no_games_rule_nothing_out():
    rate = Rate.of(0, 0)
    assert (rate.low, rate.high, str(rate)) == (0, 1, "-")


def test_seeds_that_end_alike_narrow_a_difference():
    these = [True] * 60 + [False] * 40
    alike = Difference.of(these, [True] * 50 + [False] * 50)
    unlike = Difference.of(these, [False] * 50 + [True] * 50)
    assert alike.change == unlike.change == 0.1
    assert unlike.low < 0 < alike.low < 0.1 < alike.high < unlike.high
