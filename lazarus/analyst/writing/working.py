"""A figure's working: its formula, its printed operands and their citations."""

from collections.abc import Iterator
from itertools import count, product
from keyword import iskeyword
from string import ascii_lowercase

from lazarus.analyst.solution import Reading
from lazarus.analyst.solving.figures import Figure
from lazarus.store.view import CorpusView
from lazarus.values.answer import Calculation, Citation, Operand, TableCell, Value
from lazarus.values.facts import Fact


def value_of(figure: Figure) -> Value:
    return Value(amount=figure.amount, unit=figure.unit or "ratio")


def calculation_of(figure: Figure) -> Calculation:
    """The figure's formula in words, and over its printed operands."""
    readings = {_place(part.reading): part.reading for part in figure.walk() if part.reading}
    names = dict(zip(readings, _letters(), strict=False))
    return Calculation(
        formula=in_words(figure),
        operands=tuple(_operand(reading, names[place]) for place, reading in readings.items()),
        expression=figure.written(
            lambda part: names[_place(part.reading)] if part.reading else None
        ),
    )


def table_cell(figure: Figure, corpus: CorpusView, note: str = "") -> TableCell:
    """The cell is unverified until the judge has redone its calculation."""
    return TableCell(
        amount=figure.amount,
        unit=figure.unit or "ratio",
        citations=citations_of(figure, corpus),
        calculation=calculation_of(figure),
        note=note,
    )


def citations_of(figure: Figure, corpus: CorpusView) -> tuple[Citation, ...]:
    return tuple(dict.fromkeys(cite(p.reading.fact, corpus) for p in figure.walk() if p.reading))


def cite(fact: Fact, corpus: CorpusView) -> Citation:
    """The whole row as it is printed, or the sentence that gives the figure."""
    table, cell = fact.table, fact.cell
    row = (other.printed for other in table.cells if other.row == cell.row)
    in_sentence = len(table.cells) == 1 and cell.printed in table.lead
    return Citation(
        sha256=fact.sha256,
        document=corpus.filing(fact.sha256).title,
        page=table.page,
        quote=table.lead if in_sentence else " ".join((cell.label, *row)),
        box=cell.box,
    )


def in_words(figure: Figure) -> str:
    """Its formula over the names of its parts, each with its period where those differ."""
    is_dated = len({str(part.period) for part in named_parts(figure)}) > 1

    def name(part: Figure) -> str:
        return part.label and (
            f"{part.period} {part.label}" if is_dated and part.period else part.label
        )

    return figure.formula(name) if figure.parts else figure.label


def named_parts(figure: Figure) -> Iterator[Figure]:
    for part in figure.parts:
        yield from [part] if part.label else named_parts(part)


def _letters() -> Iterator[str]:
    names = (
        "".join(chosen) for size in count(1) for chosen in product(ascii_lowercase, repeat=size)
    )
    return (name for name in names if not iskeyword(name))


def _place(reading: Reading) -> tuple[object, ...]:
    return reading.fact.sha256, reading.fact.table.page, reading.fact.cell, reading.amount


def _operand(reading: Reading, name: str) -> Operand:
    fact, cell = reading.fact, reading.fact.cell
    return Operand(
        label=cell.label,
        period=str(reading.period or "") if reading.period and reading.period.fiscal_year else "",
        amount=reading.amount,
        unit=cell.unit,
        sha256=fact.sha256,
        page=fact.table.page,
        name=name,
        column=cell.heading,
        scale=cell.scale,
        printed=cell.printed,
        box=cell.box,
    )
