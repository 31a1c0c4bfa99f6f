"""The figures that two filings give differently for one period: guidance, and restatements."""

from collections import Counter
from collections.abc import Hashable, Iterator

from lazarus.analyst.guidance.expectations import Expectation, expectations_in
from lazarus.analyst.guidance.wording import quotation_of, range_in_words
from lazarus.analyst.quotations import set_out
from lazarus.analyst.writing.working import cite
from lazarus.finance.quantities import format_quantity
from lazarus.retrieval.facts.ranker import agree
from lazarus.store.view import CorpusView
from lazarus.text.stems import stems
from lazarus.text.words import label_key
from lazarus.values.changes import FigureChange, FigureVersion
from lazarus.values.facts import Fact


def revised_guidance(old: str, new: str, corpus: CorpusView) -> Iterator[FigureChange]:
    """`old` and `new` are the hashes of the filings."""
    before, after = _guidance(old, corpus), _guidance(new, corpus)
    for key, now in after.items():
        was = before.get(key)
        if was and (was.amounts, was.bound) != (now.amounts, now.bound):
            first, second = (_expected(one, corpus) for one in (was, now))
            period = str(now.period)
            yield FigureChange(
                kind="guidance", label=now.name, period=period, before=first, after=second
            )


def restated_figures(old: str, new: str, corpus: CorpusView) -> Iterator[FigureChange]:
    """Lines of the face statements. A change of scale or of sign alone is none."""
    before, after = _statement_lines(old, corpus), _statement_lines(new, corpus)
    for key, now in after.items():
        was = before.get(key)
        if was and not agree(was.cell, now.cell):
            first, second = (_printed(one, corpus) for one in (was, now))
            label, period = now.cell.label, str(now.cell.period)
            yield FigureChange(
                kind="restated", label=label, period=period, before=first, after=second
            )


def _guidance(sha256: str, corpus: CorpusView) -> dict[Hashable, Expectation]:
    found: dict[Hashable, Expectation] = {}
    for one in expectations_in(corpus, sha256):
        if one.period and one.is_labelled and not (one.is_former or one.is_component):
            period = one.period.fiscal_year, one.period.quarter, one.period.months
            found.setdefault((frozenset(stems(one.name)), one.cell.unit, period), one)
    return found


def _statement_lines(sha256: str, corpus: CorpusView) -> dict[Hashable, Fact]:
    """By line and period. A label that a statement uses twice cannot be paired, and is left out."""
    keyed = [
        ((table.statement, label_key(cell.label), cell.parents[-1:], cell.unit, cell.period), fact)
        for table in corpus.statements(sha256)
        if table.statement != "equity"
        for cell in table.cells
        if cell.period and (fact := Fact(sha256, table, cell))
    ]
    uses = Counter(key for key, _ in keyed)
    return {key: fact for key, fact in keyed if uses[key] == 1}


def _expected(expectation: Expectation, corpus: CorpusView) -> FigureVersion:
    _, (citation,) = set_out([quotation_of(expectation)], corpus)
    return FigureVersion(text=range_in_words(expectation), citation=citation)


def _printed(fact: Fact, corpus: CorpusView) -> FigureVersion:
    text = format_quantity(fact.cell.amount, fact.cell.unit)
    return FigureVersion(text=text, citation=cite(fact, corpus))
