"""FinanceBench (Islam et al., 2023): open questions about whole filings."""

import re
from pathlib import Path

from pydantic import BaseModel

from lazarus.eval.datasets.records import read_json_lines
from lazarus.eval.grader.gold import read_gold
from lazarus.eval.items import GoldPage, Item

_QUESTIONS = "financebench_open_source.jsonl"


class _Evidence(BaseModel):
    doc_name: str | None = None
    #: From 0.
    evidence_page_num: int
    evidence_text_full_page: str = ""


class _BenchmarkRow(BaseModel):
    financebench_id: str
    company: str
    doc_name: str
    question_type: str
    question: str
    answer: str
    evidence: list[_Evidence] = []


def read(path: Path) -> list[Item]:
    """`path` is the set's folder, or its file of questions."""
    file = path / _QUESTIONS if path.is_dir() else path
    return [_item(row) for row in read_json_lines(file, _BenchmarkRow, "FinanceBench's")]


def _item(row: _BenchmarkRow) -> Item:
    evidence = tuple(
        GoldPage(
            document=page.doc_name or row.doc_name,
            page=page.evidence_page_num + 1,
            text=page.evidence_text_full_page,
        )
        for page in row.evidence
    )
    # A few were written with one filing in hand, and mean nothing among many companies.
    named = _names(row.question, row.company)
    return Item(
        id=row.financebench_id,
        question=row.question if named else f"{row.company}: {row.question}",
        gold=read_gold(row.answer, row.question),
        kind=row.question_type,
        company=row.company,
        evidence=evidence or (GoldPage(document=row.doc_name),),
    )


def _names(question: str, company: str) -> bool:
    """Whether the question has the company's first word, or a capitalised abbreviation of it."""
    parts = re.findall(r"\w+", company.lower())
    words = re.findall(r"\w+", question)
    if not parts or any(word.lower().startswith(parts[0]) for word in words):
        return True
    capitalised = (word for word in words if sum(map(str.isupper, word)) > 1)
    return any(re.match(".*".join(word.lower()), "".join(parts)) for word in capitalised)
