"""The SEC's cover page, wherever in the file it stands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from lazarus.finance.dates import DATE, read_date
from lazarus.values.filing import Page

#: A printed annual report may put this many pages of its own before the form.
_GLOSSY_PAGES = 80
#: How much of the top of a page, without its spaces, holds the masthead.
_MASTHEAD = 900
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-") | {"_": None})

# Covers are set in spaced and small capitals, so these match text with its spaces removed.
_COMMISSION = re.compile(r"securities(?:and|&)exchangecommission")
_FORM = re.compile(
    r"form:?(10-?[kq]|[86]-?k|11-k|[24]0-f|[sf]-[1348])(t(?!r|h|o)|sb|405)?(/a(?:\(|\b|mend)?)?"
)
_REPORT = re.compile(r"(annual|quarterly|current)report(?:filed)?(?:pursuantto|under)section13")
_REPORT_FORMS = {"annual": "10-K", "quarterly": "10-Q", "current": "8-K"}
_BOILERPLATE = re.compile(r"exactnameof|commissionfile|washington,?d\.?c|employeridentification")
_PERIOD_ENDS = (
    re.compile(
        rf"(?:year|period|quarter|weeks|months)(?:\(\w{{,20}}\))?end(?:ed|ing).{{,60}}?({DATE})"
    ),
    re.compile(rf"transitionperiodfrom:?{DATE}(?:to|through)({DATE})"),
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


def find_cover(pages: Sequence[Page]) -> Cover | None:
    for index, page in enumerate(pages[:_GLOSSY_PAGES]):
        if form := _form(_compact(page.text[: 3 * _MASTHEAD])[:_MASTHEAD]):
            text = "\n".join(page.text for page in pages[index : index + 2])
            return Cover(index, text, form, _period_end(form, _compact(text[:6000])))
    return None


def _compact(text: str) -> str:
    return "".join(text.lower().translate(_DASHES).split())


def _form(top: str) -> str | None:
    """A page that only mentions a form, as a letter to shareholders may, is not its cover."""
    commission, report = _COMMISSION.search(top), _REPORT.search(top)
    if not (report or (commission and len(set(_BOILERPLATE.findall(top))) >= 2)):
        return None
    if named := _FORM.search(top):
        base = re.sub(r"(?<=\d)(?=[kq])", "-", named[1]).upper()
        return base + ("T" if named[2] == "t" else "") + ("/A" if named[3] else "")
    return _REPORT_FORMS[report[1]] if report and commission else None


def _period_end(form: str, cover: str) -> date | None:
    patterns = _REPORT_DATES if form.startswith(("8-K", "6-K")) else _PERIOD_ENDS
    # Further down, a cover gives the dates of its share count and its proxy statement.
    head = cover.partition("indicatebycheck")[0]
    found = (pattern.search(text) for text in (head, cover) for pattern in patterns)
    return next((day for match in found if match and (day := read_date(match[1]))), None)
