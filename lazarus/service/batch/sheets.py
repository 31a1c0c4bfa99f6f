"""A batch as CSV or xlsx. Text stays text: nothing in a question or a filing can be a formula."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from lazarus.service.batch.running import Batch, Row

Field = str | Decimal | None

_WIDTHS = {
    "company": 22,
    "metric": 24,
    "period": 10,
    "question": 50,
    "status": 11,
    "value": 20,
    "unit": 14,
    "answer": 70,
    "citations": 50,
    "quotes": 50,
    "sha256": 20,
    "answer_id": 34,
}
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def as_csv(batch: Batch) -> bytes:
    """With a byte order mark, without which Excel would not read it as UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_for_csv, line) for line in _answers(batch.rows))
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(batch: Batch) -> bytes:
    """A sheet of answers, after one of companies by metrics where the batch has those."""
    book = Workbook()
    book.remove(book.worksheets[0])
    if crossed := [row for row in batch.rows if row.company and row.metric]:
        grid = list(_grid(crossed))
        _fill(book.create_sheet("Grid"), grid, [24] * len(grid[0]))
    _fill(book.create_sheet("Answers"), _answers(batch.rows), _WIDTHS.values())
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _answers(rows: Iterable[Row]) -> Iterator[Sequence[Field]]:
    yield tuple(_WIDTHS)
    for row in rows:
        answer = row.answer
        value, cited = (answer.value, answer.citations) if answer else (None, ())
        yield (
            row.company,
            row.metric,
            row.period,
            row.question,
            row.status,
            value.amount if value else None,
            value.unit if value else None,
            answer.answer if answer else row.error,
            "; ".join(dict.fromkeys(f"{place.document}, page {place.page}" for place in cited)),
            " | ".join(dict.fromkeys(place.quote for place in cited)),
            " ".join(dict.fromkeys(place.sha256 for place in cited)),
            answer.id if answer else None,
        )


def _grid(rows: Sequence[Row]) -> Iterator[Sequence[Field]]:
    """Only a verified figure is a number, so that no sum can take in a doubtful one."""
    found = {(row.company, row.period, row.metric): row for row in rows}
    metrics = list(dict.fromkeys(row.metric for row in rows))
    units = [{_unit(row) for row in rows if row.metric == metric} - {""} for metric in metrics]
    headings = (
        f"{metric} ({', '.join(sorted(unit))})" if unit else metric
        for metric, unit in zip(metrics, units, strict=True)
    )
    yield ("company", "period", *headings)
    for company, period in dict.fromkeys((row.company, row.period) for row in rows):
        cells = (found.get((company, period, metric)) for metric in metrics)
        yield company, period, *map(_grid_cell, cells, units)


def _unit(row: Row) -> str:
    value = row.answer.value if row.answer and row.status == "verified" else None
    return value.unit if value else ""


def _grid_cell(row: Row | None, units: set[str]) -> Field:
    if row is None:
        return None
    if row.answer is None or row.status != "verified":
        return row.status
    if (value := row.answer.value) is None:
        return row.answer.answer
    # A column in two currencies must not add up either.
    return value.amount if len(units) == 1 else f"{value.amount:,f} {value.unit}"


def _for_csv(field: Field) -> str | None:
    if isinstance(field, Decimal):
        return f"{field.normalize():f}"
    text = field and ILLEGAL_CHARACTERS_RE.sub("", field)
    return f"'{text}" if text and text.lstrip().startswith(_FORMULA_STARTS) else text


def _fill(sheet: Worksheet, lines: Iterable[Sequence[Field]], widths: Iterable[int]) -> None:
    for row, line in enumerate(lines, start=1):
        for column, field in enumerate(line, start=1):
            if isinstance(field, Decimal):
                whole = field == field.to_integral_value()
                sheet.cell(row, column, field).number_format = "#,##0" if whole else "#,##0.00"
            elif field:
                cell = sheet.cell(row, column, ILLEGAL_CHARACTERS_RE.sub("", field))
                # The prefix keeps it text even after someone edits the cell.
                cell.data_type, cell.quotePrefix = "s", field.startswith(_FORMULA_STARTS)
    for column, width in enumerate(widths, start=1):
        sheet.column_dimensions[get_column_letter(column)].width = width
        sheet.cell(1, column).font = Font(bold=True)
    sheet.freeze_panes = "A2"
