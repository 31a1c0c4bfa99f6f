"""A result compared with the guidance that was given for it."""

from lazarus.analyst.guidance.asking import GuidanceAsk
from lazarus.analyst.guidance.matching import Guided
from lazarus.analyst.guidance.wording import (
    amount_in_words,
    ends_of,
    guidance_table,
    midpoint,
    quotation_of,
    range_in_words,
    subject_of,
)
from lazarus.analyst.quotations import set_out
from lazarus.analyst.solution import Reading
from lazarus.analyst.solving.figures import Figure, combine, printed
from lazarus.analyst.writing.working import calculation_of, cite
from lazarus.finance.quantities import format_quantity
from lazarus.store.view import CorpusView
from lazarus.values.answer import Proposal, Value

_POINTS = {"low": "the low end of ", "mid": "the midpoint of ", "high": "the top of "}


def compare_result(
    ask: GuidanceAsk, guided: Guided, reading: Reading, corpus: CorpusView
) -> Proposal:
    """Says whether the result lay above, within or below the guidance, and by how much."""
    expectation, result = guided.expectation, printed(reading)
    place, mark, point = _place(result, guided, ask)
    gap = combine("-", *((mark, result) if place == "below" else (result, mark)))
    is_range = len(expectation.facts) > 1
    compared = f"{place} {_POINTS[point] if is_range and place != 'within' else ''}the guidance"
    size = amount_in_words(gap, expectation).replace("%", " points")
    shown = "" if place in ("within", "in line with") else f"{size} "
    quote, citations = set_out([quotation_of(expectation)], corpus)
    lead = {None: "", True: "Yes. ", False: "No. "}[_is_so(ask.supposes, place)]
    amount = format_quantity(result.amount, result.unit)
    text = (
        f"{lead}{ask.company.name} reported {subject_of(expectation)} of {amount}, "
        f"{shown}{compared} of {range_in_words(expectation)}. {quote}"
    )
    final = gap if ask.gap else result
    return Proposal(
        text=text,
        reasoner="builtin",
        value=Value(amount=final.amount, unit=final.unit),
        calculation=calculation_of(final),
        asides=tuple(map(calculation_of, (result, gap, *ends_of(expectation)))),
        citations=(cite(reading.fact, corpus), *citations),
        table=guidance_table([(subject_of(expectation), expectation)], "Guidance", corpus),
        doubts=guided.doubts,
    )


def _place(result: Figure, guided: Guided, ask: GuidanceAsk) -> tuple[str, Figure, str]:
    """Where the result lies, the figure that it is measured from, and which point that is."""
    expectation = guided.expectation
    low, high = ends_of(expectation)[0], ends_of(expectation)[-1]
    marks = {"low": low, "mid": midpoint(expectation), "high": high}
    point = ask.point or ("low" if result.amount < low.amount else "high")
    mark = marks[point]
    is_open = expectation.bound == ("above" if result.amount > mark.amount else "below")
    if not ask.point and (is_open or low.amount <= result.amount <= high.amount):
        return "within" if len(expectation.facts) > 1 or is_open else "in line with", mark, point
    if result.amount == mark.amount:
        return "in line with", mark, point
    return "above" if result.amount > mark.amount else "below", mark, point


def _is_so(supposes: str, place: str) -> bool | None:
    """The answer to "did it beat", "did it miss", "was it within" or "did it meet"."""
    if not supposes:
        return None
    if supposes == "met":
        return place != "below"
    return place in ("within", "in line with") if supposes == "within" else place == supposes
