"""What the proved figures beside a claim come to: their change, their sum, or a part of a whole."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from lazarus.judge.proofs.changes import Movement
from lazarus.judge.proofs.periods import in_time
from lazarus.judge.proofs.proof import Proof
from lazarus.judge.proofs.subject import Subject
from lazarus.retrieval.facts.index import NEUTRAL, Stems, stems_in

Proved = tuple[Subject, Proof]
_TOTAL = re.compile(r"\b(?:total(?: of|ing|ling)|in total|combined|together)(?: \w+ly| about)? $")
_IN_ALL = re.compile(r" (?:in (?:all|total)|combined|together|altogether)\b")


def movements_beside(subject: Subject, nearby: Sequence[Proved]) -> Iterator[Movement]:
    """Two levels of the claim's line that the text gives, in its sentence or just before."""
    claim, words = subject.claim, _words(subject)
    levels = [(one, proof) for one, proof in nearby if one.periods and not one.claim.is_change]
    levels = [
        (one, _as_stated(one, proof))
        for one, proof in (levels if words else levels[-2:])
        if one.company.name == subject.company.name and words <= _words(one)
    ]
    for later, now in levels if claim.is_change else ():
        for earlier, then in levels:
            is_pair = now.unit == then.unit and _words(earlier) in (_words(later), frozenset())
            is_before = in_time(earlier.periods[0]) < in_time(later.periods[0])
            is_then = not claim.stated.period or subject.periods[0] == later.periods[0]
            if is_pair and is_before and is_then:
                is_own = later.claim.context is earlier.claim.context is claim.context
                yield Movement(then, now, is_own and len(levels) == 2)
                if now.unit == claim.stated.unit == "percent":  # points, between rounded rates
                    yield Movement(_as_written(earlier, then), _as_written(later, now))


def parts_beside(subject: Subject, nearby: Sequence[Proved]) -> list[Proof]:
    """The levels of its line in its own sentence, of which it may be the share."""
    claim = subject.claim
    return [
        proof
        for one, proof in nearby
        if one.claim.context is claim.context and one.claim.stated.line == claim.stated.line
        if not one.claim.is_change and one.claim.stated.comparative == claim.stated.comparative
    ]


def total_beside(subject: Subject, nearby: Sequence[Proved]) -> Proof | None:
    """The sum of the figures before it in its sentence, where it is said to be their total."""
    claim, (start, end) = subject.claim, subject.claim.stated.span
    own = [(one.claim, proof) for one, proof in nearby if one.claim.context is claim.context]
    parts = [proof for one, proof in own if not (one.is_change or one.stated.comparative)]
    is_total = _TOTAL.search(claim.sentence, max(0, start - 40), start)
    is_total = is_total or _IN_ALL.match(claim.sentence, end)
    if not is_total or len(parts) < 2 or len({part.unit for part in parts}) > 1:
        return None
    template = " + ".join(f"{{{index}}}" for index in range(len(parts)))
    amount = sum((abs(part.amount) for part in parts), Decimal(0))
    return Proof.derived(amount, parts[0].unit, template, parts)


def _as_stated(subject: Subject, proof: Proof) -> Proof:
    is_fraction = proof.unit == "ratio" and subject.claim.stated.unit == "percent"
    return replace(proof, amount=proof.amount * 100, unit="percent") if is_fraction else proof


def _as_written(subject: Subject, proof: Proof) -> Proof:
    return replace(proof, amount=subject.claim.stated.amount.copy_sign(proof.amount))


def _words(subject: Subject) -> Stems:
    return stems_in(subject.claim.stated.line) - NEUTRAL
