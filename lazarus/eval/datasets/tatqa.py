"""TAT-QA (Zhu et al., 2021): questions about one table and the paragraphs beside it."""

import re
from decimal import Decimal
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, RootModel

from lazarus.eval.datasets.records import read_json
from lazarus.eval.grader.gold import SCALES, read_gold
from lazarus.eval.items import Gold, GoldFigure, Item, ReportExcerpt
from lazarus.finance.scales import SCALE_WORD

#: The set rounds to two decimals, at the answer's scale.
_ROUNDING = Decimal("0.00501")
_INTRODUCES = re.compile(r"following (?:\w+ )?table|table below|as follows|:\s*$", re.IGNORECASE)
_HAS_SCALE = re.compile(rf"in {SCALE_WORD}s", re.IGNORECASE)
#: A paragraph shorter than this may be a note over the table.
_CAPTION = 90


class _Question(BaseModel):
    uid: str
    question: str
    answer: list[str] | Decimal
    answer_type: Literal["span", "multi-span", "arithmetic", "count"]
    scale: Literal["", "thousand", "million", "billion", "percent"]


class _Table(BaseModel):
    uid: str
    table: list[list[str]]


class _Paragraph(BaseModel):
    order: int
    text: str


class _TatqaEntry(BaseModel):
    table: _Table
    paragraphs: list[_Paragraph]
    questions: list[_Question]


def read(path: Path) -> list[Item]:
    return [
        Item(
            id=asked.uid,
            question=asked.question.strip(),
            gold=_gold(asked),
            kind=asked.answer_type,
            context=_context(entry),
        )
        for entry in read_json(path, RootModel[list[_TatqaEntry]], "TAT-QA's").root
        for asked in entry.questions
    ]


def _context(entry: _TatqaEntry) -> ReportExcerpt:
    """The set does not say where the table stood, so it goes after the words that introduce it."""
    texts = [p.text for p in sorted(entry.paragraphs, key=lambda paragraph: paragraph.order)]
    leads = [n for n, text in enumerate(texts) if _INTRODUCES.search(text)]
    place = (
        max(leads, key=lambda n: _HAS_SCALE.search(texts[n]) is not None, default=len(texts)) + 1
    )
    while place < len(texts) and len(texts[place]) < _CAPTION and _HAS_SCALE.search(texts[place]):
        place += 1
    return ReportExcerpt(
        id=entry.table.uid,
        before=tuple(texts[:place]),
        table=tuple(map(tuple, entry.table.table)),
        after=tuple(texts[place:]),
    )


def _gold(asked: _Question) -> Gold:
    if isinstance(asked.answer, Decimal):
        scale = SCALES.get(asked.scale, 1)
        unit = "percent" if asked.scale == "percent" else None
        figure = GoldFigure(amount=asked.answer * scale, unit=unit, tolerance=_ROUNDING * scale)
        return Gold(text=f"{asked.answer} {asked.scale}".strip(), figures=(figure,))
    spans = tuple(_scaled(span, asked.scale) for span in asked.answer)
    if len(spans) == 1:
        # The set always gives the scale, so a figure without one is in units.
        written = read_gold(spans[0], "").figures
        if figures := tuple(f.model_copy(update={"scale_known": True}) for f in written):
            return Gold(text=spans[0], figures=figures)
    return Gold(text="; ".join(spans), phrases=tuple(span.replace("|", " ") for span in spans))


def _scaled(span: str, scale: str) -> str:
    """A span that is a bare figure, with the scale that the set gives apart from it."""
    if not span.rstrip(") ")[-1:].isdigit() or re.fullmatch(r"(?:19|20)\d\d", span):
        return span
    return re.sub(r"^(\D*)\((\S+)\)$", r"-\1\2", span.strip()) + f" {scale}".rstrip()
