"""A figure with what the asker excludes taken out, and what they include put in."""

from dataclasses import replace
from typing import Protocol

from lazarus.analyst.choosing.ledger import Ledger
from lazarus.analyst.solving.figures import Figure, NoFigureError, combine, magnitude
from lazarus.finance.catalogue import Catalogue
from lazarus.finance.concepts import Concept
from lazarus.finance.periods import Period
from lazarus.finance.quantities import currency_of
from lazarus.question.subject import Line
from lazarus.retrieval.facts.index import NEUTRAL, Stems, stems_in, stems_of

_PROFITS = frozenset(
    {
        "GrossProfit",
        "OperatingIncomeLoss",
        "IncomeLossBeforeIncomeTaxes",
        "ebitda",
        "free_cash_flow",
    }
)


_COSTS = frozenset({
    "ResearchAndDevelopmentExpense", "SellingGeneralAndAdministrativeExpense", "Depreciation",
    "PaymentsToAcquirePropertyPlantAndEquipment",
})  # fmt: skip


_OF_COSTS = stems_in("expense cost charge impairment amortization provision")
_PAYMENTS = frozenset({"PaymentsForRepurchaseOfCommonStock", "PaymentsOfDividends"})


class FindsLines(Protocol):
    @property
    def ledger(self) -> Ledger: ...

    @property
    def catalogue(self) -> Catalogue: ...

    def figure(self, line: Line, period: Period) -> Figure: ...


def with_riders(figure: Figure, line: Line, period: Period, finder: FindsLines) -> Figure:
    for other in line.excluded:
        if not _stands_apart(other, figure, period, finder.ledger):
            try:
                figure = _without(figure, line, other, period, finder)
            except NoFigureError:
                # Of a line that is a part already, this most often names the other part.
                is_part = line.narrowing or (line.measure and line.measure.key in _PAYMENTS)
                if not (is_part and figure.reading and currency_of(figure.unit)):
                    raise
                figure = figure.doubted(f"it may include {other.text}")
    for other in line.included:
        figure = _including(figure, other, period, finder)
    return figure


def _without(figure: Figure, line: Line, other: Line, period: Period, finder: FindsLines) -> Figure:
    label = f"{figure.label} excluding {other.text}"
    is_profit = bool(line.measure and line.measure.key in _PROFITS)
    if figure.unit in ("percent", "ratio", "days") or not (is_profit or figure.reading):
        raise finder.ledger.missing(label, period)
    part = finder.figure(
        replace(other, beside=None if other.measure or is_profit else line), period
    )
    if part.instant != figure.instant or part.unit != figure.unit:
        raise finder.ledger.missing(label, period)
    if is_profit:
        is_cost = _is_cost(other, part)
        # Among costs a gain is printed as a negative, and among gains a loss is.
        is_gain = other.says("gain") and not other.says("loss")
        is_one_way = is_gain and "loss" not in _surroundings(part)
        part = magnitude(part) if is_one_way else part
        found = replace(combine("+" if is_cost else "-", figure, part), label=label)
        if part.amount < 0:
            return found.doubted(f"{other.text} is printed as a negative, and may run either way")
        is_known = is_cost or not _surroundings(part).isdisjoint(("revenu", "sale"))
        return found if is_known else found.doubted(f"{other.text} is taken to be income")
    if _are_siblings(figure, part):
        return figure
    if not 0 <= part.amount <= figure.amount:
        raise finder.ledger.missing(label, period)
    found = replace(combine("-", figure, part), label=label)
    is_related = other.measure in (None, line.measure) or _is_total(figure)
    return found if is_related else found.doubted(f"{other.text} may be no part of it")


def _including(figure: Figure, other: Line, period: Period, finder: FindsLines) -> Figure:
    is_total = figure.reading and (_is_total(figure) or figure.reading.concept is None)
    if figure.instant and figure.unit == "usd" and not is_total:
        owed = finder.catalogue.named(f"{other.text} liabilities")
        added = finder.figure(Line.of(owed) if owed and not other.measure else other, period)
        if {part.reading for part in added.walk()} - {None} <= {p.reading for p in figure.walk()}:
            return figure
        return replace(combine("+", figure, added), label=f"{figure.label} including {other.text}")
    # A subtotal takes in the statement's other rows, but one row of costs does not.
    concept = (
        finder.catalogue.concepts.get(figure.reading.concept or "") if figure.reading else None
    )
    is_summed = not (figure.instant or (concept and concept.sign != "printed" and not is_total))
    if not (is_summed and _is_on(other, period, finder.ledger, {"income", "cash_flow"})):
        return figure.doubted(f"it may not include {other.text}")
    return figure


def _stands_apart(other: Line, figure: Figure, period: Period, ledger: Ledger) -> bool:
    """Whether the figure never held it: its label says so, or it is on a row of its own."""
    readings = [part.reading for part in figure.walk() if part.reading]
    wanted, labels = _stems(other), [stems_in(reading.fact.cell.label) for reading in readings]
    if not wanted:
        return False
    if any(wanted <= label and label & {"exclud", "less", "ex", "net"} for label in labels):
        return True
    if any(wanted & label - {"cash"} for label in labels):
        return False
    if wanted & {"noncontrol", "minor", "nci"}:
        return all(r.concept in ("NetIncomeLoss", "StockholdersEquity") for r in readings)
    if figure.reading and (_is_one_cost(figure) or figure.reading.concept in _PAYMENTS):
        return _is_on(other, period, ledger, {figure.reading.fact.table.statement or ""})
    if not figure.instant or (figure.reading and _is_total(figure)):
        return False
    return bool(wanted & {"restrict", "leas"}) or _is_on(other, period, ledger, {"balance"})


def _is_on(line: Line, period: Period, ledger: Ledger, statements: set[str]) -> bool:
    if isinstance(line.measure, Concept) and not line.narrowing:
        return line.measure.statement in statements
    rows = (row for f in ledger.sources(period)[:2] for row in ledger.statements(f).rows)
    return any(
        row.table.statement in statements
        and _stems(line) <= stems_in(" ".join((*row.parents, row.label)))
        for row in rows
    )


def _stems(line: Line) -> Stems:
    named = (word for word in line.words if word.standing not in ("hint", "verb", "aside"))
    return stems_of(key for word in named for key in word.keys) - NEUTRAL


def _surroundings(figure: Figure) -> Stems:
    cells = [part.reading.fact.cell for part in figure.walk() if part.reading]
    return stems_in(" ".join(text for c in cells for text in (c.subject, *c.parents, c.label)))


def _is_cost(line: Line, figure: Figure) -> bool:
    if isinstance(line.measure, Concept) and not line.narrowing:
        return line.measure.sign != "printed"
    return bool(_surroundings(figure) & _OF_COSTS)


def _are_siblings(figure: Figure, other: Figure) -> bool:
    """Of two rows under one heading of a statement, or its first two, only a total holds both."""
    if not (figure.reading and other.reading) or _is_total(figure):
        return False
    one, two = figure.reading.fact, other.reading.fact
    is_next = two.cell.row == one.cell.row + 1 and one.cell.row == one.table.cells[0].row
    is_listed = one.table.statement and one.table == two.table and (one.cell.parents or is_next)
    return bool(is_listed) and one.cell.parents == two.cell.parents and one.cell.row < two.cell.row


def _is_one_cost(figure: Figure) -> bool:
    """A row of costs that sums no other rows of its statement."""
    return bool(figure.reading and figure.reading.concept in _COSTS) and not _is_total(figure)


def _is_total(figure: Figure) -> bool:
    row = figure.reading.fact.cell.label.lower() if figure.reading else ""
    return row.startswith("total") and "cash" not in row
