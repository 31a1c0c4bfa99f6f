"""Documents with no SEC cover: earnings releases and printed annual reports."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta

from lazarus.corpus.identity.company import self_named
from lazarus.corpus.identity.fiscal import year_end_after, year_of
from lazarus.corpus.identity.names import LEGAL_FORM, name_key
from lazarus.corpus.identity.period import latest_common, period_ends
from lazarus.corpus.identity.spelling import NAME, spelt_as_in
from lazarus.corpus.identity.ticker import LISTED_AS
from lazarus.finance.dates import DATE, read_date
from lazarus.values.filing import Identity, Page

_OPENING = 3000
_ANNOUNCES = (
    r"(?:[Rr]eport(?:s|ed)|REPORTS|[Aa]nnounce[sd]|ANNOUNCES|[Dd]elivers|[Pp]osts|[Rr]eleases)"
)
_RELEASE = re.compile(
    r"\b(?:report(?:s|ed)|announce[sd]|delivers|posts|release[sd])\b[^\n]{,120}?"
    r"\b(?:results|earnings|net income|revenues?|sales|eps)\b|\bearnings (?:news |press )?release"
)
_ANNUAL_REPORT = re.compile(r"annual\s+report|report of independent registered public accounting")
_EXHIBIT_13 = re.compile(r"\bex(?:hibit |-)\(?13\b")
_ISSUERS = (
    re.compile(rf"({NAME}),?\s(?:\([^()]{{,60}}\)\s)?{LISTED_AS}"),
    re.compile(rf"({NAME}),? (?:\([^()]*\),? )?today {_ANNOUNCES}"),
    re.compile(rf"^(?!As |Previously )({NAME}?) {_ANNOUNCES}\b", re.MULTILINE),
)
_LEGAL_NAME = re.compile(
    rf"^(?:About )?({NAME},? (?i:{LEGAL_FORM})\.?)(?: and [\w ]+)?$", re.MULTILINE
)
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4}
_QUARTER = re.compile(
    r"\b(first|second|third|fourth)[\s-]+(?:fiscal )?quarter|\bq([1-4])\b|\b([1-4])q"
)
_WHOLE_YEAR = re.compile(
    r"full[\s-]year|(?:fiscal|year)[\s-]end|(?:fiscal|annual)(?: year)?(?: \d{4})? results"
)
_YEAR = r"(?:fiscal\s+(?:year\s+)?|fy\s?'?|(?=20\d\d))((?:20)?\d\d)\b"
_NAMED_YEAR = re.compile(
    rf"(?:quarter|\bq[1-4]|\b[1-4]q|full[\s-]year)(?: of| for)?\s?{_YEAR}"
    rf"|\b{_YEAR}\s+(?:results|full[\s-]year|(?:first|second|third|fourth)[\s-]quarter)"
)
_ENDED = re.compile(rf"end(?:ed|ing)\s+(?:on\s+)?({DATE})")
_DATE = re.compile(DATE)
_COLUMN_DATE = re.compile(rf"  ({DATE})  {DATE}")
_LATEST_RELEASE = timedelta(days=120)
_CITED_REPORT = re.compile(r"form\s+10-[kq]\s+for\s+[\w\s]{,30}?ended")


def identify_uncovered(pages: Sequence[Page], body: str) -> Identity:
    opening = body.lstrip()[:_OPENING]
    lowered = opening.lower()
    is_release = _RELEASE.search(lowered) and (
        _QUARTER.search(lowered) or _WHOLE_YEAR.search(lowered)
    )
    audited = "independent registered public accounting firm" in body.lower() and len(pages) > 20
    audited = audited or bool(_EXHIBIT_13.search(lowered, 0, 200))
    if is_release and not audited:
        return _release(opening, body)
    company = self_named(pages, body) or _issuer(opening, body)
    if not audited and not _ANNUAL_REPORT.search(lowered[:500]):
        return Identity(company=company)
    end = latest_common(period_ends(body.lower()))
    year = year_of(end, body) if end else None
    return Identity(company=company, form="annual report", period_end=end, fiscal_year=year)


def _release(opening: str, body: str) -> Identity:
    lowered = opening.lower()
    quarter = _quarter(lowered)
    end = _release_period_end(lowered, body.lower())
    year = _named_year(lowered)
    if end and (year is None or not -1 <= year - year_end_after(end, quarter).year <= 0):
        year = year_of(year_end_after(end, quarter), body)
    return Identity(
        company=_issuer(opening, body),
        form="earnings release",
        period_end=end,
        fiscal_year=year,
        fiscal_quarter=quarter,
    )


def _issuer(opening: str, body: str) -> str | None:
    """The name in the dateline or the headline, with its legal form if the document prints it."""
    legal = Counter(_LEGAL_NAME.findall(body))
    found = next((match for pattern in _ISSUERS if (match := pattern.search(opening))), None)
    if found is None:
        return next((name for name, count in legal.most_common(1) if name in opening), None)
    name = re.split(r"--|\b(?:19|20)\d\d\W+", found[1])[-1].strip()
    if re.search(rf"(?i)\b{LEGAL_FORM}\.?$", name):
        return name
    return next((full for full in legal if name_key(full) == name_key(name)), "") or spelt_as_in(
        name, body
    )


def _quarter(opening: str) -> int:
    """The first period that is named, since the outlook for the next comes after it."""
    quarter, whole = _QUARTER.search(opening), _WHOLE_YEAR.search(opening)
    if quarter is None or (whole and "\n" in opening[whole.end() : quarter.start()]):
        return 4
    return _ORDINALS.get(quarter[1]) or int(quarter[2] or quarter[3])


def _named_year(opening: str) -> int | None:
    for match in _NAMED_YEAR.finditer(opening):
        around = opening[max(0, match.start() - 12) : match.end() + 10]
        if not re.search(r"outlook|guid|expect|raises|updates", around):
            return 2000 + int(match[1] or match[2]) % 100
    return None


def _release_period_end(opening: str, text: str) -> date | None:
    """The period that ended just before the day of the release. Some releases never date it."""
    ends = period_ends(_CITED_REPORT.sub("", text))
    dated = [read_date(printed) for printed in _DATE.findall(_ENDED.sub("", opening))]
    if released := next(filter(None, dated), None):
        # A column's date may stand far from its "ended", but has the date before beside it.
        for days in (ends, filter(None, map(read_date, _COLUMN_DATE.findall(text)))):
            if recent := [day for day in days if timedelta(0) < released - day < _LATEST_RELEASE]:
                return Counter(recent).most_common(1)[0][0]
    latest = latest_common(ends)
    return None if released and latest and latest < released else latest
