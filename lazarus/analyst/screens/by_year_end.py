"""A screen by the month in which companies' fiscal years end."""

import re
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from lazarus.analyst.screens.results import Results, ScreenMatch
from lazarus.analyst.screens.vocabulary import DENIALS
from lazarus.corpus.tables.cover_shares import COVER_PAGES
from lazarus.finance.dates import MONTH, MONTHS, month_number
from lazarus.question.companies.directory import Company
from lazarus.question.tokens import Token
from lazarus.store.view import CorpusView
from lazarus.values.answer import Citation
from lazarus.values.filing import Filing

_ASKS = re.compile(
    rf"\b(?:year|fy).{{0,30}}\bend.*?\b(?P<month>{MONTH})\b|\b(?P<first>{MONTH})(?: \d\d?)? "
    r"(?:fiscal )?(?:year.end|fye)|calendar (?:fiscal )?year|fiscal year.{0,40}calendar",
    re.IGNORECASE,
)
_OTHER = re.compile(r"\bnon|other than|outside|differ|\boff\b|besides|except", re.IGNORECASE)
_ENDED = re.compile(rf"for the [a-z ]{{0,20}}ended\W+{MONTH}[^\n]{{0,12}}\d{{4}}", re.IGNORECASE)
#: A year of 52 or 53 weeks may run this far into the next month.
_OVERRUN = timedelta(days=7)


class YearEnd(NamedTuple):
    month: int
    #: Whether the matches are those whose years end in any other month.
    is_other: bool


def asked_year_end(test: Sequence[Token]) -> YearEnd | None:
    text = " ".join(token.text for token in test)
    found = _ASKS.search(text)
    if not found or any(token.role == "measure" for token in test):
        return None
    is_other = bool(_OTHER.search(text)) or any(token.key in DENIALS for token in test)
    return YearEnd(month_number(found["month"] or found["first"] or "December"), is_other)


def screen_year_ends(asked: YearEnd, companies: Sequence[Company], corpus: CorpusView) -> Results:
    matches, skipped = [], {}
    for company in companies:
        filing = next((f for f in company.filings if f.is_periodic and f.period_end), None)
        if filing is None:
            skipped[company] = "no annual or quarterly report on file"
        elif ((month := _last_month(filing)) != asked.month) == asked.is_other:
            matches.append(
                ScreenMatch(company, MONTHS[month - 1].capitalize(), quote=_cover(filing, corpus))
            )
    matches.sort(key=lambda match: match.label)
    name = MONTHS[asked.month - 1].capitalize()
    test = f"a year end {'outside' if asked.is_other else 'in'} {name}"
    return Results(test, tuple(matches), len(companies) - len(skipped), skipped)


def _last_month(filing: Filing) -> int:
    assert filing.period_end is not None
    to_go = 3 * (4 - (filing.fiscal_quarter or 4))
    return ((filing.period_end - _OVERRUN).month + to_go - 1) % 12 + 1


def _cover(filing: Filing, corpus: CorpusView) -> Citation | None:
    for number in range(1, min(COVER_PAGES, filing.pages) + 1):
        if found := _ENDED.search(corpus.page(filing.sha256, number).text):
            quote = " ".join(found[0].split())
            return Citation(sha256=filing.sha256, document=filing.title, page=number, quote=quote)
    return None
