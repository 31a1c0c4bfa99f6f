"""A printed cell as a figure, and the pages that an answer's cells rest on."""

from collections.abc import Iterable
from decimal import Decimal

from lazarus.analyst.solution import Reading
from lazarus.analyst.solving.figures import Figure, printed
from lazarus.values.answer import Citation, TableCell
from lazarus.values.facts import Fact


def read_fact(fact: Fact, label: str = "", amount: Decimal | None = None) -> Figure:
    """A printed figure under its own label and sign, unless others are given."""
    cell = fact.cell
    amount = cell.amount if amount is None else amount
    return printed(Reading(fact, label or cell.label, None, "", cell.period, amount))


def first_of_each_page(cells: Iterable[TableCell]) -> tuple[Citation, ...]:
    """One citation for each page that the cells rest on."""
    found: dict[tuple[str, int], Citation] = {}
    for cell in cells:
        for citation in cell.citations:
            found.setdefault((citation.sha256, citation.page), citation)
    return tuple(found.values())
