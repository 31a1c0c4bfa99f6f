import json

import pytest
from lxml import html

from lazarus.errors import InputError
from lazarus.eval.checkpoint import claimed
from lazarus.eval.evaluation import run_evaluation
from lazarus.eval.runner import run_shard
from lazarus.service.review import ReviewQueue
from tests.conftest import SAMPLE
from tests.support.endpoint import api_error, scripted
from tests.support.excerpts import TABLE, finqa_entry, finqa_file, tatqa_file


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def answer_ids(folder):
    return {row["id"]: row["answer"]["id"] for row in lines(folder / "questions.jsonl")}


def verdicts(folder):
    return {row["id"]: row["grade"]["verdict"] for row in lines(folder / "questions.jsonl")}


def test_a_run_leaves_a_summary_and_a_line_for_each_question(engine, plan):
    run_evaluation(engine, run := plan())
    summary = json.loads((run.out / "summary.json").read_text())
    headline = [summary[name] for name in ("questions", "accuracy", "lazarus_rate", "harm_rate")]
    assert headline == [4, 0.75, 0, 0]
    assert summary["rates"]["wrong_when_verified"]["count"] == 1
    assert summary["failures"] == {"wrong_figure": ["mislabelled"]}
    assert summary["means"]["llm_judge_score"]["value"] is None
    assert list(verdicts(run.out).values()) == ["correct", "correct", "incorrect", "correct"]


def test_a_rate_with_no_cases_is_null(engine, plan):
    run_evaluation(engine, run := plan(plan.rows[:1]))
    assert json.loads((run.out / "summary.json").read_text())["lazarus_rate"] is None


def test_a_run_that_was_cut_off_asks_only_what_is_left(engine, plan):
    run_evaluation(engine, run := plan())
    before, checkpoint = answer_ids(run.out), run.out / "checkpoint.jsonl"
    checkpoint.write_bytes(checkpoint.read_bytes()[:-40])
    run_evaluation(engine, run)
    after = answer_ids(run.out)
    assert [id for id in before if before[id] != after[id]] == ["future"]


def test_a_limited_run_can_be_extended(engine, plan):
    run = plan(limit=2)
    assert run_evaluation(engine, run).questions == 2
    first = answer_ids(run.out)
    assert run_evaluation(engine, plan()).questions == 4
    assert first.items() < answer_ids(run.out).items()


def test_a_folder_never_mixes_two_sets_of_conditions(engine, plan):
    run_evaluation(engine, run := plan(limit=1))
    kept = (run.out / "checkpoint.jsonl").read_bytes()
    with pytest.raises(InputError, match="retries was 2 and is now 0"):
        run_evaluation(engine.variant(retries=0), run)
    with pytest.raises(InputError, match="oracle was False"):
        run_evaluation(engine, plan(oracle=True))
    with pytest.raises(InputError, match="data was"):
        run_evaluation(engine, plan(plan.rows[:2]))
    assert (run.out / "checkpoint.jsonl").read_bytes() == kept


def test_two_runs_cannot_share_a_folder(engine, plan):
    with claimed(plan().out), pytest.raises(InputError, match="Another run"):
        run_evaluation(engine, plan())


def test_threads_and_workers_give_what_one_process_does(engine, plan, tmp_path):
    def on_workers(jobs):
        for job in reversed(json.loads(json.dumps(list(jobs)))):
            yield json.loads(json.dumps(run_shard(engine, job)))

    ways = {"alone": {}, "threads": {"workers": 4}, "workers": {"remote": on_workers}}
    found = []
    for name, how in ways.items():
        run_evaluation(engine.variant(retries=1), plan(out=tmp_path / name, **how))
        rows = lines(tmp_path / name / "questions.jsonl")
        found.append(
            [(r["grade"], r["answer"]["answer"], r["answer"]["settings_hash"]) for r in rows]
        )
    assert found[0] == found[1] == found[2]


def test_a_question_whose_filing_is_missing_is_named_and_not_scored(engine, plan):
    absent = {
        "id": "absent",
        "company": "Acme Corp",
        "question": "What were Acme Corp's sales in 2024?",
        "answer": "$1",
        "evidence": [{"doc": "ACME_2024_10K", "page": 3}],
    }
    summary = run_evaluation(engine, run := plan([plan.rows[0], absent]))
    assert (summary.questions, summary.accuracy) == (1, 1)
    assert summary.missing == {"absent": ("ACME_2024_10K",)}
    assert "ACME_2024_10K" in (run.out / "report.html").read_text()


def test_a_filing_under_another_name_is_known_by_its_page(engine, plan, tmp_path):
    corpus = engine.corpus()
    filing = next(filing for filing in corpus.filings if filing.fiscal_year == 2024)
    cited = engine.ask(plan.rows[0]["question"]).citations[0].page
    evidence = {
        "evidence_page_num": cited - 1,
        "evidence_text_full_page": corpus.page(filing.sha256, cited).text.replace(" ", ""),
    }
    row = plan.rows[0] | {
        "financebench_id": "fb1", "company": "Nonesuch", "doc_name": "KITES_2024_10K",
        "question_type": "metrics-generated", "evidence": [evidence],
    }  # fmt: skip
    summary = run_evaluation(engine, plan([row], dataset="financebench"))
    assert (summary.accuracy, summary.rates["cites_gold_page"].value) == (1, 1)


def test_pdfs_are_read_into_a_store_of_the_run(engine, plan, tmp_path):
    empty = engine.variant(home=tmp_path / "empty")
    with pytest.raises(InputError, match="holds no filings"):
        run_evaluation(empty, plan())
    assert run_evaluation(empty, plan(pdfs=SAMPLE)).accuracy == 0.75
    assert not empty.corpus().filings
    empty.close()


def test_each_finqa_question_is_held_to_its_own_page(engine, plan, tmp_path):
    other = [TABLE[0], ["Kites", "$3,000", "$1,000", "$900"]]
    asked = "what was the percentage change in kites from 2023 to 2024?"
    program = "subtract({}, 1000), divide(#0, 1000)"
    data = finqa_file(
        tmp_path / "finqa.json",
        finqa_entry("A/1-1", asked, program.format(1200), 0.2, "20%"),
        finqa_entry("B/1-1", asked, program.format(3000), 2, "200%", table=other),
    )
    summary = run_evaluation(engine, plan(dataset="finqa", data=data))
    assert summary.rates["execution_accuracy"].count == summary.rates["program_accuracy"].count == 2
    assert len(engine.corpus().filings) == 2


def test_tatqa_is_answered_from_its_table_and_its_text(engine, plan, tmp_path):
    data = tatqa_file(
        tmp_path / "tatqa.json",
        ("What was the change in Windsocks from 2023 to 2024?", -100, "arithmetic", "thousand"),
        ("Why did windsock revenue fall?", ["a distributor closed its stores"], "span", ""),
    )
    assert run_evaluation(engine, plan(dataset="tatqa", data=data)).accuracy == 1


def test_drafts_are_first_attempts_and_their_figure_is_called_repair(engine, plan, tmp_path):
    drafts = tmp_path / "drafts.csv"
    drafts.write_text(
        'id,answer\nsales,"Net sales were $1,560 million."\n'
        'sales,"Net sales were $1,755 million."\n'
        "stranger,5\n"
    )
    summary = run_evaluation(engine, run := plan(drafts=drafts))
    assert (summary.questions, summary.lazarus_rate, summary.harm_rate) == (2, 1, 0)
    assert summary.lazarus_rate_label == "Draft repair"
    assert "stranger" in summary.notes[0]
    assert "capex" in summary.notes[1]
    assert "not comparable" in (run.out / "report.html").read_text()


def test_the_paper_profile_reads_the_filings_again_and_uses_no_facts(own_engine, plan):
    paper = own_engine.variant(profile="paper")
    summary = run_evaluation(paper, run := plan(limit=2))
    paper.close()
    assert (summary.filings, summary.settings["parser"]) == (2, "pypdf")
    assert (summary.settings["chunk_tokens"], summary.settings["chunk_overlap"]) == (512, 50)
    assert not any(row["answer"]["calculation"] for row in lines(run.out / "questions.jsonl"))


def test_the_review_queues_export_is_a_set(own_engine, plan, tmp_path):
    queue = ReviewQueue(own_engine)
    waiting = queue.page().total
    for question, correction in (
        ("What were Nonesuch's net sales in 2031?", "ABSTAIN"),
        ("What were Nonesuch's net sales in 2032?", "$1,999.5 million"),
    ):
        queue.decide(own_engine.ask(question).id, "correct", correction)
    (data := tmp_path / "corrections.jsonl").write_text("".join(queue.corrections()))
    run_evaluation(own_engine, run := plan(data=data))
    assert list(verdicts(run.out).values()) == ["correct", "failure"]
    assert queue.page().total == waiting


def test_a_grading_model_is_retried_on_resuming_after_it_failed(engine, plan):
    row = plan.rows[0] | {"answer": "1,755"}  # with no scale, so that the rules cannot tell
    with scripted(api_error(400, "no"), {"reason": "Same.", "verdict": "correct"}) as server:
        modelled = engine.variant(**server.settings)
        failed = run_evaluation(modelled, plan([row]))
        server.script = server.script[-1:]
        summary = run_evaluation(modelled, plan([row]))
    assert (list(failed.errors), failed.verdicts) == (["sales"], {"ungraded": 1})
    assert (summary.errors, summary.accuracy) == ({}, 1)
    assert summary.means["llm_judge_score"].value == 1


def test_the_report_fetches_nothing_links_its_failures_and_keeps_text_as_text(engine, plan):
    marked = plan.rows[2] | {"id": "<i>", "kind": "<script>k</script>", "answer": "<img src=x>"}
    run_evaluation(engine, run := plan([*plan.rows, marked]))
    page = html.parse(run.out / "report.html").getroot()
    assert not page.xpath("//script | //img | //link | //i | //*[@src]")
    targets = set(page.xpath("//@id"))
    assert {link.removeprefix("#") for link in page.xpath("//@href")} <= targets
    assert page.xpath("//a[@href='#q3']")[0].text == plan.rows[2]["question"]
    assert "<img src=x>" in page.text_content()
