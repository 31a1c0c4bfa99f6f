"""A span that no column prints, as a sum and difference of spans that are printed.

A fourth quarter is the year less nine months, and a trailing year is last year plus this year to
date less last year to date. Each is a path from the span's start to its end.
"""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

from lazarus.analyst.choosing.periods import months_of
from lazarus.analyst.solving.figures import Figure, combine
from lazarus.finance.periods import Period
from lazarus.finance.quantities import currency_of

Reader = Callable[[Period], Figure | None]
_MOST_TERMS = 4


def over_span(read: Reader, period: Period) -> Figure | None:
    """The printed figure, or else one worked out from the fewest printed ones."""
    if found := read(period):
        return found
    end = 4 * period.fiscal_year + period.quarter
    start = end - months_of(period) // 3
    printed = cache(read)
    paths: deque[tuple[int, list[tuple[int, Figure]]]] = deque([(end, [])])
    seen = {end}
    while paths:
        at, terms = paths.popleft()
        for other, span in _spans_at(at, start, end):
            figure = None if other in seen else printed(span)
            if figure is None or not _adds_up(figure):
                continue
            seen.add(other)
            longer = [*terms, (1 if other < at else -1, figure)]
            if other == start:
                return _summed(longer, period)
            if len(longer) < _MOST_TERMS:
                paths.append((other, longer))
    return None


def _spans_at(at: int, start: int, end: int) -> Iterator[tuple[int, Period]]:
    """Each quarter or year to date that ends or starts at a quarter's end, with its other end."""
    year_start = (at - 1) // 4 * 4
    later = range(at + 1, at + 5) if at % 4 == 0 else [at + 1]
    for other in dict.fromkeys((year_start, at - 1, *later)):
        if start // 4 * 4 <= other <= -(-end // 4) * 4:
            year, quarter = divmod(max(at, other) - 1, 4)
            yield other, Period(year, None, 3 * abs(at - other), quarter + 1)


def _adds_up(figure: Figure) -> bool:
    """Balances, rates and amounts per share do not."""
    return currency_of(figure.unit) == figure.unit and not figure.instant


def _summed(terms: list[tuple[int, Figure]], period: Period) -> Figure:
    (_, first), *rest = sorted(terms, key=lambda term: -term[0])
    result = first
    for sign, figure in rest:
        result = combine("+" if sign > 0 else "-", result, figure)
    return replace(result, label=first.label, period=period)
