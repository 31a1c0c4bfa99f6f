"""The gold answer reaches no agent, unless `oracle` is asked for."""

import json
import subprocess
import sys

from lazarus.eval.evaluation import run_evaluation
from lazarus.eval.grader.model import SYSTEM as GRADING
from tests.support.endpoint import scripted


def results(plan):
    return [json.loads(line) for line in (plan.out / "questions.jsonl").read_text().splitlines()]


def reply(request):
    if request.system.startswith(GRADING):
        return {"reason": "", "verdict": "incorrect"}
    return {"answer": "Goodwill was considerable."}


def test_the_gold_is_in_no_prompt_but_the_graders_and_in_no_audit_record(engine, plan, canary):
    digits = canary.split()[0].removeprefix("$")
    with scripted(reply) as server:
        modelled = engine.variant(**server.settings, reasoner="llm", roles=True)
        run_evaluation(modelled, run := plan(plan.rows[2:3]))
    told = [digits in json.dumps(request.body) for request in server.requests]
    grading = [request.system.startswith(GRADING) for request in server.requests]
    assert told == grading == sorted(grading)
    assert told.count(False) >= 3
    assert told[-1]
    record = json.dumps(engine.audit.events(results(run)[0]["answer"]["id"]), default=str)
    assert "Goodwill was considerable" in record
    assert digits not in record
    assert digits.replace(",", "") not in record


def test_another_gold_answer_changes_nothing_that_the_agents_do(engine, plan, tmp_path):
    def attempts(name, rows):
        run_evaluation(engine, run := plan(rows, out=tmp_path / name))
        return [row["answer"]["attempts"] for row in results(run)]

    changed = [row | {"kind": "other", "answer": "$3", "evidence": []} for row in plan.rows]
    assert attempts("true", plan.rows) == attempts("false", changed)


def test_the_oracle_decides_on_retries_and_is_stamped_on_every_output(engine, plan):
    summary = run_evaluation(engine, run := plan(plan.rows[1:3], oracle=True))
    assert [len(row["answer"]["attempts"]) for row in results(run)] == [1, 3]
    assert summary.oracle
    assert all(row["oracle"] for row in results(run))
    assert "ORACLE RUN" in (run.out / "summary.json").read_text()
    assert "ORACLE RUN" in (run.out / "report.html").read_text()


def test_the_engine_loads_no_code_that_reads_gold_answers():
    code = "import sys, lazarus.engine; print([m for m in sys.modules if 'lazarus.eval' in m])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
