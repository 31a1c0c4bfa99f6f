"""The catalogue's lines of many filings, read from the store's index and not from each filing."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from pydantic import TypeAdapter

from lazarus import deadline
from lazarus.analyst.choosing.statements import Statements, covers
from lazarus.analyst.solving.figures import Figure, total
from lazarus.analyst.tables.cells import read_fact
from lazarus.finance.catalogue import Catalogue
from lazarus.finance.concepts import Concept
from lazarus.finance.periods import Period
from lazarus.store.standard_lines import Definition, store_lines, stored_lines
from lazarus.store.view import CorpusView
from lazarus.values.facts import Fact, Table

#: Raise it when `Statements.find` would choose other rows, so that every filing is indexed again.
_READING = 1


@dataclass(frozen=True, slots=True)
class _IndexedRow:
    #: With the cells of this row alone.
    table: Table
    #: Each cell's amount as formulas use it, so that spending is positive.
    amounts: tuple[Decimal, ...]


_ROWS = TypeAdapter(tuple[_IndexedRow, ...])


@dataclass
class StandardLines:
    """A filing that the index lacks is read once, and added to it by `save`."""

    corpus: CorpusView
    _stored: dict[str, tuple[Definition, dict[str, bytes]]] = field(default_factory=dict)
    _rows: dict[tuple[str, str], tuple[_IndexedRow, ...]] = field(default_factory=dict)
    _new: dict[str, dict[Definition, bytes]] = field(default_factory=dict)

    def figure(self, sha256: str, concept: Concept, period: Period) -> Figure | None:
        """The concept's row in one filing, or the sum of the rows that make it up."""
        parts = []
        for row in self._line(sha256, concept):
            for cell, amount in zip(row.table.cells, row.amounts, strict=True):
                if covers(cell, period):
                    parts.append(read_fact(Fact(sha256, row.table, cell), amount=amount))
                    break
        return replace(total(parts), label=concept.name, period=period) if parts else None

    def periods(self, sha256: str, concept: Concept) -> set[Period]:
        cells = (cell for row in self._line(sha256, concept) for cell in row.table.cells)
        return {cell.period for cell in cells if cell.period}

    def save(self) -> None:
        store_lines(self.corpus, self._new)
        self._new = {}

    def _line(self, sha256: str, concept: Concept) -> tuple[_IndexedRow, ...]:
        if concept.key not in self._stored:
            definition = _definition(concept)
            self._stored[concept.key] = definition, stored_lines(self.corpus, definition)
        if (sha256, concept.key) not in self._rows:
            definition, bodies = self._stored[concept.key]
            if sha256 not in bodies:
                bodies[sha256] = _find(Statements.of(sha256, self.corpus), concept)
                self._new.setdefault(sha256, {})[definition] = bodies[sha256]
            self._rows[sha256, concept.key] = _ROWS.validate_json(bodies[sha256])
        return self._rows[sha256, concept.key]


def index_filings(sha256s: Iterable[str], corpus: CorpusView, catalogue: Catalogue) -> None:
    """Keep every line of the catalogue that belongs on a statement."""
    concepts = {_definition(c): c for c in catalogue.concepts.values() if c.statement}
    for sha256 in filter(corpus.__contains__, sha256s):
        statements = Statements.of(sha256, corpus)
        store_lines(corpus, {sha256: {key: _find(statements, c) for key, c in concepts.items()}})


def _definition(concept: Concept) -> Definition:
    described = f"{_READING} {concept.model_dump_json(exclude={'aliases'})}"
    return concept.key, hashlib.sha256(described.encode()).hexdigest()[:16]


def _find(statements: Statements, concept: Concept) -> bytes:
    deadline.check()
    rows = (row for row in statements.rows if row.table.statement == concept.statement)
    periods = dict.fromkeys(cell.period for row in rows for cell in row.cells if cell.period)
    by_row: dict[tuple[int, int], dict[int, Fact]] = {}
    for period in periods:
        for fact in statements.find(concept, period):
            by_row.setdefault((id(fact.table), fact.cell.row), {})[fact.cell.column] = fact
    found = ([facts[column] for column in sorted(facts)] for facts in by_row.values())
    return _ROWS.dump_json(tuple(_row(facts, statements, concept) for facts in found))


def _row(facts: Sequence[Fact], statements: Statements, concept: Concept) -> _IndexedRow:
    table = replace(facts[0].table, cells=tuple(fact.cell for fact in facts), lead="")
    return _IndexedRow(table, tuple(statements.amount(concept, fact) for fact in facts))
