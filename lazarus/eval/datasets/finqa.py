"""FinQA (Chen et al., 2021): calculations over one page of a report."""

import re
from decimal import Decimal
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, RootModel

from lazarus.eval.datasets.records import read_json
from lazarus.eval.grader.gold import SCALES
from lazarus.eval.grader.programs import read_program
from lazarus.eval.items import Gold, GoldFigure, Item, ReportExcerpt

_TOLERANCE = Decimal("0.01")

#: The set is tokenised, and spells some characters as their code points. These undo both.
_RESTORE = (
    (r"</?[a-z]+>", ""),
    (r"(?<=%) \( [\d.]* ?% \)|(?<=%) \(  % \)", ""),
    (r"-([\d.]+%?) \( [\d.]+ ?%? \)", r"(\1)"),
    (r" 2019(?=s\b)", "’"),
    (r" a0(?= ?\w)", " "),
    (r"\b201c", "“"),
    (r" 201d\b", "”"),
    (r"(?<=[($]) ", ""),
    (r" (?=[,.;:)](?: |$))", ""),
)


class _FinqaQuestion(BaseModel):
    question: str
    answer: str = ""
    program: str
    exe_ans: Literal["yes", "no"] | Decimal


class _FinqaEntry(BaseModel):
    id: str
    pre_text: list[str]
    post_text: list[str]
    table: list[list[str]]
    table_ori: list[list[str]] = []
    qa: _FinqaQuestion


def read(path: Path) -> list[Item]:
    return [_item(entry) for entry in read_json(path, RootModel[list[_FinqaEntry]], "FinQA's").root]


def _item(entry: _FinqaEntry) -> Item:
    steps = entry.qa.program.count("(")
    return Item(
        id=entry.id,
        question=_restored(entry.qa.question.replace("\\n", " ").rstrip("\\ ")),
        gold=_gold(entry),
        kind={1: "1 step", 2: "2 steps"}.get(steps, "3 steps or more"),
        context=_context(entry),
    )


def _context(entry: _FinqaEntry) -> ReportExcerpt:
    # The table as printed keeps its case and commas, but has lost the spans of tiered headings.
    body = entry.table_ori[len(entry.table_ori) - len(entry.table) + 1 :]
    rows = entry.table
    if [*map(len, body)] == [*map(len, rows[1:])]:
        rows = entry.table_ori if len(entry.table_ori) == len(rows) else [rows[0], *body]
    return ReportExcerpt(
        id=entry.id.rpartition("-")[0] or entry.id,
        before=tuple(_restored(line) for line in entry.pre_text if line != "."),
        table=tuple(tuple(map(_restored, row)) for row in rows),
        after=tuple(_restored(line) for line in entry.post_text if line != "."),
    )


def _restored(text: str) -> str:
    for pattern, replacement in _RESTORE:
        text = re.sub(pattern, replacement, text)
    return text.replace(":.", ":")


def _gold(entry: _FinqaEntry) -> Gold:
    result = entry.qa.exe_ans
    program = read_program(entry.qa.program, entry.table)
    if isinstance(result, str):
        return Gold(text=result, program=program)
    figures = tuple(
        GoldFigure(amount=amount, unit=unit, tolerance=abs(amount) * _TOLERANCE)
        for amount, unit in _readings(result, entry)
    )
    return Gold(text=f"{result:f}", figures=figures, program=program)


def _readings(result: Decimal, entry: _FinqaEntry) -> list[tuple[Decimal, str | None]]:
    """A program's result has no unit, so it stands at any scale that the page or question names."""
    written = re.fullmatch(r"(-?\d*\.?\d+) ?%", entry.qa.answer.strip())
    if written:
        percent = abs(Decimal(written[1]))
        is_fraction = abs(percent - abs(result) * 100) <= abs(percent - abs(result))
        return [(result * 100 if is_fraction else result, "percent")]
    cells = (cell for row in entry.table for cell in row)
    text = " ".join((entry.qa.question, *entry.pre_text, *cells, *entry.post_text))
    scales = [scale for word, scale in SCALES.items() if word in text]
    return [(result * scale, None) for scale in (1, *scales)] + [(result, "percent")]
