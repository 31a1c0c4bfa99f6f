"""The times of figures, as a table prints them and as a question names them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lazarus.analyst.worksheet.terms import MONTH, MONTHS, QUARTER, pattern, terms_of
from lazarus.corpus.tables.periods.headings import Wording, read_wording
from lazarus.finance.periods import find_periods
from lazarus.values.facts import Cell

_PART_OF_YEAR = re.compile(
    rf"{QUARTER}|\b(?:first|second|third|fourth)(?= (?:and|to) (?:the )?\w+ quarter)"
    rf"|{MONTH}(?! \d)",
    re.IGNORECASE,
)
_ORDINALS = ("fi", "se", "th", "fo")
_YEAR_BEFORE = pattern(
    r"(?:and|from|to|with) the (?:year (?:prior|before)|(?:prior|previous) year)"
)


class When(NamedTuple):
    year: int | None = None
    month: int | None = None
    quarter: int | None = None

    def __str__(self) -> str:
        month = self.month and MONTHS[self.month - 1].title()
        part = f"Q{self.quarter}" if self.quarter else month
        return " ".join(str(word) for word in (part, self.year) if word)

    @property
    def order(self) -> tuple[int, int]:
        return self.year or 0, 3 * self.quarter if self.quarter else self.month or 12

    @property
    def year_before(self) -> "When":
        return When(self.order[0] - 1, None, self.quarter)

    def admits(self, printed: "When") -> bool:
        """Whether a figure of that time may answer for this one. A year's last figure may."""
        if self.year and printed.year and self.year != printed.year:
            return False
        if self.quarter:
            by_month = printed.month and (printed.month + 2) // 3
            return self.quarter == (printed.quarter or by_month)
        return bool(self.year) or self.month in (None, printed.month)


def time_of(cell: Cell) -> tuple[When, str]:
    """A figure's time, and the heading or label that gives its year; "" if none does."""
    texts = (cell.heading, cell.label, *reversed(cell.parents))
    source = next((text for text in texts if wording_of(text).year), "")
    spans_years = any(len(wording_of(text).years) > 1 for text in texts[:2])
    implied = cell.period.fiscal_year if cell.period and not spans_years else None
    quarter = next(filter(None, (wording_of(text).quarter for text in texts)), None)
    month = next(_months(source, *(text for text in texts if not terms_of(text))), None)
    return When(wording_of(source).year or implied, month, quarter), source


def wording_of(text: str) -> Wording:
    spaced = re.sub(r",(?=\d{4})", ", ", re.sub(r"^(\d\d?)/(\d\d)$", r"\1/28/\2", text))
    return read_wording(spaced)


def times_in(question: str) -> tuple[When, ...]:
    """Each time named, in order. A range gives its two ends."""
    text = re.sub(r"(?<=\d{4}),(?=\d{4})", " ", re.sub(r"\bF(?=\d\d\b)", "FY", question))
    periods = find_periods(text)
    times = [When(y, p.month, p.quarter) for p in periods for y in (p.year, p.through) if y]
    years = {when.year for when in times}
    parts = [
        _part(found[0])
        for found in _PART_OF_YEAR.finditer(text)
        if not any(period.span[0] <= found.start() < period.span[1] for period in periods)
    ]
    if parts and len(years) <= 1:
        year = next(iter(years), None)
        # "In the fourth quarter of 2018 ... in December" names one time, by narrowing.
        alike = [t for t in times if (t.month if parts[0].month else t.quarter)]
        times = [part._replace(year=year) for part in parts] + alike * ("ended" not in text)
    elif len(times) == 1 and _YEAR_BEFORE.search(text):
        times.insert(0, times[0].year_before)
    return tuple(dict.fromkeys(times))


def _part(text: str) -> When:
    text = text.lower()
    if text[:3] in MONTHS:
        return When(month=MONTHS.index(text[:3]) + 1)
    return When(quarter=read_wording(text).quarter or _ORDINALS.index(text[:2]) + 1)


def _months(*texts: str) -> Iterator[int]:
    for text in texts:
        if named := re.findall(MONTH, text, re.IGNORECASE):
            yield MONTHS.index(named[-1][:3].lower()) + 1
        elif month := wording_of(text).month:
            yield month
