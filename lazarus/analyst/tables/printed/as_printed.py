"""Some rows and columns of a filing's table, as an answer's table."""

from collections import Counter
from collections.abc import Sequence

from lazarus.analyst.tables.cells import read_fact
from lazarus.analyst.writing.working import table_cell
from lazarus.store.view import CorpusView
from lazarus.values.answer import AnswerTable, TableRow
from lazarus.values.facts import Cell, Fact, Table


def as_printed(
    title: str, sha256: str, table: Table, cells: Sequence[Cell], corpus: CorpusView
) -> AnswerTable:
    """Only the given cells of the table, in its own order, words and signs."""
    headings = {cell.column: cell.heading or str(cell.period or "") for cell in cells}
    columns = sorted(headings)
    rows: dict[int, dict[int, Cell]] = {}
    for cell in sorted(cells, key=lambda cell: cell.row):
        rows.setdefault(cell.row, {})[cell.column] = cell
    firsts = [next(iter(row.values())) for row in rows.values()]
    times = Counter(cell.label for cell in firsts)
    laid = (
        TableRow(
            label=": ".join((*first.parents[-1:] * (times[first.label] > 1), first.label)),
            cells=tuple(
                table_cell(read_fact(Fact(sha256, table, row[at])), corpus) if at in row else None
                for at in columns
            ),
        )
        for first, row in zip(firsts, rows.values(), strict=True)
    )
    return AnswerTable(title=title, columns=(*map(headings.__getitem__, columns),), rows=(*laid,))


def place(sha256: str, table: Table, corpus: CorpusView) -> str:
    return f"{corpus.filing(sha256).title}, page {table.page}"
