"""The SEC's cover page, wherever in the file it stands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from lazarus.finance.dates import DATE, read_date
from lazarus.values.filing import Page

#: A printed annual report may put this many pages of its own before the form.
_GLOSSY_PAGES = 80
#: How much of the top of a page, without its spaces, holds the masthead.
_MASTHEAD = 900
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-") | {"_": None})

# Covers are set in spaced and small capitals, so these match text with its spaces removed.
_COMMISSION = re.compile(r"securities(?:and|&)exchangecommission")
_FORM = re.compile(r"form:?(10-?[kq]|[86]-?k|11-k|[24]0-f|[sf]-[1348])(?:t|sb|405)?(/a)?")
_REPORT = re.compile(
    r"(annual|quarterly|current|transition)report(?:filed)?(?:pursuantto|under)section13"
)
_REPORT_FORMS = {"annual": "10-K", "quarterly": "10-Q", "current": "8-K"}
_PROXY = re.compile(r"proxystatementpursuanttosection14")
#: A ticked box. Symbol fonts give their ticks as letters, and an empty box as "o" or "¨".
_TICK = r"(?:[☒☑✓✔■⌧þýx]|[\[(]x[\])])"
_PRELIMINARY = re.compile(rf"(?<!bo){_TICK}preliminaryproxy")
_TICKED_TRANSITION = re.compile(rf"{_TICK}transitionreport")
_TRANSITION = re.compile(rf"transitionperiod(?:from)?:?({DATE})(?:to|through|-)({DATE})")
#: Read with its spaces, since a "T" on the next line is a tick in a symbol font.
_TRANSITION_FORM = re.compile(r"(?i)form\s10\W?[kq]-?t\b")
_AMENDMENT_NUMBER = re.compile(r"amendment(?:no\.?|number|#)(\d)")
#: A longer period is a whole year, which some filers also enter on the transition line.
_LONGEST_TRANSITION = timedelta(days=355)
_BOILERPLATE = re.compile(r"exactnameof|commissionfile|washington,?d\.?c|employeridentification")
_PERIOD_ENDS = (
    re.compile(
        rf"(?:year|period|quarter|weeks|months)(?:\(\w{{,20}}\))?end(?:ed|ing).{{,60}}?({DATE})"
    ),
    re.compile(rf"(?:year|period|quarter)(?:from)?{DATE}(?:to|through|-)({DATE})"),
)
_REPORT_DATES = (
    re.compile(rf"dateof(?:report|earliestevent)(?:\(?dateof)?(?:the)?[a-z]{{,24}}?\)?:?({DATE})"),
    re.compile(rf"({DATE})"),
)


@dataclass(frozen=True, slots=True)
class Cover:
    #: Its place among the pages, from 0.
    index: int
    #: With the page after it, onto which a cover often runs.
    text: str
    form: str
    period_end: date | None
    #: Only a transition report has one.
    period_start: date | None = None
    #: The number of an amendment that gives one.
    amendment: int | None = None


def find_cover(pages: Sequence[Page]) -> Cover | None:
    for index, page in enumerate(pages[:_GLOSSY_PAGES]):
        if form := _form(_compact(page.text[: 3 * _MASTHEAD])[:_MASTHEAD]):
            return _read(index, "\n".join(page.text for page in pages[index : index + 2]), form)
    return None


def _read(index: int, text: str, form: str) -> Cover:
    compact = _compact(text[:6000])
    if form.endswith("14A"):
        return Cover(index, text, form, None)
    start, end = _transition(compact) or (None, _period_end(form, compact))
    base, slash, suffix = form.partition("/")
    if base in ("10-K", "10-Q") and (start or _TRANSITION_FORM.search(text[:_MASTHEAD])):
        form = f"{base}T{slash}{suffix}"
    numbered = _AMENDMENT_NUMBER.search(compact[:_MASTHEAD]) if suffix else None
    return Cover(index, text, form, end, start, int(numbered[1]) if numbered else None)


def _transition(cover: str) -> tuple[date, date] | None:
    """Every cover has the line. It counts if it is filled in, and ticked or the only one filled."""
    found = _TRANSITION.search(cover)
    start, end = map(read_date, found.groups()) if found else (None, None)
    if not (found and start and end and timedelta(0) < end - start <= _LONGEST_TRANSITION):
        return None
    ordinary = _PERIOD_ENDS[0].search(cover[: found.start()])
    return (start, end) if not ordinary or _TICKED_TRANSITION.search(cover) else None


def _compact(text: str) -> str:
    return "".join(text.lower().translate(_DASHES).split())


def _form(top: str) -> str | None:
    """A page that only mentions a form, as a letter to shareholders may, is not its cover."""
    if _PROXY.search(top):
        return "PRE 14A" if _PRELIMINARY.search(top) else "DEF 14A"
    commission, report = _COMMISSION.search(top), _REPORT.search(top)
    if not (report or (commission and len(set(_BOILERPLATE.findall(top))) >= 2)):
        return None
    if named := _FORM.search(top):
        base = re.sub(r"(?<=\d)(?=[kq])", "-", named[1]).upper()
        return base + ("/A" if named[2] else "")
    return _REPORT_FORMS.get(report[1]) if report and commission else None


def _period_end(form: str, cover: str) -> date | None:
    patterns = _REPORT_DATES if form.startswith(("8-K", "6-K")) else _PERIOD_ENDS
    # Further down, a cover gives the dates of its share count and its proxy statement.
    head = cover.partition("indicatebycheck")[0]
    found = (pattern.search(text) for text in (head, cover) for pattern in patterns)
    return next((day for match in found if match and (day := read_date(match[1]))), None)
