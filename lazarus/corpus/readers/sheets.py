"""Rows of a CSV, TSV, Excel or JSON Lines file, as people and spreadsheets save them."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from zipfile import BadZipFile

from lazarus.corpus.identity.names import squash
from lazarus.errors import InputError, LimitError

#: Each column's own name, and the other headings that it may have.
Columns = Mapping[str, Sequence[str]]
_Numbered = tuple[int, list[str]]
_MAX_BYTES = 50 * 2**20
#: How far down a title, notes and blank rows may push the header.
_HEADER_ROWS = 30


@dataclass(frozen=True)
class SheetRow(Mapping[str, str]):
    """Every column that was asked for, under its own name. One that is absent or empty is ""."""

    #: Its line in the file, for messages.
    line: int
    cells: Mapping[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells[column]

    def __iter__(self) -> Iterator[str]:
        return iter(self.cells)

    def __len__(self) -> int:
        return len(self.cells)


def read_rows(path: Path, required: Columns, optional: Columns | None = None) -> list[SheetRow]:
    """The rows under the header that has every required column, without the empty ones.

    Headings match whatever their case, spacing and punctuation. Raises `InputError` with the cause.
    """
    columns = {**required, **(optional or {})}
    content = _content(path)
    if content.startswith(b"PK\x03\x04"):
        layouts = _worksheets(path, content)
    else:
        text = _text(path, content)
        suffix, opens_as_json = path.suffix.lower(), text.lstrip().startswith(("{", "["))
        if suffix in (".json", ".jsonl") or (opens_as_json and suffix not in (".csv", ".tsv")):
            return [_record(path, *found, required, columns) for found in _objects(path, text)]
        layouts = [_delimited(path, text, delimiter) for delimiter in ",;\t|"]
    headers = [
        (
            len(places),
            -index,
            not any(_overflows(cells, row) for _, row in rows[index:]),
            number,
            places,
        )
        for number, rows in enumerate(layouts)
        for index, (_, cells) in enumerate(rows[:_HEADER_ROWS])
        if (places := _places(cells, columns)) and places.keys() >= required.keys()
    ]
    if not headers:
        wanted = _wanted(required) or _wanted(columns, " or ")
        raise InputError(f"{path.name} has no header row with {wanted}.")
    # Where there is one column, only the rows tell which separator it was saved with.
    _, index, _, number, places = max(headers, key=lambda header: header[:3])
    return list(_body(path, layouts[number][-index:], places, columns))


def _content(path: Path) -> bytes:
    try:
        if path.stat().st_size > _MAX_BYTES:
            raise LimitError(f"{path.name} is over the limit of {_MAX_BYTES // 2**20} MB.")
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


def _delimited(path: Path, text: str, delimiter: str) -> list[_Numbered]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        return [(reader.line_num, cells) for cells in reader]
    except csv.Error as error:
        raise InputError(f"Line {reader.line_num} of {path.name} is not CSV: {error}.") from error


def _worksheets(path: Path, content: bytes) -> list[list[_Numbered]]:
    from openpyxl import load_workbook

    try:
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        return [
            [(n, [*map(_cell, row)]) for n, row in enumerate(sheet.iter_rows(values_only=True), 1)]
            for sheet in book.worksheets
        ]
    except (BadZipFile, KeyError, OSError, SyntaxError, ValueError) as error:
        raise InputError(f"{path.name} is not an Excel workbook that can be read.") from error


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


def _record(path: Path, line: int, value: object, required: Columns, columns: Columns) -> SheetRow:
    fields = value if isinstance(value, dict) else {}
    places = _places(fields, columns)
    if missing := {name: others for name, others in required.items() if name not in places}:
        raise InputError(f"Line {line} of {path.name} is not an object with {_wanted(missing)}.")
    return _row(line, [*map(_cell, fields.values())], places, columns)


def _cell(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "; ".join(value)
    if isinstance(value, list | dict):
        return json.dumps(value)
    return "" if value is None else str(value)


def _places(headings: Iterable[str], columns: Columns) -> dict[str, int]:
    """Where each column is. Its own name is preferred to its other headings, in their order."""
    squashed = [squash(heading) for heading in headings]
    places: dict[str, int] = {}
    for name, others in columns.items():
        found = [squashed.index(key) for key in map(squash, (name, *others)) if key in squashed]
        if free := [place for place in found if place not in places.values()]:
            places[name] = free[0]
    return places


def _body(
    path: Path, rows: list[_Numbered], places: dict[str, int], columns: Columns
) -> Iterator[SheetRow]:
    (_, header), *body = rows
    for line, cells in body:
        if _overflows(header, cells):
            raise InputError(
                f"Line {line} of {path.name} has more cells than the header. "
                "Put quotes around text that holds the separator."
            )
        row = _row(line, cells, places, columns)
        if any(row.values()) and cells != header:
            yield row


def _overflows(header: list[str], cells: list[str]) -> bool:
    return any(cell.strip() for cell in cells[len(header) :])


def _row(line: int, cells: list[str], places: dict[str, int], columns: Columns) -> SheetRow:
    found = {name: cells[place].strip() for name, place in places.items() if place < len(cells)}
    return SheetRow(line, dict.fromkeys(columns, "") | found)


def _wanted(columns: Columns, joint: str = " and ") -> str:
    return joint.join(
        f"`{name}`" + (f" (or {', '.join(others)})" if others else "")
        for name, others in columns.items()
    )
