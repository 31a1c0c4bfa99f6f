"""Tables of one segment that do not say so, since its name heads the pages around them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from lazarus.corpus.tables.aspects.members import Parts
from lazarus.corpus.tables.aspects.names import as_name, mentions_line, name_key, segment_in
from lazarus.corpus.tables.layout.captions import is_company, is_furniture
from lazarus.corpus.tables.open_tables import OpenCell, OpenTable
from lazarus.corpus.tables.periods.headings import read_wording
from lazarus.corpus.tables.periods.roll_forwards import mark_of
from lazarus.corpus.tables.vocabulary import says, words
from lazarus.values.filing import Page

_HEADLINE = words("members")["headline"]
#: How many pages back a segment's name may stand.
_REACH = 4
_LONGEST_HEADING = 70
_Key = tuple[object, ...]
_WHOLE_LINE = re.compile(
    rf"{_HEADLINE.pattern}|^(?:total |consolidated )?net \(?(?:income|earnings|loss)|^total\b",
    re.IGNORECASE,
)
_RESULTS = re.compile(r" (?:operating |financial )?results\W*$", re.IGNORECASE)


def mark_segments(tables: Sequence[OpenTable], pages: Sequence[Page], parts: Parts) -> None:
    """Revenue or income that differs from the statements' is not the whole company's.

    Its table takes the part that its lead or the nearest heading names. Without one, its members
    are unknown.
    """
    stated = _Stated.of(tables)
    apart = []
    for table in (table for table in tables if not table.kind and not table.draft.entity):
        compared = [c for c in _headlines(table) if not (c.tagged or c.members) and stated.has(c)]
        differing = [cell for cell in compared if not stated.is_whole(cell)]
        if differing and differing == compared and not _is_whole_anyway(table, differing):
            apart.append((table, differing))
        else:
            _forget(differing)
    parts.learn(_titles_of_twins([table for table, _ in apart]))
    texts = {page.number: page.text for page in pages}
    for table, differing in apart:
        name = segment_in(table.draft.caption.sentence) or _heading_over(table, texts, parts)
        if stated.refute(name, differing):
            _forget(table.cells)
        elif name:
            _narrow(table.cells, name)
        else:
            _forget([cell for cell in table.cells if not cell.members])


@dataclass(slots=True)
class _Stated:
    """The amounts that the filing gives for revenue, income and assets."""

    #: The lines and periods of the statements, and all of their amounts for each period.
    lines: set[_Key]
    whole: dict[_Key, set[Decimal]]
    #: Those of each part, by its name too.
    by_part: dict[_Key, set[Decimal]]

    @classmethod
    def of(cls, tables: Sequence[OpenTable]) -> "_Stated":
        stated = cls(set(), defaultdict(set), defaultdict(set))
        for table in (table for table in tables if not table.draft.entity):
            for cell in _headlines(table):
                if table.statement and not cell.members:
                    stated.lines.add(_key(cell))
                elif cell.members and len(cell.members) == 1:
                    stated.by_part[name_key(cell.members[0]), *_key(cell)].add(abs(cell.amount))
            for cell in table.cells if table.statement else ():
                if cell.period and cell.is_money and _WHOLE_LINE.search(cell.label):
                    stated.whole[_key(cell)[1:]].add(abs(cell.amount))
        return stated

    def has(self, cell: OpenCell) -> bool:
        return _key(cell) in self.lines

    def is_whole(self, cell: OpenCell) -> bool:
        return _is_among(cell, self.whole[_key(cell)[1:]])

    def refute(self, name: tuple[str, ...], cells: Sequence[OpenCell]) -> bool:
        """Whether the part that is so named has other figures than these."""
        known = [
            _is_among(cell, amounts)
            for cell in (cells if name else ())
            if (amounts := self.by_part.get((name_key(name[0]), *_key(cell))))
        ]
        return bool(known) and not any(known)


def _is_whole_anyway(table: OpenTable, differing: Sequence[OpenCell]) -> bool:
    """Whether only a row is narrower than it says, and not the table.

    The workings of earnings per share call one class's share "Net income", and a table of fair
    values calls its own sum "Total assets".
    """
    lines = {_key(cell)[0] for cell in differing}
    if lines == {"assets"}:
        return any(
            "fair value" in text.lower() for text in (*table.captions, *table.draft.headings)
        )
    rows = (row[0] for row in table.rows)
    return lines == {"net"} and any(c.unit.endswith("_per_share") or mark_of(c.label) for c in rows)


def _narrow(cells: Sequence[OpenCell], name: tuple[str, ...]) -> None:
    for cell in cells:
        cell.members = tuple(dict.fromkeys((*name, *(cell.members or ()))))
        cell.origins["members"] = "note"


def _forget(cells: Sequence[OpenCell]) -> None:
    for cell in cells:
        cell.members = cell.origins["members"] = None


def _titles_of_twins(tables: Sequence[OpenTable]) -> Iterator[str]:
    """Tables that open alike, with other figures, are told apart by the names over them."""
    titles: dict[str, set[str]] = defaultdict(set)
    for table in tables:
        lines = (_RESULTS.sub("", line) for line in table.draft.caption.headlines)
        names = (as_name(line) for line in lines if _may_name_a_part(line))
        titles[table.cells[0].label.lower()].add(next(filter(None, names), ""))
    return (name for names in titles.values() if len(names - {""}) > 1 for name in names)


def _may_name_a_part(line: str) -> bool:
    said = mentions_line(line) or says("members", "topic", line) or read_wording(line).says_when
    return line[:1].isupper() and not (said or is_company(line) or is_furniture(line))


def _headlines(table: OpenTable) -> list[OpenCell]:
    return [
        cell
        for row in table.rows
        if _HEADLINE.search(row[0].label)
        for cell in row
        if cell.is_money and cell.period and cell.measure == "level"
        if not cell.basis
    ]


def _key(cell: OpenCell) -> _Key:
    """The line, however it is spelt, and the period."""
    assert cell.period
    label = cell.label.lower()
    line = next((word for word in ("assets", "gross", "operating i") if word in label), "")
    line = line or ("revenue" if "revenue" in label or "sales" in label else label[:3])
    return line, cell.period.fiscal_year, cell.period.quarter, cell.period.months


def _is_among(cell: OpenCell, amounts: set[Decimal]) -> bool:
    """To within rounding, since a discussion may print millions where the statements do not."""
    return any(abs(abs(cell.amount) - amount) <= cell.scale for amount in amounts)


def _heading_over(table: OpenTable, texts: dict[int, str], parts: Parts) -> tuple[str, ...]:
    page, first = table.draft.page, table.cells[0]
    lines = texts[page].split("\n")
    start = next((n for n, s in enumerate(lines) if first.printed in s and "  " in s), 0)
    earlier = [line for n in range(page - _REACH, page) for line in texts.get(n, "").split("\n")]
    above = (
        line.partition(" (")[0] for line in reversed(earlier + lines[:start]) if "  " not in line
    )
    headings = (line for line in above if len(line) < _LONGEST_HEADING)
    return next(filter(None, map(parts.headed_by, headings)), ())
