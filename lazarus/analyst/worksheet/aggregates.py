"""Printed figures, and their sums, averages and extremes. None means that the page cannot serve."""

from collections.abc import Sequence
from dataclasses import replace

from lazarus.analyst.worksheet.matching import Matcher
from lazarus.analyst.worksheet.picking import run, several, spread
from lazarus.analyst.worksheet.times import When
from lazarus.analyst.worksheet.work import Work, combined, over, time_among, total


def lookup(matcher: Matcher) -> Work | None:
    """A printed figure, a list of them, or a sum that the question asks for by "total"."""
    request, found = matcher.request, several(matcher)
    adds = _says_total(matcher) and not request.says("respective(?:ly)?|each")
    if len(found) > 1 and adds:
        named = not request.says("{total}")
        work = total(_titled("sum of", found), found)
        return work.doubting("it may ask for each figure, and not their sum" * named)
    if not found or (len(request.times) == 2 and request.says(r"from .* to|between")):
        return None
    first, *rest = sorted(found, key=lambda work: _place(work.points[0].when, request.times))
    unsure = not request.times and len(first.series[0].points) > 1
    series = tuple(dict.fromkeys(work.series[0] for work in found))
    listing = replace(first, listed=tuple(rest), series=series)
    return listing.doubting("no period is named" * unsure)


def add(matcher: Matcher) -> Work | None:
    found = several(matcher)
    return total(_titled("sum of", found), found) if len(found) > 1 else None


def average(matcher: Matcher) -> Work | None:
    request, found = matcher.request, spread(matcher)
    if not found and len(request.times) == 1:
        with_prior = request.follows("average_of_one_year", "with_prior_year")
        found = run(matcher, [request.time.year_before, request.time] if with_prior else [])
        found = [work.doubting("the question does not say what to average over") for work in found]
    if not found:
        return None
    if "averag" in found[0].series[0].context and len(request.times) == 1:
        return lookup(matcher)  # the table is one of averages
    work = over("avg", _titled("average of", found), found)
    if work.is_negative and request.follows("bracketed_amounts", "magnitude"):
        return combined(work.label, "abs({0})", [work])
    return work


def extreme(matcher: Matcher) -> Work | None:
    if not (found := spread(matcher)):
        return None
    high = over("max", _titled("highest of", found), found)
    low = over("min", _titled("lowest of", found), found)
    gap = combined(_titled("range of", found), "{0} - {1}", [high, low])
    return {"highest": high, "lowest": low, "range": gap}[matcher.request.operation]


def _says_total(matcher: Matcher) -> bool:
    request = matcher.request
    return request.says("{total}") or any(term == "total" for term, _ in request.terms)


def _titled(function: str, found: Sequence[Work]) -> str:
    names = " and ".join(dict.fromkeys(work.series[0].name for work in found))
    points = list({work.points[0].when: work.points[0] for work in found}.values())
    times = [time_among(point, points) for point in points if point.when != When()]
    return f"{function} {names}" + (f" ({', '.join(times)})" if times else "")


def _place(when: When, times: Sequence[When]) -> int:
    return next((n for n, asked in enumerate(times) if asked.admits(when)), 0)
