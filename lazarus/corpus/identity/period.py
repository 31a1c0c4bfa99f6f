"""The day on which a report's period ends, and which quarter that closes."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta

from lazarus.corpus.identity.fiscal import YEAR_DAYS
from lazarus.corpus.identity.witnesses import Consensus, Witness, said, weigh
from lazarus.finance.dates import DATE, MONTH, month_number, read_date
from lazarus.text.spelt_numbers import ANY_SPELT, count_of

#: A company with years of 52 or 53 weeks may call the nearest month end its period's end.
_NEARLY = timedelta(days=7)

# These run over a whole filing in lower case, so each starts with a literal that is quick to find.
_ENDED = re.compile(rf"end(?:ed|ing)\s+(?:on\s+)?({DATE})")
_HAS_ENDED = re.compile(rf"ended\s+(?:on\s+)?({DATE})")
#: Column headings often print the day on one line and the years on the next.
_SPLIT_DATE = re.compile(
    rf"ended\s+({MONTH}\.? \d\d?),?\s[^\d]{{,80}}((?:19|20)\d\d)\s+((?:19|20)\d\d)"
)
_CERTIFIED = re.compile(
    r"in connection with the (?:\w+ )?(?:annual|quarterly) report [^\n]{,200}?"
    rf"end(?:ed|ing) (?:on )?({DATE})(?=[^\n]{{,200}}(?:date hereof|undersigned|certif))"
)
_YEAR_END = re.compile(rf"year ended (?:on )?({DATE})")
_SPAN = re.compile(
    rf"\b({ANY_SPELT}|\d\d?)[- ](?:fiscal )?(month|week)s?(?: periods?)?\s+ended"
    rf"(?=[^\d]{{,60}}?(?:\d\d? )?({MONTH})|)"
)
_DATE = re.compile(DATE)


def find_period_end(on_cover: date | None, tagged: date | None, text: str) -> Consensus[date]:
    """For an annual or quarterly report, whose `text` is in lower case."""
    witnesses = [
        Witness("the cover", said(on_cover), 2),
        Witness("the tags", said(tagged), 2),
        Witness("the certifications", _commonest(_dates(_CERTIFIED.findall(text)))),
    ]
    # The text compares with earlier periods too, so only a later day tells against the cover.
    latest, stated = latest_common(period_ends(text, _HAS_ENDED)), on_cover or tagged
    if latest and (not stated or latest >= stated - _NEARLY or latest == tagged):
        witnesses.append(Witness("the statements", (latest,)))
    return weigh("period end", witnesses, lambda one, other: abs(one - other) <= _NEARLY)


def find_quarter(end: date, tagged: int | None, text: str) -> Consensus[int]:
    """Which quarter ends on this day, for a quarterly report whose `text` is in lower case."""
    witnesses = [
        Witness("the tags", said(tagged), 2),
        Witness("the last year end", _since_year_end(end, _YEAR_END.findall(text)), 2),
        Witness("the periods reported", _longest_span(end, text), 2),
    ]
    if not any(witness.says for witness in witnesses):
        # A balance sheet compares the day with the year end, but other days are printed too.
        compared = _since_year_end(end, _DATE.findall(text[:60_000]))
        witnesses.append(Witness("the balance sheet", compared))
    return weigh("quarter", witnesses)


def proxy_year_end(text: str) -> date | None:
    """The end of the year that a proxy reports on, which is not the year of its meeting."""
    ends = _dates(_YEAR_END.findall(text))
    # The auditor is ratified for a year that some proxies, too, say has "ended".
    meeting = _commonest(_dates(_DATE.findall(_ENDED.sub("", text[:12_000]))))
    return latest_common([end for end in ends if not meeting or end <= max(meeting[:3])])


def period_ends(text: str, worded: re.Pattern[str] = _ENDED) -> list[date]:
    """Each day on which the text, in lower case, says that a period ends."""
    split = [f"{day} {max(years)}" for day, *years in _SPLIT_DATE.findall(text)]
    return _dates(worded.findall(text) + split)


def latest_common(ends: list[date]) -> date | None:
    """The year ahead is mentioned too, but seldom."""
    counted = Counter(ends)
    most = max(counted.values(), default=0)
    return max((day for day, count in counted.items() if 3 * count >= most), default=None)


def _dates(printed: Iterable[str]) -> list[date]:
    return [day for day in map(read_date, printed) if day]


def _commonest(days: list[date]) -> tuple[date, ...]:
    return tuple(day for day, _ in Counter(days).most_common())


def _since_year_end(end: date, printed: list[str]) -> tuple[int, ...]:
    days = [(end - day).days for day in _dates(printed)]
    quarters = Counter(round(4 * count / YEAR_DAYS) for count in days if 70 <= count <= 300)
    return tuple(quarter for quarter, _ in quarters.most_common(1))


def _longest_span(end: date, text: str) -> tuple[int, ...]:
    """The year to date. A span that ends in another month is a forecast's or an acquiree's."""
    months = {end.month, (end - _NEARLY).month}
    spans = Counter(
        _quarters_in(length, unit)
        for length, unit, month in _SPAN.findall(text)
        if not month or month_number(month) in months
    )
    # A first quarter is told only by the absence of longer spans, which takes several mentions.
    longer = [n for n in (2, 3) if spans[n] and 10 * spans[n] >= spans[1]]
    return said(max(longer, key=spans.__getitem__, default=1 if spans[1] > 2 else None))


def _quarters_in(length: str, unit: str) -> int:
    count = count_of(length)
    return round(count / (3 if unit == "month" else 13))
