"""The rows that lead from a reported figure to an adjusted one."""

import re
from collections.abc import Sequence
from decimal import Decimal

from lazarus.analyst.choosing.statements import covers
from lazarus.analyst.names import possessive, short_name
from lazarus.analyst.solving.figures import in_order
from lazarus.analyst.tables.footing import Addend, find_sums, last_digit_of
from lazarus.analyst.tables.printed.as_printed import as_printed, place
from lazarus.analyst.tables.proposals import table_proposal
from lazarus.finance.periods import Period
from lazarus.question.scope import filings_for
from lazarus.question.subject import Line
from lazarus.retrieval.facts.ranker import FactRanker, RankedFact
from lazarus.store.view import CorpusView
from lazarus.values.answer import Proposal
from lazarus.values.facts import Cell, Fact
from lazarus.values.search import CompanyMention

_RECONCILES = re.compile(r"reconcil|non-?\s?gaap|adjusted|\bbridge", re.IGNORECASE)
_DEDUCTED = re.compile(r"(?:less|deduct|minus)\b", re.IGNORECASE)
_MOST_SEARCHED = 3


def answer_with_reconciliation(
    target: Line,
    company: CompanyMention,
    periods: Sequence[Period],
    corpus: CorpusView,
    ranker: FactRanker,
) -> Proposal | None:
    """`target` is the measure that it ends in. None where no table adds up to such a figure."""
    period = periods[-1]
    filings = filings_for(period, company.filings)[:_MOST_SEARCHED]
    ranked = ranker.rank(
        target, filings, corpus, keep=lambda fact: _may_end(fact, period), limit=20
    )
    named = sorted((one for one in ranked if not one.missing), key=_score, reverse=True)
    for fact in (again for one in named for again in _prints(one.fact, period, corpus)):
        down = _down(fact, periods)
        if cells := down or _across(fact):
            what = f"reconciliation to {fact.cell.label if down else fact.cell.heading}"
            title = f"{short_name(company.name)}: {what}"
            text = (
                f"{possessive(company.name)} {what}, from {place(fact.sha256, fact.table, corpus)}."
            )
            table = as_printed(title, fact.sha256, fact.table, cells, corpus)
            return table_proposal(table, [text, "The steps add up to the result."])
    return None


def _score(ranked: RankedFact) -> float:
    return ranked.score + 2 * _says_so(ranked.fact)


def _prints(fact: Fact, period: Period, corpus: CorpusView) -> list[Fact]:
    """The figure wherever its filing prints it, since a summary often repeats the result alone."""
    sha256, amount = fact.sha256, fact.cell.amount
    same = (
        Fact(sha256, t, c) for t in corpus.tables(sha256) for c in t.cells if c.amount == amount
    )
    return [
        fact,
        *(other for other in same if amount and _may_end(other, period) and _says_so(other)),
    ]


def _may_end(fact: Fact, period: Period) -> bool:
    """A measure for the trailing year serves the quarter that it ends with."""
    cell, table = fact.cell, fact.table
    is_trailing = (
        cell.period and cell.period.months == 12 and in_order(cell.period) == in_order(period)
    )
    is_level = cell.measure not in ("change", "growth") and len(table.cells) > 2
    return (
        is_level
        and not (table.statement or table.entity)
        and bool(covers(cell, period) or is_trailing)
    )


def _says_so(fact: Fact) -> bool:
    over = f"{fact.table.title} {fact.table.lead}"
    return "adjusted" in (fact.cell.basis or ()) or bool(_RECONCILES.search(over))


def _down(fact: Fact, periods: Sequence[Period]) -> list[Cell]:
    """The cells of the rows that add up to the fact, for the periods; none if no rows do."""
    end, table = fact.cell, fact.table
    alike = [
        c
        for c in table.cells
        if c.row <= end.row and (c.unit == "percent") == (end.unit == "percent")
    ]
    own = [cell for cell in alike if cell.column == end.column]
    amounts = {(cell.row, cell.column): cell.amount for cell in alike}
    # Other columns show which rows are subtracted, where one alone cannot.
    for columns in ([end.column], [cell.column for cell in alike if cell.row == end.row]):
        for marked in (False, True):
            signs = [-1 if marked and _is_deducted(cell) else 1 for cell in own]
            rows = [
                [sign * amounts.get((cell.row, at), Decimal(0)) for at in columns]
                for cell, sign in zip(own, signs, strict=True)
            ]
            rows[-1] = [amounts[end.row, at] for at in columns]
            if len(own) - 1 in (sums := find_sums(rows, last_digit_of(own))):
                start = own[_start(sums, len(own) - 1)]
                # A chain that starts from an adjusted figure goes on above it.
                first = own[0].row if "adjusted" in (start.basis or ()) else start.row
                dated = (
                    c for c in alike if c.column == end.column or any(covers(c, p) for p in periods)
                )
                return [cell for cell in dated if cell.row >= first]
    return []


def _is_deducted(cell: Cell) -> bool:
    return any(_DEDUCTED.match(words) for words in (cell.label, *cell.parents[-1:]))


def _start(sums: dict[int, tuple[Addend, ...]], total: int) -> int:
    return _start(sums, sums[total][0].row) if total in sums else total


def _across(fact: Fact) -> list[Cell]:
    """The cells of the fact's own row, where its columns are the steps."""
    cells = [c for c in fact.table.cells if c.row == fact.cell.row and c.column <= fact.cell.column]
    sums = find_sums([[cell.amount] for cell in cells], last_digit_of(cells))
    return (
        cells[_start(sums, len(cells) - 1) :] if len(cells) - 1 in sums and _says_so(fact) else []
    )
