"""Puts each shared set to the version being recorded. The sets' own scorers grade the answers."""

import hashlib
import json
import runpy
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from benchmarks.net.calls import Result, ask, facts, verify
from benchmarks.net.records import Outcome, Record
from benchmarks.net.stores import Stores, sha256_of

T = TypeVar("T")
Line = dict[str, Any]
#: A record without the name of its set.
Found = Iterator[tuple[str, str, Result, Outcome | None]]


class Recorder:
    def __init__(self, shared: Path, stores: Stores, sample: int | None, held_out: bool) -> None:
        self._data, self._stores = shared / "data", stores
        self._size, self._held_out = sample, held_out
        self._desk = runpy.run_path(str(shared / "acceptance" / "desk.py"))
        self._score = runpy.run_path(str(shared / "acceptance" / "score.py"))

    def record(self, name: str) -> Iterator[Record]:
        return (Record(name, *found) for found in SETS[name](self))

    def facts(self, store: str) -> Found:
        for file in self._sample(self._stores.files(store), lambda file: file.name):
            for place, result in facts(self._stores.open(store), sha256_of(file)):
                yield file.name, place, result, None

    def cases(self) -> Found:
        for folder in self._sample((self._data / "cases").iterdir(), lambda folder: folder.name):
            questions = folder / "cases.jsonl"
            app = self._stores.open(folder.name, sorted(set(folder.iterdir()) - {questions}))
            for line in self._lines(questions):
                reply = ask(app, line["question"])
                yield folder.name, line["question"], reply, self._desk_outcome(reply, line)

    def desk(self) -> Found:
        for line in self._sample(self._lines("desk/desk.jsonl")):
            reply = ask(self._stores.open("desk"), line["question"], line.get("history", ()))
            yield line["id"], line["question"], reply, self._desk_outcome(reply, line)

    def pairs(self) -> Found:
        for number, line in self._sample(enumerate(self._lines("desk/pairs.jsonl"), 1)):
            for twin in ("right", "wrong"):
                reply = verify(self._stores.open("desk"), line.get("question"), line[twin])
                part = f"{twin} twin: {line[twin]}"
                yield f"line {number}", part, reply, _verdict_outcome(reply, twin == "right")

    def analyst(self) -> Found:
        for line in self._sample(self._lines("analyst.jsonl")):
            reply = ask(self._stores.open("fb"), line["question"])
            right = self._score["matches_analyst"](reply, line)
            yield line["id"], line["question"], reply, _answer_outcome(reply, right)

    def financebench(self) -> Found:
        """Only the questions whose answer is one figure are graded."""
        for name, line in self._sample(self._financebench().items()):
            reply, outcome = ask(self._stores.open("fb"), line["question"]), None
            if line["question_type"] == "metrics-generated":
                outcome = _answer_outcome(reply, self._score["matches_benchmark"](reply, line))
            yield name, line["question"], reply, outcome

    def labelled(self) -> Found:
        questions = self._financebench()
        for line in self._sample(self._lines("financebench/labelled_answers.jsonl")):
            question = questions[line["financebench_id"]]["question"]
            reply = verify(self._stores.open("fb"), question, line["model_answer"])
            outcome = _verdict_outcome(reply, line["label"] == "Correct Answer")
            yield f"{line['financebench_id']} {line['system']}", question, reply, outcome

    def findver(self) -> Found:
        """Every second filing is left out unless asked for, to measure on what was not tuned on."""
        files = self._stores.files("findver")[:: 1 if self._held_out else 2]
        named = {file.name.removesuffix(".html.gz"): file for file in files}
        claims = [line for line in self._lines("findver/claims.jsonl") if line["doc"] in named]
        claims = self._sample(claims)
        app = self._stores.open("findver", sorted({named[line["doc"]] for line in claims}))
        for line in claims:
            reply = verify(app, None, line["claim"], sha256_of(named[line["doc"]]))
            yield line["id"], line["claim"], reply, _verdict_outcome(reply, line["true"])

    def _financebench(self) -> dict[str, Line]:
        lines = self._lines("financebench/financebench_open_source.jsonl")
        for line in lines:
            if line["financebench_id"] in self._score["NAME_THE_COMPANY"]:
                line["question"] = f"{line['company']}: {line['question']}"
        return {line["financebench_id"]: line for line in lines}

    def _desk_outcome(self, reply: Result, line: Line) -> Outcome:
        return _answer_outcome(reply, self._desk["outcome"](reply, line) == "right")

    def _lines(self, path: str | Path) -> list[Line]:
        with (self._data / path).open(encoding="utf-8") as file:
            return [json.loads(line) for line in file if line.strip()]

    def _sample(self, items: Iterable[T], name: Callable[[T], str] = str) -> list[T]:
        """The first by hash, so that a smaller sample is always part of a larger one."""
        shuffled = sorted(items, key=lambda item: hashlib.sha256(name(item).encode()).digest())
        return shuffled[: self._size]


def _answer_outcome(reply: Result, right: bool) -> Outcome:
    return "right" if right else "undecided" if reply["status"] == "abstained" else "wrong"


def _verdict_outcome(reply: Result, true: bool) -> Outcome:
    if reply["verdict"] == "unverifiable":
        return "undecided"
    return "right" if (reply["verdict"] == "supported") == true else "wrong"


SETS: dict[str, Callable[[Recorder], Found]] = {
    "desk-facts": partial(Recorder.facts, store="desk"),
    "fb-facts": partial(Recorder.facts, store="fb"),
    "cases": Recorder.cases,
    "desk": Recorder.desk,
    "pairs": Recorder.pairs,
    "analyst": Recorder.analyst,
    "financebench": Recorder.financebench,
    "labelled": Recorder.labelled,
    "findver": Recorder.findver,
}
