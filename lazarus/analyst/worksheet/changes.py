"""How far one figure is from another: as a difference, a percentage or a yearly rate."""

from collections.abc import Sequence
from typing import NamedTuple

from lazarus.analyst.worksheet.matching import Choice, Matcher
from lazarus.analyst.worksheet.picking import dated, doubted, pair_at
from lazarus.analyst.worksheet.request import Request
from lazarus.analyst.worksheet.series import Point, Series
from lazarus.analyst.worksheet.times import When
from lazarus.analyst.worksheet.work import Work, combined, over, printed, time_among, total


class _Ends(NamedTuple):
    words: str
    #: The earlier figure or, of two lines, the one named second.
    base: Work
    other: Work
    of_lines: bool = False


def change(matcher: Matcher) -> Work | None:
    if not (ends := _ends(matcher)):
        return None
    request, way = matcher.request, _way(matcher.request, ends)
    by_size = ends.base.is_negative and request.follows("bracketed_amounts", "magnitude")
    terms = ["abs({1})", "abs({0})"] if by_size else ["{1}", "{0}"]
    shape = " - ".join(reversed(terms) if way == "reversed" else terms)
    shape = f"abs({shape})" if way in ("absolute", "magnitude") else shape
    work = combined(ends.words, shape, [ends.base, ends.other])
    unsigned = request.says("difference|{fall}") and not request.says("increased?")
    return work.doubting("it may ask for the size alone" * (unsigned and work.amount < 0))


def growth(matcher: Matcher) -> Work | None:
    if not (ends := _ends(matcher, from_zero=False)):
        return None
    request, base = matcher.request, ends.base
    if base.unit == "percent" and request.follows("change_in_rate", "points"):
        return change(matcher)
    # Filings give an outflow that doubles as up 100%. Across zero there is no such custom.
    crosses = base.amount < 0 <= ends.other.amount
    divisor = "abs({0})" if crosses and request.follows("negative_base", "magnitude") else "{0}"
    shape = f"({{1}} - {{0}}) / {divisor} * {{2}}"
    work = combined(f"percentage {ends.words}", shape, [base, ends.other], "percent", 100)
    return work.doubting(
        "a percentage of a negative figure has no agreed sign" * crosses,
        "it may ask for the change in points" * (base.unit == "percent"),
    )


def cagr(matcher: Matcher) -> Work | None:
    if not (ends := _ends(matcher)) or min(ends.base.amount, ends.other.amount) <= 0:
        return None
    years = ends.other.points[0].when.order[0] - ends.base.points[0].when.order[0]
    label, shape = f"compound annual {ends.words}", "(({1} / {0}) ^ ({2} / {3}) - {2}) * {4}"
    return combined(label, shape, [ends.base, ends.other], "percent", 1, years, 100)


def _way(request: Request, ends: _Ends) -> str:
    """Which way round to subtract: "reversed", by size, or any other word for the usual way."""
    backward = len(request.times) > 1 and request.times[-2].order > request.times[-1].order
    choice = request.catalogue.choice
    if request.says("how (?:much|many) {less}"):
        return "reversed"
    if request.says("{fall}") and not request.says("increased?"):
        return choice("decrease")
    if ends.of_lines:
        return choice("difference_of_lines").replace("second_minus_first", "reversed")
    if request.says("difference"):
        way = choice("difference_of_periods")
        return "reversed" if way == "first_minus_second" and not backward else way
    as_worded = request.says(r"from .* to") and request.follows("backward_change", "as_worded")
    return "reversed" if backward and as_worded else "later_minus_earlier"


def _ends(matcher: Matcher, *, from_zero: bool = True) -> _Ends | None:
    """One line at two times, or two lines at one."""
    request = matcher.request

    def ends_of(series: Series) -> tuple[Point, Point] | None:
        found = _start_and_end(matcher, series)
        return found if found and (from_zero or found[0].amount) else None

    moved = matcher.one(ends_of)
    contrasts = len(request.times) < 2 and request.says("and|than|compared|versus|vs|to|over")
    pair = pair_at(matcher, request.time) if contrasts else None
    if pair and (not moved or pair.score > moved.score + 0.2):
        points = ((s, s.at(request.time)) for s in pair.series)
        first, second = (_operand(matcher, pair, [s], point) for s, point in points if point)
        return _Ends(f"difference between {first.label} and {second.label}", second, first, True)
    if not moved or not (ends := ends_of(moved.series[0])):
        return None
    group = matcher.with_siblings(moved.series[0])
    before, after = (_operand(matcher, moved, group, point) for point in ends)
    start, end = (time_among(point, ends) for point in ends)
    words = f"change in {' and '.join(series.name for series in group)} from {start} to {end}"
    guessed = not request.times and len(moved.series[0].points) > 2
    return _Ends(words, before, after.doubting("no periods are named" * guessed))


def _start_and_end(matcher: Matcher, series: Series) -> tuple[Point, Point] | None:
    request = matcher.request
    times = sorted(request.times[-2:], key=lambda when: when.order)
    after = series.at(times[-1]) if times else series.in_order()[-1]
    if after is None or series.derived:
        return None
    if len(times) == 2:
        before = series.at(times[0])
    elif request.span:
        before = series.at(When(after.when.order[0] - request.span))
        before = before or next(iter(dated(series)), None)
    elif not times and request.says("cumulative|roi|returns?"):
        before = series.in_order()[0]
    else:
        before = series.at(after.when.year_before)
    if before in (None, after):
        before = _opening(matcher, series, times[0] if times else after.when)
    return (before, after) if before and before != after else None


def _opening(matcher: Matcher, closing: Series, when: When) -> Point | None:
    """The opening balance that goes with a closing one, for the start of a year or its eve."""
    wanted = ({*closing.label, "begin"} - {"end"}, closing.heading)
    for series in matcher.series:
        if ({*series.label}, series.heading) == wanted and series is not closing:
            return series.at(when) or series.at(When(when.order[0] + 1))
    return None


def _operand(matcher: Matcher, choice: Choice, group: Sequence[Series], point: Point) -> Work:
    """A line's figure: with its siblings', or averaged with the year before, if that is asked."""
    lead, *rest = group
    parts = [printed(lead, point), *(printed(s, p) for s in rest if (p := s.at(point.when)))]
    work = total(" and ".join(part.label for part in parts), parts)
    earlier = lead.at(point.when.year_before)
    says_average = "averag" in (*lead.label, *lead.heading, *lead.parents, *lead.context)
    if earlier and earlier != point and not says_average and matcher.request.says("average"):
        work = over("avg", f"average {work.label}", [printed(lead, earlier), work])
        work = work.doubting("the question does not say what to average over")
    return doubted(work, choice)
