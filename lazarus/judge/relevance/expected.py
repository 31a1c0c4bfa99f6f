"""A final figure that is not proved, compared with the analyst's own answer to the question."""

from dataclasses import replace

from lazarus.finance.quantities import format_quantity
from lazarus.judge.claims.statements import FigureClaim
from lazarus.judge.claims.vocabulary import NEGATION
from lazarus.judge.proofs import findings
from lazarus.judge.proofs.doubts import may_be_misread
from lazarus.judge.proofs.figures import ROUNDING_OF_RATES
from lazarus.judge.proofs.known_amounts import adds_nothing, rewords_question
from lazarus.judge.proofs.pages import cite
from lazarus.judge.proofs.proof import Proof
from lazarus.judge.proofs.readings import name_words
from lazarus.judge.proofs.references import Reference, has_conventions
from lazarus.judge.proofs.subject import Subject
from lazarus.judge.texts import TextExam
from lazarus.judge.verdict import Ruling
from lazarus.question.subject import OVER_TIME, Across
from lazarus.retrieval.facts.index import stems_in


def with_expected(final: FigureClaim, exam: TextExam) -> Ruling:
    """The ruling on the final figure. If it is found nowhere, the analyst's figure is offered."""
    ruling, reference = replace(exam.figures[final], final=True), exam.reference
    if not (ruling.fault and reference and reference.results) or ruling.fault.expected:
        return ruling
    right, subject = reference.results[0], exam.ledger.subjects[final]
    # A figure that some row prints under like words may be another reading of a formula.
    is_rivalled = ruling.fault.type == "wrong_line" and bool(right.working)
    is_open = not (is_rivalled or exam.ledger.is_in_equation([final]))
    wrong = findings.contradiction(subject, right)
    is_clear = is_open and _is_in_its_place(
        subject, reference, is_offered=_is_offered(final, right, exam)
    )
    is_clear = is_clear and not may_be_misread(final, wrong, exam.ledger.outcomes)
    if is_clear or (exam.ledger.is_meant(final, right) and _is_far(subject, right)):
        return replace(ruling, fault=wrong)
    message = (
        f"{ruling.fault.message} What was asked for is {format_quantity(right.amount, right.unit)}."
    )
    cited = cite(right.facts, exam.case.corpus)
    fault = replace(ruling.fault, message=message, expected=right.value, citations=cited)
    return replace(ruling, fault=fault)


def _is_in_its_place(subject: Subject, reference: Reference, *, is_offered: bool) -> bool:
    """Whether the claim can only be about the figure that the analyst proved, and differs."""
    claim, case, right = subject.claim, subject.case, reference.results[0]
    stated, asked = claim.stated, case.request.subject
    if not (subject.is_dated and asked) or stated.bound or stated.component:
        return False
    is_move = any(isinstance(one, Across) and one.operation in OVER_TIME for one in asked.walk())
    return (
        is_move == claim.is_change
        and _is_far(subject, right)
        and subject.periods[0] in case.periods(subject.company)
        and not (right.working and any(map(has_conventions, asked.lines())))
        and not (NEGATION.search(claim.clause) or "guidance" in stated.basis)
        and (adds_nothing(subject, case.text) or is_offered or rewords_question(subject))
    )


def _is_offered(final: FigureClaim, right: Proof, exam: TextExam) -> bool:
    """Whether the text opens with it, and its words give no sign of being about something else."""
    subject, binding = exam.ledger.subjects[final], exam.ledger.bindings.get(final)
    asked = {one.measure for one in exam.case.catalogue.mentioned(exam.case.text)}
    is_other = subject.own.measure not in (None, *asked) or any(
        not stems_in(word.text) <= stems_in(exam.case.text) for word in name_words(subject.own)[1:]
    )
    is_first = final is next(iter(exam.figures))
    return is_first and not (is_other or binding is None or binding.is_plausible(right))


def _is_far(subject: Subject, right: Proof) -> bool:
    """Whether the two are of one kind, and differ by more than a rounding or a scale left out."""
    claim = subject.claim
    factors = right.factors(claim.quantity)
    if not factors or right.has_size(claim.quantity, unscaled=True):
        return False
    if is_from_rounded_rates(claim, right):
        return False
    return abs(abs(right.amount) - abs(claim.stated.amount) * factors[0]) > abs(right.amount) / 100


def is_from_rounded_rates(claim: FigureClaim, right: Proof) -> bool:
    """A change in a rate may be worked out from the rates as they are printed, to one decimal."""
    stated = claim.stated
    is_points = stated.unit == right.unit == "percent" and " - " in right.working
    is_points = is_points and stated.measure == "change"
    return is_points and abs(stated.amount - right.amount) <= ROUNDING_OF_RATES
