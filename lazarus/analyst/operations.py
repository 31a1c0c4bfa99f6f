"""What "change", "average" or "difference" makes of several figures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from lazarus.analyst import figures
from lazarus.analyst.figures import Figure, NoFigureError, combine, in_order
from lazarus.analyst.names import possessive
from lazarus.analyst.plan import Operation
from lazarus.finance.catalogue import Catalogue

_POINTS = ("points", "basis_points")


@dataclass(frozen=True)
class Operations:
    catalogue: Catalogue
    #: The unit that the answer is asked in.
    unit: str | None
    roles: frozenset[str]

    def over_time(self, operation: Operation, row: Sequence[Figure]) -> Figure:
        """One measure, in the periods as the question orders them."""
        ordered = sorted(row, key=lambda figure: in_order(figure.period) if figure.period else ())
        first, last = ordered[0], ordered[-1]
        name = name_of(last)
        if operation == "difference" and self._chose(
            "difference_of_periods", "later_minus_earlier"
        ):
            operation = "change"
        if operation in ("change", "growth") and self._chose("backward_change", "as_worded"):
            first, last = row[0], row[-1]
        if operation in ("change", "growth"):
            result = self._movement(operation, first, last)
        elif operation == "cagr":
            years = (
                last.period.fiscal_year - first.period.fiscal_year
                if first.period and last.period
                else 0
            )
            result = replace(
                figures.compound_growth(first, last, years),
                label=f"compound annual growth in {name}",
            )
        elif operation in ("average", "total"):
            result = replace(
                self.apply(operation, ordered), label=f"{operation} {name.removeprefix('total ')}"
            )
        else:
            return self.apply(operation, row, convention="difference_of_periods")
        return replace(
            result,
            since=ordered[0].period,
            period=ordered[-1].period,
            lower_is_better=last.lower_is_better,
        )

    def apply(
        self, operation: Operation, found: Sequence[Figure], convention: str = "difference_of_lines"
    ) -> Figure:
        """Several lines, companies or periods, in the order named."""
        names = told_apart(found)
        if operation == "total":
            return self.total(found)
        if operation == "average":
            return replace(figures.average(found), label=f"average of {listed(names)}")
        if len(found) != 2:
            raise NoFigureError(
                "not_understood",
                f"A {operation} takes two figures, and the question names {len(found)}.",
            )
        first, second = found
        if operation == "ratio":
            return _apart(combine("/", first, second), f"ratio of {names[0]} to {names[1]}", found)
        if operation == "shortfall" or (
            operation == "difference" and self._chose(convention, "second_minus_first")
        ):
            first, second, names = second, first, names[::-1]
        gap = combine("-", first, second)
        if operation != "difference" and self.unit == "percent" and first.unit != "percent":
            gap = figures.as_percent(combine("/", gap, figures.magnitude(found[1])))
        if operation == "difference" and self._chose(convention, "absolute"):
            gap = figures.magnitude(gap)
        return _apart(gap, f"{names[0]} less {names[1]}", found)

    def total(self, found: Sequence[Figure]) -> Figure:
        if len(found) == 1:
            return found[0]
        return _apart(figures.total(found), " plus ".join(told_apart(found)), found)

    def _movement(self, operation: Operation, first: Figure, last: Figure) -> Figure:
        """A rate moves in points, unless its percentage change is asked for in so many words."""
        if last.unit == "percent":
            relative = (
                operation == "growth" and "relative" in self.roles and self.unit not in _POINTS
            )
            relative = relative and self._chose("change_in_rate", "relative")
        else:
            relative = self.unit == "percent" or (operation == "growth" and self.unit != "currency")
        if relative:
            signed = self._chose("negative_base", "signed")
            result = replace(
                figures.growth(first, last, signed_base=signed), label=f"growth in {name_of(last)}"
            )
        else:
            result = replace(combine("-", last, first), label=f"change in {name_of(last)}")
        if "down" in self.roles and "up" not in self.roles and self._chose("decrease", "magnitude"):
            return replace(figures.magnitude(result), label=f"decrease in {name_of(last)}")
        return result

    def _chose(self, convention: str, option: str) -> bool:
        return self.catalogue.choice(convention) == option


def name_of(figure: Figure) -> str:
    return figure.written(lambda part: part.label or None)


def told_apart(found: Sequence[Figure]) -> list[str]:
    """A name for each, with its company and period where those differ."""
    companies, periods = (
        len({f.company for f in found}) > 1,
        len({str(f.period) for f in found}) > 1,
    )
    return [
        (f"{possessive(f.company)} " if companies and f.company else "")
        + (f"{f.period} " if periods and f.period else "")
        + name_of(f)
        for f in found
    ]


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _apart(figure: Figure, label: str, found: Sequence[Figure]) -> Figure:
    """Its label names any periods that differ, so it has none of its own."""
    shared = len({str(part.period) for part in found}) == 1
    return replace(figure, label=label, period=figure.period if shared else None)
