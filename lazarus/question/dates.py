"""The periods that a question names, with those that only its other words or the filings settle."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lazarus.finance.dates import MONTH, month_number
from lazarus.finance.periods import ORDINALS, TO_DATE, Period, PeriodMention, find_periods
from lazarus.question.fiscal import last_reported, resolve_period
from lazarus.values.filing import Filing

_TO_DATE = re.compile(
    rf"\b(?P<denied>(?:not|than|opposed to)\s+(?:the\s+)?)?(?:{TO_DATE}|so far(?= in\b))\b",
    re.IGNORECASE,
)
_SAME = r"(?:same|comparable|corresponding)"
#: After "than", "from" or "versus" it is what a period is compared with, which `Timing` reads.
_RELATIVE = re.compile(
    r"(?<!than )\b(?:in|for|during|at|as of|between) (?P<phrase>(?:the end of )?(?:the|its) (?:"
    rf"(?P<year_ago>(?:year[- ](?:ago|earlier)|prior[- ]year) (?:{_SAME} )?(?:quarter|period)"
    rf"|{_SAME} (?:quarter|period) (?:of |in )?(?:the )?"
    r"(?:(?:last|prior|previous) year|a year (?:ago|earlier)))"
    r"|(?P<prior>(?:prior|previous|preceding) quarter)"
    rf"|(?:(?P<earlier>prior|previous)|last|latest|most recent|{MONTH}(?: \d\d)?) "
    r"(?:fiscal )?year[- ]end))\b",
    re.IGNORECASE,
)
_QUARTER = re.compile(
    r"\b(?:in|for|during|from|to|than|versus|vs\.?) (?P<phrase>the "
    rf"(?:(?P<month>{MONTH})\.?|(?P<nth>{'|'.join(ORDINALS)})) quarter)\b(?! 10| report)",
    re.IGNORECASE,
)
_OF = re.compile(r" (?:to|of|than|before) (?:the )?", re.IGNORECASE)


def find_asked_periods(question: str) -> tuple[PeriodMention, ...]:
    """In a question, "year to date" holds for its periods wherever it stands."""
    found = find_periods(question)
    detached = [
        said.end()
        for said in _TO_DATE.finditer(question)
        if not (said["denied"] or any(a <= said.end() <= b for a, b in (p.span for p in found)))
    ]
    # It does not reach into a later sentence: "It prints only the year to date. What of Q3?"
    reach = question.find(". ", detached[-1]) % (len(question) + 1) if detached else 0
    return tuple(replace(p, to_date=True) if p.span[0] < reach else p for p in found)


def with_relative_periods(
    question: str, dated: Sequence[PeriodMention], filings: Sequence[Filing]
) -> tuple[PeriodMention, ...]:
    """Adds "the year-ago quarter" and the like, counted from the one date or the last report."""
    found = list(dated)
    phrases = (*_RELATIVE.finditer(question), *_QUARTER.finditer(question))
    for said in phrases if len(dated) < 2 else ():
        start, end = said.span("phrase")
        if any(a < end and start < b for a, b in (mention.span for mention in dated)):
            continue
        anchor = resolve_period(dated[0], filings) if dated else last_reported(filings)
        if dated and _OF.fullmatch(question, end, dated[0].span[0]):
            end = dated[0].span[1]
        for period in _counted_from(anchor, said, filings) if anchor else ():
            found = [mention for mention in found if not start < mention.span[0] < end]
            quarter = None if period.quarter == 4 and not period.months else period.quarter
            found.append(PeriodMention((start, end), period.fiscal_year, quarter, period.months))
    return tuple(sorted(found, key=lambda mention: mention.span))


def _counted_from(
    anchor: Period, said: re.Match[str], filings: Sequence[Filing]
) -> Iterator[Period]:
    """Nothing where the words could mean several periods."""
    year, quarter, words = anchor.fiscal_year, anchor.quarter, said.groupdict()
    if "quarter" not in said[0].lower():
        if not said["year_ago"]:
            yield Period(year - (quarter < 4 or bool(said["earlier"])))
        elif anchor.months or quarter in (1, 4):
            yield replace(anchor, fiscal_year=year - 1)
    elif words.get("nth"):
        # Beside a bare year or no date at all, `Timing.parts` has it.
        nth = ORDINALS.index(said["nth"].lower()) + 1
        yield from [Period(year - (nth > quarter), None, 3, nth)] if anchor.months else ()
    elif quarter == 4 and anchor.months != 3 and not anchor.end:
        return  # a whole year does not say which of its quarters to count from
    elif words.get("month"):
        month = month_number(said["month"])
        days = (PeriodMention((0, 0), year + back, None, 3, month) for back in (1, 0, -1, -2))
        periods = (resolve_period(day, filings) for day in days)
        yield from [p for p in periods if (p.fiscal_year, p.quarter) <= (year, quarter)][:1]
    elif said["prior"]:
        yield replace(replace(anchor, months=3).opening, months=3)
    else:
        yield Period(year - 1, None, 3, quarter)
