"""Figures to a solution: the answer's text, its working, and its citations."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, product
from keyword import iskeyword
from string import ascii_lowercase
from typing import TypeVar

from lazarus.analyst.conclusions import Lead, shown
from lazarus.analyst.figures import Figure
from lazarus.analyst.plan import Style
from lazarus.analyst.solution import Reading, Solution, Step
from lazarus.finance.quantities import SCALE_NAMES, format_quantity
from lazarus.store.view import CorpusView
from lazarus.values.answer import Calculation, Citation, Operand, Proposal, Value

T = TypeVar("T")
_UNITS = {"points": "percent", "basis_points": "percent", "multiple": "ratio", "currency": None}


def report(
    lead: Lead,
    corpus: CorpusView,
    *,
    style: Style = Style(),  # noqa: B008 - it is frozen
    alternatives: Sequence[Figure] = (),
    unexplained: Sequence[str] = (),
    doubts: Sequence[str] = (),
) -> Solution:
    every = [part for figure in lead.figures for part in figure.walk()]
    names = _Names(every)
    readings = names.readings()
    unplaced = _unique([*unexplained, *(word for part in every for word in part.unexplained)])
    guesses = _unique([*doubts, *(doubt for part in every for doubt in part.doubts)])
    guesses += [f'"{word}" is not taken into account' for word in unplaced]
    first = lead.figures[0]
    lines = [
        lead.text,
        *_unique(line for figure in lead.figures for line in _formulas(figure, style)),
        *(f"- {_source(reading, corpus)}" for reading in readings),
        *_unique(note for part in every for note in part.notes),
        *(f"Caution: {guess}." for guess in guesses),
    ]
    mentions = _unique(reading for part in every for reading in part.mentions)
    calculation = Calculation(
        formula=_in_words(first),
        operands=tuple(map(_operand, readings)),
        expression=names.expression(first),
    )
    proposal = Proposal(
        text="\n".join(lines),
        reasoner="builtin",
        value=_value(first),
        calculation=calculation if readings else None,
        citations=tuple(_unique(_citation(r, corpus) for r in (*readings, *mentions))),
        doubts=tuple(guesses),
    )
    return Solution(
        proposal,
        tuple(readings),
        parts=tuple(names.step(figure) for figure in lead.figures),
        steps=tuple(_unique(names.step(part) for part in every if part.parts)),
        alternatives=tuple(Step(figure.convention, _value(figure)) for figure in alternatives),
        mentions=tuple(mentions),
        constants=tuple(_unique(p.amount for p in every if not p.parts and not p.reading)),
        conclusion=lead.conclusion,
        unit=_UNITS.get(style.unit or "", style.unit),
        scale=style.scale,
        decimals=style.decimals,
        unexplained=tuple(unplaced),
    )


class _Names:
    """A letter for each distinct reading, in the order that the calculation meets them."""

    def __init__(self, figures: Sequence[Figure]) -> None:
        self._readings: dict[tuple[object, ...], Reading] = {}
        letters = _letters()
        for figure in figures:
            if figure.reading and _place(figure.reading) not in self._readings:
                self._readings[_place(figure.reading)] = replace(figure.reading, name=next(letters))

    def readings(self) -> list[Reading]:
        return list(self._readings.values())

    def expression(self, figure: Figure) -> str:
        return figure.written(
            lambda part: self._readings[_place(part.reading)].name if part.reading else None
        )

    def step(self, figure: Figure) -> Step:
        return Step(figure.label or _in_words(figure), _value(figure), self.expression(figure))


def _letters() -> Iterator[str]:
    names = (
        "".join(chosen) for size in count(1) for chosen in product(ascii_lowercase, repeat=size)
    )
    return (name for name in names if not iskeyword(name))


def _place(reading: Reading) -> tuple[object, ...]:
    fact = reading.fact
    return fact.sha256, fact.table.page, fact.cell, reading.amount


def _unique(items: Iterable[T]) -> list[T]:
    kept: list[T] = []
    for item in items:
        if item not in kept:
            kept.append(item)
    return kept


def _value(figure: Figure) -> Value:
    return Value(amount=figure.amount, unit=figure.unit or "ratio")


def _in_words(figure: Figure) -> str:
    """Its formula over the names of its parts, each with its period where those differ."""
    periods = {str(part.period) for part in _named_parts(figure)}

    def name(part: Figure) -> str | None:
        dated = len(periods) > 1 and part.period
        return part.label and (f"{part.period} {part.label}" if dated else part.label)

    return figure.formula(name) if figure.parts else figure.label


def _named_parts(figure: Figure) -> Iterator[Figure]:
    for part in figure.parts:
        yield from [part] if part.label else _named_parts(part)


def _formulas(figure: Figure, style: Style) -> Iterator[str]:
    """A line for the figure's own formula, and one for each named step inside it."""
    steps = [part for part in figure.walk() if part.parts and (part.label or part is figure)]
    for step in reversed(steps):
        dated = step is not figure and step.period
        name = f"{step.period} {step.label}" if dated else step.label or "result"
        amount = shown(step, style if step is figure else Style())
        convention = f" ({step.convention})" if step.convention else ""
        yield f"{name[:1].upper()}{name[1:]} = {_in_words(step)} = {amount}{convention}."


def _source(reading: Reading, corpus: CorpusView) -> str:
    fact, cell = reading.fact, reading.fact.cell
    scale = cell.scale if cell.scale in SCALE_NAMES else None
    places = [
        f'row "{cell.label}"',
        cell.heading and f'column "{cell.heading}"',
        scale and f"in {SCALE_NAMES[scale]}s",
        f"{corpus.filing(fact.sha256).title}, page {fact.table.page}",
    ]
    name = reading.phrase[:1].upper() + reading.phrase[1:]
    period = f", {reading.period}" if reading.period and reading.period.fiscal_year else ""
    amount = format_quantity(reading.amount, cell.unit, scale=scale)
    return f"{name}{period}: {amount} ({', '.join(str(place) for place in places if place)})"


def _operand(reading: Reading) -> Operand:
    fact, cell = reading.fact, reading.fact.cell
    return Operand(
        label=cell.label,
        period=str(reading.period or ""),
        amount=reading.amount,
        unit=cell.unit,
        sha256=fact.sha256,
        page=fact.table.page,
        name=reading.name,
        column=cell.heading,
        scale=cell.scale,
        printed=cell.printed,
        box=cell.box,
    )


def _citation(reading: Reading, corpus: CorpusView) -> Citation:
    """The whole row as it is printed, or the sentence that gives the figure."""
    fact = reading.fact
    row = [cell.printed for cell in fact.table.cells if cell.row == fact.cell.row]
    in_sentence = len(fact.table.cells) == 1 and fact.cell.printed in fact.table.lead
    return Citation(
        sha256=fact.sha256,
        document=corpus.filing(fact.sha256).title,
        page=fact.table.page,
        quote=fact.table.lead if in_sentence else " ".join((fact.cell.label, *row)),
        box=fact.cell.box,
    )
