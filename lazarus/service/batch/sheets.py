"""A batch as CSV or xlsx. Text stays text: nothing in a question or a filing can be a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain, islice, repeat
from pathlib import Path
from typing import NamedTuple

import click
from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from lazarus.errors import InputError
from lazarus.service.batch.links import SourceLink
from lazarus.service.batch.results import Batch, Row
from lazarus.values.answer import Answer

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
    "review": 11,
    "reviewer": 14,
    "correction": 30,
    "review_note": 30,
}
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
#: With no leading zero and few enough digits that a spreadsheet would change none.
_NUMBER = re.compile(r"-?(?=.{1,15}$)(?:0|[1-9][0-9]*)(?:\.[0-9]*[1-9])?")


class _Field(NamedTuple):
    content: str | Decimal | None
    #: The answer whose source it links to.
    source: Answer | None = None
    number_format: str = ""


def as_csv(batch: Batch) -> bytes:
    """With a byte order mark, without which Excel would not read it as UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_for_csv, line) for line in _answers(batch))
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(batch: Batch, link: SourceLink) -> bytes:
    """A sheet of answers, after one of companies by metrics where the batch has those."""
    book = Workbook()
    book.remove(book.worksheets[0])
    if crossed := [row for row in batch.rows if row.company and row.metric]:
        _fill(book.create_sheet("Grid"), _grid(crossed), (), link)
    _fill(book.create_sheet("Answers"), _answers(batch), _WIDTHS.values(), link)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def check_destination(out: Path, questions: Path | None) -> None:
    """Called before anything is asked, so that no long run ends with nowhere to go."""
    if out.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(f"Cannot write {out}: its name must end in .csv or .xlsx.")
    if not out.parent.is_dir():
        raise InputError(f"Cannot write {out}: there is no folder {out.parent}.")
    if questions and out.exists() and questions.exists() and out.samefile(questions):
        raise InputError(f"Writing {out} would overwrite the file of questions.")


def save_sheet(batch: Batch, out: Path, link: SourceLink) -> None:
    content = as_xlsx(batch, link) if out.suffix.lower() == ".xlsx" else as_csv(batch)
    try:
        with click.open_file(out, "wb", atomic=True) as sheet:
            sheet.write(content)
    except OSError as error:
        raise InputError(
            f"Cannot write {out}: {error.strerror}. The answers are kept as batch {batch.id}."
        ) from error


def _answers(batch: Batch) -> Iterator[list[_Field]]:
    own = (f"{name} (yours)" if name.lower() in _WIDTHS else name for name in batch.columns)
    yield [*map(_Field, (*_WIDTHS, *own))]
    for row in batch.rows:
        answer, figure, review = row.answer, row.figure, row.review
        cited = answer.citations if answer else ()
        pages = dict.fromkeys(f"{place.document}, page {place.page}" for place in cited)
        ruling = (review.state, review.reviewer, review.correction, review.note) if review else None
        # A figure that a reviewer found wrong stays in the answer's words, and out of any sum.
        stands = figure if not review or review.state == "approved" else None
        yield [
            *map(_Field, (row.company, row.metric, row.period, row.question, row.status)),
            _Field(stands.amount if stands else None, answer),
            _Field(stands.unit if stands else None),
            _Field(answer.answer if answer else row.error),
            _Field("; ".join(pages), answer),
            _Field(" | ".join(dict.fromkeys(place.quote for place in cited))),
            _Field(" ".join(dict.fromkeys(place.sha256 for place in cited))),
            _Field(answer.id if answer else None),
            *map(_Field, ruling or [None] * 4),
            *(_own_cell(row.cells.get(name, "")) for name in batch.columns),
        ]


def _own_cell(text: str) -> _Field:
    return _Field(Decimal(text) if _NUMBER.fullmatch(text) else text, number_format="General")


def _grid(rows: Sequence[Row]) -> Iterator[list[_Field]]:
    """Only a verified figure is a number, so that no sum can take in a doubtful one."""
    found = {(row.company, row.period, row.metric): row for row in rows}
    metrics = list(dict.fromkeys(row.metric for row in rows))
    units = [{_unit(row) for row in rows if row.metric == metric} - {""} for metric in metrics]
    headings = (
        f"{metric} ({', '.join(sorted(unit))})" if unit else metric
        for metric, unit in zip(metrics, units, strict=True)
    )
    yield [*map(_Field, ("company", "period", *headings))]
    for company, period in dict.fromkeys((row.company, row.period) for row in rows):
        cells = (found.get((company, period, metric)) for metric in metrics)
        yield [_Field(company), _Field(period), *map(_grid_cell, cells, units)]


def _unit(row: Row) -> str:
    return row.figure.unit if row.figure and row.status == "verified" else ""


def _grid_cell(row: Row | None, units: set[str]) -> _Field:
    if row is None or row.answer is None:
        return _Field(row.status if row else None)
    figure, review = row.figure, row.review
    said = f"{figure.amount:,f} {figure.unit}" if figure else row.answer.answer
    if review:
        stands = review.correction or (said if review.state == "approved" else "")
        return _Field(": ".join(filter(None, (review.state, stands))), row.answer)
    if row.status != "verified":
        return _Field(row.status, row.answer)
    # A column in two currencies must not add up either.
    return _Field(figure.amount if figure and len(units) == 1 else said, row.answer)


def _for_csv(field: _Field) -> str | None:
    if isinstance(field.content, Decimal):
        return f"{field.content.normalize():f}"
    text = field.content and _NOT_IN_XML.sub("", field.content)
    return f"'{text}" if text and text.lstrip().startswith(_FORMULA_STARTS) else text


def _fill(
    sheet: Worksheet, lines: Iterable[list[_Field]], widths: Iterable[int], link: SourceLink
) -> None:
    for row, line in enumerate(lines, start=1):
        for column, (content, source, number_format) in enumerate(line, start=1):
            if isinstance(content, Decimal):
                cell = sheet.cell(row, column, content)
                whole = content == content.to_integral_value()
                cell.number_format = number_format or ("#,##0" if whole else "#,##0.00")
            elif text := _NOT_IN_XML.sub("", content or ""):
                cell = sheet.cell(row, column, text)
                # The prefix keeps it text even after someone edits the cell.
                cell.data_type, cell.quotePrefix = "s", text.startswith(_FORMULA_STARTS)
            else:
                continue
            if source and source.citations and (address := link(source)):
                cell.hyperlink, cell.font = address, Font(color="0000FF")
    for column, width in enumerate(islice(chain(widths, repeat(24)), sheet.max_column), start=1):
        sheet.column_dimensions[get_column_letter(column)].width = width
        sheet.cell(1, column).font = Font(bold=True)
    sheet.freeze_panes = "A2"
