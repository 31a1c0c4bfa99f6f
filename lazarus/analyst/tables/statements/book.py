"""The three statements of one company over a span of years."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from lazarus.analyst.names import short_name
from lazarus.analyst.tables.statements.entries import DERIVED, REGROUPED, RESTATED, SPLIT
from lazarus.analyst.tables.statements.history import THE_THREE, CompanyHistory
from lazarus.analyst.tables.statements.joining import NAMES, JoinedStatement
from lazarus.errors import InputError, NotFoundError
from lazarus.finance.catalogue import Catalogue
from lazarus.finance.periods import Period
from lazarus.question.companies.directory import directory_of
from lazarus.question.scope import apply_filters
from lazarus.store.view import CorpusView
from lazarus.values.answer import AnswerTable
from lazarus.values.search import Filters
from lazarus.values.statements import CompanyStatements

_MARKS = {
    RESTATED: "Figures marked restated are the latest printed, and differ from the first.",
    REGROUPED: "Figures marked regrouped are on a line that the period's own filing did not have.",
    DERIVED: "Figures marked derived are one printed span less another. Per-share figures and "
    "average share counts do not subtract, so a derived quarter has none.",
    SPLIT: "Per-share figures and share counts are in the shares of the latest filing shown, "
    "and are marked where a split has changed them.",
}


@dataclass(frozen=True)
class Book:
    result: CompanyStatements
    #: What the workbook is made from: one for each of the result's tables.
    joined: tuple[JoinedStatement, ...]
    catalogue: Catalogue

    @property
    def filings(self) -> list[str]:
        """The hashes of those that it cites."""
        cells = (cell for table in self.result.tables for cell in table.cells)
        return sorted({citation.sha256 for cell in cells for citation in cell.citations})

    def judged(self, request_id: str, prove: Callable[[AnswerTable], AnswerTable]) -> "Book":
        tables = tuple(map(prove, self.result.tables))
        is_proved = all(cell.status == "verified" for table in tables for cell in table.cells)
        ruling = {
            "id": request_id,
            "tables": tables,
            "status": "verified" if is_proved else "unverified",
        }
        return replace(self, result=self.result.model_copy(update=ruling))


def compile_book(
    company: str,
    years: tuple[int | None, int | None],
    corpus: CorpusView,
    catalogue: Catalogue,
    *,
    quarterly: bool,
) -> Book:
    """`years` are the first and last fiscal year; None is as far as the filings reach.

    Raises `NotFoundError` where there is no such company, or no statement in those years.
    """
    first, last = years
    if first and last and first > last:
        raise InputError(f"The first year, {first}, is after the last, {last}.")
    filings = apply_filters(corpus, Filters(company=company)).filings
    if not (owner := filings and directory_of(corpus).owner(filings[0].sha256)):
        raise NotFoundError(f"There is no filing of a company called {company!r}.")
    name, history = short_name(owner.name), CompanyHistory(filings, corpus, catalogue)
    held = {p for kind in THE_THREE for p in history.periods(kind, quarterly=quarterly)}
    held_years = [period.fiscal_year for period in held]
    start, end = first or min(held_years, default=0), last or max(held_years, default=0)
    periods = periods_between(start, end, quarterly=quarterly)
    if not last:
        periods = periods[: max((at + 1 for at, p in enumerate(periods) if p in held), default=0)]
    found = {kind: history.joined(kind, periods) for kind in THE_THREE}
    joined = tuple(filter(None, found.values()))
    if not joined:
        raise NotFoundError(nothing_printed(name, history, quarterly=quarterly))
    notes = [f"No filing gives the {NAMES[kind]}." for kind, one in found.items() if not one]
    notes += [note for one in joined for note in gaps(one, periods)] + list(marks(joined))
    tables = tuple(one.table(name, corpus) for one in joined)
    return Book(CompanyStatements(company=name, tables=tables, notes=(*notes,)), joined, catalogue)


def periods_between(first: int, last: int, *, quarterly: bool) -> list[Period]:
    spans = [(3, quarter) for quarter in (1, 2, 3, 4)] if quarterly else [(12, 4)]
    return [Period(year, None, *span) for year in range(first, last + 1) for span in spans]


def nothing_printed(name: str, history: CompanyHistory, *, quarterly: bool) -> str:
    """Why there is nothing to show, and what could be shown."""
    text = f"No filing of {name} gives statements for those {'quarters' if quarterly else 'years'}."
    for by_quarter in (quarterly, not quarterly):
        if held := history.periods("income", quarterly=by_quarter):
            return f"{text} Its income statements run from {held[0]} to {held[-1]}."
    return f"{text} No statements were found in its filings."


def gaps(statement: JoinedStatement, asked: Sequence[Period]) -> Iterator[str]:
    """A sentence on the periods that it lacks, with each unbroken run given by its ends."""
    runs: list[list[Period]] = [[]]
    for period in asked:
        if period in statement.periods:
            runs.append([])
        else:
            runs[-1].append(period)
    spans = [f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs if run]
    if spans:
        yield f"No filing gives the {NAMES[statement.kind]} for {', '.join(spans)}."


def marks(statements: Sequence[JoinedStatement]) -> Iterator[str]:
    """What each mark that the statements use means."""
    notes = {e.note for one in statements for row in one.entries for e in row if e}
    return (text for mark, text in _MARKS.items() if any(n.startswith(mark) for n in notes))
