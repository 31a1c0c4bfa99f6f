"""The filings that a text names, such as "the Q2 10-Q" or "the 2021 and 2022 annual reports"."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from lazarus.finance.dates import MONTH, month_number
from lazarus.finance.periods import ORDINALS, PeriodMention, find_periods
from lazarus.values.filing import Filing

Span = tuple[int, int]
#: A dated period, or words such as "Q2" or "latest".
Time = PeriodMention | re.Match[str]
_FORM = re.compile(
    r"\b(?:form )?(?:(?P<annual>10[\s-]?k|20[\s-]?f|annual (?:report|filing))"
    r"|(?P<quarterly>10[\s-]?q|quarterly (?:report|filing))"
    r"|(?P<release>(?:(?:earnings|press|results) )?release|earnings report)"
    r"|(?P<any>filing|report|one))(?:['’]?s)?\b",
    re.IGNORECASE,
)
_FORMS = {
    "annual": ("10-K", "20-F", "40-F", "annual report"),
    "quarterly": ("10-Q",),
    "release": ("earnings release", "8-K"),
    "any": ("",),
}
_UNDATED = re.compile(
    r"\b(?:q(?P<digit>[1-4])|(?P<word>first|second|third|fourth)[\s-]quarter"
    r"|(?P<latest>latest|most recent|newest|current|new|this year['’]s|last(?! year))"
    r"|(?P<prior>(?:prior|previous|preceding|earlier|last)(?:[\s-](?:year|quarter)(?:['’]s)?)?))\b",
    re.IGNORECASE,
)
_JOINED = re.compile(r"(?:,| and| to| versus| vs\.?| with| or)(?: the| its)? ", re.IGNORECASE)
_BARE_MONTH = re.compile(rf"\b({MONTH}){_JOINED.pattern}", re.IGNORECASE)
_BOTH = re.compile(r"\b(?:(?:last|latest) )?(?:two|both) (?:(?:latest|most recent) )?$", re.I)
_MONTH_ALONE = re.compile(rf"\b(?=[A-Z])(?i:{MONTH})\b(?!\.? \d\d?\b)")
_PAIR_OPENS = re.compile(r"\b(?:from|between) (?:the |its )?$", re.IGNORECASE)
_BASE = re.compile(r"(?:since|than|versus|vs|with)\b", re.IGNORECASE)
_COMPARED = re.compile(
    r"\b(?:compared (?:to|with)|versus|vs\.?|since|than(?: in| it \w+)?"
    r"|(?:\w+n['’]t|not) in) (?:the )?"
    r"(?P<year>a year (?:earlier|ago)|last year\b|(?:prior|previous) year\b)?",
    re.IGNORECASE,
)
_FOR = re.compile(r" (?:for|of) (?:the )?", re.IGNORECASE)
_OPENING = re.compile(
    r"(?:\b(?:as of|in|from|to|between|and|versus|vs\.?|since|per|at|with|than) )?(?:\b(?:the"
    r"|its) )?$",
    re.IGNORECASE,
)
#: In days: how long after its period a report may be spoken of by the month that it came out.
_FILED_WITHIN = 75


@dataclass(frozen=True)
class NamedFiling:
    span: Span
    #: Those that fit, newest first. Empty if the store has none.
    filings: tuple[Filing, ...]
    #: True for "the previous 10-K", which depends on the other filing that is meant.
    is_prior: bool = False
    is_dated: bool = True
    #: Whether another filing is compared with it: "since the 10-K", "versus Q1".
    is_base: bool = False


def find_named_filings(text: str, filings: Sequence[Filing]) -> list[NamedFiling]:
    """Each filing that the text speaks of, in order. `filings` are those of one company."""
    times: dict[Span, Time] = {m.span: m for m in find_periods(text)}
    for said in _UNDATED.finditer(text):
        if not any(start <= said.start() < end for start, end in times):
            times[said.span()] = said
    times |= _bare_months(text, times)
    named: list[NamedFiling] = []
    for form in _FORM.finditer(text):
        kinds = _FORMS[form.lastgroup or "any"]
        of_form = [f for f in newest_first(filings) if (f.form or "").startswith(kinds)]
        spans = _times_of(form, text, times)
        if both := _BOTH.search(text, 0, form.start()) if not spans else None:
            span = _widened((both.start(), form.end()), text)
            named += (NamedFiling(span, tuple(of_form[at : at + 1])) for at in (1, 0))
        elif not spans and not form["any"]:
            named.append(NamedFiling(_widened(form.span(), text), tuple(of_form), is_dated=False))
        for span in spans:
            whole = min(span[0], form.start()), max(span[1], form.end())
            named += _at(_widened(whole, text), times[span], of_form, filings)
    named = [replace(one, is_base=bool(_BASE.match(text, one.span[0]))) for one in named]
    return [*named, *_compared_with(named[0], text, times, filings)] if len(named) == 1 else named


def releases_by_month(text: str, filings: Sequence[Filing]) -> list[NamedFiling]:
    """The two of "the January range against July's": for each month, the last to come out in it."""
    months = list(_MONTH_ALONE.finditer(text))
    years = sorted(
        {filing.period_end.year for filing in filings if filing.period_end}, reverse=True
    )
    named = []
    for month in months if len(months) == 2 else ():
        days = (
            PeriodMention(month.span(), y, month=month_number(month[0]))
            for x in years
            for y in (x + 1, x)
        )
        found = next(filter(None, (filings_at(day, filings) for day in days)), [])
        named.append(
            NamedFiling(month.span(), tuple(sorted(found, key=lambda f: f.is_periodic)[:1]))
        )
    return named if all(one.filings for one in named) else []


def without(text: str, spans: Iterable[Span]) -> str:
    """The text with spaces in place of the spans."""
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def without_forms(text: str) -> str:
    return without(text, (form.span() for form in _FORM.finditer(text) if not form["any"]))


def newest_first(filings: Iterable[Filing]) -> list[Filing]:
    """A period's report comes after its release."""

    def order(filing: Filing) -> tuple[int, int, bool, date]:
        day = filing.period_end or date.min
        if filing.fiscal_year is None:
            return day.year, (day.month + 2) // 3, filing.is_periodic, day
        return filing.fiscal_year, filing.fiscal_quarter or 4, filing.is_periodic, day

    return sorted(filings, key=order, reverse=True)


def filings_at(
    mention: PeriodMention, filings: Sequence[Filing], every: Sequence[Filing] = ()
) -> list[Filing]:
    """Those whose own period is the one named, by the company's calendar or else by the date.

    `every` is all of the company's filings, which show its calendar.
    """
    if mention.month:
        day = date(mention.year, mention.month, mention.day or 15)
        ends = {filing: _ended(filing, every or filings) for filing in filings}
        gaps = {filing: (day - end).days for filing, end in ends.items() if end}
        near = [f for f, gap in gaps.items() if -20 <= gap <= _FILED_WITHIN]
        return sorted(near, key=lambda filing: abs(gaps[filing]))
    years = range(mention.year, (mention.through or mention.year) + 1)
    found = [f for f in filings if f.fiscal_year in years]
    found = found or [f for f in filings if f.period_end and f.period_end.year in years]
    if mention.quarter:
        return [filing for filing in found if (filing.fiscal_quarter or 4) == mention.quarter]
    return [filing for filing in found if (filing.fiscal_quarter or 4) == 4] or found


def _ended(filing: Filing, others: Sequence[Filing]) -> date | None:
    """A release may name its quarter and not its last day. Another filing then shows the day."""
    if filing.period_end or not filing.fiscal_year:
        return filing.period_end
    dated = (f for f in others if f.is_periodic and f.period_end and f.fiscal_year)
    known = next(((f.period_end, f.fiscal_year, f.fiscal_quarter) for f in dated), None)
    day, year, quarter = known or (None, None, None)
    apart = 4 * (filing.fiscal_year - (year or filing.fiscal_year))
    apart += (filing.fiscal_quarter or 4) - (quarter or 4)
    return (day or date(filing.fiscal_year, 12, 31)) + timedelta(days=round(91.3 * apart))


def _bare_months(text: str, times: Mapping[Span, Time]) -> dict[Span, Time]:
    """The first month of "the January and July 2023 releases" has the year of the second."""
    starts = {span[0]: time for span, time in times.items() if isinstance(time, PeriodMention)}
    return {
        said.span(1): replace(later, span=said.span(1), month=month_number(said[1]), day=None)
        for said in _BARE_MONTH.finditer(text)
        if (later := starts.get(said.end())) and later.month
    }


def _compared_with(
    named: NamedFiling, text: str, times: Mapping[Span, Time], filings: Sequence[Filing]
) -> Iterator[NamedFiling]:
    """The filing that "compared with Q1" or "versus a year ago" stands for, after one is named."""
    link = _COMPARED.search(text, named.span[1])
    if not (link and named.filings):
        return
    own = named.filings[0]
    alike = [f for f in newest_first(filings) if f.form == own.form]
    earlier = alike[alike.index(own) + 1 :]
    if link["year"]:
        found = tuple(f for f in earlier if f.fiscal_quarter == own.fiscal_quarter)
        yield NamedFiling(link.span(), found, is_base=True)
    for span in (span for span in times if span[0] == link.end() and not link["year"]):
        (other, *_) = _at((link.start(), span[1]), times[span], earlier, filings)
        yield NamedFiling(
            other.span, tuple(earlier) if other.is_prior else other.filings, is_base=True
        )


def _times_of(form: re.Match[str], text: str, times: Iterable[Span]) -> list[Span]:
    """The times listed directly before a form's name, or the one after "for"."""
    spans, at = sorted(times), form.start()
    found: list[Span] = []
    for start, end in reversed(spans):
        is_pair = form[0].lower().endswith("s") or _PAIR_OPENS.search(text, 0, start)
        is_listed = found and is_pair and _JOINED.fullmatch(text, end, at)
        if is_listed or (not found and text[end:at] == " "):
            found, at = [(start, end), *found], start
    after = [span for span in spans if _FOR.fullmatch(text, form.end(), span[0])]
    return found or (after if not form["any"] else [])


def _at(
    span: Span, time: Time, filings: list[Filing], every: Sequence[Filing]
) -> list[NamedFiling]:
    if isinstance(time, PeriodMention):
        found = filings_at(time, filings, every)
        ends = [found[-1:], found[:1]] if time.through else [found]
        return [NamedFiling(span, tuple(end)) for end in ends]
    if time["latest"] or time["prior"]:
        is_prior = bool(time["prior"])
        return [NamedFiling(span, tuple(filings[1:] if is_prior else filings[:1]), is_prior)]
    quarter = int(time["digit"] or ORDINALS.index(time["word"].lower()) + 1)
    return [NamedFiling(span, tuple(f for f in filings if (f.fiscal_quarter or 4) == quarter))]


def _widened(span: Span, text: str) -> Span:
    opening = _OPENING.search(text, max(0, span[0] - 16), span[0])
    return opening.start() if opening else span[0], span[1]
