"""Handing ingests and evaluations to `lazarus worker`. Each call waits for its results."""

import hashlib
import shutil
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from lazarus.corpus.ingest.run import IngestReport, Progress
from lazarus.corpus.readers.formats import find_files, media_type
from lazarus.engine import Engine
from lazarus.errors import InputError, StoreError
from lazarus.library import Library
from lazarus.service.jobs.queue import Job, run_jobs
from lazarus.values.caller import DEFAULT_COLLECTION, OWNER, Caller

#: The sender's values of these decide what is stored, whatever the worker's own are.
_INDEX_SETTINGS = {"parser", "chunker", "chunk_tokens", "chunk_overlap", "embedder"}
_ABANDONED_AFTER_SECONDS = 7 * 24 * 3600


def ingest_on_workers(
    engine: Library,
    paths: Iterable[Path],
    *,
    collection: str = DEFAULT_COLLECTION,
    vectors: bool = True,
    manifest: Path | None = None,
    force_manifest: bool = False,
    caller: Caller = OWNER,
    progress: Progress | None = None,
) -> IngestReport:
    """`Engine.ingest`, with a job to read each new file, and then a job to embed each."""
    progress = progress or (lambda *_: None)
    files = [f for f in find_files(paths) if not (manifest and f.resolve() == manifest.resolve())]
    unread, settled = _triage(engine, files, collection)
    options: dict[str, Any] = {"collection": collection, "force_manifest": force_manifest}
    # This also refuses a bad collection or manifest before any job is sent.
    report = engine.ingest(settled, vectors=False, manifest=manifest, caller=caller, **options)
    index = engine.settings.model_dump(include=_INDEX_SETTINGS)
    with _staging(engine.store.originals.folder) as stage:
        shared: Job = {"settings": index, "options": options, "caller": _as_json(caller)}
        shared["manifest"] = manifest and stage.copy(manifest)
        jobs = (shared | {"files": [stage.copy(path) for path in same]} for same in unread)
        for done, result in enumerate(run_jobs(engine.settings, "ingest", jobs), 1):
            part = IngestReport.model_validate(result)
            report += part
            progress("reading", done, len(unread), _first_name(part))
    if vectors and engine.settings.dense:
        report += _embed(engine, report.sha256s, index, progress)
    return report


def evaluate_on_workers(engine: Engine, shards: Iterable[Job]) -> Iterator[Job]:
    """The result of `eval.runner.run_shard` on each, as it finishes."""
    return run_jobs(engine.settings, "evaluate", shards)


def _triage(
    engine: Library, files: list[Path], collection: str
) -> tuple[list[list[Path]], list[Path]]:
    """The files to read, grouped by content; and those already stored, or plainly no filing."""
    stored = engine.store.view(collection=collection).indexed()
    unread: dict[str, list[Path]] = defaultdict(list)
    settled = []
    for path in files:
        try:
            media_type(path, engine.settings.max_file_mb)
            sha256 = hashlib.sha256(path.read_bytes()).hexdigest()
        except (InputError, OSError):
            settled.append(path)
        else:
            (settled if sha256 in stored else unread[sha256]).append(path)
    return list(unread.values()), settled


def _embed(engine: Library, filings: Iterable[str], index: Job, progress: Progress) -> IngestReport:
    lacking = sorted({*filings} - engine.corpus().embedded())
    jobs = ({"settings": index, "sha256": sha256} for sha256 in lacking)
    warnings = set()
    for done, result in enumerate(run_jobs(engine.settings, "embed", jobs), 1):
        warnings.update(result["warnings"])
        progress("embedding", done, len(lacking), "")
    return IngestReport(warnings=tuple(warnings))


def _first_name(report: IngestReport) -> str:
    return (report.added or report.duplicates or report.failed)[0].name


def _as_json(caller: Caller) -> Job:
    visible = None if caller.collections is None else sorted(caller.collections)
    return asdict(caller) | {"collections": visible}


class _Stage:
    """A folder among the original files, which every worker can read."""

    def __init__(self, shared: Path, folder: Path) -> None:
        self._shared, self._folder, self._count = shared, folder, 0

    def copy(self, path: Path) -> str:
        """Where the copy is within the shared folder, which each machine may mount elsewhere."""
        self._count += 1
        # With its folders, by which a manifest may tell two files of one name apart.
        target = Path(self._folder, str(self._count), *path.parent.resolve().parts[1:], path.name)
        target.parent.mkdir(parents=True)
        shutil.copyfile(path, target)
        return target.relative_to(self._shared).as_posix()


@contextmanager
def _staging(shared: Path) -> Iterator[_Stage]:
    incoming = shared / "incoming"
    try:
        incoming.mkdir(parents=True, exist_ok=True)
        _sweep(incoming)
        with TemporaryDirectory(dir=incoming, ignore_cleanup_errors=True) as folder:
            shutil.copymode(incoming, folder)  # a worker may run as another user
            yield _Stage(shared.absolute(), Path(folder).absolute())
    except OSError as error:
        raise StoreError(f"Cannot hand the files over in {incoming}: {error.strerror}") from error


def _sweep(incoming: Path) -> None:
    """Remove what senders that were killed left behind."""
    for folder in incoming.iterdir():
        with suppress(FileNotFoundError):
            if time.time() - folder.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)
