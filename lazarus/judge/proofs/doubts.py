"""Signs that a sentence was misread, in which case its figure is unproved and not contradicted."""

from collections.abc import Mapping

from lazarus.finance.periods import find_periods
from lazarus.judge.claims.statements import FigureClaim
from lazarus.judge.faults import Fault
from lazarus.judge.proofs.periods import in_time
from lazarus.judge.proofs.printed import misplaced
from lazarus.judge.proofs.proof import Proof
from lazarus.judge.proofs.subject import Subject

_FAR = 15


def may_be_misread(
    claim: FigureClaim, fault: Fault, others: Mapping[FigureClaim, Proof | Fault | None]
) -> bool:
    """`others` are the figures around it in the text, with what became of them.

    Two figures seldom claim one fact. A sentence's first level
    is seldom misread, so that is doubted only where the text goes on to give the right figure.
    """
    beside = [one for one in others if one.context is claim.context]
    is_main = claim is beside[0] and not (claim.is_change or claim.context.lead)
    for other, outcome in others.items():
        is_listed = claim.context.lead and claim.context.lead == other.context.lead
        if other is claim or not (outcome and fault.expected and (is_listed or other in beside)):
            continue
        right = Proof(fault.expected.amount, fault.expected.unit, ())
        if isinstance(outcome, Fault) and outcome.contradicts:
            is_same = outcome.expected == fault.expected and other.text != claim.text
            if is_same and not is_main:
                return True
            continue
        is_taken = right.has_size(other.quantity) and not right.has_size(claim.quantity)
        if is_taken and isinstance(outcome, Fault) and outcome.citations:
            return False  # the two are swapped
        if is_taken:
            return True
    return False


def is_out_of_scale(claim: FigureClaim, fault: Fault) -> bool:
    """A later figure that is a small part of the one expected is more likely of something else."""
    right = abs(fault.expected.amount) if fault.expected else 0
    small, large = sorted((abs(claim.quantity.amount), right))
    is_later = claim.stated.span[0] > claim.opening
    return is_later and fault.type == "wrong_line" and small * _FAR < large


def is_back_in_the_present(subject: Subject, fault: Fault) -> bool:
    """A look back, in the sentence before or in a remark after it, does not date a figure."""
    claim = subject.claim
    times = [period.span[0] for period in find_periods(claim.sentence)]
    is_dated = min(times) < claim.phrase[1] if times else subject.case.text
    if fault.type != "period" or is_dated:
        return False
    found = misplaced(subject)
    period = found.fact.cell.period if found else None
    return (
        period is not None
        and not claim.stated.comparative
        and (in_time(period) > in_time(subject.periods[0]))
    )
