"""A calculation over printed figures, as it is built up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from lazarus.analyst.solution import Conclusion
from lazarus.analyst.worksheet.series import Point, Series
from lazarus.analyst.worksheet.times import When
from lazarus.finance.calculator import evaluate


@dataclass(frozen=True)
class Work:
    #: What it is, such as "Change in Goodwill from 2018 to 2019".
    label: str
    #: With "{}" for each of the points in turn.
    template: str
    points: tuple[Point, ...]
    series: tuple[Series, ...]
    unit: str
    doubts: tuple[str, ...] = ()
    constants: tuple[int, ...] = ()
    #: A conclusion in words, which then leads the answer.
    verdict: str = ""
    conclusion: Conclusion | None = None
    #: Figures that the answer lists without calculating with them.
    listed: tuple[Point, ...] = ()

    @property
    def amount(self) -> Decimal:
        names = {f"x{n}": point.amount for n, point in enumerate(self.points)}
        return evaluate(self.template.format(*names), names)

    @property
    def is_negative(self) -> bool:
        """Whether every figure in it is printed in brackets or with a minus."""
        return all(point.amount < 0 for point in self.points)

    def doubting(self, *doubts: str) -> "Work":
        return replace(self, doubts=(*self.doubts, *filter(None, doubts)))


def printed(series: Series, point: Point) -> Work:
    shares_year = sum(each.when.year == point.when.year for each in series.points) > 1
    time = str(point.when if shares_year else point.when._replace(month=None))
    label = ", ".join(filter(None, (series.name, time * point.dated))) or "The amount"
    return Work(label, "{}", (point,), (series,), point.unit)


def combined(label: str, shape: str, parts: Sequence[Work], unit: str = "") -> Work:
    """`shape` has "{0}", "{1}" and so on for the parts, and may use one more than once."""
    pieces = shape.replace("}", "{").split("{")
    used = [parts[int(number)] for number in pieces[1::2]]
    pieces[1::2] = [part.template if _is_atom(part) else f"({part.template})" for part in used]
    mixed = len({part.unit for part in parts}) > 1 and not unit
    return Work(
        label,
        "".join(pieces),
        tuple(point for part in used for point in part.points),
        tuple(dict.fromkeys(series for part in parts for series in part.series)),
        unit or parts[0].unit,
        (*(d for part in parts for d in part.doubts), *(["the figures' units differ"] * mixed)),
        tuple(constant for part in parts for constant in part.constants),
    )


def total(label: str, parts: Sequence[Work]) -> Work:
    shape = " + ".join(f"{{{number}}}" for number in range(len(parts)))
    return combined(label, shape, parts) if len(parts) > 1 else parts[0]


def over(function: str, label: str, parts: Sequence[Work]) -> Work:
    """The calculator's avg, min or max of some parts."""
    numbers = ", ".join(f"{{{number}}}" for number in range(len(parts)))
    return combined(label, f"{function}({numbers})", parts)


def time_among(point: Point, among: Sequence[Point]) -> str:
    """The fewest words that tell a figure's time from the others'."""
    if point.when == When() or len({each.when for each in among}) < len(among):
        return point.fact.cell.label
    alone = sum(each.when.year == point.when.year for each in among) == 1
    return str(point.when._replace(month=None) if alone and point.when.year else point.when)


def _is_atom(work: Work) -> bool:
    return work.template == "{}" or work.template[:1].isalpha()
