"""Whether a figure is a balance on one day or a flow over a span, where no heading says."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from lazarus.corpus.tables.open_tables import OpenCell, OpenTable
from lazarus.corpus.tables.periods.calendar import FiscalCalendar
from lazarus.corpus.tables.periods.headings import read_wording, span_in
from lazarus.corpus.tables.periods.roll_forwards import mark_of
from lazarus.corpus.tables.vocabulary import says, words
from lazarus.values.aspects import Origin

_WORDS = words("lengths")
_Nature = Literal["flow", "balance"]
#: The lengths with which the statements print each amount, by its fiscal year and quarter.
_Stated = dict[tuple[Decimal, int, int], set[int]]


def mark_lengths(tables: Sequence[OpenTable], calendar: FiscalCalendar) -> None:
    """Fill in `period.months`: from the statements' figures that a column repeats, or by words."""
    stated: _Stated = defaultdict(set)
    for cell in (cell for table in tables if table.statement for cell in table.cells):
        if cell.period and cell.period.months is not None and _is_telling(cell):
            stated[_key(cell)].add(cell.period.months)
    for table in (table for table in tables if not table.kind):
        for column in table.columns:
            _overrule(column, stated)
            _mark_column(column, table, stated, calendar)
        for row in table.rows:
            if any(map(_is_surely_balance, (row[0].label, *row[0].parents[-1:]))):
                for cell in row:
                    if cell.measure == "level" and not cell.tagged and "average" not in cell.basis:
                        _set(cell, 0, "row")


def _is_telling(cell: OpenCell) -> bool:
    return cell.is_money and abs(cell.amount) >= 100 * cell.scale


def _key(cell: OpenCell) -> tuple[Decimal, int, int]:
    assert cell.period
    return abs(cell.amount), cell.period.fiscal_year, cell.period.quarter


def _overrule(column: Sequence[OpenCell], stated: _Stated) -> None:
    """A heading may give a day for a year's expenses, or a year for the balances at its end."""
    said = [
        cell
        for cell in column
        if cell.period and cell.period.months is not None and cell.is_money
        if not (cell.tagged or "average" in cell.basis or mark_of(cell.label))
    ]
    if any(cell.due for cell in said):
        return
    repeated = {
        cell: min(found)
        for cell in said
        if _is_telling(cell) and cell.measure == "level"
        if len(found := stated.get(_key(cell), ())) == 1
    }
    wrong = {cell: months for cell, months in repeated.items() if _belies(cell, months)}
    if len(wrong) == len(repeated) and len(set(wrong.values())) == 1:
        months = min(wrong.values())
        wrong |= {c: months for c in said if _of_cell(c) == ("flow" if months else "balance")}
    for cell, months in wrong.items():
        _set(cell, months, "arithmetic")


def _belies(cell: OpenCell, months: int) -> bool:
    """Whether a statement's figure of this length shows that the cell's heading does not fit it.

    Short figures recur by chance, so the cell's words must agree or its figure be long.
    """
    assert cell.period
    if bool(months) == bool(cell.period.months):
        return False
    nature, digits = _of_cell(cell), sum(map(str.isdigit, cell.printed))
    return _may_last(months, nature) and digits > (3 if nature else 4)


def _mark_column(
    column: Sequence[OpenCell], table: OpenTable, stated: _Stated, calendar: FiscalCalendar
) -> None:
    unsaid = [cell for cell in column if cell.period and cell.period.months is None]
    if not unsaid:
        return
    repeated = {c: stated.get(_key(c), set()) if _is_telling(c) else set() for c in unsaid}
    matched = [cell for cell in unsaid if repeated[cell]]
    if len(matched) == 1 and abs(matched[0].amount) < 1000 * matched[0].scale:
        repeated[matched[0]] = set()  # three digits recur by chance
    lengths = {months for found in repeated.values() if len(found) == 1 for months in found}
    spans = lengths - {0}
    usual = _usual(unsaid, table, lengths)
    named = span_in(unsaid[0].heading)
    for cell in unsaid:
        assert cell.period
        # Where the statements disagree about a column, one match may be by chance.
        if len(repeated[cell]) == 1 and _may_last(min(repeated[cell]), usual or _of_cell(cell)):
            _set(cell, min(repeated[cell]), "arithmetic")
        elif (nature := _decided(cell, usual)) == "balance":
            _set(cell, 0, "row")
        elif named:
            _set(cell, named, "heading")
        elif nature == "flow":
            whole_year = calendar.annual and calendar.periodic and cell.period.quarter == 4
            only = 12 if whole_year else 3 if cell.period.quarter == 1 else None
            _set(cell, min(spans) if len(spans) == 1 else only, "row")


def _may_last(months: int, nature: _Nature | None) -> bool:
    return nature is None or (nature == "flow") == bool(months)


def _usual(cells: Sequence[OpenCell], table: OpenTable, lengths: set[int]) -> _Nature | None:
    """What the whole column holds, if its rows do not mix balances with flows."""
    votes = Counter(filter(None, map(_of_cell, cells)))
    all_flows = votes["flow"] == len(cells)
    for nature in filter(None, map(_nature, table.captions)):
        votes[nature] += 1 + len(cells) // 3
    if read_wording(cells[0].heading).day or read_wording(cells[0].label).day:
        if "ended" in cells[0].heading.lower():
            return None
        if not lengths and not votes["balance"] and all_flows:
            return "flow"
        if not lengths - {0} or votes["balance"] > 2 * votes["flow"]:
            return "balance"
        return "flow" if 0 not in lengths and votes["flow"] > votes["balance"] else None
    if any(map(_is_surely_balance, (cell.label for cell in cells))) and lengths != {0}:
        return None
    if lengths:
        return "balance" if lengths == {0} else None if 0 in lengths else "flow"
    best = votes.most_common(1)
    return best[0][0] if best and 3 * best[0][1] >= 2 * votes.total() else None


def _decided(cell: OpenCell, usual: _Nature | None) -> _Nature | None:
    """A rate may be for a day or a year in any table, so only a label like "margin" settles it."""
    if cell.unit == "percent" and not read_wording(cell.heading).day:
        return "flow" if _nature(cell.label) == "flow" else None
    return usual or _of_cell(cell)


def _of_cell(cell: OpenCell) -> _Nature | None:
    texts = (cell.subject, cell.label, *reversed(cell.parents))
    return next(filter(None, map(_nature, texts)), None)


@lru_cache(maxsize=1 << 12)
def _nature(text: str) -> _Nature | None:
    """In "Amortization of intangible assets" the first noun decides, in "Income taxes payable" the
    last."""
    for phrase in re.split(r" (?:of|on|for|to) ", text.lower()):
        if _WORDS["balance"].search(phrase):
            return "balance"
        if _WORDS["flow"].search(phrase):
            return "flow"
    return None


def _is_surely_balance(text: str) -> bool:
    """ "Gains on securities held at the end of the period" are no balance, for all their date."""
    is_flow = says("lengths", "result", text)
    return says("lengths", "surely_balance", text) and not is_flow


def _set(cell: OpenCell, months: int | None, origin: Origin) -> None:
    if cell.period and months is not None and cell.period.months != months:
        cell.period, cell.origins["period"] = replace(cell.period, months=months), origin
