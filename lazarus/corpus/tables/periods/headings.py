"""What a heading, a label or a title says of time, before it meets a fiscal calendar."""

import re
from functools import lru_cache
from typing import NamedTuple

from lazarus.finance.dates import MONTH, full_year, make_date, month_and_day, month_number
from lazarus.text.spelt_numbers import ANY_SPELT, count_of

QUARTER_DAYS = 365.25 / 4
_MONTH = f"({MONTH})"
#: A year, with or without its day. It has no groups, and is for patterns that ignore case.
DATE = rf"(?:(?:{MONTH}\.? \d\d?,? )?(?<![\d$.,])(?:19|20)\d\d(?!\d|[.,]\d{{3}}))"
_MONTH_DAY = re.compile(rf"\b{_MONTH} ?\.? ?(\d\d?)(?:st|nd|rd|th)?(?!\d)")
_DAY_MONTH = re.compile(rf"\b(\d\d?)(?:st|nd|rd|th)?[ -]{_MONTH}\b")
_BETWEEN = re.compile(
    rf"\b{_MONTH}\.? (\d\d?)(?:,? (\d{{4}}))?,? ?(?:\([a-z ]+\) )?(?:to|through|thru|[-–—]) ?"
    rf"{_MONTH}\.? (\d\d?)\b(?:,? (\d{{4}}))?"
)
#: Most labels have none of these, and so say nothing of time.
_HINT = re.compile(
    r"\d|year|quarter|qt[rd]|month|week|half|ytd|fy|\ba[st]\b|first|second|third|fourth"
)
_MONTH_YEAR = re.compile(rf"\b{_MONTH}\.?,? (?=\d{{4}})")
_NUMERIC = re.compile(r"\b(\d\d?)/(\d\d?)/(\d{4}|\d\d)\b")
_ISO = re.compile(r"\b\d{4}-(\d\d)-(\d\d)\b")
#: A date may lack the space before its year, or have a footnote's mark stuck to it.
_RUN_ON = re.compile(r"(?<=[a-z.] )(\d\d?), ?((?:19|20)\d\d)\d?\b")
_YEAR = re.compile(r"(?<![\d$.])(?<!\d,)((?:19[5-9]|20[0-7])\d)(?!\d|,\d{3}|\.\d|-\d\d\b(?!-))")
_SHORT_YEAR = re.compile(
    r"(?:\bfy ?'?|\bf'?|\b[1-4]q ?'?|\bq[1-4] ?['’]|\bq[1-4] |\b[12]h|(?<!\w)['’])(\d\d)\b"
)

_LENGTH = re.compile(
    rf"\b({ANY_SPELT}|\d{{1,3}})[- ](?:fiscal )?(month|week|day(?=s?(?: period)? ended))s?\b(?! or)"
)
_SEVERAL_LENGTHS = re.compile(r"\b(?:three|thirteen|quarters?|13|12|twelve)[- ](?:\w+ )?and ")
_NOT_A_LENGTH = re.compile(
    r"(?:than|within|over|next|to|after|under|beyond) (?:\w+) (?:month|year)"
)
_WHOLE_YEAR = re.compile(
    r"\b(?:years?(?:\(s\))? end(?:ed|ing)"
    r"|(?:full|total|fiscal)[- ]years?(?![- ]end\b)|for the years?(?!s? (?:indic|pres|shown))"
    r"|fy(?=\d|\b))|^years?\b(?![- ](?:end|to|over))"
)
_ORDINALS = ("first", "second", "third", "fourth", "1st", "2nd", "3rd", "4th")
_QUARTER = re.compile(
    rf"\b({'|'.join(_ORDINALS)})[- ](?:fiscal )?(?:quarter|qtr)"
    rf"|\bq([1-4])(?!\d)|\b([1-4])q(?![a-z])"
)
_BARE_ORDINAL = re.compile(rf"(?:^|\d |quarters? )({'|'.join(_ORDINALS)})(?:$| \d)")
_ANY_QUARTER = re.compile(r"\b(?:quarter(?:s|ly)?|qtr|qtd)\b")
_HALF = re.compile(
    r"\bfirst half\b|\b(?:h1|1h)(?![a-z])|\bhalf[- ]year\b|\btwo (?:fiscal )?quarters"
)
_TO_DATE = re.compile(r"\byear[- ]to[- ]date\b|\bytd\b")
_INSTANT = re.compile(rf"\bas (?:of|at)\b|\bat {_MONTH}\b|^at\b|\byear[- ]end\b")
_AS_OF = re.compile(r"\b(?:as (?:of|at)|at)(?= ?/| (?:and|or) )", re.IGNORECASE)
_AT_END = re.compile(
    r"\b(?:at (?:the )?end of|(?:as of|at) (?:the )?(?:fiscal )?(?:year|quarter)s?[- ]end)"
)
_FOR_A_YEAR = re.compile(r"\b(?:for|during) (?:fiscal )?\d{4}|\band for\b|\bor for\b")
_FINAL_DATE = re.compile(rf"(?:[-–—,:]| at| as of| on) {_MONTH}\.? \d\d?(?:, \d{{4}})?,?$")


class TimeWording(NamedTuple):
    """Each part is None where the text does not give it, or gives more than one."""

    years: tuple[int, ...] = ()
    month: int | None = None
    day: int | None = None
    #: 0 for an instant.
    months: int | None = None
    quarter: int | None = None
    to_date: bool = False

    @property
    def year(self) -> int | None:
        return self.years[0] if len(self.years) == 1 else None

    @property
    def says_when(self) -> bool:
        return bool(self.years or self.month or self.months or self.quarter or self.to_date)

    def filled(self, outer: "TimeWording") -> "TimeWording":
        """This wording, with what it leaves out taken from one further out."""
        if self == SILENT:
            return outer
        dated = self if self.month else outer
        lasts = self if self.months is not None or self.to_date else outer
        quarter = self.quarter or (outer.quarter if lasts.months in (None, 0, 3) else None)
        years = self.years or outer.years
        return TimeWording(years, dated.month, dated.day, lasts.months, quarter, lasts.to_date)


SILENT = TimeWording()


@lru_cache(maxsize=1 << 13)
def read_wording(text: str) -> TimeWording:
    text = _RUN_ON.sub(r"\1, \2", text.lower())
    if not _HINT.search(text):
        return SILENT
    if stub := _between_dates(text):
        return stub
    years = [int(year) for year in _YEAR.findall(text)]
    years += [2000 + int(year) for year in _SHORT_YEAR.findall(text)]
    days: set[tuple[int, int | None]] = {
        month_and_day(month, day) for month, day in _MONTH_DAY.findall(text)
    } or {month_and_day(month, day) for day, month in _DAY_MONTH.findall(text)}
    for month, day, year in _NUMERIC.findall(text):
        days.add(month_and_day(month, day))
        years.append(full_year(year))
    days |= {(int(month), int(day)) for month, day in _ISO.findall(text)}
    days = days or {(month_number(month), None) for month in _MONTH_YEAR.findall(text)}
    month, day = days.pop() if len(days) == 1 else (None, None)
    quarter = _quarter(text)
    to_date = bool(_TO_DATE.search(text))
    months = None if to_date else _months(text, quarter)
    return TimeWording(tuple(dict.fromkeys(years)), month, day, months, quarter, to_date)


def _between_dates(text: str) -> TimeWording | None:
    """ "July 22 to September 30, 2023" is a span that ends on the second date."""
    found = _BETWEEN.search(text)
    if not found:
        return None
    month, day, year, last_month, last_day, last_year = found.groups()
    years = set(_YEAR.findall(text))
    if not (last_year := last_year or (years.pop() if len(years) == 1 else None)):
        return None
    start, end = (
        make_date(year or last_year, month, day),
        make_date(last_year, last_month, last_day),
    )
    if not start or not end:
        return None
    days = (end - start).days + 1 + 365 * (not year and end < start)
    return TimeWording((end.year,), end.month, end.day, months_in(days)) if days > 0 else None


def months_in(days: int) -> int:
    """The length of a span. A stub never has the length of a quarter, a half or a year."""
    quarters = round(days / QUARTER_DAYS)
    over = days - quarters * QUARTER_DAYS
    # Quarters are also kept as 12 to 17 whole weeks.
    in_weeks = days % 7 == 0 and -8 * quarters < over < 29
    if quarters and (abs(over) < 7 or in_weeks):
        return 3 * quarters
    months = max(1, round(3 * days / QUARTER_DAYS))
    return months if months % 3 else months + (1 if over > 0 else -1)


def _quarter(text: str) -> int | None:
    found = {
        _ORDINALS.index(word) % 4 + 1 if word else int(before or after)
        for word, before, after in _QUARTER.findall(text)
    } or {_ORDINALS.index(word) % 4 + 1 for word in _BARE_ORDINAL.findall(text)}
    return found.pop() if len(found) == 1 else None


def _months(text: str, quarter: int | None) -> int | None:
    if _SEVERAL_LENGTHS.search(text):
        return None
    lengths = set()
    if not _NOT_A_LENGTH.search(text):
        for word, unit in _LENGTH.findall(text):
            count = count_of(word)
            days = count * (7 if unit == "week" else 1)
            lengths.add(count if unit == "month" else months_in(days))
    if _HALF.search(text):
        lengths.add(6)
    if _AT_END.search(text):
        return 0
    if not lengths and (quarter or _ANY_QUARTER.search(text)):
        lengths.add(3)
    if not lengths and _WHOLE_YEAR.search(text):
        lengths.add(12)
    if _INSTANT.search(text) and lengths not in ({6}, {9}):  # these must not pass for a quarter
        # "Sales for 2024 and assets as of its end" gives no one length.
        return None if lengths or _FOR_A_YEAR.search(text) else 0
    return lengths.pop() or None if len(lengths) == 1 else None


def span_in(text: str) -> int | None:
    """3 for "As of or for the three months ended", whose flows are for that span."""
    return read_wording(_AS_OF.sub("", text)).months or None


def ends_in_date(label: str) -> bool:
    """Whether a label is dated as a balance is: "Goodwill - January 1, 2023"."""
    return bool(_FINAL_DATE.search(label.lower()))


_DATE_WORDS = re.compile(
    rf"\b(?:{_MONTH}|{ANY_SPELT}|{'|'.join(_ORDINALS)}|fiscal|years?|quarters?|months?|weeks?|days|periods?"
    r"|ended|ending|end|as|of|at|for|the|and|to|date|ytd|full|half|unaudited|restated|fy\d*"
    r"|q[1-4]|[1-4]q\d*)\b|[\W\d]"
)


@lru_cache(maxsize=1 << 13)
def is_only_time(text: str) -> bool:
    """Whether the text names a period and nothing else, as "Year ended June 30, 2021:" does."""
    return read_wording(text).says_when and not _DATE_WORDS.sub("", text.lower())


def undated(text: str) -> str:
    """What a heading says besides when."""
    return _DATE_WORDS.sub("", text.lower())


_TIME_PHRASE = re.compile(
    rf"\b(?:{MONTH}\b\.?|(?:{ANY_SPELT})(?=[- ](?:and|month|week|fiscal))"
    rf"|(?:{'|'.join(_ORDINALS)})(?= ?(?:q|f|h|\d|$))"
    r"|fiscal|years?|quarters?|qtr|months?|weeks?|periods?|ended|ending|ytd|half|full|to date"
    r"|as (?:of|at)|(?:for|at) the|^(?:for|at)|fy\d*|q[1-4]|[1-4]q\d*|\d+/\d+/\d+|\d{4}"
    rf"|(?<!level )(?<!tier )(?<!stage )\d\d?(?:st|nd|rd|th)?)(?!\w),?",
    re.IGNORECASE,
)
_LEFT_OVER = re.compile(r"^(?:\W|\b(?:and|or|of|the|to|from|through|at|for|in)\b)+", re.IGNORECASE)


def without_time(heading: str) -> str:
    """ "Americas" for "Three Months Ended June 30, 2023 Americas"."""
    if not read_wording(heading).says_when:
        return heading
    pieces = (_LEFT_OVER.sub("", piece).strip() for piece in _TIME_PHRASE.split(heading))
    return " ".join(filter(None, pieces))
