"""Each switch is shown, from the audit trail, to change what runs."""

import json

import pytest
from lxml import etree

from lazarus.errors import InputError
from lazarus.eval.ablation import run_ablation
from lazarus.eval.evaluation import run_evaluation
from lazarus.eval.switches import switches
from lazarus.retrieval.dense.vectors import embed_missing
from lazarus.skills.memory import Experience, Memory
from lazarus.skills.snapshot import Snapshot
from tests.support.endpoint import scripted
from tests.support.models import require_models
from tests.support.replies import CAPEX, capex_reply, with_model

WHY = "Why did Nonesuch's gross margin change in 2024?"
WRONG = {"answer": "Net sales were $1,999 million in 2024."}


def switched(engine, name):
    (switch,) = (switch for switch in switches(engine.settings) if switch.name == name)
    return engine.variant(**switch.changes)


def recorded(engine, question, event, field):
    events = engine.audit.events(engine.ask(question).id)
    return [each[field] for each in events if each["event"] == event]


def stage_ran(stage, question=WHY):
    return lambda engine: [stage in ran for ran in recorded(engine, question, "passages", "stages")]


def of_each_attempt(event, field):
    return lambda engine: recorded(engine, WHY, event, field)


@pytest.mark.parametrize(
    ("name", "observe", "full", "without"),
    [
        ("retries-0", of_each_attempt("decision", "attempt"), [1, 2, 3], [1]),
        ("retries-1", of_each_attempt("decision", "attempt"), [1, 2, 3], [1, 2]),
        ("no-k-escalation", of_each_attempt("passages", "k"), [10, 20, 30], [10] * 3),
        (
            "no-threshold-decay",
            of_each_attempt("decision", "threshold"),
            [0.5, 0.4, 0.3],
            [0.5] * 3,
        ),
        (
            "no-prompt-escalation",
            of_each_attempt("decision", "prompt"),
            ["standard", "conservative", "detailed"],
            ["standard"] * 3,
        ),
        ("no-segments", stage_ran("segments"), [False, False, True], [False] * 3),
        ("no-router", stage_ran("statements", CAPEX), [True] * 3, [False] * 3),
    ],
)
def test_a_switch_of_the_loop(engine, name, observe, full, without):
    with scripted(WRONG) as server:
        modelled = with_model(engine, server)
        assert (observe(modelled), observe(switched(modelled, name))) == (full, without)


@pytest.mark.parametrize(
    ("name", "question", "answer"),
    [
        (
            "no-unit-aware",
            "What were Nonesuch's net sales in 2024?",
            "Net sales were $1.755 billion.",
        ),
        (
            "no-recompute",
            "What was Nonesuch's current ratio in 2024?",
            "The current ratio was 1.92.",
        ),
    ],
)
def test_a_switch_of_the_judge(engine, name, question, answer):
    assert engine.verify(question, answer).verdict == "supported"
    assert switched(engine, name).verify(question, answer).verdict != "supported"


@pytest.mark.parametrize(
    ("name", "question", "sign"),
    [
        ("llm-judge", CAPEX, "You review an answer"),
        ("roles", CAPEX, "You are a quantitative analyst"),
        (
            "vision",
            "What does Nonesuch's chart of capital expenditure show for FY2024?",
            "data:image/",
        ),
    ],
)
def test_a_switch_that_needs_a_model(engine, name, question, sign):
    def reply(request):
        reviewing = "answer" in request.data or "notes" in json.dumps(
            request.body.get("response_format")
        )
        return (
            {"grounded": True, "complete": True, "notes": ""}
            if reviewing
            else capex_reply()(request)
        )

    with scripted(reply) as server:
        plain = with_model(engine, server, retries=0)
        sent = []
        for variant in (plain, switched(plain, name)):
            server.requests.clear()
            variant.ask(question)
            sent.append(any(sign in json.dumps(request.body) for request in server.requests))
    assert sent == [False, True]


def test_the_switches_that_need_the_neural_models(own_engine, plan):
    require_models()
    engine = own_engine.variant(dense=True, rerank=True)
    embed_missing(engine.store, engine.wiring.embedder, engine.settings)
    stages = {
        name: set(switched(engine, name).search(WHY, k=3).stages)
        for name in ("dense", "hybrid", "hybrid-filter", "hybrid-filter-rerank")
    }
    assert stages["dense"] == {"dense"}
    assert stages["hybrid"] == {"dense", "sparse"}
    assert stages["hybrid-filter"] == {"dense", "sparse", "scope"}
    assert stages["hybrid-filter-rerank"] == {"dense", "sparse", "scope", "rerank"}

    memory = Memory(
        entries=[Experience(kind="caution", question=WHY, lesson="Mind.")], threshold=0.9
    )
    with scripted(WRONG) as server:
        taught = with_model(engine, server, retries=0, rerank=False).trying(Snapshot(memory=memory))
        assert recorded(taught, WHY, "guidance", "experience") == [["Mind."]]
        assert recorded(switched(taught, "memory"), WHY, "guidance", "experience") == []

    similarity = run_evaluation(engine, plan(plan.rows[:1], vectors=True)).means[
        "semantic_similarity"
    ]
    assert 0.2 < similarity.value < 1


def test_held_to_retrieved_pages_builtin_gains_from_a_wider_search(engine, plan):
    held = engine.variant(retrieved_only=True, ks=(1, 20), router=False)
    asked = {"question": "What was Nonesuch's fixed asset turnover in 2024?"}
    answer = engine.ask(asked["question"])
    row = asked | {"answer": "", "value": float(answer.value.amount), "unit": answer.value.unit}
    full, narrow = run_ablation(held, plan([row]), only=["no-k-escalation"]).rows
    assert (full.rates["accuracy"].count, full.rates["lazarus_rate"].count) == (1, 1)
    assert (narrow.difference.value, narrow.difference.lost, narrow.changed) == (-1, 1, 1)


def test_the_grid_says_what_it_could_not_run_and_draws_the_rest(engine, plan):
    ablation = run_ablation(engine, run := plan(plan.rows[:1], oracle=True))
    notes = {row.name: row.note for row in ablation.rows if not row.rates}
    assert {name for name in notes if "language model" in notes[name]} == {
        "llm-judge", "memory", "roles", "vision",
    }  # fmt: skip
    assert sum("vectors" in note for note in notes.values()) == 4
    assert "--retrieved-only" in ablation.notes[0]
    plot = etree.parse(run.out / "ablation.svg")
    assert (
        len(plot.findall(".//{*}circle")) == sum(bool(row.difference) for row in ablation.rows) == 9
    )
    for name in ("ablation.svg", "ablation.json", "report.html"):
        assert "ORACLE RUN" in (run.out / name).read_text()


def test_an_unknown_switch_is_refused_with_the_choices(engine, plan):
    with pytest.raises(InputError, match="no-router"):
        run_ablation(engine, plan(), only=["router"])
