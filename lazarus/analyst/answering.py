"""A plan to a solution, or `NoFigureError`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lazarus.analyst import figures
from lazarus.analyst.books.measures import year_before
from lazarus.analyst.conclusions import Lead, assess, conclude
from lazarus.analyst.figures import Figure, NoFigureError
from lazarus.analyst.plan import Across, Line, Node, Plan
from lazarus.analyst.report import report
from lazarus.analyst.solution import Solution
from lazarus.analyst.solver import Scope, Solver
from lazarus.finance.concepts import Concept
from lazarus.finance.formulas import Formula
from lazarus.finance.periods import Period

#: How many years back "historically" looks: as far as one income statement does.
_HISTORY = 3


def answer(solver: Solver) -> Solution:
    plan = solver.plan
    lead = _assessed(solver) if plan.assessment else _concluded(solver)
    return report(
        lead,
        solver.corpus,
        style=plan.style,
        alternatives=list(_alternatives(solver, lead.figures[0])),
        unexplained=[*plan.unexplained, *_unused(solver, lead)],
        doubts=list(_guesses(solver)),
    )


def _concluded(solver: Solver) -> Lead:
    plan = solver.plan
    assert plan.subject
    subject, periods = _with_implied_periods(plan.subject, solver)
    found = [_in_unit(figure, plan) for figure in solver.solve(subject, periods)]
    if (
        len(found) == 1
        and isinstance(subject, Line)
        and isinstance(subject.measure, Concept)
        and not subject.words
    ):
        found = [solver.ledger(plan.companies[0]).with_restatement(found[0], subject.measure)]
    return conclude(found, plan)


def _assessed(solver: Solver) -> Lead:
    plan = solver.plan
    assert plan.assessment
    lines = (Line(measure=solver.catalogue.measure(rule.measure)) for rule in plan.assessment.rules)
    if len(plan.companies) > 1:
        return conclude(solver.solve(next(lines)), replace(plan, roles=plan.roles | {"which"}))
    return assess(plan.assessment, [solver.solve(line)[-1] for line in lines], plan.style)


def _with_implied_periods(subject: Node, solver: Solver) -> tuple[Node, Sequence[Period]]:
    """ "Consistent" looks back some years, and "higher than the year before" looks back one."""
    plan = solver.plan
    named = solver.periods(plan.companies[0], plan.periods)
    if len(named) > 1 or (isinstance(subject, Across) and subject.operation != "margin"):
        return subject, ()
    if plan.roles & {"steady", "fluctuate"}:
        return replace(subject, periods=()), [year_before(named[0], n) for n in range(_HISTORY)][
            ::-1
        ]
    if "year_on_year" in plan.roles:
        return replace(subject, periods=()), [named[0], year_before(named[0])]
    return subject, ()


def _in_unit(figure: Figure, plan: Plan) -> Figure:
    if figure.unit == "ratio" and plan.style.unit == "days":
        return replace(figure, unit="days")
    if figure.unit == "ratio" and plan.style.unit == "percent":
        converted = figures.as_percent(replace(figure, label="", convention=""))
    elif figure.unit == "percent" and plan.style.unit == "multiple":
        converted = figures.as_ratio(replace(figure, label="", convention=""))
    elif " " in figure.unit:
        raise NoFigureError("not_understood", "The formula's units do not cancel.")
    else:
        return figure
    return replace(
        converted,
        label=figure.label,
        convention=figure.convention,
        period=figure.period,
        since=figure.since,
    )


def _alternatives(solver: Solver, figure: Figure) -> Iterator[Figure]:
    """A standard formula under its other conventions, which the judge accepts from other people."""
    plan = solver.plan
    line = plan.subject
    if not isinstance(line, Line) or line.words or plan.definitions or plan.using or plan.basis:
        return
    if isinstance(line.measure, Formula) and figure.period and len(plan.companies) == 1:
        measures = solver.measures(plan.companies[0], Scope(plan.companies, (), {}))
        for variant in line.measure.variants:
            try:
                yield _in_unit(measures.formula(line.measure, figure.period, variant), plan)
            except NoFigureError:
                continue


def _unused(solver: Solver, lead: Lead) -> Iterator[str]:
    """What the asker said to use, or defined, and the working never touches."""
    plan = solver.plan
    parts = [part for figure in lead.figures for part in figure.walk()]
    labels = {part.label for part in parts} | {
        part.reading.phrase for part in parts if part.reading
    }
    for line in plan.using:
        if (line.measure and line.measure.name not in labels) or line.words:
            yield line.text
    if plan.assessment and plan.subject:
        yield from (
            line.text
            for line in plan.subject.lines()
            if line.words or (line.measure and line.measure.name not in labels)
        )
    defined = sum(part.convention == "as defined in the question" for part in parts)
    if defined < len(plan.definitions):
        yield "a definition"


def _guesses(solver: Solver) -> Iterator[str]:
    plan = solver.plan
    years = {filing.fiscal_year for company in plan.companies for filing in company.filings}
    if not plan.periods and len(years) > 1 and not plan.roles & {"latest", "steady"}:
        yield "the question names no period, so this is for the latest year in the corpus"
