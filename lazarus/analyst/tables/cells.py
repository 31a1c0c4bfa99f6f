"""Figures as the cells of a table, each with its working and its sources."""

from collections.abc import Iterable
from decimal import Decimal
from string import ascii_lowercase

from lazarus.analyst.solution import Reading
from lazarus.analyst.solving.figures import Figure, printed
from lazarus.store.view import CorpusView
from lazarus.values.answer import Calculation, Citation, Operand, TableCell
from lazarus.values.facts import Fact


def read_fact(fact: Fact, label: str = "", amount: Decimal | None = None) -> Figure:
    """A printed figure under its own label and sign, unless others are given."""
    cell = fact.cell
    amount = cell.amount if amount is None else amount
    return printed(Reading(fact, label or cell.label, None, "", cell.period, amount))


def table_cell(figure: Figure, corpus: CorpusView, note: str = "") -> TableCell:
    """The cell is unverified until the judge has redone its calculation."""
    return TableCell(
        amount=figure.amount,
        unit=figure.unit or "ratio",
        citations=tuple(dict.fromkeys(cite(r.fact, corpus) for r in _readings(figure))),
        calculation=calculation_of(figure),
        note=note,
    )


def calculation_of(figure: Figure) -> Calculation:
    """The figure's formula in words, and over its printed operands."""
    readings = _readings(figure)
    names = {id(r): ascii_lowercase[at % 26] * (1 + at // 26) for at, r in enumerate(readings)}
    dated = len({reading.period for reading in readings}) > 1

    def in_words(part: Figure) -> str | None:
        return part.reading and (f"{part.label} ({part.period})" if dated else part.label)

    return Calculation(
        formula=figure.written(in_words),
        operands=tuple(_operand(reading, names[id(reading)]) for reading in readings),
        expression=figure.written(lambda part: names.get(id(part.reading))),
    )


def cite(fact: Fact, corpus: CorpusView) -> Citation:
    """The whole row as it is printed."""
    row = (cell.printed for cell in fact.table.cells if cell.row == fact.cell.row)
    return Citation(
        sha256=fact.sha256,
        document=corpus.filing(fact.sha256).title,
        page=fact.table.page,
        quote=" ".join((fact.cell.label, *row)),
        box=fact.cell.box,
    )


def first_of_each_page(cells: Iterable[TableCell]) -> tuple[Citation, ...]:
    """One citation for each page that the cells rest on."""
    found: dict[tuple[str, int], Citation] = {}
    for cell in cells:
        for citation in cell.citations:
            found.setdefault((citation.sha256, citation.page), citation)
    return tuple(found.values())


def _readings(figure: Figure) -> list[Reading]:
    return list({id(part.reading): part.reading for part in figure.walk() if part.reading}.values())


def _operand(reading: Reading, name: str) -> Operand:
    fact, cell = reading.fact, reading.fact.cell
    return Operand(
        label=cell.label,
        period=str(reading.period or ""),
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
