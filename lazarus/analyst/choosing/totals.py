"""A balance whose current part is inside "other liabilities", and whose total is in a note."""

from dataclasses import replace

from lazarus.analyst.choosing.statements import covers
from lazarus.analyst.figures import Figure, printed
from lazarus.finance.concepts import Concept
from lazarus.finance.periods import Period
from lazarus.store.view import CorpusView
from lazarus.text.words import label_key
from lazarus.values.facts import Fact


def with_both_terms(found: Figure, concept: Concept, period: Period, corpus: CorpusView) -> Figure:
    """Where the statement gave one row and no total: the note's total, or else a doubt."""
    labels = set(map(label_key, concept.printed_labels))
    reading = found.reading
    if reading is None or label_key(reading.fact.cell.label) in labels:
        return found
    sha256 = reading.fact.sha256
    totals = {
        cell.amount: Fact(sha256, table, cell)
        for table in corpus.tables(sha256)
        for cell in table.cells
        if not table.entity and covers(cell, period) and label_key(cell.label) in labels
    }
    if len(totals) != 1 or min(totals) < found.amount:
        return found.doubted("the balance sheet may show only the long-term part of it")
    ((amount, fact),) = totals.items()
    return printed(replace(reading, fact=fact, amount=amount))
