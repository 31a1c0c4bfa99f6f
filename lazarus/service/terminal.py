"""Answers and verdicts as plain text, for a terminal."""

from collections.abc import Iterable, Iterator
from textwrap import shorten

from lazarus.finance.quantities import format_quantity
from lazarus.values.answer import Answer, Calculation, Citation, Claim, Verification


def answer_lines(answer: Answer) -> Iterator[str]:
    yield answer.answer
    yield from _section("Working", _working(answer.calculation))
    yield from _section("Sources", map(_source, answer.citations))
    doubts = (
        f"attempt {number} ({attempt.reasoner}), {finding.type}: {finding.message}"
        for number, attempt in enumerate(answer.attempts, 1)
        for finding in attempt.findings
        if number == 1 or finding not in answer.attempts[number - 2].findings
    )
    yield from _section("The judge's findings", doubts)
    yield from _section("Notes", answer.notes)
    tries = f"{len(answer.attempts)} attempt{'s' * (len(answer.attempts) != 1)}"
    yield f"\n{answer.status.upper()}, score {answer.score:.2f}, {tries}"
    yield f"Audit trail: lazarus audit show {answer.id}"


def verification_lines(verification: Verification) -> Iterator[str]:
    yield f"{verification.verdict.upper()}, score {verification.score:.2f}"
    yield from _section("Claims", map(_claim, verification.claims))
    yield from _section("Findings", (f"{f.type}: {f.message}" for f in verification.findings))
    yield from _section("Notes", verification.notes)
    yield f"\nAudit trail: lazarus audit show {verification.id}"


def _section(title: str, lines: Iterable[str]) -> Iterator[str]:
    if body := [f"  {line}" for line in lines]:
        yield f"\n{title}"
        yield from body


def _working(calculation: Calculation | None) -> Iterator[str]:
    if calculation:
        yield calculation.formula
        for operand in calculation.operands:
            amount = format_quantity(operand.amount, operand.unit, scale=operand.scale)
            column = f'column "{operand.column}", ' if operand.column else ""
            yield f"{operand.label}, {operand.period}: {amount} ({column}page {operand.page})"


def _source(citation: Citation) -> str:
    return f"{citation.document}, page {citation.page}: {shorten(citation.quote, 140)}"


def _claim(claim: Claim) -> str:
    line = f"{claim.text}: {claim.status}"
    if claim.expected:
        line += f"; expected {format_quantity(claim.expected.amount, claim.expected.unit)}"
    return line + "".join(f" ({c.document}, page {c.page})" for c in claim.citations[:1])
