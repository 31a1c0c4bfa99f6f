"""Arithmetic over any rows, columns and sentences of a few pages, found by their own words.

It needs no concept or formula, and so serves excerpts and the tables of the notes.
"""

from collections.abc import Callable, Iterable, Iterator

from lazarus.analyst.conclusions import Lead, shown
from lazarus.analyst.figures import NoFigureError
from lazarus.analyst.plan import Style
from lazarus.analyst.report import report
from lazarus.analyst.solution import Solution
from lazarus.analyst.worksheet import aggregates, changes, comparisons, shares
from lazarus.analyst.worksheet.matching import Matcher
from lazarus.analyst.worksheet.request import read_request
from lazarus.analyst.worksheet.sentences import series_in_text
from lazarus.analyst.worksheet.series import Series, series_in
from lazarus.analyst.worksheet.terms import is_year, weight
from lazarus.analyst.worksheet.work import Work
from lazarus.finance.catalogue import Catalogue
from lazarus.finance.quantities import currency_of
from lazarus.store.view import CorpusView

__all__ = ["solve_in_excerpts", "solve_on_pages"]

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
_MOST_PAGES = 10


def solve_in_excerpts(question: str, corpus: CorpusView, catalogue: Catalogue) -> Solution | None:
    """None too unless all that is in view is a few pages that name no company."""
    filings = corpus.filings
    if any(filing.company for filing in filings) or sum(f.pages for f in filings) > _MOST_PAGES:
        return None
    pages = [(f.sha256, page.number) for f in filings for page in corpus.pages(f.sha256)]
    return solve_on_pages(question, corpus, pages, catalogue)


def solve_on_pages(
    question: str,
    corpus: CorpusView,
    pages: Iterable[tuple[str, int]],
    catalogue: Catalogue,
) -> Solution | None:
    """None if it asks for no figure, or for none that is on these pages. Guesses become doubts."""
    series = list(_series(corpus, pages))
    request = read_request(question, series, catalogue)
    if not series or request.operation not in _OPERATIONS:
        return None
    matcher = Matcher(request, series)
    try:
        work = _OPERATIONS[request.operation](matcher)
    except NoFigureError:
        return None
    if work is None or not _answers(matcher, work):
        return None
    scale = work.points[0].fact.cell.scale
    style = Style(scale=request.scale if request.scale and scale > 1 else scale)
    return report(
        _lead(work, style),
        corpus,
        style=style,
        unexplained=[request.question[slice(*at)] for _, at in matcher.unexplained(work.series)],
        doubts=[*work.doubts, *_doubts(matcher, work)],
    )


def _lead(work: Work, style: Style) -> Lead:
    figures = tuple(each.figure for each in (work, *work.listed))
    sentences = [work.verdict] if work.verdict else []
    sentences += [f"{figure.label} was {shown(figure, style)}" for figure in figures]
    text = " ".join(f"{sentence[:1].upper()}{sentence[1:]}." for sentence in sentences)
    return Lead(text, figures, work.conclusion)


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
    if not work.figure.reading or work.verdict:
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
    is_amount = not work.verdict and (work.figure.parts or work.figure.reading)
    if unscaled and is_amount and work.unit in (currency_of(work.unit), "count"):
        yield "the page does not give the scale"
    if work.is_negative and work.figure.parts and work.unit == work.points[0].unit:
        yield "the figures are printed as negative, and their size alone may be meant"
    asked = {when.year for when in matcher.request.times if when.year}
    given = {point.when.year for each in (work, *work.listed) for point in each.points}
    named = {int(t) for s in work.series for t in (*s.label, *s.heading) if is_year(t)}
    yield from (f"no figure is dated {year}" for year in sorted(asked - given - named))
