"""The cells of a CSV, TSV, Excel or JSON Lines file, before any header is looked for."""

import csv
import io
import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from zipfile import BadZipFile

from lazarus.errors import InputError, LimitError

#: A row's line in the file, and its cells.
Numbered = tuple[int, list[str]]
MAX_SHEET_BYTES = 50 * 2**20
#: How far down a title, notes and blank rows may push the header.
HEADER_ROWS = 30


@dataclass(frozen=True)
class SheetLayout:
    """One worksheet, or a text file as one separator would divide it."""

    rows: list[Numbered]
    worksheet: str = ""
    #: Why the file must be refused, if this turns out to be its layout.
    fault: str = ""


@dataclass(frozen=True)
class JsonRecords:
    #: Each value, after its line in the file.
    values: list[tuple[int, object]]


def read_sheet_file(path: Path) -> list[SheetLayout] | JsonRecords:
    """A workbook's sheets; or text by commas, semicolons, tabs and bars; or JSON values."""
    content = _content(path)
    if content.startswith(b"PK\x03\x04"):
        return _worksheets(path, content)
    text = _text(path, content)
    suffix, opens_as_json = path.suffix.lower(), text.lstrip().startswith(("{", "["))
    if suffix in (".json", ".jsonl") or (opens_as_json and suffix not in (".csv", ".tsv")):
        return JsonRecords(list(_objects(path, text)))
    return [_delimited(path, text, delimiter) for delimiter in ",;\t|"]


def overflows(header: list[str], cells: list[str]) -> bool:
    return any(cell.strip() for cell in cells[len(header) :])


def too_many_cells(line: int, name: str) -> InputError:
    return InputError(
        f"Line {line} of {name} has more cells than the header. "
        "Put quotes around text that holds the separator."
    )


def cell_text(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "; ".join(value)
    if isinstance(value, list | dict):
        return json.dumps(value)
    return "" if value is None else str(value)


def _content(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_SHEET_BYTES:
            raise LimitError(f"{path.name} is over the limit of {MAX_SHEET_BYTES // 2**20} MB.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def _text(path: Path, content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{path.name} is not UTF-8 text (line {line}). Save it as CSV UTF-8, or as .xlsx."
        ) from error


def _delimited(path: Path, text: str, delimiter: str) -> SheetLayout:
    lines = io.StringIO(text, newline="").readlines()
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows: list[Numbered] = []
    fault = ""
    try:
        for cells in reader:
            start = rows[-1][0] if rows else 0
            runs_on = reader.line_num - start > 1 or any("\n" in cell for cell in cells)
            if runs_on and not fault and _is_unclosed(lines[start : reader.line_num], delimiter):
                fault = f"Line {start + 1} of {path.name} opens a quote that is never closed."
            rows.append((reader.line_num, cells))
    except csv.Error as error:
        raise InputError(f"Line {reader.line_num} of {path.name} is not CSV: {error}.") from error
    return SheetLayout(rows, fault=fault)


def _is_unclosed(lines: list[str], delimiter: str) -> bool:
    """Whether a row has swallowed the lines below it, and is no cell with line breaks in it."""
    try:
        list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    return False


def _worksheets(path: Path, content: bytes) -> list[SheetLayout]:
    from openpyxl import load_workbook

    try:
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        layouts = []
        for sheet in book.worksheets:
            rows = enumerate(sheet.iter_rows(values_only=True), 1)
            layouts.append(
                SheetLayout([(n, [*map(cell_text, row)]) for n, row in rows], sheet.title)
            )
    except (BadZipFile, KeyError, OSError, SyntaxError, ValueError) as error:
        raise InputError(f"{path.name} is not an Excel workbook that can be read.") from error
    return layouts


def _objects(path: Path, text: str) -> Iterator[tuple[int, object]]:
    """The values of JSON Lines, or the items of one JSON array."""
    decoder, at, line = json.JSONDecoder(), 0, 1
    while (start := json.decoder.WHITESPACE.match(text, at).end()) < len(text):  # type: ignore[attr-defined]
        line += text.count("\n", at, start)
        try:
            value, at = decoder.raw_decode(text, start)
        except (json.JSONDecodeError, RecursionError) as error:
            raise InputError(f"Line {line} of {path.name} is not JSON.") from error
        yield from enumerate(value, line) if isinstance(value, list) else [(line, value)]
        line += text.count("\n", start, at)
