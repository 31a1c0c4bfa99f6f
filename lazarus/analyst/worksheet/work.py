"""A figure as it is worked out, with the series and points that it rests on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from lazarus.analyst import figures
from lazarus.analyst.figures import Figure
from lazarus.analyst.solution import Conclusion, Reading
from lazarus.analyst.worksheet.series import Point, Series
from lazarus.analyst.worksheet.times import When


@dataclass(frozen=True)
class Work:
    figure: Figure
    points: tuple[Point, ...]
    series: tuple[Series, ...]
    doubts: tuple[str, ...] = ()
    #: A conclusion in words, which then leads the answer.
    verdict: str = ""
    conclusion: Conclusion | None = None
    #: Printed figures that the answer gives beside it.
    listed: tuple["Work", ...] = ()

    @property
    def label(self) -> str:
        return self.figure.label

    @property
    def amount(self) -> Decimal:
        return self.figure.amount

    @property
    def unit(self) -> str:
        return self.figure.unit

    @property
    def is_negative(self) -> bool:
        """Whether every figure in it is printed in brackets or with a minus."""
        return all(point.amount < 0 for point in self.points)

    def doubting(self, *doubts: str) -> "Work":
        """With these doubts added; an empty one is none."""
        return replace(self, doubts=(*self.doubts, *filter(None, doubts)))


def printed(series: Series, point: Point) -> Work:
    cell = point.fact.cell
    shares_year = sum(each.when.year == point.when.year for each in series.points) > 1
    time = str(point.when if shares_year else point.when._replace(month=None)) * point.dated
    name = series.name or "the amount"
    reading = Reading(point.fact, name, None, "", cell.period, cell.amount)
    # The label gives the time as it is printed, which may be finer than the period.
    figure = replace(figures.printed(reading, f"{name} ({time})" if time else name), period=None)
    return Work(figure, (point,), (series,))


def combined(label: str, shape: str, parts: Sequence[Work], unit: str = "", *numbers: int) -> Work:
    """`shape` has "{0}", "{1}" and so on for the parts, and then for the numbers."""
    operands = [*(part.figure for part in parts), *map(figures.constant, numbers)]
    for place, operand in enumerate(operands):
        if operand.parts and not operand.template[0].isalpha():
            shape = shape.replace(f"{{{place}}}", f"({{{place}}})")
    work = Work(
        replace(figures.derived(shape, operands, unit or parts[0].unit), label=label),
        tuple(point for part in parts for point in part.points),
        tuple(dict.fromkeys(series for part in parts for series in part.series)),
        tuple(doubt for part in parts for doubt in part.doubts),
    )
    return work.doubting("the figures' units differ" * (len({part.unit for part in parts}) > 1))


def total(label: str, parts: Sequence[Work]) -> Work:
    return combined(label, " + ".join(_places(parts)), parts) if len(parts) > 1 else parts[0]


def over(function: str, label: str, parts: Sequence[Work]) -> Work:
    """The calculator's avg, min or max of some parts."""
    return combined(label, f"{function}({', '.join(_places(parts))})", parts)


def time_among(point: Point, among: Sequence[Point]) -> str:
    """The fewest words that tell a figure's time from the others'."""
    if point.when == When() or len({each.when for each in among}) < len(among):
        return point.fact.cell.label
    alone = sum(each.when.year == point.when.year for each in among) == 1
    return str(point.when._replace(month=None) if alone and point.when.year else point.when)


def _places(parts: Sequence[Work]) -> list[str]:
    return [f"{{{place}}}" for place in range(len(parts))]
