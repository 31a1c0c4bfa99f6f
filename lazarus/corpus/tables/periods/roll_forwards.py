"""Roll-forwards: the rows that are balances, and the movements between them."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Literal

from lazarus.corpus.tables.periods.calendar import FiscalCalendar
from lazarus.corpus.tables.periods.headings import (
    TimeWording,
    ends_in_date,
    is_only_time,
    read_wording,
)
from lazarus.corpus.tables.vocabulary import words
from lazarus.finance.periods import Period

Mark = Literal["", "opening", "closing", "dated", "movement"]
_ROWS = words("rows")
_HINT = re.compile(r"\d|egin|pening|tart|end|losing", re.IGNORECASE)
_MONTH_DAYS = 30.4


@lru_cache(maxsize=1 << 12)
def mark_of(label: str) -> Mark:
    """Whether a row is a balance, and of which sort."""
    if not _HINT.search(label) or _ROWS["event"].search(label):
        return ""
    wording = read_wording(label)
    has_date = wording.month and not wording.months and len(label) < 90
    if has_date and (_ROWS["balance"].match(label) or is_only_time(label) or ends_in_date(label)):
        return "dated"
    if _ROWS["opening"].search(label):
        return "opening"
    if _ROWS["closing"].search(label):
        return "closing"
    return "dated" if wording.years and _ROWS["balance"].match(label) else ""


def movements(marks: Mapping[int, Mark]) -> Iterator[int]:
    """The rows that lie between two balances."""
    waiting: list[int] | None = None
    for row in sorted(marks):
        if marks[row]:
            yield from waiting if waiting and marks[row] != "opening" else ()
            waiting = None if marks[row] == "closing" else []
        elif waiting is not None:
            waiting.append(row)


def between_balances(
    rows: Mapping[int, TimeWording], marks: Mapping[int, Mark], calendar: FiscalCalendar
) -> dict[int, TimeWording]:
    """Date each movement by the dated balances before and after it."""
    found: dict[int, TimeWording] = {}
    opened: Period | None = None
    waiting: list[int] = []
    for row in sorted(rows):
        closed = calendar.period(rows[row]) if marks[row] == "dated" else None
        if closed is None:
            waiting += [] if rows[row].years else [row]
            continue
        if opened and (months := _months_between(opened, closed)):
            found |= dict.fromkeys(waiting, rows[row]._replace(months=months))
        opened, waiting = closed, []
    return found


def _months_between(opened: Period, closed: Period) -> int | None:
    if opened.end and closed.end:
        months = 3 * round((closed.end - opened.end).days / _MONTH_DAYS / 3)
    else:
        months = 12 * (closed.fiscal_year - opened.fiscal_year)
    return months if 0 < months <= 12 else None
