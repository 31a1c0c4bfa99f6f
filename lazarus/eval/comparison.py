"""ablation.json: each variant's figures, beside the full system's."""

from typing import Any

from pydantic import Field

from lazarus.eval.intervals import Rate, RateChange
from lazarus.eval.metrics import Latency
from lazarus.eval.summary import Setup
from lazarus.values.base import Frozen


class ComparisonRow(Frozen):
    name: str
    group: str
    label: str
    changes: dict[str, Any]
    #: Empty if it was not run; `note` then says why.
    rates: dict[str, Rate] = Field(default_factory=dict)
    #: This less the full system, question by question: in accuracy, and in page recall.
    difference: RateChange | None = None
    recall_difference: RateChange | None = None
    #: On how many questions the pages, answers or scores of the attempts differ at all.
    changed: int | None = None
    errors: int = 0
    seconds: Latency | None = None
    note: str = ""


class Ablation(Setup):
    questions: int
    rows: tuple[ComparisonRow, ...]
