import random

import pytest
from pytest import approx

from lazarus.eval.intervals import mean, paired_difference, rate


@pytest.mark.parametrize(
    ("count", "n", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611), (20, 20, 0.8389, 1)],
)
def test_a_rate_has_wilsons_interval(count, n, low, high):
    found = rate([True] * count + [False] * (n - count))
    assert (found.count, found.n) == (count, n)
    assert (found.low, found.high) == approx((low, high), abs=1e-4)


def test_no_cases_give_no_figure():
    assert rate([]).value is mean([]).value is paired_difference([], []).value is None


def test_copies_of_one_question_count_as_little_more_than_one():
    flags, groups = [True] * 12 + [False] * 8, [str(n) for n in range(20)]
    once, copied = rate(flags), rate(flags * 10, groups * 10)
    assert copied.n == 200
    assert copied.high - copied.low >= once.high - once.low


def test_a_paired_difference_counts_gains_and_losses():
    before = [True] * 36 + [False] * 12 + [True] * 2
    after = [True] * 48 + [False] * 2
    found = paired_difference(before, after)
    assert (found.gained, found.lost, found.value) == (12, 2, approx(0.2))
    assert found.p == approx(2 * (1 + 14 + 91) / 2**14)
    assert 0 < found.low < 0.2 < found.high


def test_a_paired_interval_covers_the_truth_about_95_times_in_100():
    draw, covered = random.Random(0), 0
    outcomes = [(True, True), (False, True), (True, False), (False, False)]
    for _ in range(600):
        pairs = draw.choices(outcomes, weights=(50, 15, 5, 30), k=62)
        found = paired_difference(*zip(*pairs, strict=True))
        covered += found.low <= 0.10 <= found.high
    assert 0.93 <= covered / 600 <= 0.98


def test_a_mean_is_the_same_in_any_order():
    values = [5, 3, 1, 0, 5, 5, 1]
    assert mean(values) == mean(reversed(values))
    assert mean(values).low < 20 / 7 < mean(values).high
