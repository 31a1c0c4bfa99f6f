"""Periods as filings report them, and as people ask for them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache

from lazarus.finance.dates import MONTH, full_year, make_date, month_number
from lazarus.finance.scales import SCALE_WORD
from lazarus.text.spelt_numbers import SPELT


@dataclass(frozen=True, slots=True)
class Period:
    """The instant or span that a figure covers, in the company's own fiscal calendar."""

    fiscal_year: int
    end: date | None = None
    #: 0 for an instant; 3, 6, 9 or 12 for a span; None where the heading does not say which.
    months: int | None = None
    #: The fiscal quarter in which the period ends: 4 at the year end.
    quarter: int = 4

    @property
    def opening(self) -> "Period":
        """The period whose closing balances this one opens with."""
        quarters = (self.months or (12 if self.quarter == 4 else 3)) // 3
        year, index = divmod(4 * self.fiscal_year + self.quarter - 1 - quarters, 4)
        return Period(year, quarter=index + 1)

    def __str__(self) -> str:
        if self.months == 3 or (not self.months and self.quarter != 4):
            return f"Q{self.quarter} FY{self.fiscal_year}"
        if self.months and (self.months != 12 or self.quarter != 4):
            return f"{self.months} months to Q{self.quarter} FY{self.fiscal_year}"
        return f"FY{self.fiscal_year}"


@dataclass(frozen=True, slots=True)
class PeriodMention:
    """A period as worded in a question or an answer, before it meets a fiscal calendar."""

    span: tuple[int, int]
    #: The fiscal year, or the calendar year when `month` is given.
    year: int
    quarter: int | None = None
    #: The length asked for ("first half" is 6), or None where the wording leaves it open.
    months: int | None = None
    month: int | None = None
    day: int | None = None
    #: The last year of a range such as "2018 through 2022".
    through: int | None = None
    #: Whether it runs from the start of the fiscal year, however long that makes it.
    to_date: bool = False
    #: Whether it is the day on which that period starts: "going into 2022".
    opens: bool = False


#: Of quarters and halves.
ORDINALS = ("first", "second", "third", "fourth")
_NUMBERS = {word: at for at, word in enumerate(ORDINALS, 1)} | {"last": 4, "final": 4}
_NUMBERS |= {"front": 1, "back": 2, "latter": 2}
_NUMBERS |= SPELT

_MONTH = rf"(?P<month>{MONTH})\.?"
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?"
_FULL_YEAR = r"(?:19[5-9]\d|20\d\d)"
_ANY_YEAR = rf"(?P<year>{_FULL_YEAR}|\d\d)"
_FISCAL = r"(?:fye?|ye|cy|(?:fiscal|financial|calendar)(?:[\s-]+years?)?)"
#: What shows that digits are an amount after all, or the form in "the Q2 10-Q".
_NO_AMOUNT = (
    rf"(?!\d|(?<=\b10)[\s-]?[kq]s?\b|[.,]\d{{1,3}}\b|%|\s*(?:%(?!\s*(?:ch|growth))|{SCALE_WORD}\b))"
)
#: A PDF may lose the space before a year: "in2018".
_START = r"(?:(?<![\w$€£¥])(?<!\d[.,])|(?:(?<= in)|(?<= of)|(?<= for))(?=\d{4}))"


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


#: Wordings that hold a year, most specific first.
_ANCHORS = tuple(
    _pattern(rf"{_START}{source}{_NO_AMOUNT}(?![a-z])")
    for source in (
        rf"(?P<year>{_FULL_YEAR})[-/](?P<month>[01]?\d)[-/](?P<day>[0-3]?\d)",
        rf"(?P<month>[0-3]?\d)(?P<mark>[-/.])(?P<day>[0-3]?\d)(?P=mark){_ANY_YEAR}",
        rf"{_MONTH},?\s*{_DAY}(?:\s*,\s*|\s+)(?P<year>{_FULL_YEAR})",
        rf"{_DAY}[\s-]+(?:of\s+)?{_MONTH}(?:,?\s+(?=\d{{4}})|-){_ANY_YEAR}",
        rf"{_MONTH}(?:,?\s*(?:of\s+(?:calendar\s+)?)?(?=\d{{4}})|\s*['’-]){_ANY_YEAR}",
        rf"{_MONTH}[\s-]+(?P<unit>quarter|qtr)\s+(?:of\s+)?(?P<year>{_FULL_YEAR})",
        rf"(?P<month>0?[1-9]|1[0-2])/(?P<year>{_FULL_YEAR})",
        rf"[fc]?(?P<part>q[1-4]|[1-4]q|h[12]|[12]h|[369]m(?=\d))\s?(?:-?fy\s?|['’/-])?{_ANY_YEAR}",
        rf"(?:{_FISCAL}\s*)?(?:{_FULL_YEAR}/(?=\d\d\b)|(?<=fy)\d\d/)(?P<year>\d\d)",
        rf"(?:{_FISCAL}[\s'’-]*|(?=\d{{4}})){_ANY_YEAR}(?:-?(?P<part>q[1-4]|h[12])|fy|a)?",
        r"['’](?P<year>\d\d)",
    )
)
_NTH = r"(?:first|second|third|fourth|last|final|[1-4](?:st|nd|rd|th))"
_PART = (
    r"(?:(?:fiscal\s+)?(?:q[1-4]|[1-4]q|h[12]|[12]h)|[69]m|(?:quarter|qtr)\s+[1-4]"
    rf"|(?:fiscal\s+)?{_NTH}[\s-]+(?:(?:fiscal|calendar)\s+)?(?:quarter|qtr|half|semester)"
    r"|(?:front|back|latter)[\s-]+half"
    r"|(?:first\s+|last\s+)?(?:three|six|nine|twelve|[369]|12)[\s-]+months?(?:\s+period)?"
    r"|first\s+(?:two|three)\s+(?:fiscal\s+)?quarters"
    r"|(?:[1-5]\d|thirteen|twenty-six|thirty-nine|fifty-t(?:wo|hree))[\s-]+weeks?(?:\s+period)?)"
)
TO_DATE = r"(?:year[\s-]+(?:to[\s-]+date|so\s+far)|f?ytd)"
_UNIT = r"(?:(?:fiscal\s+)?(?:quarter|half[\s-]year|years?)|fy)"
_ENDED = (
    r"(?:(?:that|which)\s+)?"
    r"(?:(?:end(?:ed|ing|s)?|finished)(?:\s+(?:on|in))?|to|through|thru|until)"
)
_END = r"(?:(?:fiscal\s+)?(?:year|quarter)[\s-]*end|fye|ye|close)"
_PART_BEFORE = _pattern(
    rf"\b(?P<part>{_PART})s?[\s,-]*(?:(?:of|in|for)\s+(?:(?:the|its)\s+)?(?:year\s+)?)?$"
)
#: "The two years to June 2023" are no one year.
_ENDED_BEFORE = _pattern(
    rf"\b(?:(?P<several>two|three|four|five|[2-5])\s+)?(?:5[23]-week\s+)?"
    rf"(?P<part>{_PART}|{_UNIT})\s+{_ENDED}\s+$"
)
_PART_AFTER = _pattern(rf"(?:['’]s)?[\s-]+(?P<part>{_PART})\b(?!\s*(?:of\s+)?(?:{_FISCAL}|'?\d))")
_UNIT_AFTER = _pattern(rf"\s+(?P<part>{_UNIT})s?\b(?![\s-]*(?:end|over|on|to)\b)")
_TO_DATE_BEFORE = _pattern(rf"\b{TO_DATE}\s+(?:(?:through|thru|to|as\s+of|at|for|in)\s+)?$")
_TO_DATE_AFTER = _pattern(rf"[\s,]+{TO_DATE}\b")
_THROUGH_AFTER = _pattern(
    rf"[\s,]+(?:{TO_DATE}\s+(?:at|as\s+of|to)|(?:{TO_DATE}\s+)?(?:through|thru))\s+(?:the\s+)?"
    rf"(?P<part>{_PART})\b(?!\s*(?:of\s+)?(?:{_FISCAL}|'?\d))"
)
_MONTH_BEFORE = _pattern(rf"\b{_MONTH}\s*(?:[-–—]|to|through|thru|until)\s*$")
_SHIFT_BEFORE = _pattern(
    r"\b(?:(?:a|(?P<count>one|two|three))\s+)?(?:(?:fiscal\s+)?years?|(?P<quarter>quarter))\s+"
    r"(?:(?:\w+ly|just|right)\s+)?(?:before|prior\s+to|preceding|earlier\s+than"
    r"|(?P<later>after|following))\s+(?:(?:the|its)\s+)?(?:one\s+end\w+\s+)?$"
)
_OPENS_BEFORE = _pattern(
    r"\b(?:(?:start|beginning|outset)\s+of|entering|(?:go|going|went|come|coming|came|head\w*"
    r"|bring|brought|carr\w+)\s+into|(?P<verb>(?:start|enter|open)(?:ed|s)?|beg[ia]ns?))\s+"
    r"(?:(?:the|its)\s+)?$"
)
_WITH_AFTER = _pattern(r"\s+with\b")
_FROM_A_FIRST = _pattern(
    rf"\b(?P<between>between\s+)?{_MONTH}\s*1(?:st)?(?:,?\s+{_FULL_YEAR})?,?\s*"
    r"(?(between)and|(?:[-–—]|to|through|thru|until))\s*$"
)
_WORDS_BEFORE = _pattern(rf"\b(?:(?:end|{_END})(?:\s+of)?|full[\s-]+year|(?<=the\s)year)\s+$")
_WORDS_AFTER = _pattern(rf"\s+(?:{_END}|(?:fiscal|financial|full)\s+(?:year|period))\b")
_RANGE = _pattern(r"\s*(?:[-–—]|to|through|thru|until)\s*")
_SHORT_RANGE = _pattern(rf"\s?[-–—]\s?(?P<year>\d\d){_NO_AMOUNT}(?![\w-])")
_AND = r"\s*(?:,|,?\s*(?:and|or|&)|vs\.?|versus|over|to|compared\s+(?:to|with))\s*(?:the\s+)?"
_LISTED = _pattern(r"\s*(?:,|,?\s*and)\s*")
_PART_LISTED_BEFORE = _pattern(rf"\b(?:(?P<part>{_PART})|(?P<nth>{_NTH})){_AND}$")
_MONTH_LISTED_BEFORE = _pattern(rf"\b{_MONTH}(?:\s+quarter)?{_AND}$")
_DAY_LISTED_BEFORE = _pattern(rf"\b(?P<date>{_MONTH}\s*{_DAY}){_AND}$")
#: How far from its year the rest of a wording is looked for.
_REACH = 60


@lru_cache(maxsize=8)  # a sentence is searched for its figures, and then again for its times
def find_periods(text: str) -> tuple[PeriodMention, ...]:
    """Every period that the text names with a year, in order; each span is the whole wording.

    "2018 to 2022" and "2020-22" are one mention with `through`; "between 2018 and 2022" is two.
    A year end, as in "YE22", leaves `months` open, since flows are asked for that way too.
    """
    found: list[PeriodMention] = []
    for anchor in _anchors(text):
        floor = found[-1].span[1] if found else 0
        mention = _widened(anchor, text, floor)
        if whole := _from_a_first(mention, text):
            found = [*(other for other in found if other.span[1] <= whole.span[0]), whole]
        elif found and (joined := _as_range(found[-1], mention, text)):
            found[-1] = joined
        elif found and _continues_dates(found[-1], mention, text):
            found.append(replace(found[-1], span=mention.span, year=mention.year))
        else:
            found += [*_sharing_year(mention, text, floor), mention]
    return tuple(found)


def says_fiscal(text: str) -> bool:
    """Whether it writes "FY2019" or "fiscal 2019", and not only "2019"."""
    return bool(re.search(r"\b(?:fy|fiscal)", text, re.IGNORECASE))


def _anchors(text: str) -> list[PeriodMention]:
    taken = bytearray(len(text))
    anchors = []
    for pattern in _ANCHORS:
        for match in pattern.finditer(text):
            start, end = match.span()
            if not any(taken[start:end]) and (anchor := _read_anchor(match)):
                taken[start:end] = b"\x01" * (end - start)
                anchors.append(anchor)
    return sorted(anchors, key=lambda anchor: anchor.span)


def _read_anchor(match: re.Match[str]) -> PeriodMention | None:
    groups = match.groupdict()
    mention = PeriodMention(match.span(), full_year(groups["year"]))
    if not (named := groups.get("month")):
        return _with_part(mention, groups["part"]) if groups.get("part") else mention
    day = groups.get("day")
    if not (named_day := make_date(groups["year"], named, day or "1")):
        return None
    months = 3 if groups.get("unit") else None
    return replace(
        mention, months=months, month=named_day.month, day=named_day.day if day else None
    )


def _with_part(mention: PeriodMention, wording: str) -> PeriodMention:
    """Apply "Q2", "first half", "nine months", "13 weeks" or "year" to a year or a date."""
    words = re.findall(r"[a-z]+|\d+", wording.casefold())
    numbers = [
        int(w) if w.isdigit() else _NUMBERS[w] for w in words if w.isdigit() or w in _NUMBERS
    ]
    number = (sum(numbers) if "week" in wording.casefold() else numbers[-1]) if numbers else None
    if {"q", "quarter", "qtr"}.intersection(words):
        months, quarter = 3, number
    elif "quarters" in words and number:
        months, quarter = 3 * number, number
    elif {"h", "half", "semester"}.intersection(words):
        months, quarter = 6, 2 if number == 1 else 4
    elif number is None:
        months, quarter = 12, None
    else:
        quarters = round(number / (13 if "week" in wording.casefold() else 3))
        months, quarter = 3 * quarters, quarters if quarters < 4 else None
        quarter = 4 if quarter and "last" in words else quarter
    return replace(mention, months=months, quarter=None if mention.month else quarter)


def _widened(mention: PeriodMention, text: str, floor: int) -> PeriodMention:
    """Take in the words on either side of a year or a date that belong to it."""

    def take(before: re.Pattern[str] | None, after: re.Pattern[str] | None) -> re.Match[str] | None:
        nonlocal mention
        start, end = mention.span
        match = before.search(text, max(floor, start - _REACH), start) if before else None
        match = None if match and match.groupdict().get("several") else match
        match = match or (after.match(text, end) if after else None)
        if match:
            mention = replace(mention, span=(min(start, match.start()), max(end, match.end())))
        return match

    if mention.months is None:
        ended = take(_ENDED_BEFORE, _UNIT_AFTER) if mention.month else None
        if part := ended or take(_PART_BEFORE, _PART_AFTER):
            mention = _with_part(mention, part["part"])
    is_month = mention.month and not mention.day and mention.months in (None, 3)
    if is_month and (first := take(_MONTH_BEFORE, None)):  # "April to September 2023"
        start = make_date(str(mention.year), first["month"], "1")
        mention = replace(
            mention, months=((mention.month or 0) - start.month) % 12 + 1 if start else None
        )
    through_part = take(None, _THROUGH_AFTER) if _is_whole_year(mention) else None
    mention = _with_part(mention, through_part["part"]) if through_part else mention
    if mention.quarter and (through_part or take(_TO_DATE_BEFORE, _TO_DATE_AFTER)):
        mention = replace(mention, months=3 * mention.quarter)
    if _is_whole_year(mention) and (short := _SHORT_RANGE.match(text, mention.span[1])):
        through = mention.year // 100 * 100 + int(short["year"])
        if 0 < through - mention.year <= 20:
            mention = replace(mention, span=(mention.span[0], short.end()), through=through)
    take(_WORDS_BEFORE, None)
    take(None, _WORDS_AFTER)
    if shift := take(_SHIFT_BEFORE, None):
        mention = _shifted(mention, shift)
        take(_WORDS_BEFORE, None)
    return _with_opening(mention, text, floor)


def _with_opening(mention: PeriodMention, text: str, floor: int) -> PeriodMention:
    """ "At the start of 2022", "it entered Q2 2022 with". A month opens no period of a report."""
    start, end = mention.span
    opens = _OPENS_BEFORE.search(text, max(floor, start - _REACH), start)
    if not opens or (mention.month and not mention.months):
        return mention
    if opens["verb"] and not _WITH_AFTER.match(text, end):
        return mention
    return replace(mention, span=(opens.start(), end), opens=True)


def _from_a_first(last: PeriodMention, text: str) -> PeriodMention | None:
    """ "April 1 to September 30, 2023" is one span, if it is of whole quarters within a year."""
    start, end = last.span
    is_end = last.month and (last.day or 0) >= 28 and not last.months
    first = _FROM_A_FIRST.search(text, max(0, start - _REACH), start) if is_end else None
    if not (first and last.month):
        return None
    back = last.month - month_number(first["month"])
    months, year = back % 12 + 1, re.search(_FULL_YEAR, first[0])
    if months % 3 or (year and int(year[0]) != last.year - (back < 0)):
        return None
    return replace(last, span=(first.start("month"), end), months=months)


def _shifted(mention: PeriodMention, shift: re.Match[str]) -> PeriodMention:
    """ "The year before 2024", "the quarter after Q4 2023"."""
    steps = _NUMBERS.get((shift["count"] or "").lower(), 1) * (1 if shift["later"] else -1)
    if not shift["quarter"]:
        return replace(mention, year=mention.year + steps)
    if mention.month:
        year, month = divmod(12 * mention.year + mention.month - 1 + 3 * steps, 12)
        return replace(mention, year=year, month=month + 1, day=None, months=3)
    edge = mention.quarter or (4 if shift["later"] else 1)
    year, quarter = divmod(4 * mention.year + edge - 1 + steps, 4)
    return replace(mention, year=year, quarter=quarter + 1, months=3)


def _is_whole_year(mention: PeriodMention) -> bool:
    return not (mention.month or mention.quarter or mention.through)


def _as_range(first: PeriodMention, last: PeriodMention, text: str) -> PeriodMention | None:
    linked = _RANGE.fullmatch(text, first.span[1], last.span[0])
    if linked and _is_whole_year(first) and _is_whole_year(last) and first.year < last.year:
        return replace(first, span=(first.span[0], last.span[1]), through=last.year)
    return None


def _continues_dates(first: PeriodMention, then: PeriodMention, text: str) -> bool:
    """Whether `then` is the bare year in "December 31, 2022 and 2021"."""
    bare = text[slice(*then.span)].isdigit()
    return bool(first.day and bare and _LISTED.fullmatch(text, first.span[1], then.span[0]))


def _sharing_year(mention: PeriodMention, text: str, floor: int) -> Iterator[PeriodMention]:
    """The first quarters of "Q1, Q2 and Q3 2023", or the first day of "May 1 and June 1, 2023"."""
    start = mention.span[0]
    dated = mention.day and _DAY_LISTED_BEFORE.search(text, max(floor, start - _REACH), start)
    if dated and (day := make_date(str(mention.year), dated["month"], dated["day"])):
        year = mention.year - (day.month > (mention.month or 12))
        yield PeriodMention(dated.span("date"), year, month=day.month, day=day.day)
    named = _MONTH_LISTED_BEFORE.search(text, max(floor, start - _REACH), start)
    if named and mention.month and mention.months == 3 and not mention.day:
        month = month_number(named["month"])
        year = mention.year - (month > mention.month)
        yield PeriodMention(named.span("month"), year, months=3, month=month)
    listed = _PART_LISTED_BEFORE.search(text, max(floor, start - _REACH), start)
    if mention.quarter and listed:
        span = listed.span("part" if listed["part"] else "nth")
        wording = listed["part"] or f"{listed['nth']} {'half' if mention.months == 6 else 'q'}"
        earlier = _with_part(PeriodMention(span, mention.year), wording)
        yield from _sharing_year(earlier, text, floor)
        yield earlier
