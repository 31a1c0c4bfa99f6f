"""A filing's outline: each page as blocks, with the item, note and subheading in force on them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Literal, NamedTuple

from lazarus.corpus.structure.sections import (
    CELL_GAP,
    ENDS_IN_A_PAGE,
    Place,
    is_subheading,
    letters_of,
)
from lazarus.values.facts import Table
from lazarus.values.filing import Page

Kind = Literal["heading", "prose", "table"]
_PAGE_NUMBER = re.compile(r"\W*(?:page |[a-z]-)?\d{1,3}\W*", re.IGNORECASE)
_ITEM_HEAD = re.compile(r"Item \d\d?[A-C]?(?:, \d\d?[A-C]?)*")
#: Set like a subheading, but only gives a table's periods or scale.
_COLUMN_HEADING = re.compile(r"(?i)^\(|\b(?:ended|millions|thousands)\b|^(?:as of |at )?\w+ \d\d,")


class Block(NamedTuple):
    kind: Kind
    lines: tuple[str, ...]
    #: Such as "Item 8. Financial Statements > Note 12. Leases".
    section: str
    #: The latest subheading within the section.
    topic: str


def outline(pages: Sequence[Page], form: str | None) -> dict[int, list[Block]]:
    """The blocks of each page by its number, without running headers and page numbers."""
    running = _running_lines(pages)
    place = Place(form or "")
    return {page.number: list(_blocks(page, running, place)) for page in pages}


def section_of(blocks: Sequence[Block]) -> str:
    """The section that most of a page belongs to."""
    shares: Counter[str] = Counter()
    for block in blocks:
        shares[block.section] += sum(map(len, block.lines))
    return max(shares, key=shares.__getitem__, default="")


def placed(table: Table, blocks: Sequence[Block]) -> Table:
    """The table under its own section, where its page has several."""
    if len({block.section for block in blocks}) < 2:
        return table
    # Paragraphs are passed over, since a file with no page breaks has thousands on one page.
    rows = [block for block in blocks if any(CELL_GAP in line for line in block.lines[:9])]
    own = max(rows or blocks, key=lambda block: share_in(table, block))
    return replace(table, section=own.section) if share_in(table, own) else table


def share_in(table: Table, block: Block) -> float:
    """About what share of the table's figures stand in the block, beside their labels."""
    text = "\n".join(block.lines)
    cells = table.cells[:: max(1, len(table.cells) // 6)]
    return sum(c.printed in text and c.label[:12] in text for c in cells) / (len(cells) + 1)


def _edges(lines: list[str]) -> list[int]:
    filled = [index for index, line in enumerate(lines) if line]
    return filled[:2] + filled[-2:]


def _running_lines(pages: Sequence[Page]) -> set[str]:
    """What stands at the top or the foot of many pages, give or take its numbers."""
    seen: Counter[str] = Counter()
    for page in pages:
        lines = page.text.split("\n")
        seen.update({letters_of(lines[index][:200]) for index in _edges(lines)})
    return {line for line, count in seen.items() if line and count > max(4, 0.3 * len(pages))}


def _blocks(page: Page, running: set[str], place: Place) -> Iterator[Block]:
    lines = [line.strip() for line in page.text.split("\n")]
    listed = _contents(lines)
    for index in _edges(lines):
        if _PAGE_NUMBER.fullmatch(lines[index]) or letters_of(lines[index][:200]) in running:
            place.read_running(lines[index])
            lines[index] = ""
        elif index < 6:
            place.read_top(lines[index], index)
    runs = [list(run) for filled, run in groupby(enumerate(lines), lambda p: bool(p[1])) if filled]
    for index, run in enumerate(runs, 1):
        yield from _split(run, runs[index][0][1] if index < len(runs) else "", place, listed)


def _contents(lines: list[str]) -> range:
    """The lines of the page that list the items or notes, and so do not start them."""
    named = [index for index, line in enumerate(lines) if line[:4].lower() in ("item", "note")]
    paged = [i for i in named if ENDS_IN_A_PAGE.search(lines[i]) and len(lines[i]) > 12]
    if len(paged) < 4:
        listed = len(named) >= 10 and len(named) > 0.4 * sum(map(bool, lines))
        return range(len(lines) if listed else 0)
    # A list of the notes stands under Item 8's own heading.
    of_notes = all(lines[index][0] in "Nn" for index in paged)
    # The first item may start on the same page, with paragraphs under it.
    prose = next((i for i in range(paged[-1], len(lines)) if len(lines[i]) > 300), None)
    end = len(lines) if prose is None else max(paged[-1] + 1, prose - 6)
    return range(paged[0] if of_notes else 0, end)


def _split(
    run: Sequence[tuple[int, str]], after: str, place: Place, listed: range
) -> Iterator[Block]:
    """The numbered lines between two blank ones, which may hold headings, paragraphs and a table.

    `after` is the next line on the page, where a heading may have its title.
    """
    lines = [line for _, line in run]
    rows = [index for index, line in enumerate(lines) if CELL_GAP in line.lstrip("•·●▪☒☐ ")]
    table = range(rows[0], rows[-1] + 1) if len(rows) > 1 else range(0)
    held: list[str] = []
    place.read_table(lines[table.start : table.stop])
    for index, line in enumerate(lines):
        before = place.section, place.topic
        following = lines[index + 1] if index + 1 < len(lines) else after
        # A running head gives its item's number alone, with no stop, and a blank line under it.
        following = "" if line == lines[-1] and _ITEM_HEAD.fullmatch(line) else following
        opens = run[index][0] not in listed and place.read(line, following)
        if index in table and not opens and (len(line) < 300 or CELL_GAP in line):
            held.append(line)
            continue
        if held:
            yield Block("table", tuple(held), *before)
            held = []
        heading = opens or is_subheading(line)
        if heading and not opens and not _COLUMN_HEADING.search(line):
            place.topic = line.rstrip(":")
        yield Block("heading" if heading else "prose", (line,), place.section, place.topic)
    if held:
        yield Block("table", tuple(held), place.section, place.topic)
