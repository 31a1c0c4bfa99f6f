"""The figures in the analyst's own text: each must be one that its working holds."""

from dataclasses import replace

from lazarus.analyst.solution import Solution
from lazarus.finance.quantities import find_quantities
from lazarus.judge.faults import Fault
from lazarus.judge.figures import Figure
from lazarus.judge.matching import factor_between
from lazarus.judge.sources import Source, from_solution, from_step
from lazarus.judge.traces import Trace
from lazarus.judge.working import is_small_count, is_usual_constant
from lazarus.judge.written import Written


def trace_own(written: Written, solution: Solution) -> tuple[tuple[Trace, ...], Trace | None]:
    """All of its traces, and that of the figure which is its value."""
    results = [from_step(step, solution) for step in solution.parts]
    sources = [*results, *from_solution(solution)]
    if not written.case.settings.recompute:
        sources = [source for source in sources if source.origin != "worked"]
    traces = tuple(_trace(figure, sources, solution, written) for figure in written.figures)
    final = next((trace for trace in traces if results and trace.source is results[0]), None)
    return traces, final or next((trace for trace in traces if trace.fault), None)


def _trace(figure: Figure, sources: list[Source], solution: Solution, written: Written) -> Trace:
    quantity = figure.quantity
    for source in sources:
        if factor := factor_between(quantity, source, unscaled=True):
            return Trace(figure, source, factor)
    given = {*solution.constants, *(one.amount for one in written.case.question.given)}
    rules = (rule for one in written.case.catalogue.assessments.values() for rule in one.rules)
    given |= {rule.threshold for rule in rules if solution.conclusion}
    is_convention = is_usual_constant(quantity.amount) or is_small_count(quantity.amount)
    if (
        abs(quantity.amount) in given
        or quantity.amount in given
        or (is_convention and not quantity.unit)
    ):
        return Trace(figure)
    for source in sources:  # a row's label may hold figures of its own
        words = f"{source.label} ; {source.setting}"
        if any(one.amount == quantity.amount for one in find_quantities(words)):
            return Trace(figure, replace(source.leaves[0], amount=quantity.amount))
    return Trace(figure, fault=Fault("unsupported", f"{figure.text} is not in its working."))
