"""Whether a source is what a figure claims to be: the same value, sign, period and line."""

import re
from collections.abc import Sequence
from decimal import Decimal

from lazarus.finance.periods import Period
from lazarus.finance.quantities import Quantity, currency_of
from lazarus.judge.case import Case
from lazarus.judge.figures import Figure
from lazarus.judge.sources import Source
from lazarus.judge.wording import cue

_ONE, _HUNDRED = Decimal(1), Decimal(100)


def factor_between(quantity: Quantity, source: Source, *, unscaled: bool) -> Decimal | None:
    """What turns the figure into the source's unit, if its size is then the source's.

    With `unscaled`, a figure that states no scale may have the source's own.
    """
    for factor in factors(quantity, source, unscaled=unscaled):
        if (
            abs(abs(source.amount) - abs(quantity.amount) * factor) * 2
            <= quantity.precision * factor
        ):
            return factor
    return None


def factors(quantity: Quantity, source: Source, *, unscaled: bool) -> list[Decimal]:
    """The ways to read a figure in the source's unit; none where the units cannot be one."""
    stated, unit = quantity.unit, source.unit
    scales = [_ONE, Decimal(source.scale)] if unscaled and quantity.scale == 1 else [_ONE]
    if stated == "percent":
        return [_ONE] if unit in ("percent", None) else [1 / _HUNDRED] if unit == "ratio" else []
    if unit == "percent":
        return [_HUNDRED, _ONE] if stated in (None, "ratio") and quantity.scale == 1 else []
    if currency_of(stated):
        return scales if unit is None or currency_of(unit) == currency_of(stated) else []
    return [] if stated and currency_of(unit) else scales


def has_same_digits(quantity: Quantity, source: Source) -> bool:
    """The comparison that knows no units: 394,328 is 394,328, of whatever."""
    return abs(quantity.number) == abs(source.amount) / source.scale


def sign_agrees(figure: Figure, source: Source) -> bool:
    written = figure.quantity.amount
    if not (written and source.amount):
        return True
    if written < 0:
        printed = source.fact.cell.amount if source.fact else source.amount
        is_layout = source.either_sign and (source.fact is None or "(" in figure.text)
        return min(printed, source.amount) < 0 or is_layout
    if source.either_sign:
        return True
    if figure.polarity < 0:
        # "Lower by $5 million" may be a row of $5 million that lowers something else.
        return source.amount < 0 or (
            not source.is_change if figure.is_change else names_a_loss(source)
        )
    unsigned = figure.quantity.bracketed or (figure.is_change and not figure.polarity)
    return source.amount > 0 or unsigned


def names_a_loss(source: Source) -> bool:
    """Then "loss" in an answer is the line's name, as in "credit losses", and not a sign."""
    return bool(cue("negative", "down").search(re.sub(r"\([^()]{1,12}\)", "", source.label)))


def in_time(period: Period) -> tuple[int, int]:
    """For putting periods in order."""
    return period.fiscal_year, period.quarter


def same_period(claimed: Period, printed: Period, *, loosely: bool = False) -> bool:
    """Loosely, a bare year takes in its quarters."""
    if claimed.end and claimed.end == printed.end:
        return not (claimed.months and printed.months) or claimed.months == printed.months
    if claimed.fiscal_year != printed.fiscal_year:
        return False
    if claimed.quarter == 4 and claimed.months is None:
        is_year = printed.quarter == 4 and printed.months in (None, 0, 12)
        return loosely or is_year
    spans = claimed.months and printed.months
    return claimed.quarter == printed.quarter and (not spans or claimed.months == printed.months)


def period_agrees(claimed: Sequence[Period], source: Source, case: Case) -> bool:
    if not claimed:
        return True
    if source.periods:
        in_quarters = (
            any(period.quarter != 4 for period in case.periods(None)) or not case.scope.periods
        )
        loosely = source.origin == "text" or in_quarters or any(p.month for p in case.scope.periods)
        return any(same_period(c, p, loosely=loosely) for c in claimed for p in source.periods)
    return all(_may_speak_of(leaf, claimed, case) for leaf in source.leaves)


def _may_speak_of(source: Source, claimed: Sequence[Period], case: Case) -> bool:
    """A figure with no period of its own is for its filing's, or for one that its page names."""
    if source.periods:
        return True
    filing = case.corpus.filing(source.sha256)
    years = {filing.fiscal_year, filing.period_end and filing.period_end.year}
    text = case.corpus.page(source.sha256, source.page).text
    return not any(years) or any(
        p.fiscal_year in years or str(p.fiscal_year) in text for p in claimed
    )
