"""A scripted small model that picks the right facts, and cannot tell how to combine them."""

import json
from decimal import Decimal

import pytest
from pydantic import ValidationError

from lazarus.agents.forms import kind_of_question, untried
from lazarus.eval.grader.gold import read_gold
from lazarus.eval.items import Item
from lazarus.improve.rounds import Options
from lazarus.improve.run import Run
from lazarus.improve.splits import Splits
from lazarus.skills.skill import Skill
from lazarus.skills.snapshot import Snapshot
from tests.support.endpoint import scripted
from tests.support.replies import with_model

SALES = "How fast did Nonesuch's net sales grow in FY2024?", "12.5%"
EARLIER = "What was Nonesuch's net sales growth in FY2023?", "9.86%"
PROFIT = "By what percentage did Nonesuch's gross profit grow in FY2024?", "18.11%"
PRINTED = "What was Nonesuch's net income in FY2024?", "$186 million"


def items(*cases):
    return [Item(id=q, question=q, gold=read_gold(answer, q)) for q, answer in cases]


def clumsy(request):
    schema = request.body["response_format"]["json_schema"]["schema"]["properties"]["answer"]
    if "enum" in schema:
        return {"answer": schema["enum"][-1]}
    return {"answer": "f2/f1" if "grow" in request.data["question"] else "f1"}


def improve(engine, out, *tune):
    with scripted(clumsy) as server:
        small = with_model(engine, server, profile="small")
        splits = Splits(items(*tune), items(PRINTED), items(PROFIT))
        summary = Run(small, out, Options(min_cases=1, samples=0)).improve(splits)
    assert all("facts" in request.data for request in server.requests), "it drafts no rule"
    return summary, small.snapshot


def test_the_form_that_gave_the_gold_figures_carries_over_to_another_line(own_engine, tmp_path):
    summary, snapshot = improve(own_engine, tmp_path / "out", SALES, EARLIER)
    assert (summary.test_before, summary.test_after) == (0, 1)
    assert [(skill.kind, skill.forms) for skill in snapshot.skills] == [("growth", ("(a-b)/b",))]
    ruling = json.loads((tmp_path / "out" / "gate_log.json").read_text())[0]
    assert (ruling["deltas"]["targeted"]["after"], ruling["deltas"]["dev"]["after"]) == (2, 1)


def test_one_question_teaches_no_form(own_engine, tmp_path):
    assert improve(own_engine, tmp_path / "out", SALES)[0].state == "unchanged"


def test_each_named_fact_is_used_and_no_result_is_offered_twice():
    amounts = {"f1": Decimal(5), "f4": Decimal(0)}
    assert (untried("a+b+c", amounts, []), untried("a/b", amounts, [])) == ([], ["f4/f1"])
    amounts["f4"] = Decimal(2)
    assert (untried("a+b", amounts, []), untried("a+b", amounts, ["f4+f1"])) == (["f1+f4"], [])
    assert untried("a-b", amounts, ["f1-f4"]) == ["f4-f1"]


def test_a_period_that_no_fact_gives_is_worked_out_from_the_first_facts(bolt):
    def reply(request):
        schema = request.body["response_format"]["json_schema"]["schema"]["properties"]["answer"]
        return {"answer": schema.get("enum", ["f2"])[0]}

    skill = Skill(
        name="x", failure="period", summary="", stage="synthesis", kind="line", forms=("a-b",)
    )
    with scripted(reply) as server:
        taught = with_model(bolt, server, profile="small").trying(Snapshot(skills=(skill,)))
        answer = taught.ask("What was Bolt's revenue in Q4 2022?")
    assert [attempt.status for attempt in answer.attempts] == ["unverified", "verified"]
    assert answer.value.amount == 1_600_000_000


@pytest.mark.parametrize(
    ("question", "kind"),
    [
        (PROFIT[0], "growth"),
        (PRINTED[0], "line"),
        ("Nonesuch R&D as a percentage of sales, 2024", "quotient"),
        ("Nonesuch operating income excluding restructuring in 2024", "less"),
        ("Nonesuch free cash flow in 2024", "amount-formula"),
        ("Nonesuch current ratio in 2024", "ratio-formula"),
        ("Nonesuch LTM revenue", "trailing"),
        ("Nonesuch cash plus receivables in 2024", "total"),
    ],
)
def test_a_questions_kind_is_what_it_asks_to_have_done(engine, question, kind):
    assert kind_of_question(engine.wiring.analyst().read(question, engine.corpus())) == kind


@pytest.mark.parametrize(
    "fields",
    [{"kind": "growth", "forms": ["a*128"]}, {"forms": ["a-b"]}, {"catalogue": {"aliases": {}}}],
)
def test_a_skill_holds_no_figure_in_a_form_and_always_has_a_trigger(fields):
    with pytest.raises(ValidationError):
        Skill(name="x", failure="sign", summary="", stage="synthesis", **fields)
