"""The blind judge: an answer is read, its figures are traced, and a list of checks is run."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from lazarus.analyst.analyst import Analyst
from lazarus.analyst.solution import Solution
from lazarus.corpus.identity.gazetteer import Gazetteer
from lazarus.judge import completeness, grounding, rulings
from lazarus.judge.audit import AUDITS
from lazarus.judge.builtin import prove_builtin
from lazarus.judge.calculation import check_calculation
from lazarus.judge.case import Case
from lazarus.judge.conclusions import conclusion_agrees, yes_or_no
from lazarus.judge.directions import directions_agree
from lazarus.judge.exam import Exam
from lazarus.judge.faults import Fault
from lazarus.judge.final import asks_for_figure, find_final, hold_against, results
from lazarus.judge.fitness import misfits
from lazarus.judge.own import trace_own
from lazarus.judge.quoted import is_quotation, quotes_answer, trace_quoted
from lazarus.judge.sources import Source, from_solution
from lazarus.judge.topic import anchor, off_topic
from lazarus.judge.tracing import Tracer
from lazarus.judge.unaided import figures_show_it, is_shown_by_figures
from lazarus.judge.verdict import Axis, Outcome, conclude
from lazarus.judge.workings import prove_workings
from lazarus.judge.written import read_answer
from lazarus.settings import Settings
from lazarus.store.view import CorpusView
from lazarus.values.answer import Check, Citation, Judgement, Proposal
from lazarus.values.search import Hit


def _figures_are_traced(exam: Exam) -> Iterator[Fault]:
    return (trace.fault for trace in exam.traces if trace.fault and trace is not exam.final)


def _final_figure_holds(exam: Exam) -> Iterator[Fault]:
    if exam.final and exam.final.fault:
        yield exam.final.fault
    elif exam.final and exam.case.settings.facts and not exam.solution:
        yield from misfits(exam.final, exam.case)


_CHECKS: tuple[tuple[str, Axis, Callable[[Exam], Iterable[Fault]]], ...] = (
    ("final_figure", "numeric", _final_figure_holds),
    ("figures", "numeric", _figures_are_traced),
    ("citations", "grounding", grounding.quotes_are_on_their_pages),
    ("conclusion", "grounding", conclusion_agrees),
    ("directions", "grounding", directions_agree),
    ("statements", "grounding", grounding.statements_are_in_the_filings),
    ("in_corpus", "grounding", completeness.can_be_answered),
    ("no_doubts", "completeness", completeness.has_no_doubts),
    ("no_refusal", "completeness", completeness.does_not_refuse),
    ("every_part", "completeness", completeness.covers_every_part),
)


class Judge:
    def __init__(self, settings: Settings, analyst: Analyst, gazetteer: Gazetteer | None) -> None:
        self._settings = settings
        self._analyst = analyst
        self._gazetteer = gazetteer

    def assess(
        self,
        question: str,
        proposal: Proposal,
        corpus: CorpusView,
        evidence: Callable[[], Sequence[Hit]],
    ) -> Judgement:
        """Judge an answer with no gold one to go by.

        `evidence` runs the search. It is called only where the question names no company, or
        where tables are not used as facts.
        """
        if proposal.abstention:
            refused = Check(name="answered", passed=False, reason=proposal.text)
            return Judgement(verdict="unverifiable", score=0, checks=(refused,))
        cited = [citation.sha256 for citation in proposal.citations]
        case = Case(
            question, corpus, self._settings, self._analyst, self._gazetteer, evidence, cited
        )
        if proposal.reasoner == "builtin" and not is_quotation(proposal):
            workings = prove_workings(proposal, case)
            ruled, aptness = prove_builtin(proposal, workings, case)
            doubts = tuple(
                Fault("incomplete", f"Its reasoner left this open: {d}") for d in proposal.doubts
            )
            checks = [
                *workings.outcomes,
                *aptness,
                rulings.Outcome("no_doubts", "completeness", doubts),
            ]
            lacks_asides = not (proposal.asides or proposal.table) and proposal.calculation
            if not (lacks_asides and (not workings.result or any(one.fault for one in ruled))):
                judgement = rulings.conclude(ruled, checks, case, proposal.value)
                return judgement.model_copy(update={"table": workings.table})
        exam, outcomes = _examine(proposal, case)
        outcomes += (Outcome(name, axis, tuple(check(exam))) for name, axis, check in _CHECKS)
        relevance, passage = _relevance(exam)
        return conclude(exam, [*outcomes, relevance], passage)


def _examine(proposal: Proposal, case: Case) -> tuple[Exam, list[Outcome]]:
    """Trace the figures. On the way, the working that they are traced to is itself checked."""
    written = read_answer(proposal.text, case)
    if is_quotation(proposal):
        return Exam(
            case, proposal, written, None, *trace_quoted(written, proposal), is_quoted=True
        ), []
    solution = case.outcome if isinstance(case.outcome, Solution) else None
    audits = (
        [Outcome(name, "numeric", tuple(audit(solution, case))) for name, audit in AUDITS.items()]
        if solution
        else []
    )
    is_sound = solution and not solution.proposal.doubts and not any(a.faults for a in audits)
    if solution and proposal.text == solution.proposal.text:
        traces, final = trace_own(written, solution)
        doubted = proposal.model_copy(
            update={"doubts": solution.proposal.doubts or proposal.doubts}
        )
        return Exam(case, doubted, written, solution, traces, final, is_own=True), audits
    known, faults = check_calculation(proposal, case)
    solution = solution if is_sound else None
    outcomes = [Outcome("calculation", "numeric", tuple(faults))] if proposal.calculation else []
    return _traced(Exam(case, proposal, written, solution, (), None), known), outcomes


def _traced(exam: Exam, known: list[Source]) -> Exam:
    solution, written = exam.solution, exam.written
    if solution:
        known = [*from_solution(solution), *known]
    traces = Tracer(written, known, solution.constants if solution else ()).trace()
    if not asks_for_figure(exam.case, solution):
        return replace(exam, traces=tuple(traces))
    final = held = find_final(written, traces, results(solution) if solution else known[:1])
    if final and solution and (exam.case.settings.recompute or len(solution.readings) == 1):
        held = traces[traces.index(final)] = hold_against(final, written, solution)
    return replace(exam, traces=tuple(traces), final=held)


def _relevance(exam: Exam) -> tuple[Outcome, tuple[Citation, ...]]:
    """Whether it answers what was asked, and the passage that shows so."""
    faults: list[Fault] = []
    cited: tuple[Citation, ...] = ()
    if exam.is_quoted:
        faults += quotes_answer(exam)
    elif not exam.is_own:
        faults += off_topic(exam)
        if not (faults or exam.solution or exam.final):
            if is_shown_by_figures(exam) and exam.case.settings.facts:
                faults += figures_show_it(exam)
            elif exam.case.question.form == "yes_no" and not yes_or_no(exam):
                message = "A filing can show that a thing is so, and seldom that it is not."
                faults.append(Fault("unsupported", message))
            elif window := anchor(exam):
                cited = (window.citation(exam.written.terms),)
            else:
                message = "No passage on what was asked says what the answer says."
                faults.append(Fault("unsupported", message))
    return Outcome("answers_the_question", "completeness", tuple(faults)), cited
