"""Questions answered in words: which year, which line, how many years, yes or no."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from lazarus.analyst.figures import constant
from lazarus.analyst.solution import Conclusion
from lazarus.analyst.worksheet.matching import Matcher
from lazarus.analyst.worksheet.picking import run, two
from lazarus.analyst.worksheet.request import Request
from lazarus.analyst.worksheet.work import Work, combined, printed


def which_time(matcher: Matcher) -> Work | None:
    request = matcher.request
    found = run(matcher, request.every_time() if len(request.times) > 1 else [])
    names = [str(work.points[0].when._replace(month=None)) for work in found]
    if not found or len(set(names)) < len(names):
        return None
    if (passing := _passing(request, found)) is not None:
        times = [name for name, work in zip(names, found, strict=True) if work in passing]
        return _concluded(passing[0], found, " and ".join(reversed(times))) if passing else None
    return _winner(request, found, names)


def which_row(matcher: Matcher) -> Work | None:
    """The largest or the smallest of the lines that stand together under one heading."""
    when = matcher.request.time
    choice = matcher.one(lambda s: s.at(when) and not s.is_total and not s.in_sentence)
    if not choice:
        return None
    first = choice.series[0]
    place = (first.table, first.heading, first.parents)
    rows = [
        s for s in matcher.series if (s.table, s.heading, s.parents) == place and not s.is_total
    ]
    found = [printed(series, point) for series in rows if (point := series.at(when))]
    if len(found) < 2 or len({work.unit for work in found}) > 1:
        return None
    work = _winner(matcher.request, found, [work.points[0].fact.cell.label for work in found])
    return work and work.doubting("it is chosen among all the rows of its group")


def count(matcher: Matcher) -> Work | None:
    request = matcher.request
    found = run(matcher, request.every_time() if len(request.times) > 1 else [])
    if not found or (passing := _passing(request, found)) is None:
        return None
    figure = replace(constant(len(passing), "count"), label="the number of such periods")
    return replace(found[0], figure=figure, listed=tuple(found))


def compare(matcher: Matcher) -> Work | None:
    request = matcher.request
    if request.bound:
        found = run(matcher, [request.time], at_least=1)
        return _yes_or_no(bool(_passing(request, found)), found[0]) if found else None
    if not (found := two(matcher)):
        return None
    gap = combined(f"{found[0].label} less {found[1].label}", "{0} - {1}", found)
    return _yes_or_no(gap.amount < 0 if request.says("{less} than") else gap.amount > 0, gap)


def _yes_or_no(yes: bool, work: Work) -> Work:
    return replace(work, verdict="Yes" if yes else "No", conclusion=Conclusion(yes=yes))


def _winner(request: Request, found: Sequence[Work], names: Sequence[str]) -> Work | None:
    wants_most = request.says("{most}|{more}")
    if wants_most == request.says("{least}|{less}"):
        return None
    sizes = _sizes(found)
    best = max(sizes) if wants_most else min(sizes)
    at = sizes.index(best)
    work = _concluded(found[at], found, names[at])
    return work.doubting(
        "two are equal" * (sizes.count(best) > 1),
        "the figures are negative, and are compared by size" * (sizes[at] != found[at].amount),
    )


def _passing(request: Request, found: Sequence[Work]) -> list[Work] | None:
    """Those that meet the question's condition; None if it sets none."""
    if request.says("negative|positive"):
        sign = -1 if request.says("negative") else 1
        return [work for work in found if work.amount * sign > 0]
    if not request.bound:
        return None
    above, figure = request.bound

    def meets(work: Work, size: Decimal) -> bool:
        bound = (
            figure.amount if figure.scale > 1 else figure.amount * work.points[0].fact.cell.scale
        )
        return size > bound if above else size < bound

    sizes = _sizes(found) if figure.amount > 0 else [work.amount for work in found]
    return [work for work, size in zip(found, sizes, strict=True) if meets(work, size)]


def _sizes(found: Sequence[Work]) -> list[Decimal]:
    """A line that is always negative, such as a cost, is spoken of by its size."""
    amounts = [work.amount for work in found]
    return [-amount for amount in amounts] if all(amount <= 0 for amount in amounts) else amounts


def _concluded(work: Work, found: Sequence[Work], verdict: str) -> Work:
    others = tuple(each for each in found if each is not work)
    return replace(work, verdict=verdict, conclusion=Conclusion(winner=verdict), listed=others)
