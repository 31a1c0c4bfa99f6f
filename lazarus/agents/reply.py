"""The model's reply, and how it becomes a proposal. The service does the arithmetic."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, WrapValidator

from lazarus.errors import InputError
from lazarus.finance.calculator import evaluate
from lazarus.finance.quantities import format_quantity
from lazarus.values.answer import Calculation, Citation, Operand, Proposal, Value
from lazarus.values.search import Hit

Scale = Literal["units", "thousands", "millions", "billions"]
_SCALES = {"units": 1, "thousands": 10**3, "millions": 10**6, "billions": 10**9}
_PRINTED = re.compile(r"[^\d.]{0,6}(\d[\d,]{0,30}(?:\.\d+)?|\.\d+)[^\d]{0,12}")
_RESULT = "{result}"


def _or_empty(value: Any, validate: Any) -> Any:
    """A malformed list must not cost the answer: the judge then looks for the evidence itself."""
    try:
        return validate(value)
    except ValidationError:
        return []


class Quote(BaseModel):
    passage: int
    quote: str


class ReplyFigure(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    name: str
    label: str
    period: str
    printed: str
    scale: Scale
    unit: str = "usd"
    passage: int


class ModelAnswer(BaseModel):
    # Evidence comes first, so that a model writes its answer after its working.
    citations: Annotated[list[Quote], WrapValidator(_or_empty)] = []
    operands: Annotated[list[ReplyFigure], WrapValidator(_or_empty)] = []
    expression: str = ""
    unit: str = Field(
        "usd",
        json_schema_extra={"enum": ["usd", "usd_per_share", "percent", "ratio", "days", "count"]},
    )
    scale: Scale = "units"
    decimals: int = 2
    answerable: bool = True
    answer: str = Field(min_length=1)


def to_proposal(reply: ModelAnswer, hits: Sequence[Hit]) -> Proposal:
    if not reply.answerable:
        # The model's own words are unchecked, so they stay in the audit trail.
        text = "The language model found no answer in the passages that were searched."
        return Proposal(text=text, reasoner="llm", abstention="not_disclosed")
    passages = dict(enumerate(hits, 1))
    proposal = Proposal(
        text=reply.answer,
        reasoner="llm",
        citations=tuple(
            _citation(passages[q.passage], q.quote)
            for q in reply.citations
            if q.passage in passages
        ),
        doubts=tuple(_invented_passages(reply, len(hits))),
    )
    if proposal.doubts or not (reply.expression.strip() or _RESULT in reply.answer):
        return proposal
    try:
        return _calculated(proposal, reply, passages)
    except InputError as error:
        return proposal.model_copy(update={"doubts": (f"Its calculation cannot be run. {error}",)})


def _invented_passages(reply: ModelAnswer, given: int) -> Iterator[str]:
    cited = {q.passage for q in reply.citations} | {f.passage for f in reply.operands}
    for number in sorted(cited - set(range(1, given + 1))):
        yield f"It cites passage {number}, which it was not given."


def _citation(hit: Hit, quote: str) -> Citation:
    return Citation(sha256=hit.sha256, document=hit.document, page=hit.page, quote=quote)


def _calculated(proposal: Proposal, reply: ModelAnswer, passages: dict[int, Hit]) -> Proposal:
    operands = tuple(_operand(figure, passages[figure.passage]) for figure in reply.operands)
    by_name = {operand.name: operand for operand in operands}
    if len(by_name) < len(operands):
        raise InputError("Two operands have one name.")
    amount = evaluate(reply.expression, {name: o.amount for name, o in by_name.items()})
    shown = format_quantity(
        amount, reply.unit, scale=_SCALES[reply.scale], decimals=min(max(reply.decimals, 0), 6)
    )
    formula = re.sub(
        r"\w+",
        lambda word: f"{o.label} ({o.period})" if (o := by_name.get(word[0])) else word[0],
        reply.expression,
    )
    calculation = Calculation(formula=formula, operands=operands, expression=reply.expression)
    return proposal.model_copy(
        update={
            "text": reply.answer.replace(_RESULT, shown),
            "value": Value(amount=amount, unit=reply.unit),
            "calculation": calculation,
        }
    )


def _operand(figure: ReplyFigure, hit: Hit) -> Operand:
    digits = _PRINTED.fullmatch(figure.printed.strip())
    if digits is None:
        raise InputError(f"{figure.printed!r} is not a printed figure.")
    sign = -1 if re.search(r"[-−(]", figure.printed[: digits.start(1) + 1]) else 1
    scale = _SCALES[figure.scale]
    return Operand(
        **figure.model_dump(include={"name", "label", "period", "printed", "unit"}),
        amount=sign * Decimal(digits[1].replace(",", "")) * scale,
        scale=scale,
        sha256=hit.sha256,
        page=hit.page,
    )
