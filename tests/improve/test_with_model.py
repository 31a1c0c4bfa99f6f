"""A scripted model that slips on scale until a rule, or a recalled caution, tells it not to."""

import json

from lazarus.eval.grader.gold import read_gold
from lazarus.eval.items import Item
from lazarus.improve.rounds import Options
from lazarus.improve.run import Run
from lazarus.improve.splits import Splits
from tests.support.endpoint import scripted
from tests.support.models import require_models
from tests.support.replies import capex_reply, with_model

RULE = {
    "when": ["capital expenditure"],
    "stage": "synthesis",
    "rule": "Read the note above the table.",
    "exemplar": {"situation": "A table in millions.", "wrong": "Thousands.", "right": "Millions."},
}


def items(*openings):
    questions = (f"{opening} Nonesuch's capital expenditure in FY2024?" for opening in openings)
    return [Item(id=q, question=q, gold=read_gold("$128 million", q)) for q in questions]


SPLITS = Splits(items("What was", "How much was", "Give"), items("State"), items("Tell me"))


def careless_unless(reminder, rule):
    def reply(request):
        if "passages" not in request.data:
            return rule
        return capex_reply("millions" if reminder in request.system else "thousands")(request)

    return reply


def last_question(server):
    return [request for request in server.requests if "passages" in request.data][-1]


def test_a_model_drafts_a_rule_and_the_round_sets_its_effort(own_engine, tmp_path):
    with scripted(careless_unless(RULE["rule"], RULE)) as server:
        engine = with_model(own_engine, server, retries=0)
        summary = Run(engine, tmp_path / "out", Options(samples=0)).improve(SPLITS)
    assert (summary.test_before, summary.test_after) == (0, 1)
    assert (engine.snapshot.skills[0].name, engine.snapshot.effort) == ("rule.scale", "low")
    assert last_question(server).body["reasoning_effort"] == "low"


def test_a_rule_that_holds_the_answer_is_rejected(own_engine, tmp_path):
    leaking = RULE | {"rule": "The answer is 128 million."}
    with scripted(careless_unless(leaking["rule"], leaking)) as server:
        engine = with_model(own_engine, server, retries=0)
        summary = Run(engine, tmp_path / "out", Options(samples=0)).improve(SPLITS)
    log = json.loads((tmp_path / "out" / "gate_log.json").read_text())
    assert [ruling["patch"]["effort"] for ruling in log] == ["low", "medium", "high"]
    assert all("holds the figure 128" in ruling["reason"] for ruling in log)
    assert summary.state == "unchanged"


def test_cautions_from_wrong_attempts_are_recalled_only_for_like_questions(own_engine, tmp_path):
    require_models()
    with scripted(careless_unless("From similar questions", {})) as server:
        engine = with_model(own_engine, server, retries=0)
        summary = Run(engine, tmp_path / "out", Options(rounds=1, samples=2)).improve(SPLITS)
        assert summary.test_after == 1
        assert last_question(server).system.startswith("From similar questions")
        engine.ask("Who audits Nonesuch?")
        assert "From similar questions" not in last_question(server).system
    assert {entry.kind for entry in engine.snapshot.memory.entries} == {"caution"}
    assert not any("128" in entry.lesson for entry in engine.snapshot.memory.entries)
