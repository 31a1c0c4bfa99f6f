"""What a sentence leaves out of a figure that one of the filing's tables prints too."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from lazarus.corpus.sentences.unwritten_scale import at_scale, item_of
from lazarus.finance.quantities import currency_of
from lazarus.text.stems import stems
from lazarus.values.facts import Cell, Fact, Table

#: Fewer digits recur by chance.
_TELLING = 4
_SCALED = re.compile(r"(?i)illion|thousand|\d ?[kmb]")


def tied_to_tables(facts: Sequence[Fact], tables: Iterable[Table]) -> Iterator[Fact]:
    """Each figure with the scale and the period that its twins agree on, where it states none.

    A twin has the same digits and unit, and shares a word with the figure's line.
    """
    printed: dict[tuple[Decimal, str], list[Cell]] = defaultdict(list)
    for table in (table for table in tables if table.cells[1:] and not table.doubt):
        for cell in (cell for cell in table.cells if cell.measure == "level" and not cell.due):
            printed[_digits(cell)].append(cell)
    # Where the text writes its millions, a table that scales a bare price is the one in error.
    money = [f for f in facts if currency_of(f.cell.unit) == f.cell.unit]
    bare = Counter(item_of(f) for f in money if not _SCALED.search(f.cell.printed))
    unscaled = bare - Counter(item_of(f) for f in money if _SCALED.search(f.cell.printed))
    for fact in facts:
        cell = fact.cell
        is_telling = len(_digits(cell)[0].normalize().as_tuple().digits) >= _TELLING
        is_plain = cell.measure in ("level", None) and "guidance" not in (cell.basis or ())
        twins = printed.get(_digits(cell), []) if is_telling and is_plain else []
        twins = [twin for twin in twins if _words(twin) & _words(cell)]
        is_open = item_of(fact) in unscaled and not _SCALED.search(cell.printed)
        yield _dated(_scaled_like(fact, twins) if is_open else fact, twins)


def _digits(cell: Cell) -> tuple[Decimal, str]:
    return abs(cell.amount / cell.scale), cell.unit


def _words(cell: Cell) -> set[str]:
    return set(stems(f"{cell.subject} {cell.label}")) - {"total", "net"}


def _scaled_like(fact: Fact, twins: Sequence[Cell]) -> Fact:
    scales = {twin.scale for twin in twins}
    return at_scale(fact, scales.pop()) if len(scales) == 1 else fact


def _dated(fact: Fact, twins: Sequence[Cell]) -> Fact:
    periods = [t.period for t in twins if t.period and t.scale == fact.cell.scale]
    is_one = len({replace(period, end=None) for period in periods}) == 1
    if fact.cell.period or fact.cell.heading or not is_one:
        return fact
    cell = replace(fact.cell, period=periods[0])
    return Fact(fact.sha256, replace(fact.table, cells=(cell,)), cell)
