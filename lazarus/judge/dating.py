"""Which period a sentence gives to each of its figures."""

import re
from collections.abc import Sequence
from dataclasses import replace

from lazarus.finance.periods import PeriodMention, find_periods
from lazarus.judge.sentences import Sentence
from lazarus.judge.wording import cue

Span = tuple[int, int]
Periods = tuple[PeriodMention, ...]

_IN = r"(?:in|for|at|on|during|by|as\s+(?:of|at))"
#: What may stand between a figure and a period that follows it, as in "$5 million of sales in".
_FOLLOWS = re.compile(
    rf"(?:\s+(?!(?:and|while|but|from|to|vs|versus|compared|than|over|against|whereas)\b)[\w&'-]+){{0,9}}?"
    rf"\s+{_IN}\s+(?:the\s+)?(?:(?:beginning|start|end|close)\s+of\s+(?:the\s+)?)?|\s*\((?:{_IN}\s+)?",
    re.IGNORECASE,
)
_BASE = re.compile(
    r"\b(?:from|since|vs\.?|versus|than(?:\s+in)?|over|compared\s+(?:to|with))\s+(?:the\s+)?$",
    re.IGNORECASE,
)
#: In "the 2022 10-K" the year is the filing's, which reports on other years too.
_OF_A_FILING = re.compile(r"\s+(?:form\s+)?(?:10-?[kq]|8-?k|annual\s+report|filing)", re.IGNORECASE)
_AFTER_A_FILING = re.compile(
    r"(?:10-?[kq]|8-?k|report|filing|release)\s+(?:for|dated|of|filed|issued)(?:\s+(?:the|on))?\s+$",
    re.IGNORECASE,
)


def date_figures(sentence: Sentence, figures: Sequence[Span]) -> list[Periods]:
    """For each figure, the periods that it is said to be for; none where that is left open."""
    text = sentence.text
    periods = stated_periods(text)
    if not periods:
        inherited = next(filter(None, map(stated_periods, sentence.headings)), ())
        return [inherited] * len(figures)
    if "respectively" in text and len(periods) > 1 and not len(figures) % len(periods):
        return [(periods[index % len(periods)],) for index in range(len(figures))]
    following = [_following(text, figures, index, periods) for index in range(len(figures))]
    free = [period for period in periods if (period,) not in following]
    dated: list[Periods] = []
    for index, (start, end) in enumerate(figures):
        floor = figures[index - 1][1] if index else 0
        before = tuple(p for p in free if floor <= p.span[0] and p.span[1] <= start)
        own = following[index] or _without_base(text, before)
        if not own and index and not cue("earlier").search(text, floor, min(end, start + 1)):
            own = dated[-1] if not following[index - 1] else ()
        dated.append(own or (_without_base(text, periods) if len(figures) == 1 else ()))
    return dated


def stated_periods(text: str) -> Periods:
    """The periods that a text is about. "The start of 2022" is the end of 2021."""
    return tuple(
        _opening(text, period)
        for period in find_periods(text)
        if not _OF_A_FILING.match(text, period.span[1])
        and not _AFTER_A_FILING.search(text, max(0, period.span[0] - 30), period.span[0])
    )


def _opening(text: str, period: PeriodMention) -> PeriodMention:
    opens = cue("opening").search(text, max(0, period.span[0] - 22), period.span[0])
    if not opens or period.month or period.through:
        return period
    if period.quarter and period.quarter > 1:
        return replace(period, quarter=period.quarter - 1, months=None)
    return replace(period, year=period.year - 1, quarter=None, months=None)


def _following(text: str, figures: Sequence[Span], index: int, periods: Periods) -> Periods:
    end = figures[index][1]
    ceiling = figures[index + 1][0] if index + 1 < len(figures) else len(text)
    for period in periods:
        if end <= period.span[0] < ceiling:
            return (period,) if _FOLLOWS.fullmatch(text, end, period.span[0]) else ()
    return ()


def _without_base(text: str, periods: Periods) -> Periods:
    """In "compared with 2021, sales were", the figure is not for 2021."""
    if len(periods) == 1 and not periods[0].through:
        start = periods[0].span[0]
        return () if _BASE.search(text, max(0, start - 24), start) else periods
    return periods
