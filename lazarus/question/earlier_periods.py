"""A period that is named by its distance from an earlier question's: "the quarter before"."""

import re

from lazarus.finance.periods import Period
from lazarus.question.request import Request
from lazarus.question.scope import resolve_period

_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5}
RELATIVE = re.compile(
    rf"\b(?:(?:in|for) )?(?:the |a )?(?:(?P<count>\d|{'|'.join(_COUNTS)}) )?(?:fiscal )?"
    r"(?:(?:same (?:quarter|period) a )?(?P<unit>year|yr|quarter|one|period)s? "
    r"(?P<way>before|earlier|prior|ago|after|later)(?: that)?"
    r"|(?:same (?:quarter|period) (?:of |in )?(?:the )?)?"
    r"(?P<which>previous|prior|preceding|next|following|last|year[- ]ago)[- ](?:fiscal )?"
    r"(?P<named>year|quarter|period|one))\b",
    re.IGNORECASE,
)
PART = re.compile(
    r"\b(?:q[1-4]|h[12]|(?:the )?"
    r"(?:(?:first|second|third|fourth) (?:quarter|half)|(?:full|whole) year))\b",
    re.IGNORECASE,
)
_PARTS = {
    (6, 2): "the first half of ",
    (6, 4): "the second half of ",
    (9, 3): "the first nine months of ",
}


def shifted(relative: re.Match[str], earlier: Request) -> str:
    """The period that a match of `RELATIVE` means, in words that `find_periods` reads."""
    period, way = _period_of(earlier), (relative["way"] or relative["which"]).lower()
    unit, written = (
        (relative["unit"] or relative["named"]).lower(),
        (relative["count"] or "1").lower(),
    )
    count = _COUNTS.get(written) or int(written)
    count *= 1 if way in ("after", "later", "next", "following") else -1
    is_quarter = period.months == 3 or (period.months is None and period.quarter != 4)
    if not way.startswith("year") and (unit == "quarter" or (unit[0] != "y" and is_quarter)):
        year, quarter = divmod(4 * period.fiscal_year + period.quarter - 1 + count, 4)
        return f"Q{quarter + 1} FY{year}"
    part = (
        f"Q{period.quarter} "
        if is_quarter
        else _PARTS.get((period.months or 12, period.quarter), "")
    )
    return f"{part}FY{period.fiscal_year + count}"


def same_year(part: str, earlier: Request) -> str:
    """A part of the year that is named without one, as "the first half" or "Q3" is."""
    year = f"FY{_period_of(earlier).fiscal_year}"
    return year if "year" in part.lower() else f"{part} {'of ' * (len(part) > 2)}{year}"


def _period_of(request: Request) -> Period:
    """The earliest that it names, or else the last that its company reports on."""
    filings = [filing for company in request.scope.companies[:1] for filing in company.filings]
    if named := [resolve_period(mention, filings) for mention in request.scope.periods]:
        return min(named, key=lambda period: (period.fiscal_year, period.quarter))
    ends = [(f.fiscal_year or 0, f.fiscal_quarter or 4) for f in filings if f.is_periodic]
    years = [end for end in ends if end[1] == 4 and request.timing.grain != "quarter"]
    year, quarter = max(years or ends, default=(0, 4))
    return Period(year, quarter=quarter)
