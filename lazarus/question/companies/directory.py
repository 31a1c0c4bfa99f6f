"""The companies of a corpus, and the spellings that people use for each."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Literal

from lazarus.corpus.identity.names import LEGAL_FORM, name_key, squash
from lazarus.store.view import CorpusView
from lazarus.values.filing import Filing

#: Surest first. A part is the leading words of a name; a blend is "AmEx" for American Express.
Form = Literal["name", "ticker", "part", "initials", "blend"]
_FORMS: tuple[Form, ...] = ("name", "ticker", "part", "initials", "blend")
_LEGAL = re.compile(rf"{LEGAL_FORM}|the", re.IGNORECASE)
_JOINTS = ("and", "of")


@dataclass(frozen=True, eq=False)
class Company:
    #: As its latest filing gives it.
    name: str
    #: Latest first.
    filings: tuple[Filing, ...]

    @property
    def profile(self) -> Filing:
        """The filing that says most about the company: its latest annual one, if it has one."""
        annual = (f for f in self.filings if f.form in ("10-K", "annual report"))
        return next(annual, None) or max(self.filings, key=lambda filing: filing.pages)


class Directory:
    def __init__(self, filings: Iterable[Filing]) -> None:
        named = [filing for filing in filings if filing.company]
        self.companies = tuple(_grouped(named))
        self._owners = {f.sha256: company for company in self.companies for f in company.filings}
        claims: dict[str, dict[Form, set[Company]]] = defaultdict(lambda: defaultdict(set))
        for company in self.companies:
            for key, form in _company_spellings(company):
                claims[key][form].add(company)
        self.spellings: dict[str, tuple[Company, Form]] = {}
        for key, by_form in claims.items():
            surest = min(by_form, key=_FORMS.index)
            # A spelling that fits two companies equally well names neither.
            if len(by_form[surest]) == 1:
                self.spellings[key] = by_form[surest].pop(), surest

    def owner(self, sha256: str) -> Company | None:
        return self._owners.get(sha256)


def directory_of(corpus: CorpusView) -> Directory:
    return corpus.memo("directory", lambda: Directory(corpus.filings))


def _grouped(filings: list[Filing]) -> Iterator[Company]:
    """Filings are one company's if they share a name, a former name, a CIK or a ticker."""
    parents: dict[object, object] = {}

    def root(mark: object) -> object:
        while parents.setdefault(mark, mark) != mark:
            mark = parents[mark]
        return mark

    # An alias joins filings only where it is another's own name: two banks may each be "Bancorp".
    own_names = {name_key(filing.company or "") for filing in filings}
    for filing in filings:
        own = root(name_key(filing.company or ""))
        marks: list[object] = [*own_names.intersection(map(name_key, filing.aliases))]
        marks += [("cik", filing.cik)] if filing.cik else []
        # Exchanges reuse tickers, so a ticker alone does not join two names.
        marks += [("ticker", filing.ticker, _first_word(filing))] if filing.ticker else []
        for mark in marks:
            parents[root(mark)] = own
    groups = defaultdict(list)
    for filing in sorted(filings, key=_recency, reverse=True):
        groups[root(name_key(filing.company or ""))].append(filing)
    return (Company(group[0].company or "", tuple(group)) for group in groups.values())


def _first_word(filing: Filing) -> str:
    return name_key(filing.company or "")[:4]


def _recency(filing: Filing) -> tuple[date, int, str]:
    return filing.period_end or date.min, filing.pages, filing.sha256


def _company_spellings(company: Company) -> Iterator[tuple[str, Form]]:
    for name in {
        n for f in company.filings for n in (f.company or "", *f.aliases, *f.co_registrants)
    }:
        yield from _spellings(name)
    for ticker in {filing.ticker for filing in company.filings if filing.ticker}:
        yield squash(ticker), "ticker"


@lru_cache(maxsize=16_384)
def _spellings(name: str) -> tuple[tuple[str, Form], ...]:
    found: list[tuple[str, Form]] = [(name_key(name), "name")]
    found.append((name_key(re.sub(r"(?i)\.com\b", "", name)), "name"))
    words = [
        w for w in re.findall(r"[^\W_]+", name.replace("&", " and ")) if not _LEGAL.fullmatch(w)
    ]
    words = [word.lower() for word in words]
    while words and words[-1] in _JOINTS:
        words.pop()
    leading = (words[:n] for n in range(1, len(words)) if words[n - 1] not in _JOINTS)
    found += [(key, "part") for part in leading if len(key := "".join(part)) >= 3]
    if glued := re.match(r"([A-Z][a-z]{3,})Co\b", name):
        found.append((glued[1].lower(), "part"))
    if len(words) >= 3:
        found += [(_initials(words, joint), "initials") for joint in ("and", "n", "")]
    if len(words) == 2:
        found.append((words[0][:2] + words[1][:2], "blend"))
    # Two letters fit too many things: GM is a gross margin before it is anybody's initials.
    return tuple((key, form) for key, form in found if len(key) > 2 or form == "name")


def _initials(words: list[str], joint: str) -> str:
    return "".join(joint if word == "and" else word if word == "of" else word[0] for word in words)
