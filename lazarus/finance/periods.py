"""Periods as filings report them, and as people ask for them."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True, slots=True)
class Period:
    """The instant or span that a figure covers, in the company's own fiscal calendar."""

    fiscal_year: int
    end: date | None = None
    #: 0 for an instant; 3, 6, 9 or 12 for a span; None where the heading does not say which.
    months: int | None = None
    #: The fiscal quarter in which the period ends: 4 at the year end.
    quarter: int = 4

    def __str__(self) -> str:
        if self.months == 3 or (not self.months and self.quarter != 4):
            return f"Q{self.quarter} FY{self.fiscal_year}"
        if self.months and self.months != 12:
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
