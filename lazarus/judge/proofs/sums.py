"""A figure that its sentence works out in words: "$3 million: $4 million less $1 million"."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from lazarus.judge.claims.statements import FigureClaim
from lazarus.judge.faults import Fault
from lazarus.judge.proofs import findings
from lazarus.judge.proofs.aspects import has_value
from lazarus.judge.proofs.proof import Proof
from lazarus.judge.proofs.subject import Subject

_OPERATOR = re.compile(r"\b(?:(?P<plus>plus)|minus|less(?! than))\b")
_OUT_OF = re.compile(r" (?:of|out of|on) (?:(?:the|an?|its) )?(?:[\w'-]+ )?")
#: What stands between a result and the working after it, and between a working and its result.
_OPENS = re.compile(r"[:(]|\bwhich is\b")
_CLOSES = re.compile(r"\b(?:leav(?:es?|ing)|giv(?:es?|ing)|yields?|so|or|(?:comes|works out) to)\b")


def prove_by_working(
    subject: Subject, figures: Sequence[FigureClaim], proofs: Mapping[FigureClaim, Proof]
) -> Proof | Fault | None:
    """None where its sentence gives no working, or the roundings could explain the difference."""
    claim = subject.claim
    right = _worked_out(claim, figures, proofs)
    if not (right and right.factors(claim.quantity)):
        return None
    if has_value(subject, right):
        return right
    slack = sum(one.quantity.precision for one in figures if one.stated.unit == claim.stated.unit)
    is_far = abs(abs(right.amount) - abs(claim.quantity.amount)) > slack
    return findings.contradiction(subject, right) if is_far else None


def _worked_out(
    result: FigureClaim, figures: Sequence[FigureClaim], proofs: Mapping[FigureClaim, Proof]
) -> Proof | None:
    """What the other figures of its sentence come to, where they are given as its working."""
    operands = [one for one in figures if one is not result]
    if len(operands) < 2 or any(one not in proofs for one in operands):
        return None
    is_opened = result is figures[0] and _OPENS.search(_between(result, operands[0]))
    is_closed = result is figures[-1] and _CLOSES.search(_between(operands[-1], result))
    parts = [proofs[one] for one in operands]
    if not (is_opened or is_closed) or len({part.unit for part in parts}) > 1:
        return None
    gaps = [_between(*pair) for pair in pairwise(operands)]
    if result.stated.unit == "percent" != parts[0].unit:
        is_share = len(gaps) == 1 and _OUT_OF.fullmatch(gaps[0]) and parts[1].amount
        share = abs(parts[0].amount / parts[1].amount) * 100 if is_share else None
        return None if share is None else Proof.derived(share, "percent", "{0} / {1}", parts)
    amount, template = parts[0].amount, "{0}"
    for place, gap in enumerate(gaps, 1):
        if not (operator := _OPERATOR.search(gap)):
            return None
        amount += abs(parts[place].amount) * (1 if operator["plus"] else -1)
        template += f" {'+' if operator['plus'] else '-'} {{{place}}}"
    return Proof.derived(amount, parts[0].unit, template, parts)


def _between(first: FigureClaim, second: FigureClaim) -> str:
    return first.sentence[first.stated.span[1] : second.stated.span[0]]
