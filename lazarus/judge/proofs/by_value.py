"""Figures found by value: an equation's bare operands, coupons, and all where facts are off."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from decimal import Decimal

from lazarus.finance.quantities import Quantity, find_quantities
from lazarus.judge.case import Case
from lazarus.judge.proofs.proof import Proof
from lazarus.judge.proofs.subject import Subject
from lazarus.retrieval.facts.index import NEUTRAL, FactIndex, stems_in
from lazarus.store.view import CorpusView
from lazarus.text.sentences import split_sentences
from lazarus.values.facts import Cell, Fact, Table

#: Fewer digits than this are on some statement by chance.
_LEAST_DIGITS = 3
_NOTES = r" (?:\w+ ){0,3}(?:notes|bonds|debentures)(?:,? due (?:\w+ )?(?:\d+, )?(?P<due>\d{4}))?"
_DEBT = re.compile(_NOTES, re.IGNORECASE)


def find_unnamed(subject: Subject, said: frozenset[str]) -> Proof | None:
    """A figure of about its time on a face statement, or in a row whose label the text has.

    `said` is the stems of the text and its question.
    """
    quantity, corpus = subject.claim.quantity, subject.case.corpus
    around = subject.case.periods(subject.company, subject.claim.context.periods)
    years = {p.fiscal_year - back for p in (*subject.periods, *around) for back in (0, 1)}
    is_long = abs(quantity.amount) >= quantity.precision * 10 ** (_LEAST_DIGITS - 1)
    for filing in subject.filings:
        for fact in _of_size(quantity, filing.sha256, corpus):
            cell = fact.cell
            is_said = stems_in(cell.label) - NEUTRAL <= said and bool(cell.label)
            is_timely = cell.period and cell.period.fiscal_year in years
            is_known = is_said or (fact.table.statement and is_long)
            if is_known and is_timely and not fact.table.doubt:
                return Proof.printed(fact)
    return None


def find_coupon(subject: Subject) -> Proof | None:
    """The rate in "4.25% senior notes due 2031" is a name, which the filing need only use too."""
    claim = subject.claim
    if not (named := _DEBT.match(claim.sentence, claim.stated.span[1])):
        return None
    name = re.compile(rf"(?<![\d.]){claim.quantity.amount.normalize():f}0* ?%{_NOTES}", re.I)
    for filing in subject.filings:
        for page in subject.case.corpus.pages(filing.sha256):
            for found in name.finditer(page.text):
                if not named["due"] or named["due"] == found["due"]:
                    return _told(claim.quantity, claim.text, found[0], filing.sha256, page.number)
    return None


def find_in_passages(quantity: Quantity, case: Case) -> Proof | None:
    """The figure in any passage that search returned, whatever it is the figure of."""
    for hit in case.evidence():
        for sentence in split_sentences(hit.text):
            for found in find_quantities(sentence):
                if _is_same(quantity, found, unit_aware=case.settings.unit_aware):
                    printed = sentence[slice(*found.span)]
                    return _told(quantity, printed, sentence, hit.sha256, hit.page)
    return None


def _told(quantity: Quantity, printed: str, words: str, sha256: str, page: int) -> Proof:
    cell = Cell(
        0, 0, "", (), "", quantity.amount, quantity.unit or "count", quantity.scale, printed
    )
    return Proof.printed(Fact(sha256, Table(page, "", (cell,), lead=words), cell))


def _is_same(claimed: Quantity, printed: Quantity, *, unit_aware: bool) -> bool:
    if not unit_aware:
        return abs(claimed.number) == abs(printed.number)
    # A table's row does not give its scale.
    scales = [printed.scale] if printed.scale > 1 else [1, 10**3, 10**6]
    return any(claimed.agrees_with((printed.number * s).copy_sign(claimed.amount)) for s in scales)


def _of_size(quantity: Quantity, sha256: str, corpus: CorpusView) -> Iterator[Fact]:
    """Those of the face statements first."""
    sizes, facts = corpus.derive(sha256, "facts by size", lambda: _by_size(sha256, corpus))
    found: list[Fact] = []
    for scale in (1, 10**3, 10**6) if quantity.scale == 1 else (1,):
        size, half = abs(quantity.amount) * scale, quantity.precision * scale / 2
        found += facts[bisect_left(sizes, size - half) : bisect_right(sizes, size + half)]
    found.sort(key=lambda fact: not fact.table.statement)
    return (fact for fact in found if Proof.printed(fact).has_size(quantity, unscaled=True))


def _by_size(sha256: str, corpus: CorpusView) -> tuple[list[Decimal], list[Fact]]:
    facts = [row.fact(cell) for row in FactIndex.of(sha256, corpus).rows for cell in row.cells]
    facts.sort(key=lambda fact: abs(fact.cell.amount))
    return [abs(fact.cell.amount) for fact in facts], facts
