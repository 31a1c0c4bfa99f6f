"""The figure that a sentence gives for what was asked, as against those that it merely holds."""

from lazarus.analyst.quoting.excerpts import Excerpt
from lazarus.analyst.quoting.question import COVERED, ProseQuestion
from lazarus.corpus.sentences import StatedFigure, read_figures
from lazarus.question.units import kind_asked
from lazarus.retrieval.facts.wanted import kind_of
from lazarus.text.stems import stemmed
from lazarus.values.answer import Value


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
    first = next(iter(found := figures_for(question, excerpt)), None)
    if not (first and first.unit) or any(f.period in (None, first.period) for f in found[1:]):
        return None
    return Value(amount=first.amount, unit=first.unit)


def _is_of_kind(figure: StatedFigure, question: ProseQuestion) -> bool:
    is_move = figure.measure in ("change", "growth")
    is_other = figure.comparative or ("guidance" in figure.basis) != question.request.guidance
    if not figure.unit or is_other or (is_move and not question.ways):
        return False
    kind = kind_asked(question.query.asked) or ("money" if question.wants_only_a_figure else "")
    return kind in ("", kind_of(figure.unit)) or is_move
