"""Dates as filings print them."""

import re
from datetime import date

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DAY = r"[0-3]?\d(?:st|nd|rd|th)?"
#: For lower-case text. It needs no spaces, and has no groups, so it fits in any other pattern.
DATE = (
    rf"(?:(?:{_MONTH}\s*{_DAY}|{_DAY}\s*{_MONTH})\s*,?\s*(?:19|20)\d\d"
    r"|[01]?\d/[0-3]?\d/(?:19|20)\d\d)"
)
_MONTH_NAME = re.compile("|".join(_MONTHS))
_NUMBER = re.compile(r"\d+")


def read_date(printed: str) -> date | None:
    """The date in a match of `DATE`, or None if there is no such day."""
    *first, day = _NUMBER.findall(printed[:-4])
    named = _MONTH_NAME.search(printed)
    month = _MONTHS.index(named[0]) + 1 if named else int(first[0])
    try:
        return date(int(printed[-4:]), month, int(day))
    except ValueError:
        return None
