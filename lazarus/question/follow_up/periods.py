"""A period that is named by its place beside an earlier question's: "the quarter before"."""

import re
from dataclasses import replace

from lazarus.finance.dates import MONTH, month_number
from lazarus.finance.periods import ORDINALS, Period, PeriodMention, find_periods
from lazarus.question.follow_up.pairs import is_over_time
from lazarus.question.follow_up.turns import first_filings
from lazarus.question.request import Request
from lazarus.question.scope import resolve_period
from lazarus.text.function_words import PREPOSITIONS
from lazarus.text.spelt_numbers import count_of, spelt

_SAME = r"(?:that same|that|same|comparable|corresponding|equivalent)"
_UNIT = r"(?:fiscal )?(?:year|yr|fy|quarter|qtr|q|period|one)"
_RELATIVE = re.compile(
    rf"\b(?:(?P<the>the )|a )?(?:{_SAME} (?:quarter|qtr|period|time|date|point),? (?:of |in )?"
    r"(?:the |a )?)?"
    rf"(?:(?:(?P<count>\d\d?|{spelt(1, 12)}) )?(?P<unit>{_UNIT}|month)s?[- ]"
    r"(?P<way>before|earlier|prior|previous|ago|back|after|later)\b"
    r"(?!\s+(?:tax|interest|\d))(?: (?:to |than )?(?:that|this)(?: one)?)?"
    rf"|(?P<which>previous|prior|preceding|next|following|last|p(?=[yq]\b))[- ]?"
    rf"(?:(?<!last )(?P<several>[2-9]|{spelt(2, 9)}) )?"
    rf"(?P<named>{_UNIT}|y)s?\b)(?:['’]s)?(?:[- ](?:quarter|qtr|period|comp|(?P<end>end))\b)?",
    re.IGNORECASE,
)
_UNMOVED = re.compile(
    rf"\b(?:(?:in|for|at|on|of|during|ended) )?(?:the )?{_SAME} "
    r"(?:fiscal )?(?:year|quarter|period|date|time)\b",
    re.IGNORECASE,
)
_PART = re.compile(
    rf"\b(?:the )?(?:fiscal )?(?:q(?P<q>[1-4])|(?P<nq>[1-4])q|h(?P<h>[12])|(?P<nh>[12])h"
    rf"|(?P<nth>(?a:{'|'.join(ORDINALS)}))[- ](?P<of>quarter|half)"
    r"|(?<!last )(?<!past )(?:first )?(?P<months>(?a:three|six|nine|[369]))[- ]months?(?: period)?"
    r"|(?P<to_date>ytd|year[- ]to[- ]date)|(?P<year>(?:full|whole)[- ](?:fiscal )?year"
    r"|(?<=for )the year(?=\W*$))"
    r"|(?P<start>(?:start|beginning) of the year|(?<=at )year[- ]end)"
    r"|(?<=the )quarter(?=\W*(?:alone|only|itself|$)))\b",
    re.IGNORECASE,
)
_MONTH = re.compile(rf"\b(?P<name>(?=[A-Z])(?i:{MONTH}))(?: \d\d?\b|(?= quarter))")
#: What stands before a period that the earlier one is compared with.
COMPARED = re.compile(
    r"\b(?:than|vs\.?|versus|against|from|since|over|(?:up|down) on|compared? (?:to|with))"
    r"(?: (?:in|at|the))* $",
    re.IGNORECASE,
)
_PARTS = {(6, 2): "the first half", (6, 4): "the second half", (9, 3): "the first nine months"}


def with_dates(question: str, earlier: Request) -> str:
    """The question with each such period written out, unless it is only compared with."""
    if moved := _RELATIVE.search(question):
        if COMPARED.search(question, 0, moved.start()) or find_periods(question):
            return question
        lead, when = question[: moved.start()], _shifted(moved, earlier)
        is_linked = (lead.lower().split() or ["in"])[-1] in PREPOSITIONS
        link = "" if is_linked else "at " if "end of" in when else "in "
        return f"{lead}{link}{when}{question[moved.end() :]}"
    question = _UNMOVED.sub("", question)
    if dates := find_periods(question):
        return _with_same_quarter(question, dates[0].span, earlier) if not dates[1:] else question
    if month := _MONTH.search(question):
        return _with_year(question, month, earlier)
    return _PART.sub(lambda part: _written(_part_of_year(part, _periods(earlier)[-1])), question)


def _shifted(moved: re.Match[str], earlier: Request) -> str:
    periods = _periods(earlier)
    way, unit = (moved["way"] or moved["which"]).lower(), (moved["unit"] or moved["named"]).lower()
    own = 1 if periods[0].months == 3 or (not periods[0].months and periods[0].quarter < 4) else 4
    quarters = {"q": 1, "y": 4, "f": 4, "m": 1 / 3}.get(unit.removeprefix("fiscal ")[0], own)
    quarters *= 1 if way in ("after", "later", "next", "following") else -1
    count = count_of(moved["count"] or moved["several"] or "1")
    # "The two years before" are two, and "two years before" is one.
    steps = (
        range(count, 0, -1) if (moved["the"] or moved["several"]) and unit != "month" else [count]
    )
    start = periods[-1] if is_over_time(earlier) or quarters > 0 else periods[0]
    if start.months == 12 and start.quarter < 4 and not quarters % 4:  # no fiscal year's name fits
        old = earlier.scope.periods[0]
        year = old.year + round(quarters * count / 4)
        return "the " + earlier.text[slice(*old.span)].replace(str(old.year), str(year))
    if moved["end"] or earlier.timing.instant:
        start = replace(start, months=0, quarter=4 if moved["end"] else start.quarter)
    return " and ".join(_written(_moved(start, round(quarters * step))) for step in steps)


def _moved(period: Period, quarters: int) -> Period:
    year, quarter = divmod(4 * period.fiscal_year + period.quarter - 1 + quarters, 4)
    months = 3 if quarters % 4 and period.months != 0 else period.months
    return Period(year, None, months, quarter + 1)


def _part_of_year(part: re.Match[str], period: Period) -> Period:
    if part["start"]:  # during a year, "year end" is the last one
        is_own = period.quarter == 4 and "end" in part["start"].lower()
        return Period(period.fiscal_year - (not is_own), months=0)
    nth = ORDINALS.index(part["nth"].lower()) + 1 if part["nth"] else 0
    if part["h"] or part["nh"] or (part["of"] or "").lower() == "half":
        return Period(period.fiscal_year, None, 6, min(2 * int(part["h"] or part["nh"] or nth), 4))
    months = 3 * period.quarter if part["to_date"] else count_of(part["months"] or "3")
    if months > 3 or part["year"]:
        months = 12 if part["year"] else months
        return Period(period.fiscal_year, None, months, months // 3)
    return Period(
        period.fiscal_year, None, 3, int(part["q"] or part["nq"] or nth or period.quarter)
    )


def _with_year(question: str, month: re.Match[str], earlier: Request) -> str:
    """ "The March quarter" is the last one that ended by the earlier period's end."""
    last = _periods(earlier)[-1]
    filings = first_filings(earlier)
    for year in range(last.fiscal_year + 1, last.fiscal_year - 3, -1):
        mention = PeriodMention(month.span(), year, month=month_number(month["name"]))
        period = resolve_period(mention, filings)
        if (period.fiscal_year, period.quarter) <= (last.fiscal_year, last.quarter):
            break
    return f"{question[: month.end()]} {year}{question[month.end() :]}"


def _with_same_quarter(question: str, span: tuple[int, int], earlier: Request) -> str:
    """After "Q2 2024", a bare "2023" is that year's second quarter."""
    year, mentions = question[slice(*span)], earlier.scope.periods
    if not (year.isdigit() and len(mentions) == 1 and mentions[0].months in (3, 6, 9)):
        return question
    moved = _moved(_periods(earlier)[0], 4 * (int(year) - mentions[0].year))
    return f"{question[: span[0]]}{_written(moved)}{question[span[1] :]}"


def _written(period: Period) -> str:
    """In words that `find_periods` reads."""
    year = f"FY{period.fiscal_year}"
    if part := _PARTS.get((period.months or 0, period.quarter)):
        return f"{part} of {year}"
    named = f"Q{period.quarter} {year}" if period.months == 3 or period.quarter < 4 else year
    return f"the end of {named}" if period.months == 0 else named


def _periods(request: Request) -> list[Period]:
    """Those that it names, oldest first, or else the last that its company reports on."""
    filings = first_filings(request)
    mentions = request.scope.periods
    named = [resolve_period(mention, filings) for mention in mentions]
    named += [Period(mention.through) for mention in mentions if mention.through]
    if named:
        return sorted(named, key=lambda period: (period.fiscal_year, period.quarter))
    ends = [(f.fiscal_year or 0, f.fiscal_quarter or 4) for f in filings if f.is_periodic]
    years = [end for end in ends if end[1] == 4 and request.timing.grain != "quarter"]
    year, quarter = max(years or ends, default=(0, 4))
    return [Period(year, quarter=quarter)]
