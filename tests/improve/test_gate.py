import json

import pytest

from lazarus.improve.run import Run

KITTY = {"kitty": "cash and cash equivalents plus accounts receivable"}


def skill(aliases, **fields):
    plain = {"name": "jargon", "failure": "wrong_cell", "summary": "House jargon."}
    entry = {"stage": "decomposition", "when": list(aliases), "catalogue": {"aliases": aliases}}
    return {"skills": [plain | entry | fields]}


def rulings(engine, splits, out, *drafts):
    """Offer the drafts for the largest class, and a sound patch for the next."""

    def planner(cases, _base, _effort):
        yield from drafts if cases[0].failure == "wrong_cell" else [skill(KITTY)]

    run = Run(engine, out, planner=planner)
    run.options = run.options.model_copy(update={"rounds": 1})
    summary = run.improve(splits)
    return json.loads((out / "gate_log.json").read_text()), summary


@pytest.mark.parametrize(
    ("draft", "reason"),
    [
        pytest.param(
            skill({"takings": "net sales", "gross profit": "net sales"}),
            "Dev regresses",
            id="overfitted",
        ),
        pytest.param(
            skill({"takings": "net sales", "net income": "net sales"}),
            "breaks 1 tune",
            id="harmful",
        ),
        pytest.param(skill({"takings": "goodwill"}), "do not improve", id="useless"),
        pytest.param({"thresholds": [0.1]}, "out of bounds", id="another lever"),
        pytest.param({"effort": "high"}, "out of bounds", id="effort without a model"),
        pytest.param(skill({"takings": "1755 million"}), "holds the figure", id="an answer"),
        pytest.param(
            skill({"takings": "net sales"}, catalogue={"phrases": {"filler": ["takings"]}}),
            "ignored",
            id="a dropped qualifier",
        ),
        pytest.param(
            skill({"takings": "net sales"}, guards=["Were there regulatory takings of land?"]),
            "fires on a negative control",
            id="negative control",
        ),
    ],
)
def test_a_bad_patch_is_rejected_and_the_next_class_is_tried(
    own_engine, splits, tmp_path, draft, reason
):
    (first, second), _ = rulings(own_engine, splits, tmp_path / "out", draft)
    assert not first["accepted"]
    assert reason in first["reason"]
    assert (second["failure"], second["accepted"]) == ("wrong_operation", True)
    assert second["deltas"]["targeted"]["after"] == 3
    assert [s.catalogue for s in own_engine.snapshot.skills] == [{"aliases": KITTY}]


def test_an_exclusion_keeps_a_skill_off_its_negative_control(own_engine, splits, tmp_path):
    guarded = {"guards": ["Were there regulatory takings?"], "excluded": ["regulatory takings"]}
    log, _ = rulings(
        own_engine, splits, tmp_path / "out", skill({"takings": "net sales"}, **guarded)
    )
    assert log[0]["accepted"]


def test_one_round_admits_a_patch_for_each_class(own_engine, splits, tmp_path):
    draft = skill({"takings": "net sales"}, name="takings")
    _, summary = rulings(own_engine, splits, tmp_path / "out", draft)
    assert [skill.name for skill in own_engine.snapshot.skills] == ["takings", "jargon"]
    assert summary.test_after == 1


def test_each_ruling_joins_the_audit_trail_once_however_often_the_run_resumes(
    own_engine, splits, tmp_path
):
    for _ in range(2):
        log, _ = rulings(own_engine, splits, tmp_path / "out", {"retries": 9})
    recorded = [row.body for row in own_engine.audit.rows() if '"gate"' in row.body]
    assert [json.loads(body)["reason"] for body in recorded] == [ruling["reason"] for ruling in log]
