"""The company's own name for a fiscal year.

A year that ends in January 2023 is one retailer's 2023 and another's 2022, and only the filing's
own wording tells which.
"""

import re
from collections import Counter
from datetime import date, timedelta

from lazarus.finance.dates import DATE, read_date

YEAR_DAYS = 365.25
#: A year of 52 or 53 weeks that is meant to end with a month can run this far into the next.
_OVERRUN = timedelta(days=7)
#: Fewer mentions than this are no habit.
_HABIT = 4

# These run over a whole filing in lower case, so each starts with a literal that is quick to find.
_FISCAL = re.compile(r"f(?:iscal(?:\s+years?)?\s+|y\s?'?)((?:19|20)?\d\d)\b(?![-/]\d)")
_BARE = re.compile(r" (?:in|for|during|(?:quarter|half|months) of) ((?:19|20)\d\d)\b")
_NAME_THEN_DATE = re.compile(
    r"fiscal(?: year)? ((?:19|20)\d\d)[”\",]* \(?(?:(?:which|that|refers? to|means|is|was|will"
    rf"|represents|the|fiscal|year|period|5[23][- ]weeks?) ){{0,7}}"
    rf"end(?:ed|s|ing)? (?:on )?({DATE})"
)
_DATE_THEN_NAME = re.compile(
    rf"end(?:ed|ing) (?:on )?({DATE}),? (?:\(|(?:is )?(?:referred to )?(?:herein )?as )"
    r"(?:[“\"]|the |our )*(?:fiscal(?: year)? |fy ?)?((?:19|20)\d\d)[”\",.]*(?:\)|(?<=[”\"]))"
)


def year_of(year_end: date, body: str) -> int:
    """What the company calls the fiscal year that ends on this day."""
    year = (year_end - _OVERRUN).year
    if year != year_end.year or year_end.month > 6:
        return year
    text = body.lower()
    if (stated := _stated_name(year_end, text)) is not None:
        return stated
    if year_end.month > 3:
        return year
    named = Counter(int(digits) % 100 for digits in _FISCAL.findall(text))
    if named[year % 100] + named[(year - 1) % 100] < _HABIT and year_end.month < 3:
        named = Counter(int(digits) % 100 for digits in _BARE.findall(text))
    later, earlier = named[year % 100], named[(year - 1) % 100]
    # A report speaks of its own year at least as much as of the last, and little of the next.
    return year - 1 if earlier >= _HABIT and later < 0.5 * earlier else year


def may_be_named(year_end: date, name: int) -> bool:
    """A year is named for the one in which it ends, or for the one in which most of it lies."""
    return name in ((year_end - _OVERRUN).year, year_end.year - (year_end.month <= 6))


def year_end_after(end: date, quarter: int) -> date:
    """About when the year will end, given the end of one of its quarters."""
    return end + timedelta(days=round((4 - quarter) * YEAR_DAYS / 4))


def _stated_name(year_end: date, text: str) -> int | None:
    """Where the filing ties a name to the end of this or another year, count on from that."""
    ties = _NAME_THEN_DATE.findall(text) + [pair[::-1] for pair in _DATE_THEN_NAME.findall(text)]
    votes: Counter[int] = Counter()
    for name, printed in ties:
        if day := read_date(printed):
            years = (year_end - day).days / YEAR_DAYS
            if abs(years - round(years)) < 0.1:
                votes[int(name) + round(years)] += 1
    return next((name for name, _ in votes.most_common() if 0 <= year_end.year - name <= 1), None)
