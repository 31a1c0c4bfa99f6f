"""Which filings to search, and how likely each is to hold the answer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from lazarus.finance.periods import Period, PeriodMention
from lazarus.question.scope import resolve_period
from lazarus.retrieval.routing.query import Query
from lazarus.values.filing import Filing

LOOKS_AHEAD = re.compile(
    r"\b(?:expect\w*|guid(?:ance|ed?|ing)|outlook|forecast\w*|anticipat\w+|project(?:ed|s)"
    r"|plan(?:s|ned|ning)? to|will|due (?:in|by|after)|(?:comes?|falls?) due|matur\w+)\b",
    re.IGNORECASE,
)
#: What earnings releases give and the periodic reports mostly do not.
_OF_RELEASES = re.compile(
    r"\b(?:adj(?:usted)?|non[\s-]?gaap|guid(?:ance|ed?|ing)|outlook"
    r"|one[\s-]off|constant currency)\b",
    re.IGNORECASE,
)
_MOST_YEARS = 12
#: The weight of a filing too far in time to print the period.
UNLIKELY = 0.3


@dataclass(frozen=True)
class Target:
    """A period of one company, with a weight for each filing. The likeliest has 1."""

    period: Period | None
    weights: dict[str, float]
    #: False where no filing is near enough in time to print it.
    covered: bool = True

    @property
    def label(self) -> str:
        return str(self.period or "")

    def likeliest(self) -> list[str]:
        likely = (sha256 for sha256, weight in self.weights.items() if weight > UNLIKELY)
        return sorted(likely, key=lambda sha256: -self.weights[sha256])

    def prints(self, other: "Target", years: int) -> bool:
        """Whether the other period is one of this one's comparative columns."""
        if not (self.period and other.period):
            return False
        apart = self.period.fiscal_year - other.period.fiscal_year
        same_part = self.period.quarter == other.period.quarter
        return same_part and 0 <= apart <= (years if self.period.quarter == 4 else 1)


def find_targets(query: Query, filings: Sequence[Filing]) -> list[Target]:
    """One for each period asked about, the one that matters most first."""
    ahead = bool(LOOKS_AHEAD.search(query.asked))
    asked = {(resolve_period(m, filings), m.month is None): m for m in _years(query.scope.periods)}
    # The last period's filing compares with the earlier ones; the first one's looks ahead.
    ordered = sorted(asked, key=lambda pair: _quarters(pair[0]), reverse=not ahead)
    targets = []
    for period, undated in ordered:
        mention, only = asked[period, undated], len(ordered) == 1
        weights = {f: _nearness(f, period, mention, ahead=ahead and only) for f in filings}
        targets.append(_target(period, weights, query))
    targets.sort(key=lambda target: not target.covered)
    return targets or [_target(None, _by_recency(filings), query)]


def merge_weights(targets: Sequence[Target]) -> dict[str, float]:
    first, *others = targets
    return {
        sha256: max([weight, *(0.75 * t.weights[sha256] for t in others if t.covered)])
        for sha256, weight in first.weights.items()
    }


def _years(mentions: Sequence[PeriodMention]) -> Iterator[PeriodMention]:
    for mention in mentions:
        years = range(mention.year, (mention.through or mention.year) + 1)
        yield from (replace(mention, year=year, through=None) for year in years[-_MOST_YEARS:])


def _target(period: Period | None, nearness: dict[Filing, float], query: Query) -> Target:
    named = [filing for filing in nearness if _has_form(filing, query.scope.forms)]
    release = _release_weight(query, period)
    weights = {}
    for filing, weight in nearness.items():
        if filing.form == "earnings release":
            weight *= release
        weights[filing.sha256] = weight * (0.5 if named and filing not in named else 1)
    top = max(weights.values())
    covered = max(nearness.values()) > UNLIKELY
    return Target(period, {sha256: weight / top for sha256, weight in weights.items()}, covered)


def _release_weight(query: Query, period: Period | None) -> float:
    """A release at the year's end is about the fourth quarter, which the 10-K passes over."""
    if _OF_RELEASES.search(query.asked) or (period and (period.quarter, period.months) == (4, 3)):
        return 1.15
    return 0.75 if period and period.quarter == 4 and query.request.asks_why else 0.92


def _has_form(filing: Filing, forms: Sequence[str]) -> bool:
    return any((filing.form or "").startswith(form) for form in forms)


def _quarters(period: Period) -> int:
    return 4 * period.fiscal_year + period.quarter


def _nearness(filing: Filing, period: Period, mention: PeriodMention, *, ahead: bool) -> float:
    if _has_form(filing, ["8-K"]):
        return _nearness_of_event(filing.period_end, period, mention)
    if filing.fiscal_year is None:
        return 0.8
    later = 4 * filing.fiscal_year + (filing.fiscal_quarter or 4) - _quarters(period)
    whole_year = period.quarter == 4 and period.months in (None, 12) and not mention.month
    if later == 0:
        return 0.9 if ahead and whole_year else 1.0
    if ahead and (-4 if whole_year else -1) <= later < 0:
        return 1.0 if later == -4 else 0.85
    if filing.fiscal_year == period.fiscal_year and (whole_year or later > 0):
        # An event is told again in the year's later reports, but a quarter's figures are not.
        return 0.9 if mention.month and not mention.months else 0.6
    if later in (4, 8) or 0 < later < 4:
        return {4: 0.65, 8: 0.5}.get(later, 0.55)
    annual = filing.fiscal_quarter is None and whole_year
    return 0.4 if annual and 0 < later <= 16 else UNLIKELY - abs(later) / 1000


def _nearness_of_event(day: date | None, period: Period, mention: PeriodMention) -> float:
    if day is None:
        return 0.5
    if mention.month and not mention.months:
        apart = abs((day - date(mention.year, mention.month, mention.day or 15)).days)
        if apart <= (5 if mention.day else 20):
            return 1.4 - apart / 100 if mention.day else 1.0
    return 0.85 if day.year == period.fiscal_year else UNLIKELY


def _by_recency(filings: Sequence[Filing]) -> dict[Filing, float]:
    """With no period named, the last annual report is meant, or something since."""
    annual = [f.period_end for f in filings if f.period_end and f.form in ("10-K", "annual report")]
    latest = max(annual or [f.period_end or date.min for f in filings])

    def weight(filing: Filing) -> float:
        age = max(0.0, (latest - (filing.period_end or latest)).days / 365)
        current = filing.period_end == latest and not _has_form(filing, ["8-K"])
        return 1.0 if current else max(0.6, 0.92 - 0.1 * age) - age / 1000

    return {filing: weight(filing) for filing in filings}
