import json
from decimal import Decimal

import pytest

from lazarus.eval.datasets import load
from lazarus.eval.grader import grade_text
from lazarus.eval.grader.gold import read_gold
from lazarus.eval.items import Gold, Item
from lazarus.values.answer import AnswerTable, Value
from tests.support.data import DATA, needs_data

CAPEX = "What was capex in FY2018, in USD millions?"
TREND = "Did the gross margin improve in FY2022?"
MARGIN = "No, it fell from 19.4% to 18.5%."
DRIVER = "What drove the fall in operating margin?"
CAUSES = "Litigation charges, an impairment and the exit from Russia."


def graded(question, gold, text, value=None):
    item = Item(id="1", question=question, gold=read_gold(gold, question))
    grade = grade_text(item, text, value)
    return grade.fault or grade.verdict


@pytest.mark.parametrize(
    ("question", "gold", "text", "expected"),
    [
        (CAPEX, "$1577.00", "Capex was $1,577 million.", "correct"),
        (CAPEX, "$1577.00", "Capex was $1.58 billion.", "correct"),
        (CAPEX, "$1577.00", "1,577", "correct"),
        (CAPEX, "$1577.00", "Capex was $1,577 billion.", "scale"),
        (CAPEX, "$1577.00", "Capex was -$1,577 million.", "sign"),
        (CAPEX, "$1577.00", "Capex was $1,373 million.", "wrong_figure"),
        (CAPEX, "$1577.00", "Capex was €1,577 million.", "no_figure"),
        (
            CAPEX,
            "$1577.00",
            "Capex is $1,577 million + $9 million = $1,586 million.",
            "wrong_figure",
        ),
        (CAPEX, "$1577.00", "I cannot determine it from these pages.", "abstained"),
        ("What was the margin?", "0.168", "The margin was 16.8%.", "correct"),
        ("What was net income?", "-$546 million", "It was a loss of $546 million.", "correct"),
        ("What were sales?", "1,755", "Sales were $1,755 million.", "ungraded"),
        (TREND, MARGIN, "No. It went from 19.4% to 18.5%.", "correct"),
        (TREND, MARGIN, "The gross margin declined in FY2022.", "correct"),
        (TREND, MARGIN, "Yes, the gross margin improved.", "wrong_conclusion"),
        (TREND, MARGIN, "No, it fell from 41.0% to 39.2%.", "wrong_figure"),
        (DRIVER, CAUSES, "An impairment, litigation and leaving Russia.", "correct"),
        (DRIVER, CAUSES, "Higher freight costs.", "missing_content"),
        (DRIVER, CAUSES, "Mostly litigation.", "ungraded"),
        ("Pet sales?", "ABSTAIN", "Pet sales were $5 million.", "should_abstain"),
    ],
)
def test_an_answer_in_words(question, gold, text, expected):
    assert graded(question, gold, text) == expected


def test_the_value_is_graded_and_not_a_figure_from_the_working():
    wrong = Value(amount=Decimal("1373e6"), unit="usd")
    assert graded(CAPEX, "$1577.00", "Capex was $1,577 million.", wrong) == "wrong_figure"


@pytest.mark.parametrize(
    ("phrase", "text", "verdict"),
    [
        ("2019", "2019. Sales, 2018: $4.", "correct"),
        ("2019", "2018. Sales, 2019: $4.", "incorrect"),
        ("2019", "Sales rose from 2018 to 2019.", "ungraded"),
        ("12", "There are 120 stores.", "incorrect"),
        ("Gale Harbor", "Gale Harbor. " + "Other words. " * 80, "ungraded"),
    ],
)
def test_holding_the_phrase_is_not_always_enough(phrase, text, verdict):
    item = Item(id="1", question="Which?", gold=Gold(text=phrase, phrases=(phrase,)))
    assert grade_text(item, text).verdict == verdict


@needs_data
def test_it_agrees_with_the_labels_that_financebench_gives_to_real_answers():
    folder = DATA / "financebench"
    items = {item.id: item for item in load("financebench", folder)}
    metrics, decided, total = [], [], 0
    for line in (folder / "labelled_answers.jsonl").read_text(encoding="utf-8").splitlines():
        record = json.loads(line)
        item = items[record["financebench_id"]]
        grade = grade_text(item, record["model_answer"])
        agrees = grade.correct if record["label"] == "Correct Answer" else grade.wrong
        total += 1
        metrics += [agrees] * (item.kind == "metrics-generated")
        decided += [agrees] * (grade.verdict != "ungraded")
    assert sum(metrics) / len(metrics) >= 0.95
    assert sum(decided) / len(decided) >= 0.85
    assert len(decided) / total >= 0.80


def test_a_series_with_a_table_may_give_its_figures_in_another_scale():
    gold = Gold(text="", phrases=("$68,024 thousand", "$67,314 thousand"))
    item = Item(id="1", question="What was revenue in 2019 and 2018?", gold=gold)
    table = AnswerTable(title="Revenue", columns=(), rows=())
    assert grade_text(item, "It was $68.024 million and $67.314 million.", table=table).correct
    assert not grade_text(item, "It was $68.024 million and $76.314 million.", table=table).correct
