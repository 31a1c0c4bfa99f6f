"""Arithmetic over any rows, columns and sentences of a few pages, found by their own words.

It needs no catalogue, and so serves excerpts and the tables of the notes.
"""

from collections.abc import Iterable, Iterator

from lazarus.analyst.solution import Solution
from lazarus.analyst.worksheet import comparisons, operations, shares
from lazarus.analyst.worksheet.answer import as_solution
from lazarus.analyst.worksheet.matching import Matcher
from lazarus.analyst.worksheet.request import read_request
from lazarus.analyst.worksheet.sentences import series_in_text
from lazarus.analyst.worksheet.series import Series, series_in
from lazarus.analyst.worksheet.terms import is_year, weight
from lazarus.analyst.worksheet.work import Work
from lazarus.errors import InputError
from lazarus.finance.catalogue import Catalogue
from lazarus.finance.quantities import currency_of
from lazarus.store.view import CorpusView

__all__ = ["solve_on_pages"]

_OPERATIONS: dict[str, operations.Operation] = {
    "lookup": operations.lookup,
    "sum": operations.add,
    "average": operations.average,
    "change": operations.change,
    "growth": operations.growth,
    "cagr": operations.cagr,
    **dict.fromkeys(("highest", "lowest", "range"), operations.extreme),
    "share": shares.share,
    "ratio": shares.ratio,
    "which_time": comparisons.which_time,
    "which_row": comparisons.which_row,
    "count": comparisons.count,
    "compare": comparisons.compare,
}


def solve_on_pages(
    question: str,
    corpus: CorpusView,
    pages: Iterable[tuple[str, int]],
    catalogue: Catalogue,
    company: str = "",
) -> Solution | None:
    """None if it asks for no figure, or for none that is on these pages. Guesses become doubts."""
    series = list(_series(corpus, pages))
    request = read_request(question, series, catalogue)
    if not series or request.operation not in _OPERATIONS:
        return None
    matcher = Matcher(request, series)
    try:
        work = _OPERATIONS[request.operation](matcher)
        if work is None or not _is_about(matcher, work):
            return None
        words = request.question
        unexplained = tuple(words[slice(*span)] for _, span in matcher.unexplained(work.series))
        work = work.doubting(*_doubts(matcher, work))
        return as_solution(work, corpus, company, request.scale, unexplained)
    except InputError:  # the calculation is undefined, or too long
        return None


def _series(corpus: CorpusView, pages: Iterable[tuple[str, int]]) -> Iterator[Series]:
    for sha256, number in pages:
        for table in corpus.tables(sha256):
            if table.page == number and (len(table.cells) > 1 or table.cells[0].heading):
                yield from series_in(sha256, table)
        yield from series_in_text(sha256, corpus.page(sha256, number))


def _is_about(matcher: Matcher, work: Work) -> bool:
    """Whether enough of the question is accounted for. A bare figure needs the most."""
    asked = sum(weight(term) for term, _ in matcher.request.terms if not is_year(term))
    left = sum(weight(term) for term, _ in matcher.unexplained(work.series))
    if work.template == "{}" and not work.verdict:
        named = matcher.names(work.series[0]) or work.series[0].is_bare
        return named and left <= 0.4 * asked
    return left <= 0.7 * asked


def _doubts(matcher: Matcher, work: Work) -> Iterator[str]:
    for series in work.series:
        if series.in_sentence:
            yield "a figure is taken from a sentence by the words around it"
        elif matcher.unasked(series):
            yield f"the question does not give all of the name {series.name}"
    cells = [(point.fact.table, point.fact.cell) for point in work.points]
    if currency_of(work.unit) == work.unit or work.unit == "count":
        if any(cell.scale == 1 and not table.scale_note for table, cell in cells):
            yield "the page does not give the scale"
    asked = {when.year for when in matcher.request.times if when.year}
    given = {point.when.year for point in (*work.points, *work.listed)}
    named = {int(t) for s in work.series for t in (*s.label, *s.heading) if is_year(t)}
    for year in sorted(asked - given - named):
        yield f"no figure is dated {year}"
