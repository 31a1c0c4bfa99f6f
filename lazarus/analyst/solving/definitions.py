"""A figure that the asker's own formula gave, under the name and in the unit that they meant."""

from dataclasses import replace

from lazarus.analyst.choosing.periods import DAYS_IN, months_of
from lazarus.analyst.solving import figures
from lazarus.analyst.solving.figures import Figure
from lazarus.finance.concepts import Concept
from lazarus.finance.periods import Period
from lazarus.finance.quantities import currency_of
from lazarus.question.style import Style
from lazarus.question.subject import Line, Node, Number
from lazarus.retrieval.facts.index import stems_in

DEFINED = "as defined in the question"


def as_defined(figure: Figure, name: Line, formula: Node, period: Period, style: Style) -> Figure:
    # A printed line may be adjusted under its own name. A formula that uses itself was misread.
    is_circular = any(line.identity == name.identity for line in formula.lines())
    if name.measure and is_circular and not isinstance(name.measure, Concept):
        figure = figure.doubted(f"the definition of {name.text} was read as using itself")
    for other in name.excluded:
        if _may_hold(figure, other):
            figure = figure.doubted(f"{other.text} is not taken out")
    wanted = name.measure.unit if name.measure else "percent" if name.says("margin") else ""
    if figure.unit == "ratio" and wanted == "days":
        if not any(isinstance(node, Number) for node in formula.walk()):  # the days go unsaid
            figure = figures.combine("*", figures.constant(DAYS_IN[months_of(period)]), figure)
        figure = replace(figure, unit="days")
    if figure.unit == "ratio" and wanted == "percent" and style.decimals is None:
        figure = figures.as_percent(figure)
    if wanted in ("percent", "ratio", "days") and currency_of(figure.unit):
        figure = figure.doubted(f"the definition of {name.text} gives an amount, and no ratio")
    if figure.label or not figure.parts:
        figure = figures.derived("{}", (figure,), figure.unit, figure.binding)
    return replace(
        figure,
        label=name.measure.name if name.measure and not name.narrowing else name.text,
        period=period,
        convention=DEFINED,
        lower_is_better=bool(name.measure and name.measure.better == "lower"),
    )


def _may_hold(figure: Figure, line: Line) -> bool:
    """Whether a line that the asker leaves out could be inside one of their formula's terms."""
    labels = " ".join(part.reading.fact.cell.label for part in figure.walk() if part.reading)
    return not figure.instant or bool(stems_in(labels) & stems_in(f"{line.text} total"))
