"""A calculation over printed figures, as it is built up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from lazarus.analyst.solution import Conclusion
from lazarus.analyst.worksheet.series import Point, Series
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

    def doubting(self, *doubts: str) -> "Work":
        return replace(self, doubts=(*self.doubts, *filter(None, doubts)))


def printed(series: Series, point: Point) -> Work:
    label = f"{series.name}, {point.when}" if point.when.year else series.name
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


def _is_atom(work: Work) -> bool:
    return work.template == "{}" or work.template[:1].isalpha()
