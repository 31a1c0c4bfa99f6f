"""PostgreSQL, Redis and a Chroma server; two replicas and two workers that share no data folder."""

import csv
import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from types import SimpleNamespace

import pytest

from tests.support.audit import KEY
from tests.support.servers import free_port, postgres_database, server_url
from tests.support.sites import Site
from tests.system.contents import assert_same_vectors, contents, vectors


@pytest.fixture(scope="module")
def cluster(embedded, firms, tmp_path_factory):
    """All the firms but the last, ingested by workers; one was killed with a job in hand."""
    folder = tmp_path_factory.mktemp("cluster")
    with ExitStack() as running:
        settings = {
            "database_url": running.enter_context(postgres_database()),
            "queue_url": server_url("QUEUE"),
            "chroma_url": server_url("CHROMA"),
            "files_dir": folder,
            "audit_checkpoints": folder / "checkpoints.jsonl",
            "audit_key": KEY,
            "queue_redelivery": 15,
        }

        def machine():
            return Site(tmp_path_factory.mktemp("machine"), settings)

        site, paths = machine(), [firm.path for firm in firms[:-1]]
        doomed = running.enter_context(machine().started("worker"))
        ingest = running.enter_context(site.started("ingest", *paths))
        doomed.await_output("job started")
        doomed.kill()
        workers = [running.enter_context(machine().started("worker")) for _ in range(2)]
        replicas = [running.enter_context(machine().serving()) for _ in range(2)]
        ingest.await_output(r"Added \d")
        yield SimpleNamespace(
            site=site, doomed=doomed, ingest=ingest, workers=workers, replicas=replicas
        )
        for process in (*workers, *(replica.process for replica in replicas)):
            process.stop()


def finished(workers, kind):
    lines = (line for w in workers for line in w.output.splitlines() if line.startswith("{"))
    return sum(e["event"] == "job finished" and e["kind"] == kind for e in map(json.loads, lines))


def essence(answer):
    return {name: value for name, value in answer.items() if name != "id"}


def test_a_killed_workers_job_is_done_by_another(cluster, embedded, firms):
    assert "job finished" not in cluster.doomed.output
    assert cluster.ingest.wait() == 0
    assert all(firm.path.name in cluster.ingest.output for firm in firms[:-1])
    whole, stored, wanted = contents(embedded), contents(cluster.site), firms[:-1]
    assert all(stored[firm.sha256] == whole[firm.sha256] for firm in wanted)
    assert vectors(cluster.site).keys() == stored.keys()
    assert_same_vectors(vectors(cluster.site), vectors(embedded))
    assert finished(cluster.workers, "embed") >= len(wanted)


def test_replicas_answer_as_one_machine_does_and_write_one_chain(cluster, embedded, firms):
    one, other = cluster.replicas
    one.upload(firms[-1].path)
    firms[-1].check(other.ask(firms[-1].question))
    questions = [
        *(firm.question for firm in firms),
        *(firm.prose_question for firm in firms[:2]),
        "What was Hexworth's gross margin in FY2023?",
        "Which had the higher net income in 2023, Quillon or Wrenfield?",
        "What were Quillon's net sales in FY2011?",
    ]
    expected = [essence(embedded.json("ask", question)) for question in questions]
    with ThreadPoolExecutor(8) as threads:
        asking = [threads.map(replica.ask, questions) for replica in cluster.replicas]
        given = [list(answers) for answers in asking]
    finals = [final["request_id"] for final in cluster.site.trail("final")]
    for answers in given:
        assert [*map(essence, answers)] == expected
        assert all(finals.count(answer["id"]) == 1 for answer in answers)
    assert other.get(f"/v1/audit/{given[0][0]['id']}/report").status_code == 200


def test_a_search_of_every_filing_uses_the_shared_index(cluster, embedded, firms):
    query = "Which company builds instruments for looking at the stars?"
    [maker] = [firm for firm in firms if firm.product == "telescopes"]
    for found in (
        embedded.json("search", query),
        *(replica.call("/v1/search", question=query) for replica in cluster.replicas),
    ):
        assert ("vector index" in found["stages"], found["notes"]) == (True, [])
        assert found["results"][0]["sha256"] == maker.sha256


def test_workers_ask_and_grade_an_evaluation(cluster, firms, tmp_path):
    rows = [(firm.question, f"${firm.sales:,} million") for firm in firms[:4]]
    with (tmp_path / "set.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("question", "answer"), *rows, (rows[0][0], "$1 million")])
    options = ("--data", tmp_path / "set.csv", "--out", tmp_path / "out")
    assert re.search(r"Accuracy .*\(4 of 5", cluster.site.invoke("eval", "custom", *options).stdout)
    assert finished(cluster.workers, "evaluate") >= 5


def test_a_bad_file_fails_alone_on_a_worker(cluster, firms, tmp_path):
    (cut := tmp_path / "cut.pdf").write_bytes(firms[0].path.read_bytes()[:300])
    report = cluster.site.invoke("ingest", cut, firms[0].path, status=1).stdout
    assert "failed     cut.pdf" in report
    assert "Added 0, duplicates 1, failed 1." in report


def test_a_sender_that_shares_no_folder_with_the_workers_is_told_so(cluster, tmp_path):
    (tmp_path / "note.txt").write_text("A filing that the workers cannot see.")
    apart = replace(cluster.site, home=tmp_path).changed(files_dir=tmp_path / "files")
    assert "one shared folder?" in apart.invoke("ingest", tmp_path / "note.txt", status=1).stderr


def test_a_queue_that_is_down_is_named_without_its_password(empty, firms):
    site = empty.changed(queue_url=f"redis://:hunter2hunter2@127.0.0.1:{free_port()}")
    for command in (["worker"], ["ingest", firms[0].path]):
        refusal = site.run(*command, status=1)
        assert "The job queue cannot be reached" in refusal
        assert "hunter2" not in refusal
