"""From the outcomes of the checks to a verdict, a score and the claims."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from lazarus.judge.exam import Exam
from lazarus.judge.faults import Fault
from lazarus.judge.sources import Source, cite
from lazarus.judge.traces import Trace
from lazarus.values.answer import (
    Calculation,
    Check,
    Citation,
    Claim,
    Judgement,
    Operand,
    Value,
)

Axis = Literal["numeric", "grounding", "completeness"]
#: How far under a threshold a failed answer's score is held.
_MARGIN = 0.95
_MOST_FINDINGS = 8
_MOST_CITATIONS = 12


@dataclass(frozen=True, slots=True)
class Outcome:
    name: str
    axis: Axis
    faults: tuple[Fault, ...]


def conclude(exam: Exam, outcomes: Sequence[Outcome], passages: Sequence[Citation]) -> Judgement:
    faults = sorted(
        (f for outcome in outcomes for f in outcome.faults), key=lambda f: not f.contradicts
    )
    is_contradicted = any(fault.contradicts for fault in faults)
    thresholds = exam.case.settings.thresholds
    ceiling = min(thresholds) if is_contradicted else thresholds[0]
    # Scaling, and not clipping, keeps failed answers in order of merit.
    score = _score(exam, outcomes) * (ceiling * _MARGIN if faults else 1)
    findings = {fault.message: fault.as_finding() for fault in faults}
    return Judgement(
        verdict="contradicted" if is_contradicted else "unverifiable" if faults else "supported",
        score=round(score, 4),
        claims=tuple(_claims(exam, faults)),
        findings=tuple(findings.values())[:_MOST_FINDINGS],
        checks=tuple(
            Check(name=o.name, passed=not o.faults, reason=o.faults[0].message if o.faults else "")
            for o in outcomes
        ),
        value=_value(exam),
        calculation=_calculation(exam),
        citations=_citations(exam, passages),
    )


def _score(exam: Exam, outcomes: Sequence[Outcome]) -> float:
    """The weighted mean of the three axes; of two, where the answer has no numbers."""
    settings = exam.case.settings

    def merit(axis: Axis, but: str = "") -> float:
        return 1 / (1 + sum(len(o.faults) for o in outcomes if o.axis == axis and o.name != but))

    parts = [
        (settings.grounding_weight, merit("grounding")),
        (settings.completeness_weight, merit("completeness")),
    ]
    if exam.traces:
        sound = sum(not trace.fault for trace in exam.traces) / len(exam.traces)
        parts.append((settings.numeric_weight, sound * merit("numeric", but="figures")))
    return sum(weight * value for weight, value in parts) / sum(weight for weight, _ in parts)


def _claims(exam: Exam, faults: Sequence[Fault]) -> Iterator[Claim]:
    plain, corpus = exam.written.plain, exam.case.corpus
    given = {quantity.amount for quantity in exam.case.question.given}
    for trace in exam.traces:
        fault = trace.fault
        # The 10% of "above 10%" has a source, which is the figure that is above it.
        is_threshold = trace.figure.bound and trace.figure.quantity.amount in given
        yield Claim(
            text=trace.figure.text,
            status="given" if is_threshold and not fault else trace.status,
            finding=fault.type if fault else None,
            expected=fault.expected if fault else None,
            citations=fault.citations if fault else cite(filter(None, [trace.source]), corpus),
            span=plain.written_span(trace.figure.span),
            final=trace is exam.final,
        )
    for fault in faults:
        if fault.span:
            yield Claim(
                text=plain.text[slice(*fault.span)],
                status="contradicted" if fault.contradicts else "unsupported",
                finding=fault.type,
                expected=fault.expected,
                citations=fault.citations,
                span=plain.written_span(fault.span),
            )


def _value(exam: Exam) -> Value | None:
    """The final figure: unrounded where it is borne out, and otherwise as the answer has it."""
    final = exam.final
    if final is None:
        is_sound = exam.solution and not any(trace.fault for trace in exam.traces)
        return exam.solution.proposal.value if exam.solution and is_sound and exam.is_own else None
    if final.source and not final.fault:
        return _as_stated(final, final.source, exam)
    quantity = final.figure.quantity
    amount = -abs(quantity.amount) if final.figure.polarity < 0 else quantity.amount
    return Value(
        amount=amount, unit=quantity.unit or ("count" if quantity.precision >= 1 else "ratio")
    )


def _as_stated(final: Trace, source: Source, exam: Exam) -> Value:
    if exam.solution:
        return source.value
    quantity = final.figure.quantity
    if quantity.unit == "percent" and source.unit == "ratio":
        return Value(amount=source.amount * 100, unit="percent")
    is_negative = quantity.amount < 0 or final.figure.polarity < 0
    amount = (
        abs(source.amount) * (-1 if is_negative else 1) if source.either_sign else source.amount
    )
    return Value(amount=amount, unit=source.unit or quantity.unit or "count")


def _calculation(exam: Exam) -> Calculation | None:
    source = exam.final.source if exam.final and not exam.final.fault else None
    if source is None:
        return None
    if exam.solution and source.value == exam.solution.proposal.value:
        return exam.solution.proposal.calculation
    if source.origin != "worked":
        return None
    return Calculation(
        formula=source.label or source.working, operands=tuple(map(_operand, source.leaves))
    )


def _operand(source: Source) -> Operand:
    cell = source.fact.cell if source.fact else None
    return Operand(
        label=cell.label if cell else " ".join(source.label.replace(";", " ").split()),
        period=", ".join(map(str, source.periods)),
        amount=source.amount,
        unit=source.value.unit,
        sha256=source.sha256,
        page=source.page,
        column=cell.heading if cell else "",
        scale=source.scale,
        printed=cell.printed if cell else "",
        box=source.box,
    )


def _citations(exam: Exam, passages: Sequence[Citation]) -> tuple[Citation, ...]:
    found = (*passages, *cite(exam.sources, exam.case.corpus))
    if exam.solution and not found:
        found = exam.solution.proposal.citations
    return found[:_MOST_CITATIONS]
