import json

import pytest
from click.testing import CliRunner

from lazarus.service.cli import main


@pytest.fixture
def lazarus(engine, plan):
    run = plan(plan.rows[:2])
    settings = {"HOME": str(engine.settings.home), "DENSE": "false", "RERANK": "false"}

    def invoke(command, dataset, *options):
        places = ["--data", str(run.data), "--out", str(run.out), "--no-vectors"]
        env = {f"LAZARUS_{name}": value for name, value in settings.items()}
        return CliRunner().invoke(main, [command, dataset, *places, *options], env=env)

    invoke.out = run.out
    return invoke


def test_eval_prints_each_rate_with_its_count_and_interval(lazarus):
    result = lazarus("eval", "custom", "--oracle")
    assert result.exit_code == 0
    assert result.stdout.startswith("ORACLE RUN")
    assert "100.0% (2 of 2; 34.2% to 100.0%)" in result.stdout
    assert json.loads((lazarus.out / "summary.json").read_text())["questions"] == 2


def test_ablate_prints_paired_differences(lazarus):
    result = lazarus("ablate", "custom", "--only", "no-router", "--only", "roles")
    assert result.exit_code == 0
    assert "+0.0 (-65.8 to +65.8)" in result.stdout
    assert "needs a language model" in result.stdout


def test_data_of_another_kind_is_a_message_and_no_traceback(lazarus):
    result = lazarus("eval", "tatqa")
    assert result.exit_code == 1
    assert "is not in TAT-QA's format" in result.stderr
