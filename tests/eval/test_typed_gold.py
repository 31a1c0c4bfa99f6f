"""Custom sets whose answers are typed fields, with no answer in words."""

import pytest

from lazarus.errors import InputError
from lazarus.eval.datasets import load
from lazarus.eval.evaluation import run_evaluation
from lazarus.eval.grader import grade_text
from lazarus.values.answer import AnswerTable, TableCell, TableRow, Value
from tests.support.endpoint import api_error, scripted
from tests.support.replies import with_model

ROWS = [
    {"question": "Debt?", "value": 5_000_000, "unit": "usd", "also": [6_000_000]},
    {"question": "Sales by year?", "figures": [7_000_000, 8_000_000]},
    {"question": "Who lost money?", "phrases": ["Acme|ACM"], "absent": ["Bolt"]},
]


def table_of(*labels):
    cells = (TableCell(amount=8_000_000, unit="usd"),)
    rows = tuple(TableRow(label=label, cells=cells) for label in labels)
    return AnswerTable(title="", columns=("FY2024",), rows=rows)


def test_other_values_figures_in_a_table_and_absent_names_are_graded(plan):
    debt, sales, losers = load("custom", plan(ROWS).data)
    assert grade_text(debt, "", Value(amount=6_000_000, unit="usd")).correct
    assert grade_text(sales, "$7 million.", None, table_of("Sales")).correct
    assert grade_text(sales, "$7 million and $8 billion.").verdict == "partial"
    assert grade_text(losers, "Bolt was not assessed.", None, table_of("Acme")).correct
    assert grade_text(losers, "", None, table_of("Acme", "Bolt")).wrong


def test_only_the_kinds_that_are_named_are_asked(engine, plan):
    assert run_evaluation(engine, plan(kinds=("unanswerable",))).questions == 1
    with pytest.raises(InputError, match="lookup, unanswerable"):
        run_evaluation(engine, plan(kinds=("lokup",)))


def test_a_question_that_met_an_outage_is_asked_again_on_resuming(engine, plan):
    run = plan(plan.rows[:1])
    with scripted(api_error(401, "no"), {"answer": "Net sales were $1,755 million."}) as server:
        modelled = with_model(engine, server, llm_grader="none")
        assert run_evaluation(modelled, run).errors
        summary = run_evaluation(modelled, run)
    assert (summary.errors, summary.reasoners, summary.means["model_calls"].value) == (
        {},
        {"llm": 1},
        1,
    )
