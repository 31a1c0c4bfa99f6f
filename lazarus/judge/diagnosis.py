"""Why a figure is not borne out, and what the right one is."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from lazarus.finance.quantities import format_quantity
from lazarus.judge.case import Case
from lazarus.judge.faults import Fault
from lazarus.judge.figures import Figure
from lazarus.judge.lines import DISTINCTIVE, line_agrees
from lazarus.judge.lookup import Lookup
from lazarus.judge.matching import factor_between, factors, period_agrees
from lazarus.judge.printed import in_tables
from lazarus.judge.sources import Source, cite, from_fact
from lazarus.judge.working import is_in_formula
from lazarus.values.answer import FindingType
from lazarus.values.facts import Fact

_SLIPS = (10**3, 10**6, 10**9, 10**12)
_CAUSES: dict[FindingType, str] = {
    "scale": "has the wrong scale",
    "period": "is the figure of another period",
    "entity": "is the figure of another company",
    "wrong_line": "is the figure of another line",
    "sign": "has the wrong sign",
    "arithmetic": "does not follow from the printed figures",
    "unsupported": "is not what the filing prints",
}


def diagnose(lookup: Lookup, at_hand: Sequence[Source]) -> Fault:
    """A figure is contradicted only where the right one is known."""
    figure, case = lookup.figure, lookup.written.case
    named = [s for s in lookup.references if factors(figure.quantity, s, unscaled=True)]
    if (
        lookup.is_exact
        and named
        and not (figure.bound or (figure.may_be_earlier and not lookup.periods))
    ):
        return contradiction(lookup, named[0])
    if right := next(_near_misses(lookup, at_hand), None):
        return contradiction(lookup, right)
    words = " ".join(figure.naming.replace(";", " ").split()[-12:])
    if is_in_formula(figure) and figure.quantity.unit is None and figure.digits < DISTINCTIVE:
        message = f"The working uses {figure.text}, which is neither printed nor given."
        return Fault("invented_constant", message, search_for=words)
    for kind, source in lookup.misses:
        if kind != "wrong_line" or figure.digits >= DISTINCTIVE:
            message = f"{figure.text} {_CAUSES[kind]}: {place_of(source, case)}."
            return Fault(kind, message, citations=cite([source], case.corpus), search_for=words)
    message = (
        f"{figure.text} is not printed for what it is said to be, nor worked out from what is."
    )
    return Fault("unsupported", message, search_for=words)


def contradiction(lookup: Lookup, right: Source, kind: FindingType | None = None) -> Fault:
    figure, case = lookup.figure, lookup.written.case
    kind = kind or _cause(lookup, right)
    decimals = min(max(1 - (figure.quantity.precision / figure.quantity.scale).adjusted(), 0), 6)
    as_rate = figure.quantity.unit == "percent" and right.unit == "ratio"
    shown = format_quantity(
        right.amount * 100 if as_rate else right.amount,
        "percent" if as_rate else right.value.unit,
        decimals=decimals if right.unit in ("percent", "ratio", "days") else None,
    )
    return Fault(
        kind,
        f"{figure.text} {_CAUSES[kind]}. The right figure is {shown}: {place_of(right, case)}.",
        contradicts=True,
        expected=right.value,
        citations=cite([right], case.corpus),
        search_for=" ".join(dict.fromkeys(_row(leaf) for leaf in right.leaves[:4])),
    )


def place_of(source: Source, case: Case) -> str:
    first = source.leaves[0]
    pages = sorted({leaf.page for leaf in source.leaves if leaf.sha256 == first.sha256})
    where = f"page {', '.join(map(str, pages))} of {case.corpus.filing(first.sha256).title}"
    if source.origin == "worked":
        return f"worked out from {where}"
    return ", ".join(
        filter(None, (_row(source) if source.fact else "", *map(str, source.periods[:1]), where))
    )


def is_slip_of_scale(figure: Figure, source: Source) -> bool:
    quantity = figure.quantity
    slips = (100,) if source.unit in ("percent", "ratio") else _SLIPS
    return any(
        factor_between(quantity, replace(source, amount=source.amount * factor), unscaled=False)
        for slip in slips
        for factor in (Decimal(slip), 1 / Decimal(slip))
        if quantity.amount
    )


def _cause(lookup: Lookup, right: Source) -> FindingType:
    figure = lookup.figure
    if factor_between(figure.quantity, right, unscaled=False):
        return "sign"
    if is_slip_of_scale(figure, right):
        return "scale"
    if any(factor_between(figure.quantity, cell, unscaled=True) for cell in _same_row(right)):
        return "period"
    if right.origin == "worked":
        return "arithmetic"
    kinds = [kind for kind, _ in lookup.misses if kind != "sign"]
    printed_elsewhere = figure.digits >= 3 and next(_cells(lookup, figure), None)
    if "entity" in kinds:
        return "entity"
    return "wrong_line" if printed_elsewhere else "unsupported"


def _near_misses(lookup: Lookup, at_hand: Sequence[Source]) -> Iterator[Source]:
    """The rows that the figure names, and has all but right."""
    figure, case = lookup.figure, lookup.written.case
    if figure.digits < 3:
        return
    for kind, source in lookup.misses:
        if kind == "sign" and source.origin != "text" and line_agrees(figure, source, case):
            yield source
        if kind == "period" and line_agrees(figure, source, case):
            cells = (
                cell for cell in _same_row(source) if cell.periods and cell.unit == source.unit
            )
            fitting = [cell for cell in cells if period_agrees(lookup.periods, cell, case)]
            yield from fitting if len(fitting) == 1 else ()
    unscaled = replace(figure, quantity=figure.quantity.scaled(1))
    for source in (*at_hand, *_cells(lookup, unscaled)):
        is_named = is_slip_of_scale(figure, source) and line_agrees(figure, source, case)
        if is_named and period_agrees(lookup.periods, source, case):
            yield source


def _cells(lookup: Lookup, figure: Figure) -> Iterator[Source]:
    for filing in lookup.filings[:2]:
        for statements in (True, False):
            cells = in_tables(
                figure.quantity, filing, lookup.written.case.corpus, statements=statements
            )
            yield from (c for c in cells if factor_between(figure.quantity, c, unscaled=True))


def _same_row(source: Source) -> Iterator[Source]:
    if fact := source.fact:
        cells = (c for c in fact.table.cells if c.row == fact.cell.row and c is not fact.cell)
        yield from (from_fact(Fact(fact.sha256, fact.table, cell)) for cell in cells)


def _row(source: Source) -> str:
    return source.fact.cell.label if source.fact else " ".join(source.label.split()[-8:])
