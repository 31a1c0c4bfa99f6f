"""One line's figure in one column, and what the reader should be told about it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from lazarus.analyst.choosing.splits import split_adjusted
from lazarus.analyst.solving.figures import Figure, combine, derived
from lazarus.analyst.tables.cells import read_fact
from lazarus.analyst.tables.statements.aligning import JoinedLine
from lazarus.analyst.tables.statements.columns import Column, Source
from lazarus.analyst.tables.statements.printings import Printing
from lazarus.finance.quantities import format_quantity

RESTATED, REGROUPED, DERIVED, SPLIT = "restated", "regrouped", "derived", "adjusted for a split"
#: How many of the later printing's shares one of the earlier's became; None if none can tell.
SplitRatio = Callable[[Printing, Printing], Fraction | None]


@dataclass(frozen=True)
class Entry:
    figure: Figure
    #: Begins with one of the four marks above; "" for a figure as first printed.
    note: str = ""


@dataclass(frozen=True)
class Entries:
    lines: Sequence[JoinedLine]
    #: The newest printing that is shown. Per-share figures are given in its shares.
    newest: Printing
    split: SplitRatio

    def find(self, line: JoinedLine, column: Column) -> Entry | None:
        """None where the column's filing has no such row, or the quarter cannot be derived."""
        if len(column.sources) > 1:
            return _derived(line, column, self.lines)
        (source,) = column.sources
        if (figure := _printed(line, source)) is None:
            return None
        ratio = self.split(source.printing, self.newest) if _is_of_shares(figure) else 1
        if ratio is None:
            return Entry(figure, "as printed; the shares seem to have been split since")
        if ratio != 1:
            was = format_quantity(figure.amount, figure.unit)
            return Entry(split_adjusted(figure, Fraction(ratio)), f"{SPLIT}; printed as {was}")
        return Entry(figure, self._restatement(line, column, figure))

    def _restatement(self, line: JoinedLine, column: Column, figure: Figure) -> str:
        """What the period's own filing printed, if that was something else."""
        original, latest = column.original, column.sources[0].printing
        if original is None:
            return ""
        if original not in line.rows:
            return f"{REGROUPED}; not a line of {original.filing.title}" if figure.amount else ""
        first = line.rows[original].amount(column.period) * line.signs[original]
        # A filer that moves from thousands to millions rounds, and restates nothing.
        rounding = max(original.last_digit, latest.last_digit) if line.newest.is_money else 0
        if first == figure.amount or abs(first - figure.amount) < rounding:
            return ""
        ratio = self.split(original, latest) if _is_of_shares(figure) else None
        adjusted = split_adjusted(replace(figure, amount=first), ratio).amount if ratio else None
        slack = max(abs(figure.amount) / 200, Decimal("0.01"))
        by_split = ratio != 1 and adjusted is not None and abs(adjusted - figure.amount) <= slack
        was = f"first printed as {format_quantity(first, figure.unit)} in {original.filing.title}"
        return f"{SPLIT if by_split else RESTATED}; {was}"


def _is_of_shares(figure: Figure) -> bool:
    return figure.unit == "count" or figure.unit.endswith("_per_share")


def _printed(line: JoinedLine, source: Source) -> Figure | None:
    row = line.rows.get(source.printing)
    if row is None or source.period not in row.facts:
        return None
    figure = read_fact(row.facts[source.period])
    return _negated(figure) if line.signs[source.printing] < 0 else figure


def _derived(line: JoinedLine, column: Column, lines: Sequence[JoinedLine]) -> Entry | None:
    """Per-share figures and average share counts do not subtract, so they stay blank."""
    sources = column.sources
    if not line.newest.is_money or sources[0].printing not in line.rows:
        return None
    if line.newest.balance:
        return _cash_balance(line, column, lines)
    if any(source.printing not in line.rows for source in sources):
        return None
    terms = [(source.sign, term) for source in sources if (term := _printed(line, source))]
    if not terms:
        return None
    figure = terms[0][1] if terms[0][0] > 0 else _negated(terms[0][1])
    for sign, term in terms[1:]:
        figure = combine("+" if sign > 0 else "-", figure, term)
    spans = " ".join(f"{'plus' if s.sign > 0 else 'less'} {s.period}" for s in sources[1:])
    note = f"{DERIVED}: {sources[0].period} {spans}"
    if "other" in line.newest.row.label.split() and _is_regrouped(line, column, lines):
        note += ", which group these lines differently"
    return Entry(replace(figure, period=column.period), note)


def _is_regrouped(line: JoinedLine, column: Column, lines: Sequence[JoinedLine]) -> bool:
    """Whether a row of the line's section is in only some of the column's filings."""
    beside = (other for other in lines if other.newest.section == line.newest.section)
    return any(len({s.printing in other.rows for s in column.sources}) > 1 for other in beside)


def _cash_balance(line: JoinedLine, column: Column, lines: Sequence[JoinedLine]) -> Entry | None:
    """A quarter opens with the cash that the span before it closed with."""
    quarter = column.period.quarter - (line.newest.balance == "opening")
    for source in column.sources:
        span = source.period
        ends = {span.quarter: "closing", span.quarter - (span.months or 0) // 3: "opening"}
        if (end := ends.get(quarter)) is None:
            continue
        first = next((other for other in lines if other.newest.balance == end), line)
        is_whole = line is next(o for o in lines if o.newest.balance == line.newest.balance)
        other = line if end == line.newest.balance else first if is_whole else None
        if other and (figure := _printed(other, source)):
            return Entry(figure, f"{DERIVED}: the {end} cash of {span}")
    return None


def _negated(figure: Figure) -> Figure:
    return derived("(-{})", (figure,), figure.unit) if figure.amount else figure
