"""A capable model's reply: results over ids, an answer that names them, and its quotations."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ValidationError, WrapValidator

from lazarus.agents.briefing.layout import amount_in_words
from lazarus.agents.replies.expressions import ResultUnit, Worksheet, in_unit
from lazarus.analyst.solving.figures import Figure
from lazarus.analyst.writing.working import calculation_of, table_cell, value_of
from lazarus.errors import InputError
from lazarus.finance.quantities import format_quantity
from lazarus.judge.proofs.pages import cite
from lazarus.question.style import Style
from lazarus.store.view import CorpusView
from lazarus.values.answer import AnswerTable, Citation, Proposal, TableRow

#: The model's own words are unchecked, so they stay in the audit trail.
NO_ANSWER = Proposal(
    text="The language model found no answer in the evidence that was found.",
    reasoner="llm",
    abstention="not_disclosed",
)
_SLOT = re.compile(r"\{(abs\()?(\w{1,20})\)?\}")
_MOST_RESULTS = 200


def _or_empty(value: Any, validate: Any) -> Any:
    """A malformed list must not cost the answer: the judge then looks for the evidence itself."""
    try:
        return validate(value)
    except ValidationError:
        return []


class Lookup(BaseModel):
    kind: Literal["facts", "passages"]
    text: str


class Quote(BaseModel):
    passage: int
    quote: str


class NamedResult(BaseModel):
    id: str
    label: str = ""
    column: str = ""
    expression: str
    unit: ResultUnit = "amount"


class ModelAnswer(BaseModel):
    # Evidence comes first, so that a model writes its answer after its working.
    lookups: Annotated[list[Lookup], WrapValidator(_or_empty)] = []
    citations: Annotated[list[Quote], WrapValidator(_or_empty)] = []
    results: list[NamedResult] = []
    final: str = ""
    table: Annotated[list[str], WrapValidator(_or_empty)] = []
    answerable: bool = True
    answer: str


def to_proposal(reply: ModelAnswer, worksheet: Worksheet, style: Style) -> Proposal:
    """Whatever cannot be worked out or was not given becomes a doubt, and so a finding."""
    if not (reply.answerable and reply.answer.strip()):
        return NO_ANSWER
    writer = _AnswerWriter(reply, worksheet, style)
    writer.work_out()
    text = _SLOT.sub(writer.fill, reply.answer)
    final = writer.named(reply.final) if reply.final else None
    table, quotes = writer.table(), tuple(writer.quotes())
    others = [one for one in writer.mentioned.values() if one is not final]
    return Proposal(
        text=text,
        reasoner="llm",
        value=final and value_of(final),
        calculation=final and calculation_of(final),
        citations=(*citations_for(filter(None, [final, *others]), worksheet.corpus), *quotes),
        doubts=tuple(writer.doubts),
        asides=tuple(map(calculation_of, others)),
        table=table,
    )


def citations_for(found: Iterable[Figure], corpus: CorpusView) -> tuple[Citation, ...]:
    return cite((part.reading.fact for one in found for part in one.walk() if part.reading), corpus)


@dataclass
class _AnswerWriter:
    reply: ModelAnswer
    worksheet: Worksheet
    style: Style
    #: The figures that the text or the table gives, by id.
    mentioned: dict[str, Figure] = field(default_factory=dict)
    doubts: dict[str, None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._results = {result.id: result for result in self.reply.results[:_MOST_RESULTS]}

    def work_out(self) -> None:
        for name, result in self._results.items():
            try:
                figure = in_unit(self.worksheet.figure(result.expression), result.unit)
            except InputError as error:
                self.doubts[f"Its result {name} cannot be worked out. {error}"] = None
            else:
                self.worksheet.results[name] = replace(figure, label=result.label or figure.label)

    def named(self, name: str) -> Figure | None:
        """The result or the fact of that id."""
        try:
            return self.mentioned.setdefault(name, self.worksheet.figure(name))
        except InputError as error:
            if name not in self._results:
                self.doubts[str(error)] = None
            return None

    def fill(self, slot: re.Match[str]) -> str:
        is_unsigned, name = slot.groups()
        if (figure := self.named(name)) is None:
            return "(not worked out)"
        amount = abs(figure.amount) if is_unsigned else figure.amount
        unit = self._results[name].unit if name in self._results else ""
        style = self.style if name == self.reply.final else Style()
        if unit == "basis_points":
            return f"{amount * 100:,.0f} basis points"
        if figure.reading and not (style.scale or style.decimals is not None):
            shown = amount_in_words(amount, replace(figure.reading.fact.cell, unit=figure.unit))
        else:
            unit_shown = figure.unit or "ratio"
            shown = format_quantity(amount, unit_shown, scale=style.scale, decimals=style.decimals)
        return f"{shown.removesuffix('%')} percentage points" if unit == "points" else shown

    def table(self) -> AnswerTable | None:
        listed = (self._results[name] for name in self.reply.table if name in self._results)
        cells = {
            (result.label, result.column): table_cell(figure, self.worksheet.corpus)
            for result in listed
            if (figure := self.named(result.id))
        }
        labels, columns = (tuple(dict.fromkeys(place[n] for place in cells)) for n in (0, 1))
        rows = tuple(
            TableRow(label=label, cells=tuple(cells.get((label, column)) for column in columns))
            for label in labels
        )
        return AnswerTable(title="", columns=columns, rows=rows) if cells else None

    def quotes(self) -> Iterator[Citation]:
        for cited in self.reply.citations:
            if hit := self.worksheet.sheet.passages.get(cited.passage):
                place = hit.model_dump(include={"sha256", "document", "page"})
                yield Citation(**place, quote=cited.quote)
            else:
                self.doubts[f"It cites passage {cited.passage}, which it was not given."] = None
