"""Arithmetic over time or over lines. Each operation gives None where the page cannot serve."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from lazarus.analyst.worksheet.matching import Choice, Matcher, alongside
from lazarus.analyst.worksheet.request import Request
from lazarus.analyst.worksheet.series import Point, Series, When
from lazarus.analyst.worksheet.work import Work, combined, over, printed, total

Operation = Callable[[Matcher], Work | None]


def lookup(matcher: Matcher) -> Work | None:
    """A printed figure, a list of them, or a sum that the question asks for by "total"."""
    request = matcher.request
    lists = request.says("respective(?:ly)?|each")
    if not lists and request.says("total|aggregate|combined|altogether") and (work := add(matcher)):
        return work
    if len(request.times) == 2 and request.says(r"from \w+.* to|between"):
        return None
    if not (found := run(matcher, request.every_time() or [When()], at_least=1)):
        return None
    first, *rest = sorted(found, key=lambda work: _place(work.points[0], request.times))
    if rest and not lists and "total" in (term for term, _ in request.terms):
        return total(_over("Sum of", found), found).doubting("it may ask for each, not their sum")
    several = not request.times and len(first.series[0].points) > 1
    listed = tuple(work.points[0] for work in rest)
    return replace(first, listed=listed).doubting("no period is named" * several)


def add(matcher: Matcher) -> Work | None:
    found = _several(matcher, undated=False)
    return total(_over("Sum of", found), found) if found else None


def average(matcher: Matcher) -> Work | None:
    times = matcher.request.every_time()
    found = _several(matcher)
    if not found and len(times) == 1:
        with_prior = matcher.request.follows("average_of_one_year", "with_prior_year")
        found = run(matcher, [_before(times[0]), *times] if with_prior else [])
        found = [work.doubting("the question does not say what to average over") for work in found]
    return over("avg", _over("Average of", found), found) if found else None


def extreme(matcher: Matcher) -> Work | None:
    if not (found := _several(matcher)):
        return None
    high, low = (
        over(name, _over(f"{name.title()}imum of", found), found) for name in ("max", "min")
    )
    spread = combined(_over("Range of", found), "{0} - {1}", [high, low])
    return {"highest": high, "lowest": low, "range": spread}[matcher.request.operation]


def change(matcher: Matcher) -> Work | None:
    if not (found := two_figures(matcher)):
        return None
    label, before, after = found
    return combined(label, _difference(matcher.request, before, after), [before, after])


def _difference(request: Request, before: Work, after: Work) -> str:
    """Which way round to subtract, and whether signs count, as the conventions have it."""
    backward = len(request.times) > 1 and request.times[-2].order > request.times[-1].order
    first, second = "{1}", "{0}"
    if request.follows("bracketed_amounts", "magnitude") and min(before.amount, after.amount) < 0:
        first, second = "abs({1})", "abs({0})"
    if request.says("how (?:much|many)(?: percent)? (?:{less})"):
        way = "second_minus_first"
    elif request.says("decrease|decline|drop|fall|reduction") and not request.says("increase"):
        way = request.catalogue.choice("decrease")
    elif label_of(before) != label_of(after):
        way = request.catalogue.choice("difference_of_lines")
    elif request.says("difference"):
        way = request.catalogue.choice("difference_of_periods")
        way = "second_minus_first" if way == "first_minus_second" and not backward else way
    elif (
        backward and request.says(r"from .* to") and request.follows("backward_change", "as_worded")
    ):
        way = "second_minus_first"
    else:
        way = "later_minus_earlier"
    if way in ("absolute", "magnitude"):
        return f"abs({first} - {second})"
    return f"{second} - {first}" if way == "second_minus_first" else f"{first} - {second}"


def label_of(work: Work) -> tuple[Series, ...]:
    return work.series


def growth(matcher: Matcher) -> Work | None:
    if not (found := two_figures(matcher)) or not found[1].amount:
        return None
    label, before, after = found
    if before.unit == "percent" and matcher.request.follows("change_in_rate", "points"):
        return change(matcher)
    by_size = before.amount < 0 and matcher.request.follows("negative_base", "magnitude")
    shape = "({1} - {0}) / abs({0}) * 100" if by_size else "({1} - {0}) / {0} * 100"
    work = combined(f"Percentage {label}", shape, [before, after], "percent")
    return replace(work, constants=(100,)).doubting(
        "a percentage of a negative figure has no agreed sign" * (before.amount < 0),
        "it may ask for the change in points" * (before.unit == "percent"),
    )


def cagr(matcher: Matcher) -> Work | None:
    if not (found := two_figures(matcher)) or min(found[1].amount, found[2].amount) <= 0:
        return None
    label, before, after = found
    years = after.points[0].when.order[0] - before.points[0].when.order[0]
    shape = f"(({{1}} / {{0}}) ^ (1 / {years}) - 1) * 100"
    work = combined(f"Compound annual {label}", shape, [before, after], "percent")
    return replace(work, constants=(1, years, 100)) if years > 0 else None


def two_figures(matcher: Matcher) -> tuple[str, Work, Work] | None:
    """One line at two times or two lines at one, the base first, with words for the difference."""
    request = matcher.request
    times = sorted(request.times[-2:], key=lambda when: when.order)
    moved = matcher.one(lambda series: _ends(matcher, series, times))
    when = times[-1] if times else When()
    pair = pair_at(matcher, when) if len(times) < 2 else None
    if pair and request.says("and|than|compared|versus|vs|to|over"):
        if not moved or pair.score > moved.score + 0.2:
            first, second = (_operand(matcher, pair, [s], point_of(s, when)) for s in pair.series)
            return f"difference between {first.label} and {second.label}", second, first
    if not moved or not (ends := _ends(matcher, moved.series[0], times)):
        return None
    group = matcher.with_siblings(moved.series[0])
    before, after = (_operand(matcher, moved, group, point) for point in ends)
    start, end = (_time(point, ends) for point in ends)
    label = f"change in {' and '.join(series.name for series in group)} from {start} to {end}"
    guessed = not times and len(moved.series[0].points) > 2
    return label, before, after.doubting("no periods are named" * guessed)


def pair_at(matcher: Matcher, when: When) -> Choice | None:
    """Two lines of one unit that the question names, both with a figure for the time."""

    def bonus(a: Series, b: Series) -> float | None:
        one, other = a.at(when), b.at(when)
        if not (one and other and one.unit == other.unit):
            return None
        alone = max(matcher.score([a]), matcher.score([b]))
        return (0.3 if alongside(a, b) else -0.7) if matcher.score([a, b]) > alone - 0.3 else None

    return matcher.two(bonus)


def run(matcher: Matcher, times: Sequence[When], at_least: int = 2) -> list[Work]:
    """One line at each of the times or, with none, at all that it has."""

    def points(series: Series) -> list[Point]:
        found = [series.at(when) for when in times] or _recent(series, matcher.request.span)
        kept = list(dict.fromkeys(filter(None, found)))
        return kept if len(kept) == len(found) >= at_least else []

    choice = matcher.one(points)
    best = matcher.score(matcher.series[:1])
    if not choice or choice.score < best - 1.2:
        return []
    series = choice.series[0]
    return [doubted(printed(series, point), choice) for point in points(series)]


def doubted(work: Work, choice: Choice) -> Work:
    rival = " and ".join(series.name for series in choice.rival)
    return work.doubting(f"it may mean {rival}" * bool(rival))


def point_of(series: Series, when: When) -> Point:
    return series.at(when) or series.in_order()[-1]


def _several(matcher: Matcher, *, undated: bool = True) -> list[Work]:
    """The figures to add or average: a line over time, lines at a time, or a whole column."""
    times = matcher.request.every_time()
    if not (found := run(matcher, times or [When()], at_least=1)):
        return run(matcher, []) if matcher.request.span else []
    first = found[0].series[0]
    group = matcher.with_siblings(first)
    if len(group) > 1:
        cells = [(series, series.at(work.points[0].when)) for work in found for series in group]
        return [
            printed(series, point).doubting(*found[0].doubts) for series, point in cells if point
        ]
    if len(found) > 1:
        return found
    if not times and (undated or matcher.request.span) and len(first.points) > 1:
        return run(matcher, [])
    return _column(matcher, first, found[0].points[0].when) if undated else []


def _column(matcher: Matcher, first: Series, when: When) -> list[Work]:
    """Every row under a heading, where the question names the heading and no row."""
    rows = [s for s in matcher.series if s.heading == first.heading and s.table == first.table]
    if not first.heading or any(matcher.score([s]) < matcher.score([first]) - 1.3 for s in rows):
        return []
    found = [printed(s, p) for s in rows if not s.is_total and (p := s.at(when))]
    return [work.doubting("it is taken over every row") for work in found] if found[1:] else []


def _ends(matcher: Matcher, series: Series, times: Sequence[When]) -> tuple[Point, Point] | None:
    """Where a change starts and ends."""
    points = _recent(series, None)
    after = series.at(times[-1]) if times else series.in_order()[-1]
    if after is None or series.derived:
        return None
    if len(times) == 2:
        before = series.at(times[0])
    elif span := matcher.request.span:
        before = series.at(When(after.when.order[0] - span)) or next(iter(points), None)
    elif not times and matcher.request.says("cumulative|roi|returns?"):
        before = series.in_order()[0]
    else:
        before = series.at(_before(after.when))
    if before in (None, after):
        before = _opening(matcher, series, times[0] if times else after.when)
    return (before, after) if before and before != after else None


def _opening(matcher: Matcher, closing: Series, when: When) -> Point | None:
    """The opening balance that goes with a closing one, for the end of a year or within it."""
    name = set(closing.label) - {"end"}
    for series in matcher.series:
        if "begin" in series.label and set(series.label) - {"begin"} == name and series != closing:
            if series.heading == closing.heading and series.table == closing.table:
                return series.at(when) or series.at(When(when.order[0] + 1))
    return None


def _operand(matcher: Matcher, choice: Choice, group: Sequence[Series], point: Point) -> Work:
    """A line's figure; with its siblings', or averaged with the year before, if that is asked."""
    lead, *rest = group
    parts = [printed(lead, point), *(printed(s, p) for s in rest if (p := s.at(point.when)))]
    work = total(" and ".join(part.label for part in parts), parts)
    earlier = (
        lead.at(_before(point.when)) if matcher.request.says("(?<!weighted.)average") else None
    )
    if earlier and earlier != point and "averag" not in (*lead.label, *lead.heading, *lead.parents):
        work = over("avg", f"average {work.label}", [printed(lead, earlier), work])
        work = work.doubting("a year's average is taken as that of it and the year before")
    return doubted(work, choice)


def _recent(series: Series, span: int | None) -> list[Point]:
    return [point for point in series.in_order() if point.dated][-(span or 0) :]


def _before(when: When) -> When:
    return When(when.order[0] - 1, None, when.quarter)


def _time(point: Point, among: Sequence[Point]) -> str:
    if point.when == When() or len({each.when for each in among}) < len(among):
        return point.fact.cell.label
    alone = sum(each.when.year == point.when.year for each in among) == 1
    return str(point.when._replace(month=None) if alone and point.when.year else point.when)


def _over(function: str, found: Sequence[Work]) -> str:
    names = dict.fromkeys(work.series[0].name for work in found)
    points = list({work.points[0].when: work.points[0] for work in found}.values())
    times = [_time(point, points) for point in points if point.when != When()]
    return ", ".join((f"{function} {' and '.join(names)}", *times))


def _place(point: Point, times: Sequence[When]) -> int:
    return next((n for n, when in enumerate(times) if when.year == point.when.year), 0)
