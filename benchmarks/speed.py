"""Lazarus against its own paper profile and a default Haystack pipeline, in one run.

    pip install "haystack-ai<3"
    python -m benchmarks.speed --data DATA

The filings are the few that the labelled questions cite most. Each question is asked once, after
one that loads the models. Recall is the share of questions with a gold page among those that the
answer cites, or among the ten that a search finds.
"""

import argparse
import hashlib
import json
import logging
import tempfile
from collections import Counter
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from benchmarks.haystack_pipeline import HaystackPipeline
from benchmarks.stores import timed
from lazarus import Lazarus
from tests.support.sites import Site

_KINDS = {
    "lookup": "statement", "ratio": "statement", "metrics-generated": "statement",
    "text": "prose", "novel-generated": "prose",
}  # fmt: skip
_WARM_UP = "What does the company say about its employees?"


class Question(NamedTuple):
    kind: str
    text: str
    #: The file's name without its suffix, and the page.
    pages: frozenset[tuple[str, int]]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--filings", type=int, default=12)
    args = parser.parse_args()
    logging.disable(logging.WARNING)
    names, questions = most_cited(list(labelled(args.data)), args.filings)
    paths = (args.data / "filings" / f"{name}.pdf" for name in names)
    files = {hashlib.sha256(path.read_bytes()).hexdigest(): path for path in paths}
    haystack = HaystackPipeline()
    with tempfile.TemporaryDirectory() as scratch:
        own, paper = Site(Path(scratch, "own")), Site(Path(scratch, "paper"), {"profile": "paper"})
        first = next(question.text for question in questions if question.kind == "statement")
        time_first_answer(own, paper, haystack, files, first)
        own.run("ingest", *files.values())
        with Lazarus(own.home) as ours, Lazarus(paper.home, profile="paper") as published:
            time_questions(ours, published, haystack, files, questions)


def labelled(data):
    def rows(name):
        return map(json.loads, (data / name).read_text(encoding="utf-8").splitlines())

    for row in rows("analyst.jsonl"):
        pages = frozenset((e["doc"], e["page"]) for e in row["evidence"])
        yield Question(_KINDS.get(row["kind"], ""), row["question"], pages)
    for row in rows("financebench/financebench_open_source.jsonl"):
        pages = frozenset((e["doc_name"], e["evidence_page_num"] + 1) for e in row["evidence"])
        yield Question(_KINDS.get(row["question_type"], ""), row["question"], pages)


def most_cited(questions, count):
    """Half of the filings are chosen for each kind of question."""
    names = []
    for kind in ("statement", "prose"):
        cited = (sorted(dict(q.pages)) for q in questions if q.kind == kind)
        counts = Counter(name for each in cited for name in each if name not in names)
        names += [name for name, _ in counts.most_common(count // 2)]
    return names, [q for q in questions if q.kind and dict(q.pages).keys() <= set(names)]


def time_first_answer(own, paper, haystack, files, question):
    """Lazarus starts two processes for this; Haystack is already imported."""

    def commands(site, *options):
        with site.started("ingest", *options, *files.values()) as ingest:
            assert ingest.wait() == 0, ingest.output
        site.run("ask", question)

    quick = timed(commands, own, "--no-vectors")[0]
    with own.corpus() as corpus:
        print(f"{len(files)} filings, {sum(filing.pages for filing in corpus.filings):,} pages")
    print(f"From files to the first answer\n  Lazarus: {quick:.1f} s")
    for name, seconds in (
        ("paper profile", timed(commands, paper)[0]),
        ("Haystack", timed(lambda: (haystack.ingest(files), haystack.search(question)))[0]),
    ):
        print(f"  {name}: {seconds:.1f} s, {seconds / quick:.1f} times as long")


def time_questions(ours, published, haystack, files, questions):
    def pages(found):
        return [(each.sha256, each.page) for each in found]

    systems = {
        "Lazarus, whole answer": lambda question: pages(ours.ask(question).citations),
        # For its recall. It follows the answer, whose model calls are cached, so its time is low.
        "Lazarus, search again": lambda question: pages(ours.search(question)),
        "paper profile, search alone": lambda question: pages(published.search(question)),
        "Haystack, search alone": haystack.search,
    }
    for sha256 in files:
        for app in (ours, published):
            app.search(_WARM_UP, filters={"sha256": sha256})
    for kind in ("statement", "prose"):
        asked = [question for question in questions if question.kind == kind]
        print(f"{len(asked)} {kind} questions")
        whole = None
        for name, find in systems.items():
            seconds, found = zip(*(timed(find, q.text) for q in asked), strict=True)
            recall = mean(
                any((files[sha256].stem, page) in question.pages for sha256, page in places)
                for question, places in zip(asked, found, strict=True)
            )
            whole = whole or median(seconds)
            print(
                f"  {name}: median {median(seconds) * 1000:,.0f} ms, "
                f"{median(seconds) / whole:.1f} times the whole answer; recall {recall:.2f}"
            )


if __name__ == "__main__":
    main()
