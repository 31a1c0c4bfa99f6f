"""A company's segments, regions or products: the lines of a table that add up to its revenue."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from lazarus.analyst.choosing.ledger import Ledger
from lazarus.analyst.choosing.statements import covers
from lazarus.analyst.figures import NoFigureError
from lazarus.finance.catalogue import Catalogue
from lazarus.values.facts import Cell, Table

_CUES = {
    "by_segment": re.compile(r"segment", re.IGNORECASE),
    "by_region": re.compile(r"geograph|region|countr", re.IGNORECASE),
    "by_product": re.compile(r"product|categor|offering", re.IGNORECASE),
}
_NO_MEMBER = re.compile(r"corporate|eliminat|unallocated|reconcil|^(?:all )?other$", re.IGNORECASE)
#: A bank's segment tables have these as rows, and they add up to its revenue too.
_KIND_OF_INCOME = re.compile(r"net interest income|non-?interest", re.IGNORECASE)
_SUBTOTAL = re.compile(r"total|consolidated|worldwide", re.IGNORECASE)
_NOT_THE_NAME = re.compile(
    r"\([^()]{1,2}\)|\b(?:(?:three|six|nine|twelve) months|(?:fiscal )?years?) ended.*?\d{4}"
    r"|\b(?:19|20)\d\d\b|\b(?:net )?(?:sales|revenues?)\b|\bsegment\b|:",
    re.IGNORECASE,
)
#: The share of revenue that reconciling items outside the table may make up.
_UNRECONCILED = Decimal("0.01")

_Named = list[tuple[str, Cell]]


@dataclass(frozen=True)
class Breakdown:
    members: tuple[str, ...]
    #: A line of the table that is no member, such as "Corporate".
    left_out: str = ""


def find_breakdown(ledger: Ledger, catalogue: Catalogue, kind: str) -> Breakdown:
    """For the ledger's last period. `kind` is a key of `_CUES`."""
    period = ledger.anchor
    assert period
    whole = ledger.on_statements(catalogue.concepts["Revenues"], period)
    found = [
        (fit, _breakdown(named))
        for filing in ledger.sources(period)[:1]
        for table in ledger.corpus.tables(filing.sha256)
        if whole and not (table.statement or table.entity)
        for named in _families([cell for cell in table.cells if covers(cell, period)], whole.amount)
        if (fit := _fit(table, named, kind))
    ]
    found = [pair for pair in found if len(set(pair[1].members)) == len(pair[1].members) > 1]
    if not found:
        raise NoFigureError(
            "not_disclosed",
            f"No table breaks {ledger.name}'s revenue down {kind.replace('_', ' ')}.",
        )
    # Of equals, the shortest list: a longer one mixes in what the segments are made of.
    return max(found, key=lambda pair: (pair[0], -len(pair[1].members)))[1]


def _fit(table: Table, named: _Named, kind: str) -> int:
    """How plainly the words around the lines say that they are of this kind and no other."""
    if any(_KIND_OF_INCOME.search(name) for name, _ in named):
        return 0
    near = " ".join((table.title, table.lead, *named[0][1].parents))
    said = {each for each, cue in _CUES.items() if cue.search(near)}
    if kind in said:
        return 3 if len(said) == 1 else 2
    return int(not said and bool(_CUES[kind].search(table.section)))


def _families(cells: Sequence[Cell], whole: Decimal) -> Iterator[_Named]:
    """Members may be rows, columns, or headings that each have the same row under them."""
    money = [cell for cell in cells if cell.unit != "percent"]
    for column in _grouped(money, lambda cell: cell.column):
        yield from _adding_up([(cell.label, cell) for cell in column], whole)
    for row in _grouped(money, lambda cell: cell.row):
        yield from _adding_up([(cell.heading, cell) for cell in row], whole)
    for alike in _grouped(money, lambda cell: (cell.column, cell.label)):
        yield from _adding_up([(" ".join(cell.parents[-1:]), cell) for cell in alike], whole)


def _grouped(cells: Sequence[Cell], key: Callable[[Cell], Hashable]) -> list[list[Cell]]:
    groups = defaultdict(list)
    for cell in cells:
        groups[key(cell)].append(cell)
    return list(groups.values())


def _adding_up(named: _Named, whole: Decimal) -> Iterator[_Named]:
    """Each unbroken run of lines that comes to the whole, and is followed by a total."""

    def is_whole(amount: Decimal) -> bool:
        return abs(amount - whole) <= whole * _UNRECONCILED

    for end, (name, cell) in enumerate(named):
        if not (is_whole(cell.amount) and (cell.amount == whole or _SUBTOTAL.search(name))):
            continue
        lines = [line for line in named[:end] if not _SUBTOTAL.search(line[0])]
        runs = (lines[start:] for start in range(len(lines) - 1))
        yield from (run for run in runs if is_whole(sum((c.amount for _, c in run), Decimal(0))))


def _breakdown(named: _Named) -> Breakdown:
    names = [" ".join(_NOT_THE_NAME.sub(" ", name).split()).strip(" ,") for name, _ in named]
    left_out = [name for name in names if _NO_MEMBER.search(name)]
    members = tuple(name for name in names if name and name not in left_out)
    return Breakdown(members, next(iter(left_out), ""))
