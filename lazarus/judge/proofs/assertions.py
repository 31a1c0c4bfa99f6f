"""What a clause asserts besides its figures, which their proofs leave for a passage to prove."""

from collections.abc import Mapping, Sequence

from lazarus.finance.periods import find_periods
from lazarus.finance.quantities import find_quantities
from lazarus.judge.claims.grammar import find_verb, is_past, words_of
from lazarus.judge.claims.statements import FigureClaim
from lazarus.judge.claims.vocabulary import unexplained
from lazarus.judge.proofs.proof import Proof, facts_of
from lazarus.values.answer import Citation


def tells_of_a_deed(clause: str, known: Sequence[str]) -> bool:
    """Whether it has a verb that is not `known`, or says more of a figure that is its subject.

    "It recalled 50 vans" and "the 50 vans are faulty" both say more than that there are 50.
    """
    verb = find_verb(clause)
    if verb and find_quantities(clause[:verb]) and unexplained(clause[verb:], *known):
        return True
    return any(is_past(word) and unexplained(word, *known) for word in words_of(clause))


def praises_a_move(clause: str, claims: Sequence[FigureClaim]) -> bool:
    """Whether a line "improved by" some amount, and it is not known which way is better."""
    is_open = any(claim.is_change and not claim.stated.direction for claim in claims)
    has_both_ends = sum(not claim.is_change for claim in claims) > 1
    return is_open and not has_both_ends and "improv" in clause


def has_other_date(
    clause: str, proofs: Mapping[FigureClaim, Proof], cited: Sequence[Citation]
) -> bool:
    """Whether it gives a month that dates no figure: "the $5 million loan ends in May 2028"."""
    # A figure with no label only names something, as a coupon does, and proves no date.
    dated = (one.stated for one, proof in proofs.items() if proof.facts[0].cell.label)
    known = [period for one in dated for period in (one.period, one.compared_with) if period]
    known += (period for citation in cited for period in find_periods(citation.quote))
    ends = (fact.cell.period and fact.cell.period.end for fact in facts_of(proofs.values()))
    months = {(one.year, one.month) for one in known} | {(e.year, e.month) for e in ends if e}
    return any(one.month and (one.year, one.month) not in months for one in find_periods(clause))
