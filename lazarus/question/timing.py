"""What a question says of time besides its dates: "the last three quarters", "sequentially"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from lazarus.finance.periods import ORDINALS
from lazarus.question.tokens import Token, has, values

_QUARTER = re.compile(
    r"\b(?:q(?P<digit>[1-4])|(?P<word>first|second|third|fourth)[\s-]+(?:fiscal\s+)?(?P<unit>quarter|half)"
    r"|h(?P<half>[12]))\b",
    re.IGNORECASE,
)
_PER = {
    1: re.compile(r"(?i)\bmonthly\b|\bper month\b"),
    3: re.compile(r"(?i)\bquarterly\b|\bper quarter\b"),
    12: re.compile(r"(?i)\bannuali[sz]ed?\b"),
}
_VAGUE = {"early", "mid", "late", "before", "after", "into", "through"}


@dataclass(frozen=True)
class Timing:
    #: Whether it says "latest" or the like, and does not merely leave the period out.
    latest: bool = False
    #: The length of the periods that it speaks of without dating them.
    grain: Literal["year", "quarter", ""] = ""
    #: As in "the last three years".
    count: int | None = None
    #: Whether it wants a figure for each period in a span.
    each: bool = False
    #: Whether its dates are the ends of a span: "from Q1 to Q3", "2019-2022".
    spans: bool = False
    #: The parts of the year that are named with no year, as (months, the quarter it ends in).
    parts: tuple[tuple[int, int], ...] = ()
    #: The length of a window that ends with the period, such as 365 for the trailing year.
    trailing_days: int | None = None
    to_date: bool = False
    #: The months that a flow is to be restated for: 1 for "monthly", and 12 for "annualized".
    per_months: int | None = None
    #: What a single period is compared with.
    against: Literal["year", "quarter", ""] = ""
    #: Whether it speaks of a day or a period's end, at which only a balance has a value.
    instant: bool = False
    #: Whether its one date is only the start of what it asks about: "since 2022".
    since: bool = False
    #: A word before a date that makes it a part of a period, or a bound: "early", "before".
    vague: str = ""
    #: Whether it speaks of a year's end that it does not date: "up since year-end".
    year_end: bool = False
    #: Whether its years and quarters are the calendar's, and not the company's.
    calendar: bool = False
    #: Which print of a figure is wanted, where filings differ.
    version: Literal["restated", "original", ""] = ""


def read_timing(tokens: Sequence[Token]) -> Timing:
    undated = " ".join(token.text for token in tokens if token.role not in ("period", "source"))
    counts = [*values(tokens, "quarters"), *values(tokens, "years")]
    trailing = _trailing_days(tokens)
    spelt = " ".join(token.key for token in tokens if token.role not in ("period", "source"))
    by_quarter = has(tokens, "quarters") or re.search(r"(?i)\bquarter|\bqtr", f"{undated} {spelt}")
    by_year = has(tokens, "years") or re.search(r"(?i)\byear|\bannual|\bfy\b", undated)
    return Timing(
        latest=has(tokens, "latest"),
        grain="quarter" if by_quarter else "year" if by_year else "",
        count=None if trailing else next(iter(counts), None),
        each=has(tokens, "every", "series"),
        spans=_spans(tokens),
        parts=tuple(dict.fromkeys(map(_part, _QUARTER.finditer(undated)))),
        trailing_days=trailing,
        to_date=has(tokens, "to_date"),
        per_months=next((months for months, said in _PER.items() if said.search(undated)), None),
        against=(
            "quarter"
            if has(tokens, "quarter_on_quarter")
            else "year"
            if has(tokens, "year_on_year")
            else ""
        ),
        instant=not trailing and any(map(_is_instant, tokens)),
        since=bool(_before_dates(tokens) & {"since"}),
        vague=min(_before_dates(tokens) & _VAGUE, default=""),
        year_end=bool(re.search(r"(?i)\byear[- ]end", undated)),
        calendar=any(
            re.search(r"(?i)\bcalendar|\bc(?:[yq] ?\d|\dq)", token.text) for token in tokens
        ),
        version="original"
        if has(tokens, "original")
        else "restated"
        if has(tokens, "restated")
        else "",
    )


def _before_dates(tokens: Sequence[Token]) -> set[str]:
    said = [token for token in tokens if token.key != "the"]
    return {token.key for token, following in pairwise(said) if following.role == "period"}


def _is_instant(token: Token) -> bool:
    if token.role != "period" or token.value.months:
        return token.role == "period" and token.value.opens
    return bool(
        token.value.day
        or token.value.opens
        or re.search(r"(?i)\bend\b|\bye", token.text.replace("year", ""))
    )


def _spans(tokens: Sequence[Token]) -> bool:
    dates = [at for at, token in enumerate(tokens) if token.role == "period"]
    linked = len(dates) == 2 and tokens[dates[1] - 1].key in ("to", "through", "thru", "until")
    is_extreme = any(t.role in ("higher", "lower") and t.key.endswith("est") for t in tokens)
    linked = linked or (len(dates) == 2 and is_extreme and tokens[dates[0] - 1].key == "between")
    is_range = linked and not has(tokens[dates[0] : dates[1]], "versus")
    return is_range or any(period.through for period in values(tokens, "period"))


def _trailing_days(tokens: Sequence[Token]) -> int | None:
    days = [*values(tokens, "last_days"), *(round(30.42 * n) for n in values(tokens, "months"))]
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        # "The four quarters ended ..." is one figure, and "the last four quarters" are four.
        is_ended = before.key == "the" and after.keys[:1] in (("ended",), ("ending",), ("through",))
        is_summed = is_ended and not has(tokens, "every", "series")
        days += [round(91.25 * token.value)] if token.role == "quarters" and is_summed else []
    return next(iter(days), 365 if has(tokens, "trailing") else None)


def _part(found: re.Match[str]) -> tuple[int, int]:
    written = found["digit"] or found["half"]
    number = int(written) if written else ORDINALS.index(found["word"].lower()) + 1
    is_half = found["half"] or (found["unit"] or "").lower() == "half"
    return (6, min(2 * number, 4)) if is_half else (3, number)
