"""Rows of a CSV, TSV, Excel or JSON Lines file, as people and spreadsheets save them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from lazarus.corpus.identity.names import squash
from lazarus.corpus.readers.sheet_files import (
    HEADER_ROWS,
    JsonRecords,
    Numbered,
    cell_text,
    overflows,
    read_sheet_file,
    too_many_cells,
)
from lazarus.errors import InputError

#: Each column's own name, and the other headings that it may have.
Columns = Mapping[str, Sequence[str]]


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
    layouts = read_sheet_file(path)
    if isinstance(layouts, JsonRecords):
        return [_record(path, *found, required, columns) for found in layouts.values]
    headers = [
        (
            len(places),
            -index,
            not any(overflows(cells, row) for _, row in layout.rows[index:]),
            number,
            places,
        )
        for number, layout in enumerate(layouts)
        for index, (_, cells) in enumerate(layout.rows[:HEADER_ROWS])
        if (places := _places(cells, columns)) and places.keys() >= required.keys()
    ]
    if not headers:
        wanted = _wanted(required) or _wanted(columns, " or ")
        raise InputError(f"{path.name} has no header row with {wanted}.")
    # Where there is one column, only the rows tell which separator it was saved with.
    _, index, _, number, places = max(headers, key=lambda header: header[:3])
    if fault := layouts[number].fault:
        raise InputError(fault)
    return list(_body(path, layouts[number].rows[-index:], places, columns))


def _record(path: Path, line: int, value: object, required: Columns, columns: Columns) -> SheetRow:
    fields = value if isinstance(value, dict) else {}
    places = _places(fields, columns)
    if missing := {name: others for name, others in required.items() if name not in places}:
        raise InputError(f"Line {line} of {path.name} is not an object with {_wanted(missing)}.")
    return _row(line, [*map(cell_text, fields.values())], places, columns)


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
    path: Path, rows: list[Numbered], places: dict[str, int], columns: Columns
) -> Iterator[SheetRow]:
    (_, header), *body = rows
    for line, cells in body:
        if overflows(header, cells):
            raise too_many_cells(line, path.name)
        row = _row(line, cells, places, columns)
        if any(row.values()) and cells != header:
            yield row


def _row(line: int, cells: list[str], places: dict[str, int], columns: Columns) -> SheetRow:
    found = {name: cells[place].strip() for name, place in places.items() if place < len(cells)}
    return SheetRow(line, dict.fromkeys(columns, "") | found)


def _wanted(columns: Columns, joint: str = " and ") -> str:
    return joint.join(
        f"`{name}`" + (f" (or {', '.join(others)})" if others else "")
        for name, others in columns.items()
    )
