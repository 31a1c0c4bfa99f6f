"""A part as a percentage of a whole, recomputed from the two lines that the claim names."""

from collections.abc import Iterator, Sequence

from lazarus.judge.proofs.changes import levels
from lazarus.judge.proofs.printed import is_clear
from lazarus.judge.proofs.proof import Proof
from lazarus.judge.proofs.subject import Subject


def shares(subject: Subject, parts: Sequence[Proof]) -> Iterator[tuple[Proof, bool]]:
    """Each share that its words may mean, and whether they can mean no other.

    `parts` are figures that its sentence gives for the same line, which are proved already.
    """
    if not (subject.claim.stated.whole and subject.periods):
        return
    period, named = subject.periods[0], subject.line_of(subject.claim.stated.whole)
    wholes = next(levels(subject, period, [named], money=True), [])
    if not is_clear(wholes):
        return
    whole = Proof.printed(wholes[0].fact)
    # In "iPhone was 52% of net sales", the part is the net sales of iPhone.
    lines = subject.lines if subject.own.measure else [subject.with_measure_of(named)]
    ranked = next(levels(subject, period, lines, money=True), [])
    found = [(part, True) for part in parts] or [
        (Proof.printed(one.fact), is_clear(ranked)) for one in ranked[:1]
    ]
    for part, is_sure in found:
        spans = {
            one.facts[0].cell.period and one.facts[0].cell.period.months for one in (part, whole)
        }
        if whole.amount and part.unit == whole.unit and len(spans - {None, 0}) < 2:
            share = abs(part.amount / whole.amount) * 100
            yield Proof.derived(share, "percent", "{0} / {1}", (part, whole)), is_sure
