"""Whether the facts behind an answer are of the companies, periods and kind that were asked for."""

import re
from collections.abc import Iterator, Sequence

from lazarus.finance.periods import Period
from lazarus.finance.quantities import currency_of
from lazarus.judge.case import Case
from lazarus.judge.faults import Fault
from lazarus.judge.proofs.pages import cite, where
from lazarus.judge.proofs.periods import in_time, same_period
from lazarus.text.stems import stems
from lazarus.values.answer import FindingType
from lazarus.values.facts import Fact

_ASKS_CHANGE = re.compile(
    r"\b(?:chang|increas|decreas|declin|gr[eo]w|r[io]se|f[ae]ll|drop|up\b|down\b|mov|impact|effect"
    r"|affect|add|contribut|differ|reduc|improv|build|swing|delta|cash.?flow|fcf|working capital)",
    re.IGNORECASE,
)
#: Each basis that an answer may use only if the question has one of these words.
_DEPARTURES = {
    "adjusted": re.compile(
        r"adj|non.?gaap|core|underlying|\bex\b|exclu|without|organic|constant|neutral", re.I
    ),
    "pro forma": re.compile(r"pro.?forma|as if|combined", re.IGNORECASE),
}
_PIECES_OF_A_YEAR = 3


def companies_are_those_asked(facts: Sequence[Fact], case: Case, *, every: bool) -> Iterator[Fault]:
    """With `every`, each company that was asked about must also have a figure."""
    used = {fact.sha256 for fact in facts}
    owned = [{filing.sha256 for filing in company.filings} for company in case.companies]
    if owned and not used <= set().union(*owned):
        yield Fault("entity", "It uses a figure of a company that was not asked about.")
    for company, own in zip(case.companies, owned, strict=True):
        if every and used and not used & own:
            yield Fault("entity", f"It uses no figure of {company.name}.")


def periods_are_those_asked(facts: Sequence[Fact], case: Case) -> Iterator[Fault]:
    """Comparatives may stand beside the figures asked for, but may not take their place."""
    for company in case.companies:
        own = {filing.sha256 for filing in company.filings}
        theirs = [fact for fact in facts if fact.sha256 in own]
        asked = case.periods(company)
        # An excerpt often gives its figures no period, and then has no other to confuse them with.
        if not (asked and theirs) or not (company.name or all(f.cell.period for f in theirs)):
            continue
        met = [period for period in asked if _is_covered(period, theirs, case)]
        latest = max(asked, key=lambda period: period.fiscal_year)
        names_a_filing = any(_is_filed_for(latest, fact, case) for fact in theirs)
        if case.scope.forms and names_a_filing:  # "in its second-quarter 10-Q" may date only that
            met += (
                p
                for p in asked
                for f in theirs
                if f.cell.period and in_time(f.cell.period) == in_time(p)
            )
        if not met or not (latest in met or names_a_filing):
            yield Fault("period", f"It was asked about {latest}, and has no figure for that.")


def kinds_are_those_asked(facts: Sequence[Fact], case: Case) -> Iterator[Fault]:
    """Levels, as reported and consolidated, unless the question says otherwise."""
    asked = set(stems(case.text))
    for fact in facts:
        cell, entity = fact.cell, fact.table.entity
        if entity and not set(stems(entity)) & asked:
            yield _fault("entity", f"is from a table of “{entity}”", fact, case)
        is_change = cell.measure == "change" and currency_of(cell.unit)
        if is_change and not _ASKS_CHANGE.search(case.text):
            yield _fault("wrong_line", "is a change, and a level was asked for", fact, case)
        words = f"{cell.label} {cell.heading}".lower().replace("non-gaap", "adjusted")
        for basis, asks in _DEPARTURES.items():
            is_filing = case.corpus.filing(fact.sha256).company
            is_restated = "as adjusted" in words and fact.table.statement
            is_guided = "guidance" in (cell.basis or ())  # companies often guide on no other basis
            if (
                basis in words
                and is_filing
                and not (is_restated or is_guided or asks.search(case.text))
            ):
                yield _fault("wrong_line", "is not the figure as reported", fact, case)


def _is_covered(asked: Period, facts: Sequence[Fact], case: Case) -> bool:
    if any(_is_for(asked, fact, case) for fact in facts):
        return True
    spans = {fact.cell.period for fact in facts if fact.cell.period and fact.cell.period.months}
    in_year = {span for span in spans if span.fiscal_year == asked.fiscal_year}
    # A quarter or a half may be one span less another, and any twelve months a sum of pieces.
    if len(in_year) > 1 and any(span.quarter >= asked.quarter for span in in_year):
        return True
    return bool(in_year) and len(spans) >= _PIECES_OF_A_YEAR and any(s.months != 12 for s in spans)


def _is_for(asked: Period, fact: Fact, case: Case) -> bool:
    cell, year = fact.cell, str(asked.fiscal_year)
    if cell.period and same_period(asked, cell.period):
        return True
    is_trailing = cell.period and cell.period.months == 12 and cell.period.quarter < 4
    if cell.period and is_trailing and in_time(cell.period) == in_time(asked):
        return True  # twelve months that end with the quarter asked about
    if cell.due == asked.fiscal_year or year in cell.label:
        return True
    if cell.period and not (cell.due or "guidance" in (cell.basis or ())):
        # A sentence may date an event to the day, and be asked about by its year.
        is_event = len(fact.table.cells) == 1 and not cell.period.months
        return is_event and cell.period.fiscal_year == asked.fiscal_year
    return year in f"{cell.heading} {fact.table.lead}" or _is_filed_for(asked, fact, case)


def _is_filed_for(asked: Period, fact: Fact, case: Case) -> bool:
    filing = case.corpus.filing(fact.sha256)
    year = filing.fiscal_year or (filing.period_end and filing.period_end.year)
    return year == asked.fiscal_year


def _fault(kind: FindingType, what: str, fact: Fact, case: Case) -> Fault:
    message = f"“{fact.cell.label}” on {where(fact, case.corpus)} {what}."
    return Fault(kind, message, citations=cite([fact], case.corpus))
