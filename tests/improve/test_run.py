import json

import pytest
from click.testing import CliRunner

from lazarus.errors import InputError
from lazarus.improve.sources import ExampleSources
from lazarus.service.cli import main
from tests.improve.conftest import SETS

QUESTION = "What were the takings of Nonesuch in 2022?"


@pytest.fixture
def lazarus(own_engine):
    def run(*arguments, status=0):
        home = {"LAZARUS_HOME": str(own_engine.settings.home), "LAZARUS_RERANK": "false"}
        result = CliRunner().invoke(
            main, list(map(str, arguments)), env=home, catch_exceptions=False
        )
        assert result.exit_code == status, result.output
        return result.output

    return run


@pytest.fixture
def improve(lazarus, files, tmp_path):
    def run(*more):
        sets = [part for name, path in files.items() for part in (f"--{name}", path)]
        lazarus("improve", *sets, "--out", tmp_path / "out", *more)
        return json.loads((tmp_path / "out" / "summary.json").read_text())

    return run


def essence(answer):
    return answer.model_dump(exclude={"id"})


def test_builtin_learns_a_label_and_a_formula_that_carry_over_to_the_test_split(
    improve, own_engine
):
    summary = improve()
    assert (summary["test_before"], summary["test_after"]) == (pytest.approx(1 / 3), 1)
    assert summary["protected_regressions"] == []
    answer = own_engine.ask(QUESTION)
    assert (answer.status, answer.value.amount) == ("verified", 1_420_000_000)
    assert answer.snapshot == summary["snapshot_after"] != summary["snapshot_before"]


def test_a_diagnosis_shows_where_the_gold_figure_comes_from(improve, tmp_path):
    improve()
    found = {d["id"]: d for d in json.loads((tmp_path / "out" / "diagnoses.json").read_text())["1"]}
    assert (found["tune/1"]["failure"], found["tune/1"]["recommendation"]) == (
        "wrong_cell",
        "propose",
    )
    assert "Net sales" in found["tune/1"]["snippets"][0]
    assert "cash and cash equivalents plus accounts receivable net" in found["tune/5"]["wordings"]


def test_a_resumed_run_asks_nothing_twice(improve, own_engine):
    first, length = improve(), own_engine.audit.length()
    assert (improve(), own_engine.audit.length()) == (first, length)


def test_rollback_restores_earlier_answers_exactly(improve, lazarus, own_engine):
    before = essence(own_engine.ask(QUESTION))
    improve()
    assert essence(own_engine.ask(QUESTION)) != before
    lazarus("skills", "rollback")
    assert essence(own_engine.ask(QUESTION)) == before
    assert "no earlier snapshot" in lazarus("skills", "rollback", status=1)


def test_a_proposal_changes_nothing_until_it_is_approved(improve, lazarus, own_engine):
    proposed = improve("--require-approval")["snapshot_after"]
    assert own_engine.ask(QUESTION).status == "abstained"
    assert "+ read.takings v1" in lazarus("skills", "diff", proposed)
    lazarus("skills", "promote", proposed, "--note", "Looks right.")
    assert own_engine.ask(QUESTION).status == "verified"
    assert [line.split()[1] for line in lazarus("skills", "history").splitlines()] == [
        "propose",
        "promote",
    ]


def test_a_skill_can_be_superseded_and_retired(improve, lazarus, own_engine, tmp_path):
    improve()
    edited = own_engine.snapshot.skill("read.takings").model_dump() | {"excluded": ["of land"]}
    (tmp_path / "skill.json").write_text(json.dumps(edited), encoding="utf-8-sig")
    lazarus("skills", "supersede", tmp_path / "skill.json")
    assert "read.takings v2" in lazarus("skills", "list")
    lazarus("skills", "retire", "read.takings")
    assert own_engine.ask(QUESTION).status == "abstained"
    assert "no skill named" in lazarus("skills", "retire", "read.takings", status=1)


def test_overlapping_splits_are_refused(files):
    with files["test"].open("a") as file:
        file.write(f'"{SETS["tune"][0][0].upper()}",1\n')
    with pytest.raises(InputError, match="tune and test splits overlap"):
        ExampleSources(**files).read()


def test_one_file_is_split_by_seed_with_nothing_lost(files):
    def ids(seed):
        splits = ExampleSources(data=files["tune"], seed=seed).read()
        return [sorted(item.id for item in part) for part in (splits.tune, splits.dev, splits.test)]

    assert ids(1) == ids(1) != ids(2)
    assert [len(part) for part in ids(1)] == [4, 2, 2]


def test_a_run_needs_its_three_splits(files):
    with pytest.raises(InputError, match="Give --tune, --dev and --test"):
        ExampleSources(tune=files["tune"]).read()
