"""The names of the months, and dates as they are written."""

import re
from datetime import date

MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
_NUMBERS = {name[:3]: number for number, name in enumerate(MONTHS, 1)}

# These patterns are in lower case and have no groups, so that they fit in any other.
#: A month's name, in full or shortened.
MONTH = f"(?:{'|'.join((*MONTHS, 'sept', *_NUMBERS))})"
_DAY = r"[0-3]?\d(?:st|nd|rd|th)?"
#: A whole date. It needs no spaces, which the covers of some PDFs lose.
DATE = (
    rf"(?:(?:{MONTH}\.?\s*{_DAY}|{_DAY}\s*{MONTH}\.?)\s*,?\s*(?:19|20)\d\d"
    r"|[01]?\d/[0-3]?\d/(?:19|20)\d\d)"
)
_MONTH_NAME = re.compile(MONTH)
_DIGITS = re.compile(r"\d+")


def month_number(written: str) -> int:
    """9 for "September", "sept" and "09"."""
    return int(written) if written.isdigit() else _NUMBERS[written[:3].casefold()]


def month_and_day(month: str, day: str) -> tuple[int, int]:
    """Both as numbers. They change places where the first can only be a day, as in "31/12"."""
    first, second = month_number(month), int(day)
    return (second, first) if first > 12 else (first, second)


def full_year(written: str) -> int:
    """2024 for "2024" and "24". Two digits stand for a year from 1970 to 2069."""
    year = int(written)
    return year if year >= 100 else year + (2000 if year < 70 else 1900)


def make_date(year: str, month: str, day: str) -> date | None:
    """The date with these written parts, or None if there is no such day."""
    try:
        return date(full_year(year), *month_and_day(month, day))
    except ValueError:
        return None


def read_date(printed: str) -> date | None:
    """The date in a match of `DATE`, or None if there is no such day."""
    *first, day = _DIGITS.findall(printed[:-4])
    named = _MONTH_NAME.search(printed)
    return make_date(printed[-4:], named[0] if named else first[0], day)
