"""Finished work as a solution: the result first, then the working."""

import re
from decimal import Decimal

from lazarus.analyst.solution import Reading, Solution, Step
from lazarus.analyst.worksheet.series import Point
from lazarus.analyst.worksheet.work import Work
from lazarus.finance.quantities import format_quantity
from lazarus.store.view import CorpusView
from lazarus.values.answer import Calculation, Citation, Operand, Proposal, Value


def as_solution(
    work: Work, corpus: CorpusView, company: str, scale: int | None, unexplained: tuple[str, ...]
) -> Solution:
    points = list(dict.fromkeys(work.points))
    names = {point: _name(number) for number, point in enumerate(points)}
    expression = work.template.format(*(names[point] for point in work.points))
    value = Value(amount=work.amount, unit=work.unit)
    calculation = Calculation(
        formula=work.label,
        operands=tuple(_operand(point, names[point]) for point in points),
        expression=expression,
    )
    proposal = Proposal(
        text=_text(work, scale),
        reasoner="builtin",
        value=value,
        calculation=calculation,
        citations=tuple(dict.fromkeys(_citation(p, corpus) for p in (*points, *work.listed))),
        doubts=tuple(dict.fromkeys((*unexplained, *work.doubts))),
    )
    return Solution(
        proposal,
        readings=tuple(_reading(point, company, names[point]) for point in points),
        parts=(Step(work.label, value, expression),),
        mentions=tuple(_reading(point, company) for point in work.listed),
        constants=tuple(map(Decimal, work.constants)),
        conclusion=work.conclusion,
        scale=scale,
        unexplained=unexplained,
    )


def _text(work: Work, scale: int | None) -> str:
    sentences = [work.verdict] if work.verdict else []
    if work.template.isdigit():
        listed = (*work.points, *work.listed)
    else:
        places = 2 if work.unit in ("percent", "ratio") and work.template != "{}" else None
        printed_scale = work.points[0].fact.cell.scale
        scale = scale if scale and printed_scale > 1 else printed_scale
        result = format_quantity(work.amount, work.unit, scale=scale, decimals=places)
        sentences.append(f"{work.label}: {result}")
        listed = work.listed
    sentences += [f"{_described(point)}: {_figure(point)}" for point in listed]
    if len(work.points) > 1:
        figures = (f"({_figure(p)})" if p.amount < 0 else _figure(p) for p in work.points)
        sentences.append(f"Working: {work.template.replace('*', '×').format(*figures)}")
    return " ".join(f"{sentence[:1].upper()}{sentence[1:]}." for sentence in sentences)


def _described(point: Point) -> str:
    label, when = point.fact.cell.label or point.fact.cell.heading, str(point.when)
    return label if when in label else f"{label}, {when}"


def _figure(point: Point) -> str:
    cell = point.fact.cell
    decimals = re.search(r"\.(\d+)", cell.printed)
    places = len(decimals[1]) if decimals else 0
    return format_quantity(cell.amount, cell.unit, scale=cell.scale, decimals=places)


def _name(number: int) -> str:
    return chr(ord("a") + number % 26) * (number // 26 + 1)


def _reading(point: Point, company: str, name: str = "") -> Reading:
    cell = point.fact.cell
    return Reading(point.fact, cell.label, None, company, cell.period, cell.amount, name)


def _operand(point: Point, name: str) -> Operand:
    cell = point.fact.cell
    return Operand(
        label=cell.label,
        period=str(cell.period or point.when),
        amount=cell.amount,
        unit=cell.unit,
        sha256=point.fact.sha256,
        page=point.fact.table.page,
        name=name,
        column=cell.heading,
        scale=cell.scale,
        printed=cell.printed,
        box=cell.box,
    )


def _citation(point: Point, corpus: CorpusView) -> Citation:
    fact = point.fact
    lines = corpus.page(fact.sha256, fact.table.page).text.split("\n")
    digits = fact.cell.printed.strip("$() ")
    having = [line for line in lines if digits in line]
    row = next(
        (line for line in having if fact.cell.label[:20] in line), next(iter(having), digits)
    )
    return Citation(
        sha256=fact.sha256,
        document=corpus.filing(fact.sha256).title,
        page=fact.table.page,
        quote=fact.table.lead if fact.cell.printed in fact.table.lead else row,
        box=fact.cell.box,
    )
