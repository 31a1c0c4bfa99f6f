"""From the rulings on claims and the outcomes of checks to a verdict and a score."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from lazarus.judge.case import Case
from lazarus.judge.faults import Fault
from lazarus.judge.proofs.pages import cite
from lazarus.judge.proofs.proof import Proof
from lazarus.values.answer import Check, Citation, Claim, ClaimStatus, Judgement, Value

Axis = Literal["numeric", "grounding", "completeness"]
#: How far under a threshold a failed answer's score is kept.
_MARGIN = 0.95
_MOST_CITATIONS = 12


@dataclass(frozen=True, slots=True)
class Ruling:
    """What became of one claim. With no proof, passage or fault, the question gave it."""

    text: str
    span: tuple[int, int]
    proof: Proof | None = None
    fault: Fault | None = None
    #: The passages that bear it out, where it rests on words and not on figures.
    passages: tuple[Citation, ...] = ()
    is_figure: bool = True
    #: Whether it is the figure that the answer comes down to.
    final: bool = False
    #: Set for a heading, an opinion or a remark on method, which is not checked.
    remark: Literal["heading", "opinion", "method"] | None = None

    @property
    def status(self) -> ClaimStatus:
        if self.remark:
            return self.remark
        if self.fault:
            return "contradicted" if self.fault.contradicts else "unsupported"
        if self.proof and self.proof.working:
            return "derived"
        if self.passages and not self.is_figure:
            return "entailed"
        return "printed" if self.proof or self.passages else "given"


@dataclass(frozen=True, slots=True)
class Outcome:
    name: str
    axis: Axis
    faults: tuple[Fault, ...]


def conclude(
    rulings: Sequence[Ruling], others: Sequence[Outcome], case: Case, value: Value | None
) -> Judgement:
    """`others` are the checks that rule on no single claim."""
    outcomes = [*_of_claims(rulings), *others]
    faults = sorted((f for one in outcomes for f in one.faults), key=lambda f: not f.contradicts)
    is_contradicted = any(fault.contradicts for fault in faults)
    thresholds = case.settings.thresholds
    ceiling = min(thresholds) if is_contradicted else thresholds[0]
    # Scaling, and not clipping, keeps failed answers in order of merit.
    score = _score(rulings, outcomes, case) * (ceiling * _MARGIN if faults else 1)
    claims = [_claim(ruling, case) for ruling in sorted(rulings, key=lambda one: one.span)]
    sound = [claim for claim in sorted(claims, key=lambda c: not c.final) if not claim.finding]
    final = next((one.proof for one in rulings if one.final and not one.fault), None)
    return Judgement(
        verdict="contradicted" if is_contradicted else "unverifiable" if faults else "supported",
        score=round(score, 4),
        claims=tuple(claims),
        findings=tuple(
            {(fault.message, fault.span): fault.as_finding() for fault in faults}.values()
        ),
        checks=tuple(
            Check(name=o.name, passed=not o.faults, reason=o.faults[0].message if o.faults else "")
            for o in outcomes
        ),
        value=value,
        calculation=final and final.calculation,
        citations=tuple(dict.fromkeys(c for one in sound for c in one.citations))[:_MOST_CITATIONS],
    )


def _of_claims(rulings: Sequence[Ruling]) -> list[Outcome]:
    faulty = [(one.is_figure, replace(one.fault, span=one.span)) for one in rulings if one.fault]
    return [
        Outcome("figures", "numeric", tuple(fault for is_figure, fault in faulty if is_figure)),
        Outcome("statements", "grounding", tuple(f for is_figure, f in faulty if not is_figure)),
    ]


def _score(rulings: Sequence[Ruling], outcomes: Sequence[Outcome], case: Case) -> float:
    """The weighted mean of the three axes; of two, where the answer has no figures."""
    settings, figures = case.settings, [ruling for ruling in rulings if ruling.is_figure]

    def merit(axis: Axis) -> float:
        counted = (one for one in outcomes if one.axis == axis and one.name != "figures")
        return 1 / (1 + sum(len(one.faults) for one in counted))

    parts = [
        (settings.grounding_weight, merit("grounding")),
        (settings.completeness_weight, merit("completeness")),
    ]
    if figures:
        sound = sum(not ruling.fault for ruling in figures) / len(figures)
        parts.append((settings.numeric_weight, sound * merit("numeric")))
    return sum(weight * part for weight, part in parts) / sum(weight for weight, _ in parts)


def _claim(ruling: Ruling, case: Case) -> Claim:
    fault, proof = ruling.fault, ruling.proof
    evidence = (*(cite(proof.facts, case.corpus) if proof else ()), *ruling.passages)
    return Claim(
        text=ruling.text,
        status=ruling.status,
        finding=fault.type if fault else None,
        expected=fault.expected if fault else None,
        citations=fault.citations if fault else evidence,
        span=ruling.span,
        final=ruling.final,
    )
