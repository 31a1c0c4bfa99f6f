"""Which part of the company each figure is for: a segment, a product, a region or a class.

The names of the parts are learnt from the filing's own breakdowns and tags, and are then known in
every table.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from lazarus.corpus.tables.aspects.breakdowns import SummedRows, find_breakdowns
from lazarus.corpus.tables.aspects.measures import is_change_column
from lazarus.corpus.tables.aspects.names import (
    any_name,
    as_name,
    beside_time,
    is_line,
    mentions_line,
    name_key,
    rolled_forward,
    segment_in,
    subject_of,
)
from lazarus.corpus.tables.layout.captions import introduces
from lazarus.corpus.tables.layout.grid import Tagged
from lazarus.corpus.tables.layout.totals import is_total
from lazarus.corpus.tables.open_tables import OpenCell, OpenTable
from lazarus.corpus.tables.periods.roll_forwards import mark_of
from lazarus.corpus.tables.units.scale import read_scale
from lazarus.corpus.tables.vocabulary import says, words
from lazarus.values.aspects import Origin

_WORDS = words("members")
_NEAR_SIBLINGS = 50
_NAMED_LINE = re.compile(
    r"(.+?)\W+(?:segment\W+)?(?:net |total )?(?:revenues?|sales|operating (?:income|profit)"
    r"|segment|results|business|(?:adjusted )?ebitda)\b",
    re.IGNORECASE,
)


@dataclass(slots=True)
class Parts:
    """The names of one company's parts."""

    breakdowns: dict[OpenTable, list[SummedRows]]
    _keys: set[str] = field(default_factory=set)
    _found: dict[str, tuple[str, ...]] = field(default_factory=dict)

    @classmethod
    def of(cls, tables: Sequence[OpenTable]) -> "Parts":
        parts = cls(find_breakdowns(tables))
        names = {name for table in tables for name in _revenue_parts(table)}
        names.update(
            _part_name(cell.label, table)
            for table, found in parts.breakdowns.items()
            for breakdown in found
            for cell in breakdown.parts
            if breakdown.of_revenue and cell.amount > 0
        )
        tags = {cell.tagged.members for table in tables for cell in table.cells if cell.tagged}
        names.update(
            as_name(member)
            for members in tags
            for axis, member in members
            if _WORDS["part_axis"].fullmatch(axis)
        )
        parts.learn(names)
        return parts

    def learn(self, names: Iterable[str]) -> None:
        self._keys.update(name_key(n) for n in names if n and not _WORDS["remainder"].search(n))
        self._found.clear()

    def knows(self, name: str) -> bool:
        return name_key(name) in self._keys or bool(_WORDS["region"].fullmatch(name))

    def headed_by(self, line: str) -> tuple[str, ...]:
        """The segment that a line of a page names. A country's name alone may head anything."""
        return tuple(name for name in self.named_in(line) if name_key(name) in self._keys)

    def named_in(self, text: str) -> tuple[str, ...]:
        """The part that a label or a heading is, or whose revenue or share class it names."""
        if text not in self._found:
            leading = _NAMED_LINE.match(text)
            names = (any_name(leading[1]) if leading else "", any_name(text))
            known = [name for name in names if name and self.knows(name)][:1]
            classes = _WORDS["share_class"].findall(text)
            self._found[text] = tuple(classes if len(classes) == 1 else () if classes else known)
        return self._found[text]


def _is_breakdown(table: OpenTable) -> bool:
    return not table.kind and any(says("members", "breakdown", text) for text in table.captions)


def _revenue_parts(table: OpenTable) -> Iterator[str]:
    """The names among which a table divides revenue or operating income."""
    if not _is_breakdown(table) and table.statement != "income":
        return
    captioned = not table.kind and any(map(_WORDS["revenue"].search, table.captions))
    listed = _plain_rows(table) if captioned else 0
    for index, row in enumerate(table.rows):
        label, parents = row[0].label, row[0].parents
        if not row[0].is_money:
            continue
        if table.kind:
            yield as_name(label) if _is_revenue_source(row[0], table) else ""
        elif _WORDS["headline"].search(label):
            yield from (_part_name(parent, table) for parent in parents[-1:])
            yield from (as_name(beside_time(cell.heading)) for cell in row)
        elif any(map(_WORDS["revenue"].search, parents)) or index < listed:
            yield _part_name(label, table)


def _part_name(text: str, table: OpenTable) -> str:
    """A name that reads like a line is a part's only in a table of segments."""
    if name := as_name(text):
        return name
    if says("members", "earning", text) or not text[:1].isupper():
        return ""
    return any_name(text) if any("segment" in c.lower() for c in table.captions) else ""


def _plain_rows(table: OpenTable) -> int:
    """How many rows come before the first that names a line, as in a plain list of segments."""
    lined = (n for n, row in enumerate(table.rows) if any(map(is_line, _texts(row[0]))))
    return next(lined, len(table.rows))


def _texts(cell: OpenCell) -> tuple[str, ...]:
    return (*cell.parents, cell.label)


def mark_members(table: OpenTable, parts: Parts) -> None:
    """Set `members` and `subject` on each of the table's cells."""
    columns = {column[0].column: _of_column(column[0], table, parts) for column in table.columns}
    around = () if table.kind else _around(table, parts, [names for names, _ in columns.values()])
    by_rows = _is_breakdown(table) and not any(names for names, _ in columns.values())
    listed = _plain_rows(table) if by_rows else 0
    caption = "" if table.kind else next(filter(None, map(subject_of, table.captions)), "")
    summed = {
        cell.row: breakdown.line
        for breakdown in parts.breakdowns.get(table, ())
        for cell in (*breakdown.parts, breakdown.total)
    }
    above = ""
    for index, row in enumerate(table.rows):
        first = row[0]
        own = _of_row(first, table, parts, listed=index < listed)
        is_balance = says("members", "unnamed_balance", first.label)
        texts = first.parents if is_balance else _texts(first)
        lined = any(is_line(text) and any_name(text) not in own for text in texts)
        unnamed = not lined and (own or is_balance or _is_bare(first.label) or first.row in summed)
        named = summed.get(first.row, rolled_forward(caption) if is_balance else caption)
        for cell in row:
            across, line = columns[cell.column]
            if around or across or own or cell.tagged:
                _set_members(cell, (around, "caption"), (across, "heading"), (own, "row"))
            # A heading that the tag shows to be no member still tells which line it is.
            untagged = "" if cell.members else " ".join(across)
            cell.subject = line or untagged or (named if unnamed else "")
            if cell.measure != "level" and not beside_time(first.label):
                cell.subject = above  # a row such as "% of net sales" is about the one above
        above = first.label if beside_time(first.label) else above


def _is_bare(label: str) -> bool:
    """Whether a label says only when, or that the row is a total."""
    return not beside_time(label) or bool(_WORDS["bare"].search(label) or mark_of(label))


def _around(table: OpenTable, parts: Parts, across: Sequence[tuple[str, ...]]) -> tuple[str, ...]:
    """The part that a table's corner or title names, unless the table lists it among others."""
    sentence = table.draft.caption.sentence
    led = segment_in(sentence) if introduces(sentence) and "exclu" not in sentence else ()
    captions = (*table.draft.corner, *led, table.draft.heading)
    named = next(filter(None, map(parts.named_in, captions)), ())
    texts = {text for row in table.rows if named for text in _texts(row[0])}
    inside = {name_key(n) for names in (*across, *map(parts.named_in, texts)) for n in names}
    beside = len(inside) > 1 and not inside.isdisjoint(map(name_key, named))
    return () if beside or any(text.lower() == "consolidated" for text in texts) else named


def _of_column(cell: OpenCell, table: OpenTable, parts: Parts) -> tuple[tuple[str, ...], str]:
    """The parts that a cell's column is for, and the line that it names."""
    if not cell.heading:
        return (), ""
    columns = table.draft.columns
    tiers = columns[cell.column].tiers
    known = tuple(name for tier in tiers for name in parts.named_in(beside_time(tier)))
    # What stands over every column tells none from another.
    shared = [t for t in tiers if len(columns) > 1 and all(t in other.tiers for other in columns)]
    own = beside_time(" ".join(tier for tier in tiers if tier not in shared))
    if table.kind == "equity":
        return (() if is_total(own) or "total" in own.lower() else (own,)), ""
    if parts.named_in(own) and not is_line(own):
        return parts.named_in(own), ""
    if table.kind:
        return known, ""
    if len(columns) > 1 and not mentions_line(own) and (name := as_name(own)):
        return (*(other for other in known if other not in name), name), ""
    if is_change_column(cell.heading) and "/" in own:  # "Percent/Margin Change" names no line
        return known, ""
    if len(columns) == 1 and as_name(own):
        return known, own
    lines = (own, "" if read_scale(" ".join(shared)).note else beside_time(" ".join(shared)))
    return known, next(
        (text for text in lines if mentions_line(text) and text.lower() != "amount"), ""
    )


def _of_row(cell: OpenCell, table: OpenTable, parts: Parts, *, listed: bool) -> tuple[str, ...]:
    if table.kind in ("cash_flow", "equity"):
        return ()
    # "Payments" is a line in most tables, and a segment only among the others.
    like_line = parts.knows(any_name(cell.label)) and not as_name(cell.label)
    alone = like_line and not _has_known_sibling(cell, table, parts)
    found = [
        name for text in _texts(cell)[: -1 if alone else None] for name in parts.named_in(text)
    ]
    name = as_name(cell.label)
    if name and not parts.named_in(cell.label) and not mark_of(cell.label):
        among = _is_revenue_source(cell, table)
        beside = _is_breakdown(table) and _WORDS["remainder"].search(name)
        if among or listed or (beside and _has_known_sibling(cell, table, parts)):
            found.append(name)
    return tuple(found)


def _is_revenue_source(cell: OpenCell, table: OpenTable) -> bool:
    """Whether its row is one of several that add up to the revenue that heads them."""
    if not cell.parents or not says("members", "sales", cell.parents[-1]):
        return False
    return len(table.under[cell.parents]) > 2


def _has_known_sibling(cell: OpenCell, table: OpenTable, parts: Parts) -> bool:
    siblings = table.under[cell.parents][:_NEAR_SIBLINGS]
    return any(parts.named_in(label) for label in siblings if label != cell.label)


def _set_members(cell: OpenCell, *sources: tuple[tuple[str, ...], Origin]) -> None:
    names: dict[str, str] = {}
    for found, origin in sources:
        for name in found:
            names.setdefault(name_key(name), name)
            cell.origins["members"] = origin
    cell.members = tuple(names.values())
    if cell.tagged:
        cell.members, cell.origins["members"] = _as_tagged(cell, cell.members), "tag"


def narrowing(tagged: Tagged) -> list[tuple[str, str]]:
    """A tag's axes and members, less those that leave the figure the whole company's."""
    return [pair for pair in tagged.members if not _WORDS["neutral"].fullmatch(pair[1])]


def _as_tagged(cell: OpenCell, printed: tuple[str, ...]) -> tuple[str, ...]:
    """The tag says whether the figure is a part. The printed names are the better ones."""
    assert cell.tagged
    tagged = narrowing(cell.tagged)
    if not tagged:
        return ()
    unprinted = [
        as_name(member) or member
        for axis, member in tagged
        if _WORDS["part_axis"].fullmatch(axis) and not any(_alike(member, p) for p in printed)
    ]
    if len(printed) >= len(tagged):
        return printed
    return (*unprinted[: len(tagged) - len(printed)], *printed)


def _alike(member: str, printed: str) -> bool:
    one, other = name_key(member), name_key(printed)
    return one in other or other in one
