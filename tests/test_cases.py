"""Every question of the small filings in tests/cases, asked of a store that holds only its case."""

import json
from pathlib import Path

import pytest

from lazarus import Lazarus
from tests.support.models import require_models

CASES = Path(__file__).parent / "cases"
SLACK = {"percent": 0.051, "usd_per_share": 0.0051}


def holds(answer, row):
    """Whether the answer is verified and right, or is a refusal where the filing gives none."""
    if answer.status == "abstained":
        return row.get("may_abstain") or not row.keys() & {"value", "phrases"}
    if answer.status != "verified" or not row.keys() & {"value", "phrases"}:
        return False
    if "value" in row:
        slack = max(SLACK.get(row["unit"], 0), 0.001 * abs(row["value"]))
        if not answer.value or answer.value.unit != row["unit"]:
            return False
        if abs(float(answer.value.amount) - row["value"]) > slack:
            return False
    return all(phrase.lower() in answer.answer.lower() for phrase in row.get("phrases", ()))


@pytest.mark.parametrize("case", sorted(path.name for path in CASES.iterdir() if path.is_dir()))
@pytest.mark.parametrize("rerank", [False, True], ids=["by words", "reranked"])
def test_every_question_of_a_case_holds(case, rerank, tmp_path):
    if rerank:
        require_models()
    questions = CASES / case / "cases.jsonl"
    rows = map(json.loads, questions.read_text(encoding="utf-8").splitlines())
    with Lazarus(tmp_path, dense=False, rerank=rerank) as app:
        for path in sorted(set(questions.parent.iterdir()) - {questions}):
            app.ingest(path, vectors=False)
        asked = [(app.ask(row["question"]), row) for row in rows]
    assert [(row["question"], a.status, a.answer) for a, row in asked if not holds(a, row)] == []
