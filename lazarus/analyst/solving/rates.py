"""A flow restated for another length of time: "average monthly burn", "annualized revenue"."""

from dataclasses import replace

from lazarus.analyst.choosing.periods import months_of
from lazarus.analyst.solving.figures import Figure, combine, constant
from lazarus.analyst.solving.solver import Solver
from lazarus.finance.concepts import Concept
from lazarus.question.companies.everyday import times_printed
from lazarus.question.subject import Across, Line, Node

#: By the months that the flow is wanted for.
_NAMES = {1: "average monthly", 3: "average quarterly", 12: "annualized"}
_WORDS = frozenset({"monthly", "month", "annualized", "annualize", "run rate"})


def as_rate(subject: Node, solver: Solver) -> Figure | None:
    """None unless it is one whole line of income or cash flow, for one company and period."""
    request, months = solver.request, solver.request.timing.per_months
    is_average = isinstance(subject, Across) and subject.operation == "average"
    line = subject.parts[0] if is_average else subject
    if not (months and isinstance(line, Line) and isinstance(line.measure, Concept)):
        return None
    line = replace(line, words=tuple(w for w in line.words if " ".join(w.keys) not in _WORDS))
    is_flow = line.measure and line.measure.unit == "usd" and not line.narrowing
    is_flow = is_flow and getattr(line.measure, "statement", None) in ("income", "cash_flow")
    # "Quarterly revenue in 2023" wants each quarter.
    if not is_flow or (months == 3 and not is_average) or request.timing.count:
        return None
    whole, *others = solver.solve(line)
    if others or not whole.period or months_of(whole.period) == months:
        return None
    few, many = sorted((months, months_of(whole.period)))
    figure = whole if many % few == 0 else combine("/", whole, constant(few))
    figure = combine(
        "*" if months == many else "/", figure, constant(many if many % few else many // few)
    )
    figure = replace(figure, label=f"{_NAMES[months]} {whole.label}", period=whole.period)
    read = {part.reading.fact.sha256 for part in whole.walk() if part.reading}
    word = _NAMES[months].split()[-1]
    if not is_average and (months == 1 or any(times_printed(solver.corpus, s, word) for s in read)):
        return figure.doubted(f"the company may mean another figure by '{word}'")
    return figure
