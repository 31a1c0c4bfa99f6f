"""Totals and their parts: a balance's current and long-term rows, and the rows of a sum."""

from dataclasses import replace
from decimal import Decimal

from lazarus.analyst.choosing.ledger import Ledger
from lazarus.analyst.choosing.periods import reports
from lazarus.analyst.choosing.statements import covers
from lazarus.analyst.solution import Reading
from lazarus.analyst.solving.figures import Figure, printed, total
from lazarus.corpus.tables.cover_shares import COVER_PAGES, LABEL
from lazarus.finance.concepts import Concept
from lazarus.finance.periods import Period
from lazarus.question.subject import Line
from lazarus.retrieval.facts.index import NEUTRAL, stems_in, stems_of
from lazarus.store.view import CorpusView
from lazarus.text.words import label_key
from lazarus.values.facts import Fact

_TERMS = stems_in("current noncurrent short long term portion")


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


def both_terms(line: Line, period: Period, ledger: Ledger) -> Figure | None:
    """A line that the balance sheet prints twice, as current and as long-term: the two added up."""
    named = stems_of(key for word in line.words if word.standing != "hint" for key in word.keys)
    is_both = line.both_terms
    is_narrow = line.measure is None or line.narrowing or (is_both and not _has_two_terms(line))
    if line.due or not is_narrow or (named & _TERMS and not is_both):
        return None
    wanted = named - _TERMS - NEUTRAL
    for filing in ledger.sources(period)[:1]:
        rows = [row for row in ledger.statements(filing).rows if row.table.statement == "balance"]
        labels = (
            (row, stems_in(row.label.partition(" including")[0]) - _TERMS - NEUTRAL) for row in rows
        )
        fitting = [
            row
            for row, label in labels
            if wanted and (wanted <= label if is_both else wanted == label)
        ]
        facts = [fact for row in fitting if (fact := row.fact(period))]
        sides = {"asset" in " ".join(fact.cell.parents[:1]).lower() for fact in facts}
        if len(sides) == 1 and (len(facts) == 2 or is_both):
            names = (
                f"{'current' if at == 0 else 'long-term'} {line.text}" for at in range(len(facts))
            )
            parts = [
                Reading(f, n, None, ledger.company, period, f.cell.amount)
                for f, n in zip(facts, names, strict=True)
            ]
            return replace(total([printed(part) for part in parts]), label=line.text)
    return None


def _has_two_terms(line: Line) -> bool:
    return isinstance(line.measure, Concept) and line.measure.both_terms


def all_classes(period: Period, ledger: Ledger, *, is_undated: bool) -> Figure | None:
    """The shares outstanding, where a cover page counts each class and prints no total."""
    for filing in reversed(reports(ledger.filings)):
        tables = (t for t in ledger.corpus.tables(filing.sha256) if t.page <= COVER_PAGES)
        facts = [
            Fact(filing.sha256, table, cell)
            for table in tables
            for cell in table.cells
            if cell.label.endswith(f" {LABEL.lower()}") and cell.members
            if is_undated or (period.end and covers(cell, period))
        ]
        if len(facts) > 1:
            parts = [
                Reading(f, f.cell.label, None, ledger.company, f.cell.period, f.cell.amount)
                for f in facts
            ]
            return replace(total([printed(part) for part in parts]), label=LABEL.lower())
        if is_undated:
            break
    return None


def components(figure: Figure) -> list[Figure]:
    """The rows above a printed total that add up to it, less their subtotals; else none."""
    if figure.reading is None:
        return []
    fact, amount = figure.reading.fact, Decimal(0)
    above = [c for c in fact.table.cells if c.column == fact.cell.column and c.row < fact.cell.row]
    found = []
    for cell in reversed(above):
        if cell.unit == fact.cell.unit and not cell.label.lower().startswith("total"):
            part = replace(figure.reading, fact=replace(fact, cell=cell), amount=cell.amount)
            found.append(
                replace(printed(replace(part, concept=None), cell.label), member=cell.label)
            )
            amount += cell.amount
            if found[1:] and abs(amount - fact.cell.amount) <= cell.scale * len(found) / 10:
                return found[::-1]
    return []
