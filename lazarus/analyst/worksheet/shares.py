"""One figure over another: a part of its whole, or a ratio."""

from dataclasses import replace

from lazarus.analyst.worksheet.matching import Matcher, alongside
from lazarus.analyst.worksheet.operations import doubted, lookup, pair_at, run
from lazarus.analyst.worksheet.series import Point, Series, When
from lazarus.analyst.worksheet.work import Work, combined, printed, total

#: Wordings that name the part first, which may then be the larger.
_PART_FIRST = r"as an? (?:{percent}|portion|proportion|share|fraction)|over|to the"


def share(matcher: Matcher) -> Work | None:
    request = matcher.request
    when = request.times[-1] if request.times else When()

    def bonus(a: Series, b: Series) -> float | None:
        if not (split := _part_and_whole(matcher, a, b, when)):
            return None
        (part, _), (whole, _) = split
        if matcher.score([part, whole]) < matcher.score([whole]) - 0.3 and not _is_timed(
            part, when
        ):
            return None
        return (0.3 if alongside(a, b) else -0.9) + 0.5 * _is_whole(whole, part)

    choice = matcher.two(bonus)
    stated = lookup(matcher)
    if stated and stated.unit == "percent":
        if not choice or matcher.score(stated.series) > choice.score - 1.2:
            return stated
    split = choice and _part_and_whole(matcher, choice.series[0], choice.series[1], when)
    if not (choice and split):
        return None
    (series, point), whole = split[0], printed(*split[1])
    parts = [
        printed(s, p)
        for s in matcher.with_siblings(series, whole.series)
        if (p := s.at(point.when))
    ]
    if len(request.times) > 1 and not split[1][1].dated:
        parts = [
            printed(series, p) for p in dict.fromkeys(map(series.at, request.every_time())) if p
        ]
    part = total(" and ".join(each.label for each in parts), parts)
    shape = "{0} / {1} * 100" if part.amount * whole.amount >= 0 else "abs({0} / {1}) * 100"
    label = f"{part.label} as a percentage of {whole.label}"
    work = replace(combined(label, shape, [part, whole], "percent"), constants=(100,))
    if request.says("proportion") and request.follows("proportion", "ratio"):
        work = combined(
            f"Ratio of {part.label} to {whole.label}", "{0} / {1}", [part, whole], "ratio"
        )
    return doubted(work, choice).doubting(
        "no period is named" * (not request.times and len(series.points) > 1),
        "the two are not printed together" * (not alongside(series, whole.series[0])),
    )


def ratio(matcher: Matcher) -> Work | None:
    times = matcher.request.times
    when = times[-1] if times else When()
    if len(times) == 2:
        found = run(matcher, times)
    elif choice := pair_at(matcher, when):
        found = [doubted(printed(s, p), choice) for s in choice.series if (p := s.at(when))]
    else:
        return None
    if not found or not found[1].amount:
        return None
    label = f"Ratio of {found[0].label} to {found[1].label}"
    return combined(label, "{0} / {1}", found, "ratio")


def _part_and_whole(
    matcher: Matcher, a: Series, b: Series, when: When
) -> tuple[tuple[Series, Point], tuple[Series, Point]] | None:
    """The two in order: by the wording where it gives one, or else the smaller first."""
    if a.derived or b.derived:
        return None
    in_order = matcher.request.says(_PART_FIRST) and not _is_whole(a, b)
    for part, whole in ((a, b), (b, a)):
        small = part.at(when)
        large = small and (whole.at(small.when) or _undated(whole))
        if small and large and large.amount and small.unit == large.unit != "percent":
            if in_order or abs(small.amount) < abs(large.amount):
                return (part, small), (whole, large)
    return None


def _undated(series: Series) -> Point | None:
    """The total of a schedule, which is of no one time."""
    return next((point for point in series.points if not point.dated), None)


def _is_whole(whole: Series, part: Series) -> bool:
    by_column = "total" in whole.heading and "total" not in part.heading
    last_row = whole.points[0].fact.cell.row == whole.table.cells[-1].row and not whole.in_sentence
    return by_column or ((whole.is_total or last_row) and not part.is_total)


def _is_timed(part: Series, when: When) -> bool:
    """Whether it is its time alone that tells the part, as in "due in 2020"."""
    point = part.at(when)
    return bool(point and when != When() and (point.dated or point.when.month)) and not part.label
