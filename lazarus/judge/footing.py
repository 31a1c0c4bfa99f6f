"""Whether a cell agrees with the figures around it: its table's totals, and other filings."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from lazarus.judge.faults import Fault
from lazarus.judge.sources import cite, from_fact
from lazarus.question.scope import filings_for
from lazarus.store.view import CorpusView
from lazarus.text.words import label_key
from lazarus.values.facts import Cell, Fact, Table
from lazarus.values.filing import Filing

Column = Mapping[int, Decimal]
_MOST_ADDENDS = 20


def footing_faults(fact: Fact, corpus: CorpusView) -> Iterator[Fault]:
    """A total that is the sum of some rows in every other column must be so in this one too."""
    cell, table = fact.cell, fact.table
    if not table.statement or table.statement == "equity" or cell.scale == 1:
        return
    columns = _columns(table, cell)
    own = columns.pop(cell.column)
    for first, total in _totals(list(columns.values()), cell):
        if not _foots(own, first, total, cell.scale):
            label = next(c.label for c in table.cells if c.row == total)
            message = f"The rows of “{label}” on page {table.page} do not add up in {cell.heading}."
            yield Fault("arithmetic", message, citations=cite([from_fact(fact)], corpus))
            return


def disagreements(fact: Fact, filings: Sequence[Filing], corpus: CorpusView) -> Iterator[Fault]:
    """Another filing may restate a figure. It may not print it at another scale or period."""
    cell = fact.cell
    if not (fact.table.statement and cell.period and cell.amount):
        return
    form = corpus.filing(fact.sha256).form
    others = [
        f for f in filings_for(cell.period, filings) if f.sha256 != fact.sha256 and f.form == form
    ]
    twins = list(_twins(fact, others[:1], corpus))
    for twin in twins:
        theirs = twin.cell
        same_year = theirs.period and theirs.period.fiscal_year == cell.period.fiscal_year
        if same_year and round(abs(float(abs(theirs.amount / cell.amount).log10())), 1) in (3, 6):
            where = f"page {twin.table.page} of {corpus.filing(twin.sha256).title}"
            message = f"{cell.label} is a thousand times apart from its figure on {where}."
            yield Fault("scale", message, citations=cite([from_fact(twin)], corpus))
            return
    yield from _shifted(fact, twins, corpus)


def _shifted(fact: Fact, twins: list[Fact], corpus: CorpusView) -> Iterator[Fault]:
    cell = fact.cell
    equal = [twin for twin in twins if abs(twin.cell.amount) == abs(cell.amount)]
    years = {twin.cell.period.fiscal_year for twin in equal if twin.cell.period}
    is_long = len(cell.amount.normalize().as_tuple().digits) >= 4
    if is_long and years and cell.period and cell.period.fiscal_year not in years:
        title = corpus.filing(equal[0].sha256).title
        message = f"{title} gives {cell.printed} as the {cell.label} of FY{min(years)}."
        yield Fault("period", message, citations=cite([from_fact(equal[0])], corpus))


def _twins(fact: Fact, filings: Sequence[Filing], corpus: CorpusView) -> Iterator[Fact]:
    """The cells of the same row of the same statement, over spans of the same length."""
    cell, key = fact.cell, label_key(fact.cell.label)
    span = cell.period and (cell.period.months, cell.period.quarter)
    for filing in filings:
        for table in corpus.statements(filing.sha256):
            if table.statement == fact.table.statement:
                for other in table.cells:
                    is_like = (
                        other.amount
                        and other.unit == cell.unit
                        and other.period
                        and span == (other.period.months, other.period.quarter)
                    )
                    if (
                        is_like
                        and other.label[:3].lower() == cell.label[:3].lower()
                        and other.parents[-1:] == cell.parents[-1:]
                        and label_key(other.label) == key
                    ):
                        yield Fact(filing.sha256, table, other)


def _columns(table: Table, like: Cell) -> dict[int, dict[int, Decimal]]:
    columns: dict[int, dict[int, Decimal]] = defaultdict(dict)
    for cell in table.cells:
        if cell.unit == like.unit and cell.scale == like.scale:
            columns[cell.column][cell.row] = cell.amount
    return columns


def _totals(columns: Sequence[Column], cell: Cell) -> Iterator[tuple[int, int]]:
    """The first row and the total's row of each sum that the cell is part of."""
    if not columns:
        return
    rows = sorted(columns[0])
    for total in (row for row in rows if cell.row <= row <= cell.row + _MOST_ADDENDS):
        if abs(columns[0][total]) < 100 * cell.scale:
            continue  # a small sum may be a coincidence
        above = [row for row in rows if total - _MOST_ADDENDS <= row < total]
        firsts = (
            row for row in reversed(above[:-1]) if all(_foots(c, row, total, 0) for c in columns)
        )
        first = next(firsts, None)
        if first is not None and first <= cell.row:
            yield first, total


def _foots(column: Column, first: int, total: int, unit: int) -> bool:
    """Each row may be out by half a unit of rounding. A row that is blank elsewhere may lead."""
    if total not in column:
        return True
    for start in (first, first - 1, first - 2) if unit else (first,):
        addends = [column[row] for row in range(start, total) if row in column]
        if abs(sum(addends) - column[total]) * 2 <= unit * (len(addends) + 1):
            return True
    return False
