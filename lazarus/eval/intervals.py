"""Figures with their denominators and 95% intervals.

Cases that share one of `groups`, such as many drafts of one question, are not independent. They
count for less, by Kish's design effect, and the interval widens to match.
"""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterable, Sequence

from lazarus.values.base import Frozen

_Z = statistics.NormalDist().inv_cdf(0.975)
_RESAMPLES = 2000


class Estimate(Frozen):
    """A figure over `n` cases. It and its interval are None when there are no cases."""

    value: float | None = None
    low: float | None = None
    high: float | None = None
    n: int = 0

    def __str__(self) -> str:
        if None in (self.value, self.low, self.high):
            return "undefined" if self.value is None else f"{self.value:.2f} (of {self.n})"
        return f"{self.value:.2f} (of {self.n}; {self.low:.2f} to {self.high:.2f})"


class Rate(Estimate):
    count: int = 0

    def __str__(self) -> str:
        if self.value is None:
            return "undefined (0 of 0)"
        return f"{self.value:.1%} ({self.count} of {self.n}; {self.low:.1%} to {self.high:.1%})"


class RateChange(Estimate):
    """How a rate changed over the same cases."""

    gained: int = 0
    lost: int = 0
    #: McNemar's exact test, two-sided; None where the cases are not independent.
    p: float | None = None

    def __str__(self) -> str:
        if self.value is None or self.low is None or self.high is None:
            return "undefined (0 of 0)"
        value, low, high = (f"{100 * share:+.1f}" for share in (self.value, self.low, self.high))
        counts = f"{self.gained} gained and {self.lost} lost of {self.n}"
        return f"{value} points ({counts}; {low} to {high})"


def rate(flags: Iterable[bool], groups: Sequence[str] | None = None) -> Rate:
    """The share that is true, with Wilson's score interval."""
    cases = list(flags)
    n, count = len(cases), sum(cases)
    if not n:
        return Rate()
    low, high = _wilson(count / n, _effective_size(cases, groups))
    return Rate(value=count / n, low=low, high=high, n=n, count=count)


def mean(values: Iterable[float], groups: Sequence[str] | None = None) -> Estimate:
    """The mean, with a seeded percentile bootstrap interval."""
    import numpy

    cases = list(values)
    if not cases:
        return Estimate()
    totals = numpy.array(sorted((sum(part), len(part)) for part in _grouped(cases, groups)))
    generator = numpy.random.default_rng(0)
    draws = numpy.array([generator.choice(totals, len(totals)).sum(0) for _ in range(_RESAMPLES)])
    low, high = numpy.quantile(draws[:, 0] / draws[:, 1], (0.025, 0.975))
    return Estimate(value=statistics.fmean(cases), low=low, high=high, n=len(cases))


def paired_difference(
    before: Sequence[bool], after: Sequence[bool], groups: Sequence[str] | None = None
) -> RateChange:
    """The rate after less the rate before, with Newcombe's (1998) paired score interval."""
    pairs = list(zip(before, after, strict=True))
    n = len(pairs)
    if not n:
        return RateChange()
    both, gained, lost, neither = (
        pairs.count(pair) for pair in ((True, True), (False, True), (True, False), (False, False))
    )
    size = _effective_size([later - earlier for earlier, later in pairs], groups)
    was, now = (both + lost) / n, (both + gained) / n
    was_low, was_high = _wilson(was, size)
    now_low, now_high = _wilson(now, size)
    phi = _correlation(both, gained, lost, neither)

    def reach(a: float, b: float) -> float:
        return math.sqrt(max(0.0, a * a - 2 * phi * a * b + b * b))

    change = (gained - lost) / n
    return RateChange(
        value=change,
        low=change - reach(now - now_low, was_high - was),
        high=change + reach(now_high - now, was - was_low),
        n=n,
        gained=gained,
        lost=lost,
        p=_mcnemar(gained, lost) if size == n else None,
    )


def _grouped(cases: Sequence[float], groups: Sequence[str] | None) -> list[list[float]]:
    parts: dict[object, list[float]] = defaultdict(list)
    for group, case in zip(groups or range(len(cases)), cases, strict=True):
        parts[group].append(case)
    return list(parts.values())


def _effective_size(cases: Sequence[float], groups: Sequence[str] | None) -> float:
    """How many independent cases these are worth."""
    parts = _grouped(cases, groups)
    centre = statistics.fmean(cases)
    apart = sum((case - centre) ** 2 for case in cases)
    if len(parts) in (1, len(cases)) or not apart:
        return len(parts)
    together = sum((sum(part) - centre * len(part)) ** 2 for part in parts)
    effect = together / apart * len(parts) / (len(parts) - 1)
    return len(cases) / max(1.0, effect)


def _wilson(share: float, n: float) -> tuple[float, float]:
    centre = (share * n + _Z**2 / 2) / (n + _Z**2)
    half = _Z * math.sqrt(share * (1 - share) * n + _Z**2 / 4) / (n + _Z**2)
    return (centre - half if share else 0.0), (centre + half if share < 1 else 1.0)


def _correlation(both: int, gained: int, lost: int, neither: int) -> float:
    """The phi coefficient, with Newcombe's continuity correction."""
    margins = (both + gained) * (lost + neither) * (both + lost) * (gained + neither)
    cross: float = both * neither - gained * lost
    if cross > 0:
        cross = max(0, cross - (both + gained + lost + neither) / 2)
    return cross / math.sqrt(margins) if margins else 0.0


def _mcnemar(gained: int, lost: int) -> float:
    changed = gained + lost
    tail = sum(math.comb(changed, k) for k in range(min(gained, lost) + 1))
    return min(1.0, 2 * tail / (1 << changed))
