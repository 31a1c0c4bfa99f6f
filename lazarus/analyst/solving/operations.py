"""Operations over several figures: a change, a growth rate, an average, a total, a difference."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from lazarus.analyst.choosing.periods import (
    between,
    leading_to,
    quarter_before,
    year_before,
)
from lazarus.analyst.names import listed, possessive
from lazarus.analyst.solving import figures
from lazarus.analyst.solving.figures import Figure, NoFigureError, combine, in_order
from lazarus.finance.catalogue import Catalogue
from lazarus.finance.periods import Period
from lazarus.question.comparison import Comparison
from lazarus.question.subject import OVER_TIME, Across, Arithmetic, Line, Node, Operation
from lazarus.question.timing import Timing

#: Below this, a part that is larger than its whole shows that one of the two rows is the wrong one.
_LIKELY = 0.6


@dataclass(frozen=True)
class Operations:
    catalogue: Catalogue
    #: The unit that the answer is asked in.
    unit: str
    comparison: Comparison

    def over_time(self, operation: Operation, row: Sequence[Figure]) -> list[Figure]:
        """One measure, in the periods as the question orders them. Balances are not added up."""
        ordered = sorted(row, key=lambda figure: in_order(figure.period) if figure.period else ())
        first, last = ordered[0], ordered[-1]
        is_level = last.instant or last.unit == "percent"
        if operation == "total" and is_level and self._chose("total_of_balances", "listed"):
            return list(row)
        if operation == "difference" and self._chose(
            "difference_of_periods", "later_minus_earlier"
        ):
            operation = "change"
        if operation in ("change", "growth"):
            if self._chose("backward_change", "as_worded"):
                first, last = row[0], row[-1]
            result = self._movement(operation, first, last)
        elif operation == "cagr":
            years = (
                last.period.fiscal_year - first.period.fiscal_year
                if first.period and last.period
                else 0
            )
            label = f"compound annual growth in {last.name}"
            result = replace(figures.compound_growth(first, last, years), label=label)
        elif operation in ("average", "total"):
            label = f"{operation} {last.name.removeprefix('total ')}"
            result = replace(self.apply(operation, ordered), label=label)
        else:
            return [self.apply(operation, row, convention="difference_of_periods")]
        result = replace(result, since=ordered[0].period, period=ordered[-1].period)
        return [replace(result, lower_is_better=last.lower_is_better)]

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
            message = f"A {operation} takes two figures, and the question names {len(found)}."
            raise NoFigureError("not_understood", message)
        first, second = found
        if operation == "ratio":
            return _apart(combine("/", first, second), f"ratio of {names[0]} to {names[1]}", found)
        is_reversed = operation == "difference" and self._chose(convention, "second_minus_first")
        if operation == "shortfall" or is_reversed:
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
        summed = _apart(figures.total(found), " plus ".join(told_apart(found)), found)
        is_mixed = len({part.instant for part in found if part.reading}) > 1
        return summed.doubted("it adds a balance to a flow") if is_mixed else summed

    def share(self, part: Figure, whole: Figure) -> Figure:
        if part.unit == "percent" and whole.unit != "percent":
            # "Gross margin as a percentage of sales" is the margin itself.
            uses = any(each.reading == whole.reading for each in part.walk() if each.reading)
            return part if uses else part.doubted(f"it may not be a share of {whole.name}")
        if part.reading and whole.reading and part.reading.fact == whole.reading.fact:
            raise NoFigureError("not_disclosed", f"No row gives that part of {whole.name}.")
        ratio = combine("/", part, whole)
        if abs(ratio.amount) > 1 and min(part.confidence, whole.confidence) < _LIKELY:
            message = f"No row plainly gives {part.name} and {whole.name} as a part and its whole."
            raise NoFigureError("not_disclosed", message)
        if bool(part.ends) != bool(whole.ends):
            ratio = ratio.doubted("one term is a change, and the other is not")
        if part.unit != whole.unit:
            ratio = ratio.doubted("the part and the whole are in different units")
        as_ratio = self.unit != "percent" and self._chose("proportion", "ratio")
        label = f"{part.name} as a percentage of {whole.name}"
        return replace(ratio if as_ratio else figures.as_percent(ratio), label=label)

    def averages_two_years(self, figure: Figure) -> bool:
        """Whether "the average" of one period's figure takes in the period before."""
        return figure.instant and not _is_an_average(figure)

    def columns_averaged(self, figure: Figure) -> list[Period]:
        """Every period of its row, if the convention makes that "the average" of one year."""
        if not (figure.reading and self._chose("average_of_one_year", "all_columns")):
            return []
        own, table = figure.reading.fact.cell, figure.reading.fact.table
        alike = (c for c in table.cells if (c.row, c.unit) == (own.row, own.unit))
        periods = [replace(c.period, months=c.period.months or None) for c in alike if c.period]
        return periods if len(periods) > 1 else []

    def of_one(self, operation: Operation, figure: Figure) -> Figure:
        """An operation that was given a single figure."""
        if operation == "average" and not _is_an_average(figure):
            return figure.doubted("an average was asked for, and this is one figure")
        if operation == "ratio" and figure.unit not in ("ratio", "percent"):
            raise NoFigureError(
                "not_understood", "The question does not say what it is a ratio to."
            )
        return figure

    def _movement(self, operation: Operation, first: Figure, last: Figure) -> Figure:
        """A rate moves in points, unless its percentage change is asked for in so many words."""
        if last.unit == "percent":
            relative = self.comparison.relative and self.unit not in ("points", "basis_points")
            relative = relative and self._chose("change_in_rate", "relative")
        else:
            relative = self.unit == "percent" or (operation == "growth" and self.unit != "currency")
        if relative:
            result = figures.growth(first, last, signed_base=self._chose("negative_base", "signed"))
        else:
            result = combine("-", last, first)
        result = replace(result, label=f"{'growth' if relative else 'change'} in {last.name}")
        if self.comparison.supposes == "down" and self._chose("decrease", "magnitude"):
            result = replace(figures.magnitude(result), label=f"decrease in {last.name}")
        return replace(result, ends=(first, last))

    def _chose(self, convention: str, option: str) -> bool:
        return self.catalogue.choice(convention) == option


def span_of(node: Across, periods: list[Period], timing: Timing) -> list[Period]:
    """The periods that an operation runs over, with those that the wording only implies."""
    last, operation = max(periods, key=in_order), node.operation
    is_sum = operation in ("average", "total")
    if len(periods) == 1 and is_sum and node.years:
        return leading_to(last, node.years)
    if len(periods) == 1:
        if timing.against == "quarter":
            earlier = quarter_before(last)
        else:
            years = node.years or (timing.count if timing.grain == "year" else None) or 1
            earlier = last.opening if operation == "average" else year_before(last, years)
        return [earlier, last] if operation in ("average", *OVER_TIME) else [last, earlier]
    inner = node.parts[0]
    if operation == "average" and isinstance(inner, Across) and inner.operation in OVER_TIME:
        return periods if node.years == len(periods) else between(periods)[1:]
    if is_sum:
        return between(periods) if timing.spans or node.years == len(between(periods)) else periods
    return [periods[0], periods[-1]]


def over_whole(node: Across, catalogue: Catalogue) -> Node:
    """ "R&D margin" is over revenue, and "the share of Europe's sales" over all sales."""
    (part,) = node.parts
    lines = part.lines()
    if node.operation == "margin":
        if all(line.measure and line.measure.unit == "percent" for line in lines):
            return part
        narrowing = part.narrowing if isinstance(part, Line) and part.measure else ()
        own = tuple(word for word in narrowing if not word.is_basis)
        return Arithmetic(operator="%", parts=(part, Line.of(catalogue.measure("Revenues"), own)))
    if not (lines and lines[-1].measure and (lines[-1].narrowing or lines[-1].due)):
        raise NoFigureError("not_understood", "The question does not say what it is a share of.")
    return Arithmetic(operator="%", parts=(part, Line.of(lines[-1].measure)))


def told_apart(found: Sequence[Figure]) -> list[str]:
    """A name for each, with its company and period where those differ."""
    companies = len({figure.company for figure in found}) > 1
    periods = len({str(figure.period) for figure in found}) > 1
    return [
        (f"{possessive(f.company)} " if companies and f.company else "")
        + (f"{f.period} " if periods and f.period else "")
        + f.name
        for f in found
    ]


def _apart(figure: Figure, label: str, found: Sequence[Figure]) -> Figure:
    """Its label names any periods that differ, so it has none of its own."""
    shared = len({str(part.period) for part in found}) == 1
    return replace(figure, label=label, period=figure.period if shared else None)


def _is_an_average(figure: Figure) -> bool:
    """Whether it is a quotient, or printed as an average, as a count of shares often is."""
    if figure.reading is None:
        return any("/" in part.template for part in figure.walk())
    cell, table = figure.reading.fact.cell, figure.reading.fact.table
    around = " ".join((cell.label, cell.heading, *cell.parents, table.title)).lower()
    return "average" in around or "average" in (cell.basis or ())
