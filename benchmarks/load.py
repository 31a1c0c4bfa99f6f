"""Many clients at once, during an ingest; then more than the server has room for.

    python -m benchmarks.load --home DATA_FOLDER

It works on a copy of the folder, on loopback, and exits 1 if anything went wrong.
"""

import argparse
import random
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
from numpy import percentile

from benchmarks import stores
from tests.support.servers import eventually
from tests.support.sites import Site

_BURST = 200


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--home", type=Path, required=True)
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=float, default=60)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        faults = measure(stores.copy_of(args.home, Path(scratch, "home")), Path(scratch), args)
    for name, count in faults.items():
        print(f"{name}: {count}")
    sys.exit(any(faults.values()))


def measure(site, scratch, args):
    with site.corpus() as corpus:
        reports, known = stores.annual_reports(corpus), len(corpus.filings)
        ingest = stores.write_copies(corpus, corpus.filings, 1, scratch / "copies")
    questions = stores.questions_about(reports, "statement", 32)
    questions += stores.questions_about(reports, "prose", 8)
    earlier = len(Site(site.home).trail("final"))  # what is there already may be unsigned
    with site.serving() as client:
        alone = {question: client.ask(question) for question in questions}
        idle = [stores.timed(client.get, "/healthz")[0] for _ in range(100)]
        with site.started(*ingest) as ingesting:
            eventually(lambda: "reading" in ingesting.output or ingesting.poll() is not None)
            asked, health = crowd(client, questions, args)
            running = ingesting.poll() is None
        added = client.get("/v1/documents").json()["total"] - known
        burst = overload(client, questions[-1])
        print(f"Server's peak memory: {stores.peak_megabytes(client.process):,.0f} MB")
    answers = [(q, reply.json()) for q, _, reply in asked if reply.is_success]
    print(f"{args.clients} clients, {args.seconds:g} s: {len(answers):,} answers")
    print(f"  filings ingested meanwhile: {added}; ingest still running at the end: {running}")
    print(f"  answer, with its wait: {spread([seconds for _, seconds, _ in asked])}")
    print(f"  /healthz: {spread(health)}; idle: {spread(idle)}")
    print(f"{_BURST} at once: {dict(Counter(reply.status_code for reply in burst))}")
    given = [*alone.values(), *(a for _, a in answers), *(r.json() for r in burst if r.is_success)]
    return {
        "Replies that were not 200": len(asked) - len(answers),
        "Answers unlike those given alone": sum(said(a) != said(alone[q]) for q, a in answers),
        "Refusals with no Retry-After": sum(not (r.is_success or is_polite(r)) for r in burst),
        "Answers without exactly one final record": unrecorded(
            site.trail("final")[earlier:], given
        ),
    }


def crowd(client, questions, args):
    """Each request's question, seconds and reply; and the seconds of health checks beside them."""
    end = time.monotonic() + args.seconds

    def ask(seed):
        chance = random.Random(seed)
        with connection(client) as own:
            while time.monotonic() < end:
                body = {"question": chance.choice(questions)}
                yield body["question"], *stores.timed(own.post, "/v1/query", json=body)

    with ThreadPoolExecutor(args.clients) as threads:
        clients, health = threads.map(list, map(ask, range(args.clients))), []
        while time.monotonic() < end:
            health.append(stores.timed(lambda: client.get("/healthz").raise_for_status())[0])
            time.sleep(0.1)
        return [request for requests in clients for request in requests], health


def overload(client, question):
    with connection(client) as wide, ThreadPoolExecutor(_BURST) as threads:
        bodies = [{"question": question}] * _BURST
        return [*threads.map(lambda body: wide.post("/v1/query", json=body), bodies)]


def connection(client):
    # Plain HTTP: `verify` only spares each client the loading of certificates.
    limits = httpx.Limits(max_connections=_BURST)
    options = {"timeout": client.timeout, "limits": limits, "trust_env": False, "verify": False}
    return httpx.Client(base_url=client.base_url, **options)


def said(answer):
    return answer["status"], answer["answer"], answer["value"], answer["citations"]


def is_polite(refusal):
    return refusal.status_code in (429, 503) and "Retry-After" in refusal.headers


def unrecorded(finals, answers):
    recorded = Counter((final["request_id"], final["answer"]["answer"]) for final in finals)
    recorded.subtract((answer["id"], answer["answer"]) for answer in answers)
    return sum(map(abs, recorded.values()))


def spread(seconds):
    return "median {:,.0f} ms, p99 {:,.0f} ms".format(*percentile(seconds, (50, 99)) * 1000)


if __name__ == "__main__":
    main()
