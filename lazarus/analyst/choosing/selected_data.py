"""A statement's line for a period that no statement prints, as quarterly data or MD&A gives it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from lazarus.analyst.choosing.ledger import Ledger
from lazarus.analyst.choosing.statements import Statements, covers, is_in
from lazarus.analyst.solving.figures import Figure, printed
from lazarus.corpus.tables.periods.headings import undated
from lazarus.corpus.tables.periods.roll_forwards import mark_of
from lazarus.finance.concepts import Concept
from lazarus.finance.periods import Period
from lazarus.retrieval.facts.index import NEUTRAL, column_stems, stems_in
from lazarus.retrieval.facts.signals import cached_label_key
from lazarus.store.view import CorpusView
from lazarus.values.facts import Cell, Fact, Table

_MOST_FILINGS = 4
_EDGES = stems_in("beginning start opening closing")


def from_selected_data(concept: Concept, ledger: Ledger, period: Period) -> Figure | None:
    """A row is the statement's line if it has that line's figure for another period.

    In a filing with no such statement, the amount printed most often under the name is taken.
    """
    for filing in () if ledger.entity else ledger.sources(period)[:_MOST_FILINGS]:
        statements = ledger.statements(filing)
        named = list(_named(concept, period, filing.sha256, ledger.corpus))
        if any(row.table.statement == concept.statement for row in statements.rows):
            named = [fact for fact in named if _is_tied(fact, concept, statements)]
        else:
            named = [fact for fact in named if not fact.cell.members]
        prints = Counter(abs(fact.cell.amount) for fact in named)
        if best := max(
            named, key=lambda f: (prints[abs(f.cell.amount)], abs(f.cell.amount)), default=None
        ):
            figure = printed(ledger.reading(best, concept, period, statements))
            doubt = f"no statement gives {concept.name}, and other tables differ on it"
            return figure.doubted(doubt) if len(prints) > 1 else figure
    return None


def from_movements(concept: Concept, ledger: Ledger, period: Period) -> Figure | None:
    """A balance on a day that no balance sheet has, from a table that rolls it forward.

    A row of the cash flows, or a column of the equity, is the line if it has the line's figure for
    another day.
    """
    # The next year's first quarter opens with it, and a 10-Q compares with that quarter.
    sources = ledger.sources(period) or ledger.sources(Period(period.fiscal_year + 1, quarter=1))
    for filing in () if ledger.entity else sources[:_MOST_FILINGS]:
        statements, tables = ledger.statements(filing), ledger.corpus.tables(filing.sha256)
        balances = [
            Fact(filing.sha256, table, cell)
            for table in tables
            for cell in table.cells
            if _rolls_forward(concept, table, cell)
        ]
        tied = {_series(f) for f in balances if _is_printed(f.cell, concept, statements, tables)}
        if found := [f for f in balances if _series(f) in tied and covers(f.cell, period)]:
            figure = printed(ledger.reading(found[0], concept, period, statements))
            doubt = f"no balance sheet gives {concept.name}, and other tables differ on it"
            return figure.doubted(doubt) if len({f.cell.amount for f in found}) > 1 else figure
    return None


def _rolls_forward(concept: Concept, table: Table, cell: Cell) -> bool:
    is_balance = cell.period and cell.period.months == 0 and mark_of(cell.label)
    # Cash that equals the balance sheet's on one day may hold restricted cash on another.
    is_wider = "restricted cash" in cell.label.lower() and "restricted" not in concept.name
    is_own = not (table.entity or table.doubt or cell.basis or is_wider)
    return bool(is_balance) and is_own and is_in(cell.unit, concept.unit)


def _series(fact: Fact) -> tuple[object, ...]:
    """Equal for the balances of one thing. A statement may be printed as a table for each year."""
    cell, table = fact.cell, fact.table
    named = column_stems(cell.label) - _EDGES
    return table.statement or id(table), named, undated(cell.heading), cell.subject


def _is_printed(
    cell: Cell, concept: Concept, statements: Statements, tables: Sequence[Table]
) -> bool:
    """Whether it is the concept's figure for its own day, and too long to be so by chance."""
    if not cell.period or len(cell.amount.normalize().as_tuple().digits) < 3:
        return False
    if concept.statement:
        return [f.cell.amount for f in statements.find(concept, cell.period)] == [cell.amount]
    return any(
        (other.amount, other.unit) == (cell.amount, cell.unit) and _is_named(other, concept)
        for table in tables
        for other in table.cells
    )


def _named(concept: Concept, period: Period, sha256: str, corpus: CorpusView) -> Iterator[Fact]:
    is_balance = concept.statement == "balance"
    for table in (table for table in corpus.tables(sha256) if not (table.entity or table.doubt)):
        for cell in (cell for cell in table.cells if covers(cell, period)):
            is_plain = cell.measure == "level" and not cell.basis and is_in(cell.unit, concept.unit)
            if is_plain and cell.period and (cell.period.months == 0) == is_balance:
                yield from [Fact(sha256, table, cell)] if _is_named(cell, concept) else ()


def _is_named(cell: Cell, concept: Concept) -> bool:
    label, *parents = map(cached_label_key, (cell.label, *cell.parents))
    is_bare = stems_in(cell.label) <= stems_in(label) | NEUTRAL  # no "(pro forma)"
    return is_bare and concept.rank(label, parents) is not None


def _is_tied(fact: Fact, concept: Concept, statements: Statements) -> bool:
    """Whether its row has the statement's figure for some period, or four quarters that make it."""
    own, amounts = fact.cell, defaultdict[Period, Decimal](Decimal)
    for cell in fact.table.cells:
        if cell.period and (cell.row, cell.members, cell.measure) == (
            own.row,
            own.members,
            "level",
        ):
            amounts[cell.period] = cell.amount
    years = Counter(period.fiscal_year for period in amounts if period.months == 3)
    for period, amount in list(amounts.items()):
        if period.months == 3 and years[period.fiscal_year] == 4:
            amounts[Period(period.fiscal_year)] += amount
    return any(
        abs(other.cell.amount) == abs(amount) != 0
        for period, amount in amounts.items()
        for other in statements.find(concept, period)
    )
