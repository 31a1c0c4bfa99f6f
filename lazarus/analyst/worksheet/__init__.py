"""Arithmetic over any rows, columns and sentences of a few pages, found by their own words.

It needs no concept or formula, and so serves excerpts and the tables of the notes.
"""

from collections.abc import Callable, Iterable, Iterator

from lazarus.analyst.solution import Solution
from lazarus.analyst.worksheet import aggregates, changes, comparisons, shares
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

_OPERATIONS: dict[str, Callable[[Matcher], Work | None]] = {
    "lookup": aggregates.lookup,
    "sum": aggregates.add,
    "average": aggregates.average,
    **dict.fromkeys(("highest", "lowest", "range"), aggregates.extreme),
    "change": changes.change,
    "growth": changes.growth,
    "cagr": changes.cagr,
    "share": shares.share,
    "ratio": shares.ratio,
    "which_time": comparisons.which_time,
    "which_row": comparisons.which_row,
    "count": comparisons.count,
    "compare": comparisons.compare,
}
#: The share of a question's words that may go unexplained, with doubts, before it is given up.
_LOOKUP_SLACK, _CALCULATION_SLACK = 0.4, 0.7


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
        if work is None or not _answers(matcher, work):
            return None
        words = (request.question[slice(*span)] for _, span in matcher.unexplained(work.series))
        work = work.doubting(*_doubts(matcher, work))
        return as_solution(work, corpus, company, request.scale, tuple(dict.fromkeys(words)))
    except InputError:  # the calculation is undefined, or too long
        return None


def _series(corpus: CorpusView, pages: Iterable[tuple[str, int]]) -> Iterator[Series]:
    for sha256, number in pages:
        tables = (table for table in corpus.tables(sha256) if table.page == number)
        # A figure in a sentence is stored as a table of one cell, and is read here from its text.
        yield from series_in(sha256, (t for t in tables if t.cells[1:] or t.cells[0].heading))
        yield from series_in_text(sha256, corpus.page(sha256, number))


def _answers(matcher: Matcher, work: Work) -> bool:
    """Whether enough of the question is accounted for. A bare figure needs the most."""
    request, first = matcher.request, work.series[0]
    asked = sum(weight(term) for term, _ in request.terms if not is_year(term))
    left = sum(weight(term) for term, _ in matcher.unexplained(work.series))
    if work.template != "{}" or work.verdict:
        return left <= _CALCULATION_SLACK * asked
    # "What are audit fees?" wants words, and a figure in a sentence is best quoted with it.
    wants_figure = request.times or request.says(
        "how (?:much|many)|{total}|amount|value|number|was|were"
    )
    named = matcher.names(first) or first.is_bare
    return bool(wants_figure and named) and not first.in_sentence and left <= _LOOKUP_SLACK * asked


def _doubts(matcher: Matcher, work: Work) -> Iterator[str]:
    for series in work.series:
        if series.in_sentence:
            yield "a figure is taken from a sentence by the words around it"
        elif matcher.unasked(series):
            yield f"the question does not give all of the name {series.name}"
    unscaled = any(p.fact.cell.scale == 1 and not p.fact.table.scale_note for p in work.points)
    if unscaled and not work.verdict and work.unit in (currency_of(work.unit), "count"):
        yield "the page does not give the scale"
    if work.is_negative and work.template != "{}" and work.unit == work.points[0].unit:
        yield "the figures are printed as negative, and their size alone may be meant"
    asked = {when.year for when in matcher.request.times if when.year}
    given = {point.when.year for point in (*work.points, *work.listed)}
    named = {int(t) for s in work.series for t in (*s.label, *s.heading) if is_year(t)}
    yield from (f"no figure is dated {year}" for year in sorted(asked - given - named))
