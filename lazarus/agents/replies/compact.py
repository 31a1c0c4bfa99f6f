"""A small model's reply: one expression over ids. The service writes the sentence."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from lazarus.agents.briefing.facts import asked_periods
from lazarus.agents.replies.expressions import ResultUnit, Worksheet, in_unit
from lazarus.agents.replies.full import NO_ANSWER, citations_for
from lazarus.analyst.solving.figures import Figure, combine, in_order
from lazarus.analyst.writing.sentences import sentence
from lazarus.analyst.writing.working import calculation_of, value_of
from lazarus.errors import InputError
from lazarus.finance.periods import Period
from lazarus.models.completion import plain_schema
from lazarus.question.request import Request
from lazarus.question.subject import Across, Line, Node
from lazarus.store.view import CorpusView
from lazarus.values.answer import Proposal

NONE = "none"
_NAMES = {
    "change": "change in {}",
    "growth": "{} growth",
    "cagr": "{} CAGR",
    "average": "average {}",
    "total": "total {}",
    "margin": "{} margin",
}


class ShortAnswer(BaseModel):
    answer: str


def expression_shape(ids: Iterable[str], *, must_combine: bool = False) -> dict[str, Any]:
    """A schema that admits only "none", or a short expression over these ids.

    It has no way to write an amount, so a figure can come only from a fact.
    """
    fact, operator = f"({'|'.join(ids)})", "[-+*/]"
    group = rf"\({fact}({operator}{fact}){{1,2}}\)|avg\({fact},{fact}\)"
    term = f"({fact}|{group})"
    first = f"({fact}{operator}{term}|{group})" if must_combine else term
    shape = plain_schema(ShortAnswer)
    pattern = f"^({NONE}|{first}({operator}({term}|1|2|4|100|365)){{0,3}})$"
    shape["properties"]["answer"]["pattern"] = pattern
    return shape


def choice_shape(expressions: Iterable[str]) -> dict[str, Any]:
    """A schema that admits only these."""
    shape = plain_schema(ShortAnswer)
    shape["properties"]["answer"]["enum"] = list(expressions)
    return shape


def figure_proposal(expression: str, worksheet: Worksheet, request: Request) -> Proposal:
    """The figure is stated under the asker's own words, so the judge tests whether it is that."""
    if expression.strip().lower() in (NONE, ""):
        return NO_ANSWER
    try:
        figure = _forwards(worksheet.figure(expression), request.subject)
        if figure.unit == "ratio" and figure.parts:
            figure = in_unit(figure, _unit_of_quotient(request))
    except InputError as error:
        text = f"The language model's calculation, {expression}, cannot be worked out."
        return Proposal(
            text=text, reasoner="llm", abstention="not_understood", doubts=(str(error),)
        )
    named = replace(figure, label=_name(request.subject, figure) or figure.label)
    named = replace(
        named, period=_derived_period(figure, request, worksheet.corpus) or named.period
    )
    return Proposal(
        text=sentence(named, request.style),
        reasoner="llm",
        value=value_of(figure),
        calculation=calculation_of(figure),
        citations=citations_for([figure], worksheet.corpus),
    )


def _forwards(figure: Figure, subject: Node | None) -> Figure:
    """A change, or the rest of a period, is the later or longer figure less the other.

    Growth is then over the earlier one.
    """
    is_change = isinstance(subject, Across) and subject.operation in ("change", "growth")
    if is_change and figure.template == "({}) / {}":
        rise, base = figure.parts
        turned = _forwards(rise, subject)
        is_backward = turned is not rise and base == rise.parts[1]
        return combine("/", turned, turned.parts[1]) if is_backward else figure
    periods = [part.period for part in figure.parts if part.reading and part.period]
    if not (is_change or isinstance(subject, Line)) or figure.template != "{} - {}":
        return figure
    ends = [(*in_order(period), period.months or 0) for period in periods]
    return combine("-", *figure.parts[::-1]) if len(ends) == 2 and ends[0] < ends[1] else figure


def _derived_period(figure: Figure, request: Request, corpus: CorpusView) -> Period | None:
    """A half year less a quarter is of neither's period, so it is put forward as the one asked."""
    spans = {part.period.months for part in figure.walk() if part.reading and part.period}
    if len(spans) < 2 or not isinstance(request.subject, Line) or figure.unit == "percent":
        return None
    companies = [company for company in request.scope.companies if company.filings]
    asked = asked_periods(request, companies[0].filings, corpus) if companies else []
    return asked[0] if len(asked) == 1 else None


def _unit_of_quotient(request: Request) -> ResultUnit:
    subject, asked = request.subject, request.style.unit
    measure = subject.measure if isinstance(subject, Line) else None
    if asked in ("percent", "points", "basis_points"):
        return "percent"
    if "days" in (asked, measure and measure.unit):
        return "days"
    is_ratio = isinstance(subject, Across) and subject.operation == "ratio"
    return (
        "ratio"
        if is_ratio or asked == "multiple" or (measure and measure.unit == "ratio")
        else "percent"
    )


def _name(subject: Node | None, figure: Figure) -> str:
    """What the asker called it; "" where only its own formula can name it."""
    if isinstance(subject, Line):
        riders = [f"excluding {line.text}" for line in subject.excluded]
        riders += (f"including {line.text}" for line in subject.included)
        return " ".join(
            (subject.text, *riders, *([f"due in {subject.due}"] if subject.due else ()))
        )
    if isinstance(subject, Across) and subject.operation in _NAMES:
        inner = _name(subject.parts[0], figure)
        return inner and _NAMES[subject.operation].format(inner)
    return subject.whole.text if subject and subject.whole and figure.reading else ""
