"""The figure that a sentence gives for what was asked, as against those that it merely holds."""

import re

from lazarus.analyst.quoting.excerpts import Excerpt
from lazarus.analyst.quoting.question import COVERED, ProseQuestion
from lazarus.corpus.sentences import StatedFigure, read_figures
from lazarus.finance.quantities import currency_of
from lazarus.text.stems import stemmed
from lazarus.values.answer import Value

#: How a question asks for a unit, and the end of that unit's name.
_UNITS = tuple(
    (re.compile(asked, re.IGNORECASE), unit)
    for asked, unit in (
        (r"\bhow many\b|\bnumber of\b|count\b", "count"),
        (r"\b(?:per|a) share\b|\beps\b", "_per_share"),
        (r"%|\b(?:percent\w*|proportion|what share|rate|margin|growth)\b", "percent"),
    )
)


def figures_for(question: ProseQuestion, excerpt: Excerpt) -> list[StatedFigure]:
    """Those of the right kind and period. Where only a figure is asked, in a clause about it."""
    if excerpt.kind != "sentence" or question.is_of_the_period(excerpt) is False:
        return []
    figures = read_figures(excerpt.text, expected=excerpt.place.outlook)
    found = [figure for figure in figures if _is_of_kind(figure, question)]
    years = {mention.year for mention in question.query.scope.periods}
    found = [f for f in found if not (years and f.period) or f.period.year in years]
    if not question.wants_only_a_figure:
        return found
    clauses = ((f, stemmed(f"{f.line} | {excerpt.text[slice(*f.clause)]}")) for f in found)
    return [
        f for f, clause in clauses if all(t.match(clause) >= COVERED for t in question.essential)
    ]


def only_value(question: ProseQuestion, excerpt: Excerpt) -> Value | None:
    """The first such figure, unless another is for the same period or for none."""
    first, *others = figures_for(question, excerpt) or [None]
    if not (first and first.unit) or any(f.period in (None, first.period) for f in others):
        return None
    return Value(amount=first.amount, unit=first.unit)


def _is_of_kind(figure: StatedFigure, question: ProseQuestion) -> bool:
    is_move = figure.measure in ("change", "growth")
    is_other = figure.comparative or ("guidance" in figure.basis) != question.request.guidance
    if not figure.unit or is_other or (is_move and not question.ways):
        return False
    unit = next((unit for asked, unit in _UNITS if asked.search(question.query.asked)), None)
    if unit or not question.wants_only_a_figure:
        return figure.unit.endswith(unit or "")
    return currency_of(figure.unit) == figure.unit
