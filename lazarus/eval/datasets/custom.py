"""A user's own questions: a sheet or JSON lines, with an answer in words or in typed fields."""

import json
import re
from decimal import Decimal
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Json, PositiveInt

from lazarus.corpus.readers.sheets import read_rows
from lazarus.errors import InputError
from lazarus.eval.datasets.records import validated
from lazarus.eval.grader.gold import read_gold
from lazarus.eval.items import Gold, GoldFigure, GoldPage, Item

_REQUIRED = {"question": ("questions", "query", "prompt")}
_LISTS = ("also", "figures", "evidence")
_ANSWERS = ("answer", "value", "figures", "must_include", "kind")
_OPTIONAL = {
    "answer": ("answers", "gold", "gold answer", "expected", "expected answer", "ground truth"),
    "id": ("question id",),
    "kind": ("type", "question type", "category"),
    "must_include": ("phrases",),
    **dict.fromkeys(("company", "value", "unit", "absent", "history", *_LISTS), ()),
}

#: A typed value is unrounded, and is matched to the places that each unit is usually given to.
_SLACK = {"percent": Decimal("0.051"), "days": Decimal("0.051"), "ratio": Decimal("0.0051")}
_RELATIVE = Decimal("0.001")
#: A lone figure whose comma cannot be one that separates thousands.
_DECIMAL_COMMA = re.compile(r"\D{0,6}(?:0,\d+|[\d ]+,(?:\d\d?|\d{4,})|\d+\.[\d.]+,\d+)\D{0,16}")
_GROUPED = re.compile(r"-?\d{1,3}(?:,\d{3})+(?:\.\d+)?")


class _CustomEvidence(BaseModel):
    doc: str
    page: PositiveInt | None = None


class _CustomRow(BaseModel):
    question: str
    answer: str = ""
    id: str = ""
    kind: str = "question"
    company: str = ""
    value: Decimal | None = None
    unit: str | None = None
    must_include: str = ""
    also: Json[list[Decimal]] = []
    figures: Json[list[Decimal]] = []
    absent: str = ""
    history: str = ""
    evidence: Json[list[_CustomEvidence]] = []


def read(path: Path) -> list[Item]:
    items, rows = [], read_rows(path, _REQUIRED, _OPTIONAL)
    if rows and not any(row[column] for row in rows for column in _ANSWERS):
        # With no typed answer either, this says whether it is the column that is missing.
        rows = read_rows(path, _REQUIRED | {"answer": _OPTIONAL["answer"]}, _OPTIONAL)
    for number, row in enumerate(rows, start=1):
        place = f"Line {row.line} of {path.name}"
        filled = {column: text for column, text in row.items() if text}
        # In a sheet, a column of such a name holds notes for people.
        for column in (name for name in _LISTS if not filled.get(name, "[").startswith("[")):
            del filled[column]
        for text in (row["answer"], row["value"]):
            if _DECIMAL_COMMA.fullmatch(text):
                raise InputError(f"{place} has {text!r}. Write figures with a decimal point.")
        if _GROUPED.fullmatch(row["value"]):
            filled["value"] = row["value"].replace(",", "")
        item = _item(validated(json.dumps(filled), _CustomRow, f"{place} cannot be used"), number)
        if not item.gold.text:
            raise InputError(f"{place} has a question but no answer.")
        items.append(item)
    return items


def _item(row: _CustomRow, number: int) -> Item:
    return Item(
        id=row.id or str(number),
        question=row.question,
        gold=_gold(row),
        kind=row.kind,
        company=row.company,
        history=_split(row.history),
        evidence=tuple(GoldPage(document=page.doc, page=page.page) for page in row.evidence),
    )


def _gold(row: _CustomRow) -> Gold:
    if row.kind == "unanswerable":
        return Gold(text=row.answer or "ABSTAIN", unanswerable=True)
    phrases = _split(row.must_include)
    listed: dict[str, Any] = {"amounts": tuple(row.figures), "absent": _split(row.absent)}
    if row.value is not None:
        figures = tuple(typed_figure(amount, row.unit) for amount in (row.value, *row.also))
        text = row.answer or f"{row.value} {row.unit or ''}"
        return Gold(text=text, figures=figures, **listed)
    if phrases or row.figures:
        text = row.answer or "; ".join((*phrases, *map(str, row.figures)))
        return Gold(text=text, phrases=phrases, leads=row.kind == "compare", **listed)
    return read_gold(row.answer, row.question)


def _split(items: str) -> tuple[str, ...]:
    return tuple(filter(None, items.split("; ")))


def typed_figure(amount: Decimal, unit: str | None) -> GoldFigure:
    tolerance = max(_SLACK.get(unit or "", Decimal(0)), abs(amount) * _RELATIVE)
    return GoldFigure(amount=amount, unit=unit, tolerance=tolerance)
