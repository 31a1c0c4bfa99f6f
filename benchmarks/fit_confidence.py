"""Fit the weights that turn a ranked fact's features into a confidence, and write them as data.

    python -m benchmarks.fit_confidence --set HOME QUESTIONS.jsonl [--set ...] [--write]

Each HOME is a data folder that holds the filings of those questions, which are in the format of
docs/evaluation.md. The model is a softmax over each shortlist and "none of these", so the margin
over a rival with another value is part of every confidence. Folds are split by company.
"""

import argparse
import json
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks import fit_rereading
from benchmarks.softmax import Shortlist, cross_validate, fit_softmax
from lazarus import finance
from lazarus.analyst.analyst import Analyst
from lazarus.analyst.choosing.rows import CLEAR
from lazarus.engine import Engine
from lazarus.question.subject import Line
from lazarus.retrieval import facts
from lazarus.retrieval.facts.index import NEUTRAL, stems_in
from lazarus.retrieval.facts.ranker import FactRanker
from lazarus.settings import Settings

DATA = Path(facts.__file__).parent
PRIOR = tomllib.loads((Path(__file__).parent / "confidence_prior.toml").read_text(encoding="utf-8"))
NAMES = list(PRIOR)
MODEL_ONLY = ("relevance", "relevance_gap", "reranked")
OTHER_KINDS = ("guidance", "follow_up", "screen", "change")
PULL, LEAST_COMPANIES = 1.5, 3


class RecordingRanker(FactRanker):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.seen = []

    def rank(self, phrase, *arguments, **options):
        found = super().rank(phrase, *arguments, **options)
        self.seen.append((phrase, found))
        return found


def shortlists(engine, questions) -> Iterator[Shortlist]:
    catalogue, corpus = engine.wiring.analyst().catalogue, engine.corpus()
    analyst = Analyst(catalogue, engine.wiring.gazetteer)
    analyst.ranker = ranker = RecordingRanker(catalogue, engine.wiring.retriever.relevance)
    for row in questions:
        ranker.seen.clear()
        request = analyst.read(row["question"], corpus)
        solved = analyst.solve(request, corpus, reread=False)
        value = solved and solved.proposal.value
        operands = (
            solved.proposal.calculation.operands if value and solved.proposal.calculation else ()
        )
        if len(operands) > 1 and is_right(value.amount, row):
            continue  # the values of its operands are not given
        # The rankings of the line as it was asked, and not of the whole that it is compared with.
        subject = request.subject
        asked = (subject if isinstance(subject, Line) else subject and subject.whole) or Line()
        own = [(line, found) for line, found in ranker.seen if found and line.text == asked.text]
        labelled = [(*each, [is_right(f.fact.cell.amount, row) for f in each[1]]) for each in own]
        kept = [each for each in labelled if any(each[2])][:1]
        if not kept and isinstance(subject, Line) and not (value and is_right(value.amount, row)):
            kept = labelled[:1]
        for line, found, right in kept:
            order = {id(f.fact): is_it for f, is_it in zip(found, right, strict=True)}
            found = ranker.reranked(line, found)
            amounts = np.array([abs(float(f.fact.cell.amount)) for f in found])
            yield Shortlist(
                request.scope.companies[0].name,
                np.array([[f.match.features.get(name, 0) for name in NAMES] for f in found]),
                np.array([order[id(f.fact)] for f in found]),
                np.isclose(amounts[:, None], amounts[None, :], rtol=0.002),
            )


def is_right(amount, row) -> bool:
    """A row whose sign or scale was misread is still the right row."""
    golds = [row["value"], *row.get("also", [])] if row.get("value") is not None else []
    return any(
        abs(abs(float(amount)) - abs(gold)) <= 0.002 * abs(gold)
        for gold in (g / 1000**power for g in golds for power in range(3))
    )


def fit(lists, used):
    prior = np.array([PRIOR[name] for name in NAMES]) * used
    # A feature that counts against a row may come to count for nothing, but never for it.
    bounds = [
        (None, None) if n in ("bias", "reranked") else (0, None) if PRIOR[n] > 0 else (None, 0)
        for n in NAMES
    ]
    return fit_softmax(lists, prior, PULL, used, bounds)


def label_words(engines) -> list[str]:
    """The stems that several companies have in their tables' labels, and write in lower case."""
    labelled, plain = defaultdict(set), defaultdict(set)
    for corpus in (engine.corpus() for engine in engines):
        for filing in {filing.company: filing for filing in corpus.filings}.values():
            cells = (cell for table in corpus.tables(filing.sha256) for cell in table.cells)
            labels = {cell.label for cell in cells if len(cell.label) < 60}
            text = " ".join(page.text for page in corpus.pages(filing.sha256))
            words = set(re.findall(r"(?<= )[a-z]{3,}(?=[ ,])", text))
            for found, texts in ((labelled, labels), (plain, words)):
                for stem in frozenset().union(*map(stems_in, texts)) - NEUTRAL:
                    found[stem].add(filing.company)
    return sorted(s for s in labelled if min(len(labelled[s]), len(plain[s])) >= LEAST_COMPANIES)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--set", nargs=2, action="append", required=True, type=Path)
    parser.add_argument("--write", action="store_true", help="replace the shipped weights")
    parser.add_argument("--words", action="store_true", help="only write label_words.txt again")
    arguments = parser.parse_args()
    engines = {home: Engine(Settings.load(home=home)) for home, _ in arguments.set}
    if arguments.words:
        Path(finance.__file__).with_name("label_words.txt").write_text(
            "\n".join(label_words(engines.values())) + "\n", encoding="utf-8"
        )
        return
    lists, cases = [], []
    for home, path in arguments.set:
        rows = [*map(json.loads, filter(None, path.read_text(encoding="utf-8").splitlines()))]
        analyst, corpus = engines[home].wiring.analyst(), engines[home].corpus()
        for row in (row for row in rows if row["kind"] not in OTHER_KINDS):
            request = analyst.read(row["question"], corpus)
            cases += filter(None, [fit_rereading.case_of(row, request, analyst, corpus)])
        usable = (r for r in rows if r.get("value") is not None or r["kind"] == "unanswerable")
        lists += shortlists(engines[home], (r for r in usable if r["kind"] not in OTHER_KINDS))
    print(f"{len(lists)} shortlists from {len({each.company for each in lists})} companies")
    tables = {}
    for kind, left_out in (("words", MODEL_ONLY), ("model", ())):
        used = np.array([name not in left_out for name in NAMES])
        report = cross_validate(lists, partial(fit, used=used), {0.25, 0.5, 0.7, CLEAR, 0.9})
        print(f"{kind}, on companies left out of the fit: {report}")
        fitted = zip(NAMES, fit(lists, used), strict=True)
        tables[kind] = {name: weight for name, weight in fitted if name not in left_out}
    tables |= fit_rereading.fit(cases, is_right, set(NAMES))
    text = "# Written by benchmarks/fit_confidence.py.\n" + "".join(
        f"\n[{kind}]\n" + "".join(f"{name} = {weight:.2f}\n" for name, weight in table.items())
        for kind, table in tables.items()
    )
    if arguments.write:
        (DATA / "weights.toml").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
