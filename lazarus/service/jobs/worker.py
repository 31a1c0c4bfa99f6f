"""The worker's side. Every job may run twice, and the second run changes nothing."""

from collections.abc import Callable
from contextlib import closing

from lazarus.engine import Engine
from lazarus.errors import ModelError, StoreError
from lazarus.eval.runner import run_shard
from lazarus.logs.console import get_logger
from lazarus.retrieval.dense.vectors import embed_missing
from lazarus.service.jobs.queue import Job, open_queue
from lazarus.values.caller import Caller

_log = get_logger(__name__)


def work(engine: Engine) -> None:
    """Do jobs, one at a time, until SIGTERM. The job in hand is finished first."""
    from celery.signals import setup_logging

    app = open_queue(engine.settings)
    for kind, do in {"ingest": _ingest, "embed": _embed, "evaluate": run_shard}.items():
        # A database that restarts should cost a pause, not the sender's whole run.
        retries = {"autoretry_for": (StoreError,), "retry_backoff": True, "max_retries": 6}
        app.task(_task(engine, kind, do), name=f"lazarus.{kind}", shared=False, **retries)
    setup_logging.connect(lambda **_: None, weak=False)  # a receiver stops Celery's own set-up
    _log.info("worker started")
    # Parsing has its own processes and torch its own threads, and torch can hang after a fork.
    app.Worker(pool="solo", concurrency=1, quiet=True, redirect_stdouts=False).start()


def _task(engine: Engine, kind: str, do: Callable[[Engine, Job], Job]) -> Callable[[Job], Job]:
    def task(job: Job) -> Job:
        _log.info("job started", kind=kind)
        result = do(engine, job)
        _log.info("job finished", kind=kind)
        return result

    return task


def _ingest(engine: Engine, job: Job) -> Job:
    shared, sender = engine.store.originals.folder, job["caller"]
    files = [shared / name for name in job["files"]]
    if not files[0].exists():
        raise FileNotFoundError(f"{files[0]} is missing. Is LAZARUS_FILES_DIR one shared folder?")
    visible = None if sender["collections"] is None else frozenset(sender["collections"])
    with closing(engine.variant(**job["settings"])) as variant:
        report = variant.ingest(
            files,
            vectors=False,
            manifest=job["manifest"] and shared / job["manifest"],
            caller=Caller(sender["name"], sender["role"], visible),
            **job["options"],
        )
    return report.model_dump(mode="json")


def _embed(engine: Engine, job: Job) -> Job:
    with closing(engine.variant(**job["settings"])) as variant:
        try:
            embedder = variant.wiring.embedder
            embed_missing(variant.store, embedder, variant.settings, None, only={job["sha256"]})
        except ModelError as error:
            return {"warnings": [f"The filings are searchable, but have no vectors yet. {error}"]}
    return {"warnings": []}
