"""Answers and verdicts as plain text, for a terminal."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from textwrap import shorten

from lazarus.analyst.tables.printing import as_grid
from lazarus.finance.quantities import format_quantity
from lazarus.values.answer import (
    Alternative,
    Answer,
    AnswerTable,
    Citation,
    Claim,
    Operand,
    Verification,
)
from lazarus.values.statements import CompanyStatements

_WIDEST_LABEL = 60
_MARKED = re.compile(r"(.*)( [a-z]?\??)")


def answer_lines(answer: Answer, question: str = "") -> Iterator[str]:
    """The conclusion, and then whatever of its working and sources the text does not give."""
    if question and answer.asked_as.split() not in ([], question.split()):
        yield f"Asked as: {answer.asked_as}\n"
    yield answer.answer
    yield from table_lines(answer.table) if answer.table else _section("Working", _working(answer))
    yield from _section("Sources", _sources(answer))
    yield from _section("Other readings", map(_alternative, answer.alternatives))
    doubts = (
        f"attempt {number} ({attempt.reasoner}), {finding.type}: {finding.message}"
        for number, attempt in enumerate(answer.attempts, 1)
        for finding in attempt.findings
        if number == 1 or finding not in answer.attempts[number - 2].findings
        # A doubt of the reasoner's own is in its answer already.
        if finding.message.split(": ", 1)[-1] not in answer.answer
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


def statements_lines(result: CompanyStatements, written_to: Path | None = None) -> Iterator[str]:
    """The tables themselves are left out where they were written to a file."""
    cells = [cell for table in result.tables for cell in table.cells]
    if written_to:
        yield f"Wrote the statements of {result.company} to {written_to}."
    else:
        yield from (line for table in result.tables for line in table_lines(table))
        yield from _section("Sources", _pages(c for cell in cells for c in cell.citations))
    yield from _section("Notes", result.notes)
    proved = sum(cell.status == "verified" for cell in cells)
    yield f"\n{result.status.upper()}: {proved:,} of {len(cells):,} figures"
    yield f"Audit trail: lazarus audit show {result.id}"


def table_lines(table: AnswerTable) -> Iterator[str]:
    """Nothing for a list with no figures, which the answer's text gives already."""
    if not (table.rows and table.columns):
        return
    grid = as_grid(table)
    rows = [(shorten(label, _WIDEST_LABEL, placeholder="…"), *rest) for label, *rest in grid.rows]
    columns = list(zip_longest(*rows, fillvalue=""))
    laid = [[label.ljust(max(map(len, columns[0]))) for label in columns[0]]]
    laid += map(_aligned, columns[1:])
    lines = ["  ".join(row).rstrip() for row in zip(*laid, strict=True)]
    yield from (f"\n{grid.caption}", lines[0], "-" * max(map(len, lines)), *lines[1:], *grid.key)


def _aligned(column: Sequence[str]) -> list[str]:
    """Last digits under one another, with the marks standing out to their right."""
    heading, *cells = column
    split = [_MARKED.fullmatch(cell) for cell in cells]
    figures = [
        (found[1], found[2]) if found else (c, "") for found, c in zip(split, cells, strict=True)
    ]
    figures.insert(0, (heading, ""))
    width, marks = (max(map(len, parts)) for parts in zip(*figures, strict=True))
    return [figure.rjust(width) + mark.ljust(marks) for figure, mark in figures]


def _section(title: str, lines: Iterable[str]) -> Iterator[str]:
    if body := [f"  {line}" for line in lines]:
        yield f"\n{title}"
        yield from body


def _working(answer: Answer) -> Iterator[str]:
    """The formula, unless the text gives it. Its inputs are listed among the sources."""
    worked = answer.calculation
    if worked and len(worked.operands) > 1 and worked.formula.lower() not in answer.answer.lower():
        yield worked.formula


def _operand(operand: Operand, answer: Answer) -> str:
    """Its row and its place, with its amount unless the text gives that."""
    amount = format_quantity(operand.amount, operand.unit, scale=operand.scale)
    shown = "" if amount in answer.answer else amount
    name = ", ".join(filter(None, (operand.label, operand.period, shown)))
    documents = (f"{c.document}, " for c in answer.citations if c.sha256 == operand.sha256)
    column = f', column "{operand.column}"' if operand.column else ""
    return f"{name}: {next(documents, '')}page {operand.page}{column}"


def _tells(text: str, words: str, page: int) -> bool:
    """Whether the text has the words, and names their page."""
    return words.lower() in text.lower() and bool(re.search(rf"\b(?:page |p\. ?){page}\b", text))


def _sources(answer: Answer) -> Iterator[str]:
    """Each operand's row, and then the rest. A table's are its pages; a quotation is given once."""
    operands = answer.calculation.operands if answer.calculation and not answer.table else ()
    yield from dict.fromkeys(_operand(operand, answer) for operand in operands)
    read = {(operand.sha256, operand.page) for operand in operands}
    others = [c for c in answer.citations if (c.sha256, c.page) not in read]
    untold = [c for c in others if not _tells(answer.answer, c.quote, c.page)]
    quoted = [c for c in untold if not (answer.table or c.quote in answer.answer)]
    yield from (f"{c.document}, page {c.page}: {shorten(c.quote, 140)}" for c in quoted)
    yield from _pages(c for c in untold if c not in quoted)


def _pages(citations: Iterable[Citation]) -> Iterator[str]:
    pages: dict[str, set[int]] = defaultdict(set)
    for citation in citations:
        pages[citation.document].add(citation.page)
    for document, numbers in pages.items():
        yield f"{document}, page{'s' * (len(numbers) > 1)} {', '.join(map(str, sorted(numbers)))}"


def _alternative(other: Alternative) -> str:
    amount, cited = format_quantity(other.value.amount, other.value.unit), other.citation
    return (
        f"{other.label}: {amount} ({cited.document}, page {cited.page})\n    ask: {other.question}"
    )


def _claim(claim: Claim) -> str:
    line = f"{claim.text}: {claim.status}"
    if claim.expected:
        line += f"; expected {format_quantity(claim.expected.amount, claim.expected.unit)}"
    return line + "".join(f" ({c.document}, page {c.page})" for c in claim.citations[:1])
