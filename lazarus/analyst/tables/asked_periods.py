"""The periods that a question wants as the columns of a table."""

import re
from collections.abc import Sequence
from dataclasses import replace

from lazarus.analyst.choosing.periods import (
    between,
    implied_period,
    leading_to,
    months_of,
    named_periods,
    year_before,
)
from lazarus.analyst.solving.figures import in_order
from lazarus.finance.periods import Period
from lazarus.question.request import Request
from lazarus.store.view import CorpusView
from lazarus.values.filing import Filing

_YEAR_BEFORE = re.compile(r"\byear[ -](?:ago|earlier|before)|\b(?:prior|previous)[ -]year", re.I)
_RANGE = ("to", "through", "thru", "-", "–")


def asked_periods(request: Request, filings: Sequence[Filing], corpus: CorpusView) -> list[Period]:
    """Oldest first, each with its length. With none named, the latest that the filings report."""
    timing, mentions = replace(request.timing, trailing_days=None), request.scope.periods
    by_quarter = timing.grain == "quarter"
    named = named_periods(mentions, timing, filings) or [implied_period(timing, filings, corpus)]
    if by_quarter and any(mention.month for mention in mentions):
        named = [replace(period, months=period.months or 3) for period in named]
    periods = sorted((replace(p, end=None, months=months_of(p)) for p in named), key=in_order)
    link = len(mentions) == 2 and request.text[mentions[0].span[1] : mentions[1].span[0]]
    if link and link.strip().lower() in _RANGE:
        return between(periods)
    if by_quarter and all(period.months == 12 for period in periods):
        periods = [Period(p.fiscal_year, None, 3, n) for p in periods for n in (1, 2, 3, 4)]
    if timing.count and (len(periods) == 1 or not mentions):
        return leading_to(periods[-1], timing.count, by_quarter=by_quarter)
    if timing.against == "quarter" and len(periods) == 1:
        return leading_to(periods[0], 2, by_quarter=True)
    if len(periods) == 1 and (timing.against or (mentions and _YEAR_BEFORE.search(request.focus))):
        return [year_before(periods[0]), periods[0]]
    return periods
