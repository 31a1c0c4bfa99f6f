"""Figures found by value: an equation's bare operands, and all figures where facts are not used."""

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


def find_in_passages(quantity: Quantity, case: Case) -> Proof | None:
    """The figure in any passage that search returned, whatever it is the figure of."""
    for hit in case.evidence():
        for sentence in split_sentences(hit.text):
            for found in find_quantities(sentence):
                if _is_same(quantity, found, unit_aware=case.settings.unit_aware):
                    unit, printed = quantity.unit or "count", sentence[slice(*found.span)]
                    cell = Cell(0, 0, "", (), "", quantity.amount, unit, quantity.scale, printed)
                    table = Table(hit.page, "", (cell,), lead=sentence)
                    return Proof.printed(Fact(hit.sha256, table, cell))
    return None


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
