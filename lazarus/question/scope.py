"""The companies, periods and forms that a text names, and the filings that filters leave."""

import re
from collections.abc import Iterator

from lazarus.corpus.identity.gazetteer import Gazetteer
from lazarus.corpus.identity.names import squash
from lazarus.question.companies.directory import Company, directory_of
from lazarus.question.companies.everyday import tokens_of
from lazarus.question.companies.mentions import Reader
from lazarus.question.companies.unknown_names import Span, Strangers
from lazarus.question.dates import find_asked_periods, with_relative_periods
from lazarus.question.fiscal import filings_for, resolve_period
from lazarus.store.view import CorpusView
from lazarus.values.filing import Filing
from lazarus.values.search import CompanyMention, Filters, Scope

__all__ = ["apply_filters", "filings_for", "resolve_period", "resolve_scope"]

_FORMS = {
    "10-K": re.compile(r"\b10[\s-]?k\b|\bannual\s+(?:report|filing)", re.IGNORECASE),
    "10-Q": re.compile(r"\b10[\s-]?q\b|\bquarterly\s+(?:report|filing)", re.IGNORECASE),
    "8-K": re.compile(r"(?<![$\d.,])\b8[\s-]?k\b", re.IGNORECASE),
    "earnings release": re.compile(
        r"\b(?:earnings|press|results)\s+(?:release|report|announcement)", re.IGNORECASE
    ),
}


def resolve_scope(text: str, corpus: CorpusView, gazetteer: Gazetteer | None = None) -> Scope:
    periods = find_asked_periods(text)
    forms = sorted(
        (m.span(), form) for form, wording in _FORMS.items() if (m := wording.search(text))
    )
    taken = [*(period.span for period in periods), *(span for span, _ in forms)]
    companies = _companies(text, corpus, gazetteer, taken)
    in_order = sorted(companies, key=lambda mention: mention.spans[:1])
    if len(in_order) == 1 and in_order[0].spans:  # a follow-up counts from the earlier question
        periods = with_relative_periods(text, periods, in_order[0].filings)
    return Scope(tuple(in_order), periods, tuple(form for _, form in forms))


def _companies(
    text: str, corpus: CorpusView, gazetteer: Gazetteer | None, taken: list[Span]
) -> Iterator[CompanyMention]:
    directory = directory_of(corpus)
    if not directory.companies:
        # Excerpts name no company, so whichever one the text names may be theirs.
        yield from [CompanyMention("", (), corpus.filings)] if corpus.filings else []
        return
    reader = Reader(text, tokens_of(text), corpus, directory)
    spelt = {
        named: Strangers(reader, (), gazetteer).namesake(named) for named in reader.companies()
    }
    known = [named for named, namesake in spelt.items() if not namesake]
    namesakes = [namesake for namesake in spelt.values() if namesake]
    taken += [name.span for name in known] + [name.span for name in namesakes]
    strangers = Strangers(reader, taken, gazetteer)
    spans: dict[Company, list[Span]] = {}
    if spelt:
        missing = namesakes + strangers.beside(known)
        for named in known:
            spans.setdefault(named.company, []).extend([named.span, *strangers.other_names(named)])
    else:
        owners, missing = strangers.alone()
        if len(directory.companies) == 1 and not missing:
            owners = list(directory.companies)
        spans = {owner: [] for owner in owners}
    for company, places in spans.items():
        guessed = any(named.guessed for named in known)
        yield CompanyMention(company.name, tuple(sorted(set(places))), company.filings, guessed)
    for name in dict.fromkeys(stranger.name for stranger in missing):
        yield CompanyMention(name, tuple(s.span for s in missing if s.name == name), ())


def apply_filters(corpus: CorpusView, filters: Filters) -> CorpusView:
    kept = [filing for filing in _of_company(corpus, filters.company) if _passes(filing, filters)]
    return corpus if len(kept) == len(corpus.filings) else corpus.only(kept)


def _of_company(corpus: CorpusView, name: str | None) -> tuple[Filing, ...]:
    if name is None:
        return corpus.filings
    directory, name = directory_of(corpus), name.strip()
    if match := directory.spellings.get(squash(name.replace("&", " and "))):
        return match[0].filings
    # The name must be all of the filter: "Acme Logistics" is not Acme.
    for named in Reader(name, tokens_of(name), corpus, directory).companies():
        outside = name[: named.span[0]] + name[named.span[1] :]
        if squash(outside) in ("", "the"):
            return named.company.filings
    return ()


def _passes(filing: Filing, filters: Filters) -> bool:
    return (
        filters.fiscal_year in (None, filing.fiscal_year)
        and (filters.form is None or squash(filters.form) == squash(filing.form or ""))
        and (filters.sha256 is None or filters.sha256.lower() in (filing.sha256, filing.part_of))
        and (filters.collection is None or filters.collection in filing.collections)
    )
