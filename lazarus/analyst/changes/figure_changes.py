"""One figure as each of two filings gives it."""

from lazarus.analyst.analyst import Analyst
from lazarus.analyst.changes.text_changes import FilingPair
from lazarus.analyst.solution import Solution
from lazarus.analyst.tables.proposals import table_proposal
from lazarus.finance.quantities import format_quantity
from lazarus.values.answer import AnswerTable, Proposal, TableCell, TableRow
from lazarus.values.filing import Filing


def figures_in_both(question: str, compared: FilingPair, analyst: Analyst) -> list[Proposal]:
    """The analyst's answer from each filing alone, the earlier first; none unless both have one."""
    found: list[Proposal] = []
    for filing in (compared.old, compared.new):
        solved = analyst.solve(question, compared.corpus.only([filing]))
        if not (isinstance(solved, Solution) and solved.proposal.value) or solved.proposal.table:
            return []
        found.append(solved.proposal)
    return found if len({one.value and one.value.unit for one in found}) == 1 else []


def tell_figures(found: list[Proposal], compared: FilingPair) -> Proposal:
    """With no period asked for, each figure is for its own filing's period, and says so."""
    filings = (compared.old, compared.new)
    rows = tuple(_row(filing, one) for filing, one in zip(filings, found, strict=True))
    table = AnswerTable(title="As each filing gives it", columns=("Amount",), rows=rows)
    was, now = (format_quantity(cell.amount, cell.unit) for cell in table.cells)
    lead = f"{compared.old.title} gives {was}, and {compared.new.title} gives {now}."
    told = (
        f"- {filing.title}: {one.text.splitlines()[0]}"
        for filing, one in zip(filings, found, strict=True)
    )
    return table_proposal(table, (lead, *told), (doubt for one in found for doubt in one.doubts))


def _row(filing: Filing, found: Proposal) -> TableRow:
    assert found.value is not None
    cell = TableCell(
        amount=found.value.amount,
        unit=found.value.unit,
        citations=found.citations,
        calculation=found.calculation,
    )
    return TableRow(label=filing.title, cells=(cell,))
