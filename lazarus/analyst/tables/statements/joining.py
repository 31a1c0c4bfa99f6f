"""One statement over many periods, joined from all the filings that print it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from lazarus.analyst.solving.figures import Figure, derived, in_order, total
from lazarus.analyst.tables.footing import Addend
from lazarus.analyst.tables.statements.aligning import JoinedLine, align
from lazarus.analyst.tables.statements.columns import Column, find_columns
from lazarus.analyst.tables.statements.entries import Entries, Entry, SplitRatio
from lazarus.analyst.tables.statements.printings import Printing
from lazarus.analyst.writing.working import table_cell
from lazarus.finance.concepts import Concept
from lazarus.finance.periods import Period
from lazarus.store.view import CorpusView
from lazarus.values.answer import AnswerTable, TableRow
from lazarus.values.facts import Statement

NAMES: dict[Statement, str] = {
    "income": "income statement",
    "balance": "balance sheet",
    "cash_flow": "cash flow statement",
    "comprehensive_income": "statement of comprehensive income",
}
#: A note's number, and the counts and amounts in a label, are true of one filing alone.
_OF_ONE_FILING = re.compile(
    r"\s*\((?:see )?notes?\b[^)]*\)|[\s,;:—–-]+(?:of\s+)?(?:\$\s*)?\d[\d,.]* and \$?\s*\d.*",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class JoinedStatement:
    kind: Statement
    columns: tuple[Column, ...]
    #: One for each column, as it was asked for.
    periods: tuple[Period, ...]
    lines: tuple[JoinedLine, ...]
    #: A row for each line, with an entry or None for each column.
    entries: tuple[tuple[Entry | None, ...], ...]

    def label(self, row: int) -> str:
        printed = self.lines[row].newest.row.cells[0].label
        return _OF_ONE_FILING.sub("", printed) or printed

    def parents(self, row: int) -> tuple[str, ...]:
        printed = self.lines[row].newest.row.cells[0].parents
        return tuple(_OF_ONE_FILING.sub("", parent) for parent in printed)

    def table(self, company: str, corpus: CorpusView) -> AnswerTable:
        rows = (
            TableRow(
                label=label,
                cells=tuple(e and table_cell(e.figure, corpus, e.note) for e in entries),
            )
            for label, entries in zip(self._full_labels(), self.entries, strict=True)
        )
        title = f"{company}: {NAMES[self.kind]}"
        return AnswerTable(title=title, columns=(*map(str, self.periods),), rows=tuple(rows))

    def terms(self, row: int, column: int) -> tuple[Addend, ...]:
        """The rows that add up to this one exactly in this column; none if it is no such total."""
        printing, line = self.columns[column].sources[0].printing, self.lines[row]
        if printing not in line.rows or not (whole := self.entries[row][column]):
            return ()
        places = {other.rows.get(printing): at for at, other in enumerate(self.lines)}
        terms = []
        for term in printing.sums.get(printing.rows.index(line.rows[printing]), ()):
            if (at := places.get(printing.rows[term.row])) is not None:
                sign = term.sign * line.signs[printing] * self.lines[at].signs[printing]
                terms.append(Addend(at, sign))
        amounts = ((self.entries[at][column], sign) for at, sign in terms)
        footed = sum((entry.figure.amount * sign for entry, sign in amounts if entry), Decimal(0))
        return tuple(terms) if footed == whole.figure.amount else ()

    def has(self, period: Period) -> bool:
        return in_order(period) in map(in_order, self.periods)

    def read(self, concept: Concept, period: Period) -> Figure | None:
        """A concept over this statement's own figures, signed as formulas use it."""
        if not self.has(period):
            return None
        return self._read(concept, [*map(in_order, self.periods)].index(in_order(period)))

    def _read(self, concept: Concept, column: int) -> Figure | None:
        source = self.columns[column].sources[0]
        printing, parts = source.printing, []
        for fact in printing.statements.find(concept, source.period):
            for line, entries in zip(self.lines, self.entries, strict=True):
                if printing in line.rows and fact.cell in line.rows[printing].row.cells:
                    if (entry := entries[column]) is None:
                        return None
                    turned = printing.statements.amount(concept, fact) != fact.cell.amount
                    turned ^= line.signs[printing] < 0
                    figure = entry.figure
                    parts.append(derived("(-{})", (figure,), figure.unit) if turned else figure)
        return total(parts) if parts else None

    def _full_labels(self) -> list[str]:
        """With as many headings as it takes to tell "Basic" from "Basic"."""
        paths = [(*self.parents(row), self.label(row)) for row in range(len(self.lines))]
        # A figure that is no money stands under a heading that says what it is.
        depths = [
            2 if not line.newest.is_money and "share" not in path[-1].lower() else 1
            for line, path in zip(self.lines, paths, strict=True)
        ]
        for _ in range(2):
            times = Counter(path[-depth:] for path, depth in zip(paths, depths, strict=True))
            depths = [d + (times[path[-d:]] > 1) for path, d in zip(paths, depths, strict=True)]
        return [": ".join(path[-depth:]) for path, depth in zip(paths, depths, strict=True)]


def join_statement(
    kind: Statement, printings: Sequence[Printing], periods: Sequence[Period], split: SplitRatio
) -> JoinedStatement | None:
    """The periods that can be given, from printings that come newest first; None if none can."""
    found = find_columns(kind, periods, printings)
    columns = list(found.values())
    if not columns:
        return None
    shown = {source.printing for column in columns for source in column.sources}
    # The filings in between show how a line was renamed, a step at a time.
    wanted = {source.period for column in columns for source in column.sources}
    newest = next(printing for printing in printings if printing in shown)
    older = printings[printings.index(newest) :]
    entries = Entries(align([p for p in older if wanted.intersection(p.periods)]), newest, split)
    rows = [(line, tuple(entries.find(line, one) for one in columns)) for line in entries.lines]
    kept = [(line, row) for line, row in rows if any(row)]
    return JoinedStatement(
        kind,
        tuple(columns),
        tuple(found),
        tuple(line for line, _ in kept),
        tuple(row for _, row in kept),
    )
