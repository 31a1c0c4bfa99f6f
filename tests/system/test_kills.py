"""kill -9 at seeded moments: what was acknowledged is kept, and nothing is half there."""

import random
import re
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx

from lazarus.logs.trail import AuditTrail
from lazarus.settings import Settings
from lazarus.store.store import Store
from tests.support.audit import record_request
from tests.support.collectors import http_collector
from tests.support.servers import eventually
from tests.system.contents import assert_same_vectors, contents, vectors

ROUNDS = 4


def kill_soon(process, chance, within):
    time.sleep(chance.uniform(0, within))
    process.kill()
    return process.wait() == -signal.SIGKILL


def test_a_killed_ingest_keeps_whole_filings_and_running_again_finishes(empty, reference, firms):
    chance, whole, folder = random.Random(1), contents(reference), firms[0].path.parent
    site, kills = empty.changed(ingest_processes=1), 0
    for _ in range(ROUNDS):
        with site.started("ingest", "--no-vectors", folder) as ingest:
            ingest.await_output(r"reading 1/|Added \d")
            kills += kill_soon(ingest, chance, 0.02)
            acknowledged = set(re.findall(r"reading \d+/\d+ (\S+)\n", ingest.output))
        stored = contents(site)
        assert acknowledged <= {firm.path.name for firm in firms if firm.sha256 in stored}
        assert stored == {sha256: whole[sha256] for sha256 in stored}
        assert sorted(record["sha256"] for record in site.trail("filing_added")) == sorted(stored)
    assert kills, "every ingest ended before it could be killed"
    site.invoke("ingest", "--no-vectors", folder)
    assert contents(site) == whole


def test_killed_embedding_keeps_whole_matrices_and_running_again_finishes(site, embedded, firms):
    chance, whole, folder = random.Random(2), vectors(embedded), firms[0].path.parent
    acknowledged = 0
    for _ in range(2):  # each round loads the model
        with site.started("ingest", folder) as ingest:
            ingest.await_output(r"embedding 1/|Added \d")
            kill_soon(ingest, chance, 0.05)
            acknowledged += len(re.findall(r"embedding [1-9]", ingest.output))
        assert len(vectors(site)) >= acknowledged
        assert_same_vectors(vectors(site), whole)
        firms[0].check(site.json("ask", firms[0].question))
    site.invoke("ingest", folder)
    assert vectors(site).keys() == whole.keys()
    assert_same_vectors(vectors(site), whole)


def test_every_answer_that_a_killed_server_gave_is_in_the_trail(site, firms):
    chance, given = random.Random(2), []

    def keep_asking(client, firm):
        with suppress(httpx.TransportError):
            for _ in range(10_000):
                answer = client.ask(firm.question)
                firm.check(answer)
                given.append(answer)

    for _ in range(ROUNDS):
        with ThreadPoolExecutor() as threads, site.serving() as client:
            enough = len(given) + 3
            askers = [threads.submit(keep_asking, client, firm) for firm in firms[:3]]
            eventually(lambda: len(given) >= enough or any(a.done() for a in askers))  # noqa: B023
            assert kill_soon(client.process, chance, 0.05)
            for asker in askers:
                asker.result()
    finals = site.trail("final")
    recorded = {final["request_id"]: final["answer"] for final in finals}
    assert len(recorded) == len(finals)
    assert [recorded.get(answer["id"]) for answer in given] == given
    firms[0].check(site.json("ask", firms[0].question))


def lengthen_trail(site, requests):
    settings = Settings.load(home=site.home, **site.settings)
    with closing(Store(settings)) as store:
        trail = AuditTrail(store.database, settings)
        for _ in range(requests):
            # Long, so that a few make up many batches.
            record_request(trail, question="What was revenue? " * 5000)


def test_a_killed_shipper_loses_nothing_and_repeats_at_most_a_batch(site):
    chance = random.Random(3)
    with http_collector() as collector:
        for _ in range(ROUNDS):
            lengthen_trail(site, 20)
            before = len(collector.requests)
            with site.started("audit", "ship", collector.url, "--follow") as shipper:
                eventually(lambda: len(collector.requests) > before)  # noqa: B023
                assert kill_soon(shipper, chance, 0.02)
        site.invoke("audit", "ship", collector.url)
    received = {line["sequence"]: line for batch in collector.requests for line in batch.lines}
    assert list(received.values()) == site.trail()
    starts = Counter(batch.lines[0]["sequence"] for batch in collector.requests)
    assert starts.total() - len(starts) <= ROUNDS


def test_files_from_a_killed_shipper_hold_each_record_once(site, tmp_path):
    chance, folder = random.Random(4), tmp_path / "shipped"

    def shipped():
        return sorted(folder.glob("*.jsonl"))

    def size():
        return sum(file.stat().st_size for file in shipped())

    for _ in range(ROUNDS):
        lengthen_trail(site, 20)
        before = size()
        with site.started("audit", "ship", folder, "--follow") as shipper:
            eventually(lambda: size() > before)  # noqa: B023
            assert kill_soon(shipper, chance, 0.02)
    with site.started("audit", "ship", folder, "--follow") as shipper:
        lengthen_trail(site, 1)
        shipper.await_output('"event": "shipped"')
        whole = site.invoke("audit", "export").stdout
        eventually(lambda: size() >= len(whole))
        shipper.stop()
    assert "".join(file.read_text() for file in shipped()) == whole
