import json

import pytest

from lazarus.eval.plan import EvaluationPlan

#: A wrong gold answer that is in no filing, and so can be looked for wherever text goes.
CANARY = "$987,654 million"
QUESTIONS = [
    {
        "id": "sales",
        "kind": "lookup",
        "question": "What were Nonesuch's net sales in 2024?",
        "answer": "$1,755 million",
        "evidence": [{"doc": "nonesuch-2024-10k", "page": 1}],
    },
    {
        "id": "capex",
        "kind": "lookup",
        "question": "What was Nonesuch's capex in 2023?",
        "answer": "$97 million",
    },
    {
        "id": "mislabelled",
        "kind": "lookup",
        "question": "What was Nonesuch's goodwill in 2024?",
        "answer": CANARY,
    },
    {
        "id": "future",
        "kind": "unanswerable",
        "question": "What were Nonesuch's net sales in 2031?",
        "answer": "ABSTAIN",
    },
]


@pytest.fixture
def canary():
    return CANARY


@pytest.fixture
def plan(tmp_path):
    """Makes a plan for the questions above, or for `rows`."""

    def make(rows=QUESTIONS, **choices):
        data = tmp_path / "set.jsonl"
        data.write_text("".join(json.dumps(row) + "\n" for row in rows))
        usual = {"dataset": "custom", "data": data, "out": tmp_path / "out", "vectors": False}
        return EvaluationPlan(**usual | choices)

    make.rows = QUESTIONS
    return make
