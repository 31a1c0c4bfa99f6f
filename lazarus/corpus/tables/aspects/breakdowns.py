"""Tables whose rows add up to a line of the statements, and so are its parts."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from lazarus.corpus.tables.layout.totals import is_total, start_of_sum
from lazarus.corpus.tables.open_tables import OpenCell, OpenTable
from lazarus.corpus.tables.vocabulary import says

#: As printed. A smaller total may equal a statement's figure by chance.
_TELLING = 1000
_TOTAL = re.compile(r"^total\W+", re.IGNORECASE)
_Key = tuple[Decimal, int, int]


class SummedRows(NamedTuple):
    #: The statement's label, such as "Net sales".
    line: str
    #: The first cell of each row that is added up, and of the total.
    parts: Sequence[OpenCell]
    total: OpenCell

    @property
    def of_revenue(self) -> bool:
        return says("members", "sales", self.line)


def find_breakdowns(tables: Sequence[OpenTable]) -> dict[OpenTable, list[SummedRows]]:
    lines = {
        _key(cell): _TOTAL.sub("", cell.label)
        for table in tables
        if table.statement in ("income", "balance")
        for cell in table.cells
        if cell.period and cell.is_money and _is_telling(cell) and not _is_bare(cell.label)
    }
    return {table: list(_of_table(table, lines)) for table in tables if not table.kind}


def _key(cell: OpenCell) -> _Key:
    assert cell.period
    return abs(cell.amount), cell.period.fiscal_year, cell.period.quarter


def _is_telling(cell: OpenCell) -> bool:
    return abs(cell.amount) >= _TELLING * cell.scale or "." in cell.printed


def _is_bare(label: str) -> bool:
    return not label or says("members", "bare", label) or says("members", "whole", label)


def _of_table(table: OpenTable, lines: dict[_Key, str]) -> Iterator[SummedRows]:
    column = next((c for c in table.columns if any(_line_of(cell, lines) for cell in c)), ())
    amounts: list[Decimal] = []
    rows: list[list[OpenCell]] = []
    for cell in (cell for cell in column if cell.is_money):
        line = _line_of(cell, lines)
        adds_up = line or is_total(cell.label)
        start = start_of_sum(amounts, cell.amount, rounded=False) if adds_up else None
        start = len(amounts) if start is None else start
        parts = [part for summed in rows[start:] for part in summed]
        amounts[start:], rows[start:] = [cell.amount], [[*parts, cell]]
        found = SummedRows(line[:1].upper() + line[1:], parts, cell)
        if line and parts and (found.of_revenue or _is_bare(cell.label)):
            yield found


def _line_of(cell: OpenCell, lines: dict[_Key, str]) -> str:
    return lines.get(_key(cell), "") if cell.period and cell.is_money else ""
