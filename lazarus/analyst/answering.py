"""A plan to a solution, or `NoFigureError`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from lazarus.analyst import figures
from lazarus.analyst.choosing.measures import year_before
from lazarus.analyst.choosing.members import find_breakdown
from lazarus.analyst.conclusions import Lead, assess, conclude
from lazarus.analyst.figures import Figure, NoFigureError
from lazarus.analyst.plan import (
    BREAKDOWNS,
    COMPARING,
    OVER_TIME,
    Across,
    Group,
    Line,
    Node,
    Number,
    Plan,
    each_line,
)
from lazarus.analyst.report import report
from lazarus.analyst.solution import Solution
from lazarus.analyst.solver import Scope, Solver, years_between
from lazarus.finance.concepts import Concept
from lazarus.finance.formulas import Formula
from lazarus.finance.periods import Period
from lazarus.text.words import label_key
from lazarus.values.facts import Fact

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
        doubts=[*_guesses(solver), *_double_counts(lead.figures)],
    )


def _concluded(solver: Solver) -> Lead:
    plan = solver.plan
    assert plan.subject
    if {"whether", "every"} <= plan.roles and not plan.roles & {"steady", "fluctuate"}:
        return conclude(_year_by_year(plan.subject, solver), plan)
    if _ranks_members(plan):
        return conclude(list(_by_member(plan.subject, solver)), plan)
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


def _year_by_year(subject: Node, solver: Solver) -> list[Figure]:
    """A rise in every year from 2020 to 2022 is two rises, and one in each of two years is too."""
    plan = solver.plan
    named = solver.periods(plan.companies[0], plan.periods)
    years = years_between(named)
    is_span = any(period.through for period in plan.periods) or len(named) < len(years)
    if is_span and isinstance(subject, Across) and subject.operation in OVER_TIME:
        years = years[1:]
    bare = replace(subject, periods=())
    return [figure for year in years for figure in solver.solve(bare, [year])]


def _ranks_members(plan: Plan) -> bool:
    """Whether it compares the company's segments, regions or products without naming them."""
    lines = plan.subject.lines() if plan.subject else []
    named = any(line.words for line in lines) or len(plan.companies) > 1
    return bool(plan.roles & BREAKDOWNS and plan.roles & COMPARING) and not named


def _by_member(subject: Node, solver: Solver) -> Iterator[Figure]:
    plan = solver.plan
    kind = min(plan.roles & BREAKDOWNS)
    breakdown = find_breakdown(solver.ledger(plan.companies[0]), solver.catalogue, kind)
    for member in breakdown.members:
        for figure in solver.solve(each_line(subject, partial(_of_member, member))):
            figure = replace(_in_unit(figure, plan), member=member)
            if breakdown.left_out and plan.roles & {"lower", "worse", "slower"}:
                figure = figure.doubted(f'"{breakdown.left_out}" is not ranked with the others')
            yield figure


def _of_member(member: str, line: Line) -> Line:
    words = tuple(label_key(member).split())
    return replace(line, words=words, text=f"{member} {line.text}")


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
    if "magnitude" in plan.roles and figure.amount < 0 and not figure.since:
        return replace(figures.magnitude(figure), label=figure.label)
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
    if not plan.periods and "to_date" in plan.roles:
        yield "the question does not say to what date"
    lines = plan.subject.lines() if plan.subject else []
    if any(isinstance(part, Number) for part in _listed(plan.subject)) and not (
        plan.roles & {*COMPARING, "versus"}
    ):
        yield "a number in the question has no part in the working"
    named = all if plan.roles & COMPARING and "which" in plan.roles else any
    if plan.roles & BREAKDOWNS and not (
        _ranks_members(plan) or named(line.words for line in lines)
    ):
        yield "the question names no one segment, region or product, so this is for them all"


def _listed(subject: Node | None) -> list[Node]:
    """The things that are asked for side by side."""
    while isinstance(subject, Across):
        subject = subject.parts[0]
    return list(subject.parts) if isinstance(subject, Group) else []


def _double_counts(found: Sequence[Figure]) -> Iterator[str]:
    """One cell on both sides of a step shows that two of the asker's terms were read as one."""
    for step in (part for figure in found for part in figure.walk() if len(part.parts) == 2):
        left, right = (_summands(part) for part in step.parts)
        is_sum = " + " in step.template
        if (left & right) if is_sum else (left and left == right):
            yield "one printed figure stands for two of the question's terms"


def _summands(figure: Figure) -> set[Fact]:
    if figure.reading:
        return {figure.reading.fact}
    return set().union(*map(_summands, figure.parts)) if " + " in figure.template else set()
