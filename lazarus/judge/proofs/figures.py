"""One figure that no equation gives: printed, recomputed from its line, contradicted or neither."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from lazarus.finance.quantities import currency_of
from lazarus.judge.claims.vocabulary import NEGATION
from lazarus.judge.faults import Fault
from lazarus.judge.proofs import findings
from lazarus.judge.proofs.aspects import (
    has_value,
    is_comparable,
    is_for,
    measure_agrees,
    sign_agrees,
    unit_agrees,
)
from lazarus.judge.proofs.changes import Movement, movements
from lazarus.judge.proofs.pages import in_sentence
from lazarus.judge.proofs.printed import (
    Search,
    bound_fact,
    find_printed,
    is_dated,
    is_exact,
    misplaced,
)
from lazarus.judge.proofs.proof import Proof
from lazarus.judge.proofs.references import recomputed, recomputed_movement
from lazarus.judge.proofs.shares import shares
from lazarus.judge.proofs.subject import Subject

#: Rates are printed to one decimal.
ROUNDING_OF_RATES = Decimal("0.1")


def prove_figure(
    subjects: Sequence[Subject],
    beside: Sequence[Movement] = (),
    parts: Sequence[Proof] = (),
    *,
    unscaled: bool = False,
) -> Proof | Fault:
    """`subjects` are the claim under each company that it may be about, the likeliest first.

    `beside` are pairs of proved figures that the text gives for its line, and `parts` single ones.
    With `unscaled`, a figure that states no scale may have that of its page.
    """
    subject = subjects[0]
    if subject.is_as_reported and not subject.claim.is_change and (face := subject.on_face):
        return compared(subject, Proof.printed(face))
    search = find_printed(subject, unscaled=unscaled)
    if subject.claim.is_change and subject.case.settings.recompute:
        outcome = _prove_change(subject, search, beside)
    else:
        outcome = search.proof or _prove_level(subject, search, parts)
    others = (find_printed(other, unscaled=unscaled).proof for other in subjects[1:])
    return next(filter(None, others), outcome) if isinstance(outcome, Fault) else outcome


def bears_out(subject: Subject, proof: Proof) -> bool:
    """Whether it is the claim's figure, or is beyond it where the claim says "more than"."""
    stated = subject.claim.stated
    if not stated.bound:
        return has_value(subject, proof)
    factors = proof.factors(stated.quantity)
    if not (factors and sign_agrees(stated, proof)):
        return False
    excess = abs(proof.amount) - abs(stated.quantity.amount) * factors[0]
    return excess >= 0 if stated.bound == "above" else excess <= 0


def _prove_level(subject: Subject, search: Search, parts: Sequence[Proof]) -> Proof | Fault:
    fact = None if subject.claim.stated.whole else bound_fact(subject, search)
    if fact:
        return compared(subject, Proof.printed(fact))
    results, is_sure = _worked_out(subject, parts)
    if proof := next((one for one in results if bears_out(subject, one)), None):
        return proof
    if results and is_sure and not search.best and _is_like(subject, results[0]):
        return compared(subject, results[0])
    return _unproved(subject, search)


def _worked_out(subject: Subject, parts: Sequence[Proof]) -> tuple[list[Proof], bool]:
    if not subject.case.settings.recompute:
        return [], False
    found = list(shares(subject, parts))
    if not found:
        results, is_sure = recomputed(subject)
        return results, is_sure and not any(map(_is_all, results))
    found = [(share, is_sure and not _is_all(share)) for share, is_sure in found]
    return [share for share, _ in found], len(found) == 1 and found[0][1] and subject.is_definite


def _is_all(share: Proof) -> bool:
    """A line as a share of itself shows that the part was not read."""
    return share.unit == "percent" and len(share.facts) == 1 and bool(share.working)


def _prove_change(subject: Subject, search: Search, beside: Sequence[Movement]) -> Proof | Fault:
    """A printed change whose row says more than the claim gives way to the line's own movement."""
    stated, is_printed = subject.claim.stated, search.best is not None and is_exact(search.best)
    # A sentence's change may be a segment's, or on another basis, without its reader knowing.
    is_printed = is_printed and not (search.best and search.best.row.in_sentence)
    is_printed = is_printed and not subject.is_as_reported
    if search.proof and stated.component:
        return search.proof
    found = [*beside, *movements(subject)]
    if fault := _goes_the_other_way(subject, found):
        return fault
    if search.proof and is_printed and not any(m.is_clear for m in beside):
        return search.proof
    if not (search.proof or any(one.as_claimed(stated) for one in found)):
        found = [*recomputed_movement(subject), *found]
    for movement in found:
        if (proof := movement.as_claimed(stated)) and bears_out(subject, proof):
            return search.proof or proof
    # Depreciation's part in a rise of costs is not the rise in all depreciation.
    binding = beside if stated.component and not subject.own.narrowing else found
    clear = next((one for one in binding if one.is_clear and subject.is_definite), None)
    if search.proof and clear and clear not in beside and in_sentence(clear.later.facts[0]):
        return search.proof
    if clear and not (is_printed and clear not in beside) and (fault := against(subject, clear)):
        return replace(fault, contradicts=not search.proof or subject.is_as_reported)
    if search.proof:
        return search.proof
    is_possible = any(one.is_clear and _is_rounding(subject, one) for one in found)
    fact = None if is_possible else bound_fact(subject, search)
    return compared(subject, Proof.printed(fact)) if fact else _unproved(subject, search)


def _goes_the_other_way(subject: Subject, found: Sequence[Movement]) -> Fault | None:
    """A change of the very size, in the other direction, is no coincidence.

    It outweighs a printed change, whose sign may be that of the cash or of the profit.
    """
    stated = subject.claim.stated
    changes = [(one, change) for one in found if (change := one.as_claimed(stated))]
    sized = [(one, change) for one, change in changes if change.has_size(stated.quantity)]
    if stated.bound or not sized or any(has_value(subject, change) for _, change in sized):
        return None
    return against(subject, sized[0][0])


def against(subject: Subject, movement: Movement) -> Fault | None:
    stated = subject.claim.stated
    other = movement.change(stated) if stated.measure == "growth" else movement.growth(stated)
    if other and other.unit == stated.unit == "percent" and has_value(subject, other):
        return findings.wrong_unit(subject, other)
    right = movement.as_claimed(stated)
    if right and _is_like(subject, right) and not _is_rounding(subject, movement):
        return findings.contradiction(subject, right)
    return None


def _is_like(subject: Subject, proof: Proof) -> bool:
    stated = subject.claim.stated
    return unit_agrees(stated, proof.unit) and bool(proof.factors(stated.quantity))


def compared(subject: Subject, right: Proof) -> Proof | Fault:
    """The claim's words name `right` clearly, so it bears the figure out or contradicts it."""
    if bears_out(subject, right):
        return right
    stated = subject.claim.stated
    is_rounded = abs(stated.amount - right.amount) * 2 <= right.precision
    if not right.amount or (is_rounded and not stated.bound):
        return findings.not_found(subject)  # a dash may be a blank, and a round figure any near it
    return _contradicted(subject, right)


def _contradicted(subject: Subject, right: Proof) -> Fault:
    # Digits that are copied from a page without its scale are incomplete, not false.
    claim, case = subject.claim, subject.case
    is_copied = claim.quantity.scale == 1 and has_value(subject, right, unscaled=True)
    # But a sum of money that opens an answer will be used as it stands.
    is_answer = case.text and claim.context.before == case.text and not case.request.style.scale
    is_false = not is_copied or (is_answer and currency_of(claim.quantity.unit))
    return replace(findings.contradiction(subject, right), contradicts=bool(is_false))


def _is_rounding(subject: Subject, movement: Movement) -> bool:
    """Whether the two printed figures are too coarse to rule the claim out."""
    stated, later = subject.claim.stated, movement.later
    slack = (movement.earlier.precision + later.precision) / 2
    if stated.measure == "change" and (later.working or currency_of(stated.unit)):
        # Each end may have been rounded first, and a rate to one decimal.
        of_rates = ROUNDING_OF_RATES * (stated.unit == "percent")
        slack = max(slack, stated.quantity.precision / 2, of_rates)
    ends = (replace(later, amount=later.amount + step) for step in (-slack, slack))
    proofs = (replace(movement, later=end).as_claimed(stated) for end in ends)
    amounts, half = [proof.amount for proof in proofs if proof], stated.quantity.precision / 2
    if stated.measure == "growth":  # it may have been worked out from other roundings
        half = max(half, abs(stated.amount) / 150)
    return bool(amounts) and min(amounts) - half < stated.amount < max(amounts) + half


def _unproved(subject: Subject, search: Search) -> Fault:
    if search.best:
        return findings.near_miss(subject, search.best.fact, "wrong_line")
    ranked = misplaced(subject)
    if ranked is None:
        return findings.not_found(subject)
    fact, row = ranked.fact, ranked.row
    # Its digits are in a row that its words name, and that row has another figure for its period.
    own = [row.fact(cell) for cell in row.cells if cell.period and is_dated(ranked, cell)]
    own = [one for one in own if is_comparable(subject, one)]
    is_bound = len(own) == 1 and subject.is_dated and not NEGATION.search(subject.claim.clause)
    is_bound = is_bound and (subject.is_definite or not ranked.row.in_sentence)
    if is_bound and own[0].cell.amount and not bears_out(subject, Proof.printed(own[0])):
        return _contradicted(subject, Proof.printed(own[0]))
    stated, proof = subject.claim.stated, Proof.printed(fact)
    if fact.cell.period and not any(is_for(one, fact, subject) for one in subject.periods):
        return findings.near_miss(subject, fact, "period")
    if not proof.has_size(stated.quantity):
        return findings.near_miss(subject, fact, "scale")
    if not sign_agrees(stated, proof) and measure_agrees(stated, fact):
        return findings.near_miss(subject, fact, "sign")
    return findings.not_found(subject)
