"""Whether every part of the question is answered."""

from collections.abc import Iterator

from lazarus.analyst.solution import Refusal
from lazarus.finance.periods import find_periods
from lazarus.judge.exam import Exam
from lazarus.judge.faults import Fault, excerpt
from lazarus.judge.final import asks_for_figure
from lazarus.judge.matching import factor_between
from lazarus.judge.question import Form
from lazarus.judge.sources import Source, from_step
from lazarus.judge.wording import cue
from lazarus.values.answer import AbstainReason, FindingType

#: The analyst's refusals that no answer can get round.
_OUT_OF_REACH: dict[AbstainReason | None, FindingType] = {
    "company_missing": "entity",
    "company_not_named": "entity",
}
_WANTED: dict[Form, str] = {
    "figure": "figure",
    "date": "date",
    "name": "name",
    "reason": "reason",
}


def can_be_answered(exam: Exam) -> Iterator[Fault]:
    case = exam.case
    if isinstance(outcome := case.outcome, Refusal) and not outcome.try_prose:
        if kind := _OUT_OF_REACH.get(outcome.proposal.abstention):
            yield Fault(kind, outcome.proposal.text)
            return
        if outcome.proposal.abstention == "premise_unsupported":
            yield Fault("unsupported", outcome.proposal.text)
    if missing := [company.name for company in case.scope.companies if not company.filings]:
        yield Fault("entity", f"There are no filings of {', '.join(missing)} to check it against.")


def has_no_doubts(exam: Exam) -> Iterator[Fault]:
    if doubts := exam.proposal.doubts:
        words = " ".join(doubt for doubt in doubts if len(doubt.split()) <= 3)
        listed = "; ".join(doubt.rstrip(".") for doubt in doubts[:8])
        yield Fault("incomplete", f"Its reasoner left this open: {listed}.", search_for=words)


def does_not_refuse(exam: Exam) -> Iterator[Fault]:
    """An answer that says it cannot tell has not answered, whatever figures it goes on to list."""
    if exam.proposal.reasoner == "builtin" or exam.is_own or (exam.final and exam.solution):
        return
    for sentence in exam.written.key_sentences:
        if cue("refusal").search(sentence.text):
            yield Fault("incomplete", f"It declines to answer: {excerpt(sentence.text)}.")
            return


def covers_every_part(exam: Exam) -> Iterator[Fault]:
    question, solution = exam.case.question, exam.solution
    wants_figure = asks_for_figure(exam.case, solution)
    if wants_figure and exam.final is None:
        expected = solution.proposal.value if solution else None
        yield Fault("incomplete", "It gives no figure, and one was asked for.", expected=expected)
        return
    if solution and wants_figure and len(solution.parts) > 1:
        for step in solution.parts:
            if not _is_stated(from_step(step, solution), exam):
                message = f"It leaves out the {step.label}."
                yield Fault("incomplete", message, expected=step.value, search_for=step.label)
    elif wants_figure and question.compares and not _compares(exam):
        message = "It leaves out the comparison with the earlier period."
        yield Fault("incomplete", message, search_for="compared with prior year")
    for form in dict.fromkeys(question.forms[bool(solution) or question.form == "figure" :]):
        if form in _WANTED and not _gives(form, exam):
            yield Fault("incomplete", f"It gives no {_WANTED[form]}, and one was asked for.")


def _is_stated(part: Source, exam: Exam) -> bool:
    amounts = {abs(source.amount) for source in exam.sources}
    stated = (t.figure.quantity for t in exam.traces if t.source and not t.fault)
    if any(factor_between(quantity, part, unscaled=True) for quantity in stated):
        return True
    alternatives = exam.solution.alternatives if exam.solution else ()
    if exam.solution and part.amount == exam.solution.parts[0].value.amount:
        return any(abs(step.value.amount) in amounts for step in alternatives)
    # A comparison is made by giving both figures, or by giving the later and the change.
    asks_change = cue("change", "per_cent").search(exam.case.question.core)
    if part.is_change:
        return not asks_change and _compares(exam)
    return exam.case.question.compares and any(source.is_change for source in exam.sources)


def _compares(exam: Exam) -> bool:
    if any(source.is_change for source in exam.sources) or any(
        t.figure.is_change for t in exam.traces
    ):
        return True
    times = {(p.fiscal_year, p.quarter) for source in exam.sources for p in source.periods}
    undated = {source.amount for source in exam.sources if not source.periods}
    return len(times) + len(undated) > 1


def _gives(form: Form, exam: Exam) -> bool:
    text, asked = exam.written.text, exam.case.text
    if form == "figure":
        wanted = exam.case.question.forms.count("figure")
        return len({source.amount for source in exam.sources}) >= wanted
    if form == "date":
        known = {(p.year, p.month) for p in find_periods(asked)}
        return any((p.year, p.month) not in known for p in find_periods(text))
    if form == "reason":
        return bool(cue("causal").search(text))
    return bool(
        exam.solution or exam.written.terms - exam.case.question.terms - exam.written.company_terms
    )
