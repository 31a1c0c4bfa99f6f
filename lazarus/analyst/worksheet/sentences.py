"""Figures in running text, each with the year and the words that its sentence gives it."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeVar

from lazarus.analyst.worksheet.series import Point, Series
from lazarus.analyst.worksheet.terms import pattern, terms_of
from lazarus.analyst.worksheet.times import When
from lazarus.finance.periods import Period, PeriodMention, find_periods
from lazarus.finance.quantities import Quantity, find_quantities
from lazarus.values.facts import Cell, Fact, Table
from lazarus.values.filing import Page

T = TypeVar("T", Quantity, PeriodMention)

_SENTENCE_END = re.compile(r"(?<!\b[A-Za-z]\.)(?<![Ii]nc\.)(?<=[.;])\s+|\n")
_LISTED = re.compile(r"\s*,?\s*(?:and\s+)?(?:approximately\s+)?")
_DATES_IT = re.compile(
    r"(?: [a-z-]+){0,3}?,? (?:in|for|at|during|as of|as at|on)(?: the)?(?: \w+){0,3} ",
    re.IGNORECASE,
)
_YEAR_BEFORE = pattern(r"(?:in|for) the (?:prior|previous) (?:fiscal )?year|last year|a year ago")
_IS_CHANGE = re.compile(
    r"\b(?:increased?|decreased?|declined?|grew|rose|fell|up|down)(?: by| of)?(?: approximately)? $"
    r"|, or $",
    re.IGNORECASE,
)
_CONTINUES = pattern(r"from|to|compared|versus|and")
#: How many terms on either side of a figure may name it.
_BEFORE, _AFTER = 9, 3


def series_in_text(sha256: str, page: Page) -> Iterator[Series]:
    for sentence in _SENTENCE_END.split(page.text):
        # A table's row has its cells set apart by runs of spaces.
        if len(sentence.split()) > 4 and "  " not in sentence and " | " not in sentence:
            yield from _series(sha256, page.number, sentence)


def _series(sha256: str, page: int, sentence: str) -> list[Series]:
    found: list[Series] = []
    since = 0
    for run in _dated_runs(sentence):
        start, end = run[0][0].span[0], run[-1][0].span[1]
        words, moves = sentence[since:start], _IS_CHANGE.search(sentence, 0, start)
        last = next((s for s in reversed(found) if s.points[0].unit == _unit(run[0][0])), None)
        if last and not moves and _carries_on(last, run, words):
            series = last
        else:
            opening = sentence[:start] if len(_terms(words)) < 3 else words
            label = (*_terms(opening)[-_BEFORE:], *_terms(_next_words(sentence[end:]))[:_AFTER])
            name = " ".join(re.split(r"[$\d]", opening.split(", ")[-1] or opening)[0].split()[-12:])
            context = frozenset(terms_of(sentence))
            series = Series(name, label, context=context, in_sentence=True, derived=bool(moves))
            found.append(series)
        series.points.extend(_point(sha256, page, sentence, series.name, *each) for each in run)
        since = end
    return found


def _carries_on(series: Series, run: Sequence[tuple[Quantity, When]], between: str) -> bool:
    """Whether it is the same thing at another time, as in "$5 in 2019, up from $4 in 2018"."""
    times = {point.when for point in series.points}
    is_new = all(when.year and when not in times for _, when in run) and When() not in times
    linked = _CONTINUES.search(between) or not _terms(between)
    return is_new and bool(linked) and not series.derived and len(_terms(between)) < 5


def _dated_runs(sentence: str) -> Iterator[list[tuple[Quantity, When]]]:
    """Lists of figures with their lists of years, and single figures with theirs."""
    figures = [f for f in find_quantities(sentence) if f.unit or f.scale > 1 or abs(f.amount) > 31]
    periods = find_periods(sentence)
    lists = _runs(periods, sentence)
    own = {
        f: p
        for f in figures
        for p in periods
        if _DATES_IT.fullmatch(sentence, f.span[1], p.span[0])
    }
    free = [period for period in periods if period not in own.values()] or list(periods)
    for run in _runs(figures, sentence):
        matching = [years for years in lists if len(years) == len(run) > 1]
        if matching:
            years = min(matching, key=lambda years: abs(years[0].span[0] - run[-1].span[1]))
            yield [(figure, _when(period)) for figure, period in zip(run, years, strict=True)]
            continue
        for figure in run:
            before = [period for period in free if period.span[0] < figure.span[0]]
            period = own.get(figure) or next(iter(before or free), None)
            when = _when(period) if period else When()
            if when.year and _YEAR_BEFORE.match(sentence, figure.span[1] + 1):
                when = when._replace(year=when.year - 1)
            yield [(figure, when)]


def _runs(things: Sequence[T], sentence: str) -> list[list[T]]:
    runs: list[list[T]] = []
    for thing in things:
        if runs and _LISTED.fullmatch(sentence, runs[-1][-1].span[1], thing.span[0]):
            runs[-1].append(thing)
        else:
            runs.append([thing])
    return runs


def _when(period: PeriodMention) -> When:
    return When(period.year, period.month, period.quarter)


def _terms(text: str) -> list[str]:
    return [term for term in terms_of(text) if not term[0].isdigit()]


def _next_words(text: str) -> str:
    return re.split(r"[,;$\d(]| (?:and|compared|primarily|due) ", text)[0]


def _unit(figure: Quantity) -> str:
    return figure.unit or "count"


def _point(sha256: str, page: int, sentence: str, name: str, figure: Quantity, when: When) -> Point:
    period = Period(when.year, quarter=when.quarter or 4) if when.year else None
    printed = sentence[slice(*figure.span)]
    cell = Cell(0, 0, name, (), "", figure.amount, _unit(figure), figure.scale, printed, period)
    table = Table(page, "", (cell,), lead=sentence)
    return Point(Fact(sha256, table, cell), when)
