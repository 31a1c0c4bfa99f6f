"""What a table of years to come gives for one of them, as a table of amortization does."""

from collections.abc import Sequence

from lazarus.analyst.names import possessive
from lazarus.analyst.tables.cells import read_fact
from lazarus.analyst.tables.printed.schedules import with_years_due
from lazarus.analyst.writing.working import calculation_of, cite
from lazarus.finance.quantities import format_quantity
from lazarus.retrieval.routing.topics import Topic
from lazarus.store.view import CorpusView
from lazarus.text.stems import stemmed
from lazarus.values.answer import Proposal, Value
from lazarus.values.facts import Fact
from lazarus.values.filing import Filing

#: What a topic counts for over the table, as against in the figure's row or column.
_OVER_THE_TABLE = 0.8
_COVERED = 0.6


def scheduled_amount(
    topics: Sequence[Topic], year: int, filing: Filing, corpus: CorpusView
) -> Proposal | None:
    """The row is chosen by its words alone, so the answer always has a doubt."""
    tables = (with_years_due(t, filing.fiscal_year or year) for t in corpus.tables(filing.sha256))
    facts = [Fact(filing.sha256, t, c) for t in tables for c in t.cells if c.due == year]
    best = max(facts if topics else (), key=lambda fact: _coverage(topics, fact), default=None)
    if best is None or _coverage(topics, best) < _COVERED:
        return None
    figure, citation = read_fact(best), cite(best, corpus)
    row = ", ".join(filter(None, (best.table.title, best.cell.label)))
    amount = format_quantity(figure.amount, figure.unit)
    return Proposal(
        text=f"{possessive(filing.company or 'The company')} schedule gives {amount} for {year}, "
        f"under “{row}” ({citation.document}, page {citation.page}).",
        reasoner="builtin",
        value=Value(amount=figure.amount, unit=figure.unit),
        calculation=calculation_of(figure),
        citations=(citation,),
        doubts=("the schedule is not worded as the question is",),
    )


def _coverage(topics: Sequence[Topic], fact: Fact) -> float:
    cell, table = fact.cell, fact.table
    own = stemmed(" | ".join((cell.label, cell.heading, cell.subject, *cell.parents)))
    over = stemmed(f"{table.title} | {table.lead}")

    def found(topic: Topic, text: str) -> float:
        """Its words may stand apart: "amortization expense for such intangibles"."""
        return max(topic.match(text), 0.9 * all(f" {key} " in text + own for key in topic.key))

    return sum(max(found(t, own), _OVER_THE_TABLE * found(t, over)) for t in topics) / len(topics)
