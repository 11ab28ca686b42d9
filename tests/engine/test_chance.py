"""Stored games replay from their key, so the stream must never change."""

from collections import Counter
from itertools import permutations

import pytest

from thunderstone.engine.chance import KEY_BYTES, Chance, key_from_seed

KEY = bytes(range(KEY_BYTES))


def chi_squared(counts, outcomes):
    expected = counts.total() / len(outcomes)
    return sum((counts[outcome] - expected) ** 2 / expected for outcome in outcomes)


def test_shuffles_are_pinned():
    chance = Chance(KEY)
    assert chance.shuffled("deck", range(10)) == [3, 0, 8, 7, 1, 5, 9, 4, 6, 2]
    assert chance.shuffled("deck", range(10)) == [3, 6, 7, 1, 2, 9, 5, 4, 8, 0]


def test_rolls_are_pinned():
    chance = Chance(KEY)
    assert [chance.below("first", 1000) for _ in range(5)] == [2, 113, 396, 893, 193]


def test_keys_from_seeds_are_pinned():
    assert key_from_seed("雷霆").hex() == "e45f1528cb7c439939464cabadee50d40da14eb0ea0a06a8a6747d0775de2e40"


def test_any_text_is_a_seed():
    keys = {key_from_seed(seed) for seed in ("", "0", "00", "\ud800")}
    assert [len(key) for key in keys] == [KEY_BYTES] * 4


def test_keys_and_purposes_each_have_their_own_stream():
    streams = [(KEY, "deck0"), (KEY, "deck1"), (KEY[::-1], "deck0")]
    assert len({tuple(Chance(key).shuffled(purpose, range(20))) for key, purpose in streams}) == 3


def test_one_purpose_never_shifts_another():
    busy = Chance(KEY)
    busy.shuffled("market", range(5))
    assert busy.shuffled("deck", range(20)) == Chance(KEY).shuffled("deck", range(20))


def test_a_clone_carries_on_from_the_same_place_by_itself():
    chance = Chance(KEY)
    chance.below("deck", 6)
    assert chance.clone().shuffled("deck", range(20)) == chance.shuffled("deck", range(20))


@pytest.mark.parametrize("size", [0, 1, 2, 70])
def test_a_shuffle_keeps_every_item_and_leaves_its_input_alone(size):
    items = list(range(size))
    assert sorted(Chance(KEY).shuffled("deck", items)) == items == list(range(size))


def test_every_order_is_equally_likely():
    chance = Chance(KEY)
    counts = Counter(tuple(chance.shuffled("deck", range(4))) for _ in range(12_000))
    assert chi_squared(counts, list(permutations(range(4)))) < 49.7  # 23 degrees of freedom, p = 0.001


def test_every_roll_is_equally_likely():
    chance = Chance(KEY)
    counts = Counter(chance.below("bearer", 15) for _ in range(7_500))
    assert set(counts) == set(range(15))
    assert chi_squared(counts, range(15)) < 36.1  # 14 degrees of freedom, p = 0.001


def test_the_key_stays_out_of_logs():
    assert "private" not in repr([Chance(b"private" * 5)])
