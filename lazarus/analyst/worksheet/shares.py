"""One figure over another: a part of its whole, or a ratio."""

from lazarus.analyst.worksheet.aggregates import lookup
from lazarus.analyst.worksheet.matching import Matcher, alongside
from lazarus.analyst.worksheet.picking import doubted, run, two
from lazarus.analyst.worksheet.series import Point, Series
from lazarus.analyst.worksheet.work import Work, combined, printed, total

#: Wordings that name the part first, which may then be the larger.
_PART_FIRST = r"as an? (?:{percent}|portion|proportion|share|fraction)"
#: A printed percentage that fits within this of the best pair is the answer itself.
_STATED = 1.2

_Placed = tuple[Series, Point]


def share(matcher: Matcher) -> Work | None:
    request = matcher.request
    choice = matcher.two(lambda a, b: _bonus(matcher, a, b))

    def suffices(line: Work) -> bool:
        return not choice or matcher.score(line.series) > choice.score - _STATED

    if (stated := lookup(matcher)) and stated.unit == "percent" and suffices(stated):
        return stated
    years = run(matcher, request.times) if len(request.times) == 2 else []
    if years and request.says(_PART_FIRST) and suffices(years[0]):
        return _percentage(matcher, *years)
    if not choice or not (split := _part_and_whole(matcher, *choice.series)):
        return None
    (series, point), (whole, sum_) = split
    group = matcher.with_siblings(series, [whole])
    parts = [printed(each, p) for each in group if (p := each.at(point.when))]
    if len(request.times) > 1 and not sum_.dated:
        points = dict.fromkeys(map(series.at, request.every_time()))
        parts = [printed(series, each) for each in points if each]
    part = total(" and ".join(each.label for each in parts), parts)
    return doubted(_percentage(matcher, part, printed(whole, sum_)), choice).doubting(
        "no period is named" * (not request.times and len(series.points) > 1),
        "the two are not printed together" * (not alongside(series, whole)),
    )


def ratio(matcher: Matcher) -> Work | None:
    found = two(matcher)
    return _ratio(*found) if found else lookup(matcher)


def _ratio(part: Work, whole: Work) -> Work:
    return combined(f"ratio of {part.label} to {whole.label}", "{0} / {1}", [part, whole], "ratio")


def _percentage(matcher: Matcher, part: Work, whole: Work) -> Work:
    if matcher.request.says("proportion") and matcher.request.follows("proportion", "ratio"):
        return _ratio(part, whole)
    shape = "{0} / {1} * {2}" if part.amount * whole.amount >= 0 else "abs({0} / {1}) * {2}"
    label = f"{part.label} as a percentage of {whole.label}"
    return combined(label, shape, [part, whole], "percent", 100)


def _bonus(matcher: Matcher, a: Series, b: Series) -> float | None:
    """How likely a pair is to be a part and its whole, apart from how well their words fit."""
    if not (split := _part_and_whole(matcher, a, b)):
        return None
    (part, point), (whole, _) = split
    fit = matcher.score([part, whole])
    # It may be its time alone that tells the part, as in "due in 2020".
    timed = matcher.request.times and (point.dated or point.when.month) and not part.label
    if fit < matcher.score([whole]) - 0.3 and not timed:
        return None
    if not alongside(a, b):
        return -0.9
    if not _is_whole(whole, part):
        return 0.3
    return 0.9 + matcher.score([*matcher.with_siblings(part, [whole]), whole]) - fit


def _part_and_whole(matcher: Matcher, a: Series, b: Series) -> tuple[_Placed, _Placed] | None:
    """The two in order: by the wording where it gives one, or else the smaller first."""
    in_order = matcher.request.says(_PART_FIRST) and not _is_whole(a, b)
    for part, whole in () if a.derived or b.derived else ((a, b), (b, a)):
        small = part.at(matcher.request.time)
        large = small and (whole.at(small.when) or _of_no_time(whole))
        if not (small and large and large.amount and _comparable(small, large)):
            continue
        if in_order or abs(small.amount) < abs(large.amount):
            return (part, small), (whole, large)
    return None


def _comparable(one: Point, other: Point) -> bool:
    """A table that gives no scale cannot be held against a sentence that does."""
    scaled = {point.fact.cell.scale > 1 for point in (one, other)}
    return one.unit == other.unit != "percent" and len(scaled) == 1


def _of_no_time(series: Series) -> Point | None:
    """The total of a schedule."""
    return next((point for point in series.points if not point.dated), None)


def _is_whole(whole: Series, part: Series) -> bool:
    if whole.in_sentence:
        return "total" in whole.label[-2:]
    by_column = "total" in whole.heading and "total" not in part.heading
    last_row = whole.points[0].fact.cell.row == whole.table.cells[-1].row
    return by_column or ((whole.is_total or last_row) and not part.is_total)
