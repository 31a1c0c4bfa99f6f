"""Readying the store that a run's questions are asked of."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lazarus.corpus.readers.formats import find_files
from lazarus.engine import Engine
from lazarus.errors import InputError, ModelError
from lazarus.eval.contexts import scratch_engine, stored_contexts
from lazarus.eval.filings import document_key, locate
from lazarus.eval.items import Item
from lazarus.eval.plan import EvaluationPlan
from lazarus.retrieval.dense.vectors import embed_missing
from lazarus.values.caller import EVALUATOR


@dataclass(frozen=True)
class Corpus:
    engine: Engine
    #: Tied to the filings in the engine's store.
    items: list[Item]
    notes: tuple[str, ...] = ()


@contextmanager
def corpus_for(engine: Engine, items: Sequence[Item], plan: EvaluationPlan) -> Iterator[Corpus]:
    """The items' own contexts; or else the files in `plan.pdfs`; or else the engine's filings."""
    if any(item.context for item in items):
        with stored_contexts(engine, items) as (scratch, scoped):
            yield Corpus(scratch, scoped, _embed(scratch, plan))
    elif plan.pdfs:
        # Kept with the run, so that resuming it reads nothing twice.
        with closing(scratch_engine(engine, plan.out / "store")) as scratch:
            notes = _ingest(scratch, _files(plan.pdfs, items, plan), plan) + _embed(scratch, plan)
            yield Corpus(scratch, locate(items, scratch.corpus()), notes)
    else:
        located = locate(items, engine.corpus())
        yield Corpus(engine, located, _index(engine, located, plan))


def _files(folder: Path, items: Sequence[Item], plan: EvaluationPlan) -> list[Path]:
    """The whole folder, or for a limited run only the files that its questions cite."""
    cited = {document_key(page.document) for item in items for page in item.evidence}
    files = [path for path in find_files([folder]) if document_key(path.name) in cited]
    complete = {document_key(path.name) for path in files} == cited
    return files if plan.limit and files and complete else [folder]


def _index(engine: Engine, items: Sequence[Item], plan: EvaluationPlan) -> tuple[str, ...]:
    """Read stored filings again where these settings cut passages otherwise, as `paper` does."""
    corpus = engine.corpus()
    if not corpus.filings:
        raise InputError("The store holds no filings. Run `lazarus ingest` first, or give --pdfs.")
    cited = {page.sha256 for item in items for page in item.evidence if page.sha256}
    wanted = [f for f in corpus.filings if f.sha256 in cited or not (plan.limit and cited)]
    lacking = [filing for filing in wanted if filing.sha256 not in corpus.indexed()]
    notes: tuple[str, ...] = ()
    for collection in sorted({filing.collections[0] for filing in lacking}):
        members = [filing for filing in lacking if filing.collections[0] == collection]
        originals = [corpus.original(filing.sha256) for filing in members]
        notes += _ingest(engine, originals, plan, collection=collection)
    return notes + _embed(engine, plan) if lacking or engine.settings.profile == "paper" else ()


def _ingest(
    engine: Engine, paths: list[Path], plan: EvaluationPlan, **place: Any
) -> tuple[str, ...]:
    report = engine.ingest(paths, vectors=False, caller=EVALUATOR, progress=plan.progress, **place)
    return tuple(f"{file.name} could not be read: {file.reason}" for file in report.failed)


def _embed(engine: Engine, plan: EvaluationPlan) -> tuple[str, ...]:
    try:
        if plan.vectors and engine.settings.dense:
            embed_missing(engine.store, engine.wiring.embedder, engine.settings, plan.progress)
    except ModelError as error:
        return (f"The filings have no vectors, so search is lexical. {error}",)
    return ()
