"""Guidance in words, as quotations and as a table."""

from collections.abc import Sequence

from lazarus.analyst.guidance.expectations import Expectation
from lazarus.analyst.quotations import Quotation
from lazarus.analyst.solving.figures import Figure, average
from lazarus.analyst.tables.cells import read_fact
from lazarus.analyst.writing.working import table_cell
from lazarus.finance.quantities import format_quantity
from lazarus.store.view import CorpusView
from lazarus.values.answer import AnswerTable, TableRow

_BOUNDS = {"above": "more than ", "below": "at most ", None: ""}


def ends_of(expectation: Expectation) -> list[Figure]:
    return [read_fact(fact) for fact in expectation.facts]


def midpoint(expectation: Expectation) -> Figure:
    ends = ends_of(expectation)
    return average(ends) if len(ends) > 1 else ends[0]


def amount_in_words(figure: Figure, like: Expectation) -> str:
    """At the scale of the guidance, with every digit that the figure has."""
    scale = max(fact.cell.scale for fact in like.facts)
    if abs(figure.amount) < scale > 1:
        return format_quantity(figure.amount, figure.unit)
    places = -int((figure.amount / scale).normalize().as_tuple().exponent)
    decimals = min(max(places, 2 if figure.unit.endswith("_per_share") else 0), 3)
    return format_quantity(figure.amount, figure.unit, scale=scale, decimals=decimals)


def range_in_words(expectation: Expectation) -> str:
    """Such as "$7 billion to $11 billion" or "more than $9 billion"."""
    ends = (amount_in_words(end, expectation) for end in ends_of(expectation))
    return _BOUNDS[expectation.bound] + " to ".join(ends).replace(" per share to", " to")


def subject_of(expectation: Expectation) -> str:
    """Such as "Q4 FY2023 net sales"."""
    name = expectation.name if expectation.is_labelled else "a figure"
    return f"{expectation.period or ''} {name}".strip()


def quotation_of(expectation: Expectation) -> Quotation:
    fact = expectation.facts[0]
    return Quotation(fact.sha256, fact.table.page, fact.table.lead)


def guidance_table(
    rows: Sequence[tuple[str, Expectation]], title: str, corpus: CorpusView
) -> AnswerTable:
    """A row for each label. A range takes two cells, and a single figure fills both."""
    width = max(len(expectation.facts) for _, expectation in rows)

    def row(label: str, expectation: Expectation) -> TableRow:
        cells = [table_cell(end, corpus, "guidance") for end in ends_of(expectation)]
        ends = {"above": (cells[0], None), "below": (None, cells[0]), None: (cells[0], cells[-1])}
        return TableRow(label=label, cells=ends[expectation.bound] if width > 1 else (cells[0],))

    columns = ("Low", "High") if width > 1 else ("Guidance",)
    return AnswerTable(title=title, columns=columns, rows=tuple(row(*each) for each in rows))
