"""A user's file as the questions of a batch, with a note of how it was read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from textwrap import shorten

from lazarus.corpus.readers.sheet_files import (
    HEADER_ROWS,
    JsonRecords,
    Numbered,
    SheetLayout,
    cell_text,
    overflows,
    read_sheet_file,
    too_many_cells,
)
from lazarus.errors import InputError
from lazarus.service.batch import columns
from lazarus.service.batch.columns import Purpose
from lazarus.service.batch.periods import periods_of_row
from lazarus.service.batch.questions import (
    BatchQuestion,
    Lists,
    companies_in,
    crossed,
    metrics_in,
    standalone,
)
from lazarus.store.view import CorpusView

#: As a segment, these mean the whole company.
_WHOLE = re.compile(r"all|total|consolidated|n/?a|[-–—]", re.IGNORECASE)
#: What programs put above a list: a comment, Excel's hint, or a code fence.
_PREAMBLE = re.compile(r"# |sep=|```")
_FENCE = "```"
#: The result has these already.
_REPEATED = ("question", "company", "metric", "period")


@dataclass(frozen=True)
class _HeadedSheet:
    #: What messages call it.
    name: str
    header: list[str]
    rows: list[Numbered]
    guessed: bool = False

    def headed(self, *purposes: Purpose) -> list[int]:
        """The places of the columns with these purposes, the preferred one first."""
        places = [at for at, text in enumerate(self.header) if columns.purpose_of(text) in purposes]
        return sorted(places, key=lambda at: columns.precedence(self.header[at]))


def from_file(
    path: Path, corpus: CorpusView, lists: Lists
) -> tuple[Iterator[BatchQuestion], list[str]]:
    """The questions of every worksheet that has some, and notes on what was read as what."""
    layouts = read_sheet_file(path)
    if isinstance(layouts, JsonRecords):
        sheets, unread = [_from_records(layouts, path.name)], list[str]()
    else:
        sheets, unread = _from_layouts(layouts, path.name, corpus, lists)
    for sheet in sheets:
        for at in sheet.headed("own"):
            filled = [cells[at] for _, cells in sheet.rows]
            columns.refuse_if_narrowing(sheet.header[at], filled, sheet.name)
    notes = [_how_read(sheet) for sheet in sheets]
    notes += [] if lists.periods else filter(None, map(_undated, sheets))
    notes += [
        f"The worksheet {name!r} was not read: no header names its questions." for name in unread
    ]
    return (item for sheet in sheets for item in _questions(sheet, corpus, lists)), notes


def _from_records(records: JsonRecords, name: str) -> _HeadedSheet:
    objects = []
    for line, value in records.values:
        if not isinstance(value, dict):
            raise InputError(f"Line {line} of {name} is not an object.")
        objects.append((line, value))
    header = list(dict.fromkeys(key for _, fields in objects for key in fields))
    rows = [(line, [cell_text(fields.get(key)) for key in header]) for line, fields in objects]
    return _tidied(name, header, rows)


def _from_layouts(
    layouts: list[SheetLayout], name: str, corpus: CorpusView, lists: Lists
) -> tuple[list[_HeadedSheet], list[str]]:
    """The sheets to read, and the names of the worksheets that are left."""
    is_workbook = any(layout.worksheet for layout in layouts)
    filled = [layout for layout in layouts if any(any(cells) for _, cells in layout.rows)]
    if not filled:
        return [], []
    chosen = filled if is_workbook else [_by_its_separator(filled)]
    names = [f"{name} ({one.worksheet})" if len(chosen) > 1 else name for one in chosen]
    if chosen[0].fault:
        raise InputError(chosen[0].fault)
    found = [
        _under_header(layout.rows, called) for layout, called in zip(chosen, names, strict=True)
    ]
    if not any(found):
        found[0] = _without_header(chosen[0].rows, names[0], corpus, lists)
    # Beside a sheet of questions, one that only lists companies is the user's own.
    if not lists.metrics and any(sheet and sheet.headed("question", "metric") for sheet in found):
        found = [sheet if sheet and sheet.headed("question", "metric") else None for sheet in found]
    unread = [layout.worksheet for layout, sheet in zip(chosen, found, strict=True) if not sheet]
    return list(filter(None, found)), unread


def _by_its_separator(layouts: list[SheetLayout]) -> SheetLayout:
    """The layout with the best header. With one column or no header, only the rows can tell."""

    def merit(layout: SheetLayout) -> tuple[int, bool, int]:
        score, at = _best_header(layout.rows)
        rows = [cells for _, cells in _without_preamble(layout.rows[at:])] or [[]]
        is_even = not any(overflows(rows[0], cells) for cells in rows)
        if score:
            return score, is_even, 0
        # A comma inside a question divides some rows and not others, and ends no question.
        divides = len({len(cells) for cells in rows}) == 1 and len(rows[0]) > 1
        is_prose = divides and layout is layouts[0] and all(c[-1].endswith("?") for c in rows)
        is_whole = all(len(cells) == 1 for cells in rows)
        return 0, (divides and not is_prose) or is_whole, len(rows[0])

    return max(layouts, key=merit)


def _best_header(rows: list[Numbered]) -> tuple[int, int]:
    """The score and the place of the first row that has the most known headings."""
    scores = [columns.header_score(cells) for _, cells in rows[:HEADER_ROWS]]
    return max(scores), scores.index(max(scores))


def _under_header(rows: list[Numbered], name: str) -> _HeadedSheet | None:
    score, at = _best_header(rows)
    header = rows[at][1]
    below = rows[at + 1 :]
    body = [(line, cells) for line, cells in below if cells not in (header, [_FENCE])]
    return _tidied(name, header, body) if score else None


def _without_header(
    rows: list[Numbered], name: str, corpus: CorpusView, lists: Lists
) -> _HeadedSheet:
    rows = _without_preamble(rows)
    cells = [[cell.strip() for cell in row] for _, row in rows]
    header = (
        columns.guess_headings(cells, corpus, has_metrics=bool(lists.metrics)) if cells else None
    )
    if header is None:
        raise InputError(f"{name} has no header row with `question`, `company` or `metric`.")
    return _HeadedSheet(name, header, _tidied(name, header, rows).rows, guessed=True)


def _without_preamble(rows: list[Numbered]) -> list[Numbered]:
    return [(line, row) for line, row in rows if any(row) and not _PREAMBLE.match(row[0])]


def _tidied(name: str, header: list[str], rows: list[Numbered]) -> _HeadedSheet:
    """With every row as wide as the header, and without the empty ones."""
    kept = []
    for line, cells in rows:
        if overflows(header, cells):
            raise too_many_cells(line, name)
        padded = [cell.strip() for cell in [*cells, *[""] * len(header)][: len(header)]]
        kept += [(line, padded)] if any(padded) else []
    return _HeadedSheet(name, [" ".join(heading.split()) for heading in header], kept)


def _how_read(sheet: _HeadedSheet) -> str:
    if sheet.guessed:
        return (
            f"{sheet.name} has no header, and was read as: {', '.join(filter(None, sheet.header))}."
        )
    own = sheet.headed("own")
    used = ", ".join(text for at, text in enumerate(sheet.header) if at not in own)
    kept = ", ".join(filter(None, (sheet.header[at] for at in own)))
    return f"{sheet.name}: the questions use {used}." + (f" Only copied: {kept}." if kept else "")


def _undated(sheet: _HeadedSheet) -> str:
    """A year that is merged down several rows, or left to be understood, is in the first alone."""
    periods, metrics = sheet.headed("period"), sheet.headed("metric")
    asking = [(line, cells) for line, cells in sheet.rows if any(cells[at] for at in metrics)]
    lines = [str(line) for line, cells in asking if not any(cells[at] for at in periods)]
    if len(lines) in (0, len(asking)):
        return ""
    named = shorten(", ".join(lines), 60, placeholder=" …")
    return (
        f"{sheet.name} has no period on line{'s' * (len(lines) > 1)} {named}, so the latest is "
        "given there. A blank or merged cell does not repeat the one above it."
    )


def _questions(sheet: _HeadedSheet, corpus: CorpusView, lists: Lists) -> Iterator[BatchQuestion]:
    purposes: tuple[Purpose, ...] = ("question", "company", "metric", "period", "part")
    places = {purpose: sheet.headed(purpose) for purpose in purposes}
    own = _own_columns(sheet)
    for line, cells in sheet.rows:
        row = {
            purpose: [cells[at] for at in found if cells[at]] for purpose, found in places.items()
        }
        kept = {"cells": {heading: cells[at] for heading, at in own.items()}}
        if not any(row.values()):
            continue
        place = f"Line {line} of {sheet.name}"
        try:
            row["period"] = periods_of_row(row["period"], lists.periods)
        except InputError as error:
            named = " and ".join(repr(sheet.header[at]) for at in places["period"] if cells[at])
            raise InputError(f"{place}{named and f', under {named}'}: {error}") from error
        yield from (item.model_copy(update=kept) for item in _of_row(row, place, corpus, lists))


def _own_columns(sheet: _HeadedSheet) -> dict[str, int]:
    """The place of each column that is copied into the result, under a name of its own."""
    own: dict[str, int] = {}
    for at, heading in enumerate(sheet.header):
        if heading.lower() not in _REPEATED and (heading or any(c[at] for _, c in sheet.rows)):
            is_named = heading and heading not in own
            own[heading if is_named else f"{heading} column {at + 1}".strip()] = at
    return own


def _of_row(
    row: dict[Purpose, list[str]], place: str, corpus: CorpusView, lists: Lists
) -> Iterator[BatchQuestion]:
    whose, what = row["company"][:1] or lists.companies, row["metric"][:1] or lists.metrics
    parts = [part for part in row["part"] if not _WHOLE.fullmatch(part)]
    if not (row["question"] or (whose and what)):
        lacking = "metric" if whose else "company"
        raise InputError(f"{place} has no {lacking}. Fill its {lacking} column, or list some.")
    if not row["question"]:
        metrics = [" ".join([*parts, name]) for text in what for name in metrics_in(text)]
        yield from crossed(corpus, whose, metrics, row["period"])
        return
    companies = [name for text in whose for name in companies_in(text, corpus)]
    metric = " ".join([*parts, *row["metric"][:1]]) if row["metric"] else ""
    for company, period in product(companies or [""], row["period"] or [""]):
        asked = standalone(row["question"][0], company, *parts, period)
        yield BatchQuestion(question=asked, company=company, metric=metric, period=period)
