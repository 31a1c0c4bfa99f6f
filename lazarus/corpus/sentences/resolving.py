"""A sentence's words for a time, placed in a company's own calendar."""

from dataclasses import replace
from datetime import date, timedelta

from lazarus.corpus.sentences.stated import StatedFigure, Undated
from lazarus.corpus.tables.periods.calendar import FiscalCalendar
from lazarus.finance.periods import Period, PeriodMention
from lazarus.values.filing import Identity


def period_of(
    figure: StatedFigure, calendar: FiscalCalendar, context: Period | None = None
) -> Period | None:
    """The figure's period, or None if that is not safe to say.

    `context` is the period of the question, the heading or the sentence before. It is used only
    where the figure's own sentence gives no year.
    """
    expected = "guidance" in figure.basis
    if figure.period is None:
        return _undated(figure.undated, calendar, context, expected=expected)
    period = place(figure.period, calendar)
    if period and figure.period.months is None and not figure.period.month and not expected:
        if figure.comparative and context and context.months:
            return Period(period.fiscal_year, None, context.months, context.quarter)
        if not calendar.has_ended(period):
            return None  # "In 2024 we paid", in a quarterly report, covers some part of that year
    return period


def calendar_of(filing: Identity) -> FiscalCalendar:
    """A release may name its quarter without the day on which that ended."""
    calendar = FiscalCalendar.of(filing)
    if calendar.current or not filing.fiscal_year or (filing.form or "").startswith("8-K"):
        return calendar
    return replace(calendar, current=Period(filing.fiscal_year, quarter=filing.fiscal_quarter or 4))


def place(mention: PeriodMention, calendar: FiscalCalendar) -> Period | None:
    """A bare year is the whole fiscal year. A bare month dates an event, and is no period."""
    if mention.opens:
        period = place(replace(mention, opens=False), calendar)
        return period and replace(period.opening, months=0)
    if mention.month is None:
        months = 12 if mention.months is None else mention.months
        return _named(mention.year, months, mention.quarter or 4, calendar)
    if mention.day is None and mention.months is None:
        return None
    try:
        day = date(mention.year, mention.month, mention.day or 28)
    except ValueError:  # February 29, moved to another year
        day = date(mention.year, mention.month, 28)
    # An event of April 13 is in the second quarter, unless quarters are of whole weeks.
    end = calendar.current and calendar.current.end
    is_event = not mention.months and end and (end + timedelta(days=1)).day == 1
    period = calendar.containing(day) if is_event else calendar.ending(day, mention.months or 0)
    period = period if mention.day else replace(period, end=None)
    return calendar.after_close(period) if calendar.has_ended(period) else period


def _undated(
    words: Undated, calendar: FiscalCalendar, context: Period | None, *, expected: bool
) -> Period | None:
    if words == Undated():
        return None if expected and context and calendar.has_ended(context) else context
    # "The fourth quarter" of a filing is in that filing's year.
    start = context or (calendar.current if words.months is not None or words.to_date else None)
    if start is None or words.unclear:
        return None
    months = start.months if words.months is None else words.months
    quarter = words.quarter or start.quarter
    months = 3 * quarter if words.to_date else months
    index = 4 * (start.fiscal_year - words.years_back) + quarter - 1 - words.quarters_back
    period = _named(index // 4, months, index % 4 + 1, calendar)
    if calendar.current is None or expected != calendar.has_ended(period):
        return period
    if expected:
        return replace(period, fiscal_year=period.fiscal_year + 1, end=None)
    return None


def _named(year: int, months: int | None, quarter: int, calendar: FiscalCalendar) -> Period:
    now = calendar.current
    is_now = now and (now.fiscal_year, now.quarter) == (year, quarter)
    return Period(year, now.end if now and is_now else None, months, quarter)
