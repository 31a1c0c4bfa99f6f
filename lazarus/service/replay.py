"""Rerunning a recorded request, and saying what has changed since."""

import json
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from typing import Any

from lazarus.engine import Engine
from lazarus.errors import InputError
from lazarus.logs.chain import Record
from lazarus.logs.narration import printable
from lazarus.logs.verify import require_unaltered
from lazarus.settings import Settings
from lazarus.values.base import Frozen
from lazarus.values.caller import REPLAYER, Caller
from lazarus.values.search import Filters

#: A record never decides where text is sent: these keep their present values.
_ENDPOINT = ("llm_base_url", "llm_api_version", "llm_proxy")
#: These differ from one run to the next, whatever the answer.
_INCIDENTAL = ("id", "usage", "settings_hash")


class Difference(Frozen):
    field: str
    recorded: Any
    replayed: Any


class Replay(Frozen):
    recorded_id: str
    #: The rerun is a request like any other, with records of its own.
    replayed_id: str
    same: bool
    differences: tuple[Difference, ...]
    #: Inputs that could not be put back as they were, and so may explain a difference.
    changed_inputs: tuple[Difference, ...]

    def lines(self) -> Iterator[str]:
        result = "the same result" if self.same else "a DIFFERENT result"
        yield f"Replayed {self.recorded_id} as {self.replayed_id}: {result}."
        for title, found in (("Result", self.differences), ("Inputs", self.changed_inputs)):
            for change in found:
                yield printable(f"{title}: {change.field}")
                yield printable(f"  - {json.dumps(change.recorded, ensure_ascii=False)}")
                yield printable(f"  + {json.dumps(change.replayed, ensure_ascii=False)}")


def replay(engine: Engine, request_id: str) -> Replay:
    """Run it with the recorded question, filters, settings, skills and collections."""
    events = engine.audit.events(request_id)
    require_unaltered(events)
    question, final = _ends(events)
    seen = question["caller_collections"]
    caller = replace(REPLAYER, collections=None if seen is None else frozenset(seen))
    with closing(engine.variant(**_settings(question, engine))) as as_it_was:
        replayed_id = _rerun(as_it_was, question, caller)
    asked_again, ended_again = _ends(engine.audit.events(replayed_id))
    differences = tuple(_compare(_result(final), _result(ended_again)))
    corpus = engine.corpus(caller)
    gone = [
        Difference(field=f"filings.{sha256}", recorded="in the corpus", replayed="removed")
        for sha256 in final.get("filings", ())
        if sha256 not in corpus
    ]
    changed = _compare(_inputs(question), _inputs(asked_again))
    recorder = engine.audit.begin("replay", caller, replayed_id)
    recorder.event("replay", of=request_id, differences=[d.field for d in differences])
    recorder.commit()
    return Replay(
        recorded_id=request_id,
        replayed_id=replayed_id,
        same=not differences,
        differences=differences,
        changed_inputs=(*changed, *gone),
    )


def _ends(events: list[Record]) -> tuple[Record, Record]:
    question = events[0]
    final = next((event for event in events if event["event"] == "final"), None)
    if final is None or question["request_kind"] not in ("ask", "verify"):
        raise InputError("Only an answer or a verification can be replayed.")
    if question.get("oracle"):
        raise InputError("Its retries were decided by a gold answer, which is not recorded.")
    return question, final


def _settings(question: Record, engine: Engine) -> dict[str, Any]:
    recorded = _inputs(question)["settings"]
    kept = Settings.model_fields.keys() - _ENDPOINT
    if engine.settings.llm_model is None:  # the walled garden stays shut
        kept -= {"llm_model", "llm_judge_model", "reasoner"}
    return {name: value for name, value in recorded.items() if name in kept}


def _rerun(engine: Engine, question: Record, caller: Caller) -> str:
    text, filters = question["question"], Filters(**question.get("filters") or {})
    if question["request_kind"] == "verify":
        return engine.verify(text or None, question["answer"], filters, caller).id
    return engine.ask(text, filters, question.get("draft"), caller).id


def _inputs(question: Record) -> dict[str, Any]:
    # The snapshot that was in force, whether or not a setting pinned it.
    settings = question.get("settings", {}) | {"snapshot": question.get("snapshot")}
    return {"settings": settings, "corpus_version": question.get("corpus_version")}


def _result(final: Record) -> dict[str, Any]:
    return {name: value for name, value in final["answer"].items() if name not in _INCIDENTAL}


def _compare(recorded: Any, replayed: Any, path: str = "") -> Iterator[Difference]:
    if isinstance(recorded, list) and isinstance(replayed, list):
        recorded, replayed = dict(enumerate(recorded)), dict(enumerate(replayed))
    if isinstance(recorded, Mapping) and isinstance(replayed, Mapping):
        for name in {**recorded, **replayed}:
            inner = f"{path}.{name}" if path else name
            yield from _compare(recorded.get(name), replayed.get(name), inner)
    elif recorded != replayed:
        yield Difference(field=path, recorded=recorded, replayed=replayed)
