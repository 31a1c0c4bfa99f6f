"""A statement's line for a period that no statement prints, as quarterly data or MD&A gives it."""

from collections import Counter
from collections.abc import Iterator

from lazarus.analyst.choosing.ledger import Ledger
from lazarus.analyst.choosing.statements import Statements, covers, is_in
from lazarus.analyst.solving.figures import Figure, printed
from lazarus.finance.concepts import Concept
from lazarus.finance.periods import Period
from lazarus.retrieval.facts.index import NEUTRAL, stems_in
from lazarus.retrieval.facts.signals import cached_label_key
from lazarus.store.view import CorpusView
from lazarus.values.facts import Fact

_MOST_FILINGS = 4


def from_selected_data(concept: Concept, ledger: Ledger, period: Period) -> Figure | None:
    """A row is the statement's line if it has that line's figure for another period.

    In a filing with no such statement, the amount printed most often under the name is taken.
    """
    for filing in () if ledger.entity else ledger.sources(period)[:_MOST_FILINGS]:
        statements = ledger.statements(filing)
        named = list(_named(concept, period, filing.sha256, ledger.corpus))
        if any(row.table.statement == concept.statement for row in statements.rows):
            named = [fact for fact in named if _is_tied(fact, concept, statements)]
        else:
            named = [fact for fact in named if not fact.cell.members]
        prints = Counter(abs(fact.cell.amount) for fact in named)
        if best := max(
            named, key=lambda f: (prints[abs(f.cell.amount)], abs(f.cell.amount)), default=None
        ):
            figure = printed(ledger.reading(best, concept, period, statements))
            doubt = f"no statement gives {concept.name}, and other tables differ on it"
            return figure.doubted(doubt) if len(prints) > 1 else figure
    return None


def _named(concept: Concept, period: Period, sha256: str, corpus: CorpusView) -> Iterator[Fact]:
    is_balance = concept.statement == "balance"
    for table in (table for table in corpus.tables(sha256) if not (table.entity or table.doubt)):
        for cell in (cell for cell in table.cells if covers(cell, period)):
            is_plain = cell.measure == "level" and not cell.basis and is_in(cell.unit, concept.unit)
            if is_plain and cell.period and (cell.period.months == 0) == is_balance:
                label, *parents = map(cached_label_key, (cell.label, *cell.parents))
                is_bare = stems_in(cell.label) <= stems_in(label) | NEUTRAL  # no "(pro forma)"
                if is_bare and concept.rank(label, parents) is not None:
                    yield Fact(sha256, table, cell)


def _is_tied(fact: Fact, concept: Concept, statements: Statements) -> bool:
    own = fact.cell
    beside = (c for c in fact.table.cells if (c.row, c.members) == (own.row, own.members))
    return any(
        abs(other.cell.amount) == abs(cell.amount) != 0
        for cell in beside
        if cell.period
        for other in statements.find(concept, cell.period)
    )
