"""The figures that an operation works on: a line over time, or lines at one time."""

from collections.abc import Sequence

from lazarus.analyst.worksheet.matching import Choice, Matcher, alongside
from lazarus.analyst.worksheet.series import Point, Series
from lazarus.analyst.worksheet.times import When
from lazarus.analyst.worksheet.work import Work, printed

#: A line that fits this much worse than the best one is no stand-in for it.
_FAR_BEHIND = 1.2


def run(matcher: Matcher, times: Sequence[When], at_least: int = 2) -> list[Work]:
    """One line at each of the times or, with none, at all that it has."""

    def points(series: Series) -> list[Point]:
        found = [series.at(when) for when in times] or dated(series, matcher.request.span)
        kept = list(dict.fromkeys(filter(None, found)))
        return kept if len(kept) == len(found) >= at_least and not series.derived else []

    choice = matcher.one(points)
    best = matcher.one(lambda series: not (series.derived or series.in_sentence))
    if not choice or (best and choice.score < best.score - _FAR_BEHIND):
        return []
    series = choice.series[0]
    return [doubted(printed(series, point), choice) for point in points(series)]


def pair_at(matcher: Matcher, when: When) -> Choice | None:
    """Two lines of one unit that the question names, both with a figure for the time."""

    def bonus(a: Series, b: Series) -> float | None:
        one, other = a.at(when), b.at(when)
        if not (one and other and one.unit == other.unit) or a.derived != b.derived:
            return None
        alone = max(matcher.score([a]), matcher.score([b]))
        return (0.3 if alongside(a, b) else -0.7) if matcher.score([a, b]) > alone - 0.3 else None

    return matcher.two(bonus)


def two(matcher: Matcher) -> list[Work]:
    """One line at two times, or two lines at one, in the order of asking."""
    request = matcher.request
    if len(request.times) == 2:
        return run(matcher, request.times)
    choice = pair_at(matcher, request.time)
    lines = choice.series if choice else ()
    return [doubted(printed(s, p), choice) for s in lines if choice and (p := s.at(request.time))]


def several(matcher: Matcher) -> list[Work]:
    """The figures that the question lists: some lines, at some times. There may be only one."""
    request = matcher.request
    if request.span and not request.times:
        return run(matcher, [])
    found = run(matcher, request.every_time() or [When()], at_least=1)
    group = matcher.with_siblings(found[0].series[0]) if found else []
    cells = [(series, series.at(work.points[0].when)) for work in found for series in group]
    return [printed(series, point).doubting(*found[0].doubts) for series, point in cells if point]


def spread(matcher: Matcher) -> list[Work]:
    """Figures to average or rank. If one is named: its quarters, its years, or its column."""
    found = several(matcher)
    if len(found) != 1:
        return found
    (series,), (point,), doubts = found[0].series, found[0].points, found[0].doubts
    year = matcher.request.time.year
    points = [p for p in dated(series) if not year or (p.when.year == year and p.when.quarter)]
    if len(points) > 1:
        return [printed(series, each).doubting(*doubts) for each in points]
    return _column(matcher, series, point.when)


def dated(series: Series, last: int | None = None) -> list[Point]:
    return [point for point in series.in_order() if point.dated][-(last or 0) :]


def doubted(work: Work, choice: Choice) -> Work:
    rival = " and ".join(series.name for series in choice.rival)
    return work.doubting(f"it may mean {rival}" * bool(rival))


def _column(matcher: Matcher, first: Series, when: When) -> list[Work]:
    """Every row under a heading, where the question names the heading and no row."""
    rows = [s for s in matcher.series if s.heading == first.heading and s.table is first.table]
    if not first.heading or any(matcher.score([s]) < matcher.score([first]) - 2 for s in rows):
        return []
    found = [printed(s, p) for s in rows if not s.is_total and (p := s.at(when))]
    return [work.doubting("it is taken over every row") for work in found] if found[1:] else []
