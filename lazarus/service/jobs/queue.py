"""Celery on Redis. A job is acknowledged only once done, so a dead worker's job runs again."""

import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any
from urllib.parse import parse_qs, urlsplit

from lazarus.errors import InputError, LazarusError, StoreError
from lazarus.settings import Settings

try:
    from celery import Celery
    from kombu.exceptions import OperationalError
    from redis import RedisError
except ImportError as error:
    raise InputError('A job queue needs an extra: pip install ".[queue]"') from error

Job = dict[str, Any]

#: Enough to keep a large pool of workers busy, without staging a whole corpus at once.
_OUTSTANDING = 128
_POLL_SECONDS = 0.2
#: How long no job may finish, beyond the time it takes to redeliver one, before giving up.
_PATIENCE_SECONDS = 900


class JobError(LazarusError):
    """A worker could not do a job, or no worker took it."""


def open_queue(settings: Settings) -> Celery:
    """A Celery app whose broker has been reached."""
    app = _celery(settings.queue_url.get_secret_value() if settings.queue_url else "")
    redelivery = settings.queue_redelivery
    app.conf.update(
        task_default_queue="lazarus",
        task_acks_late=True,
        worker_prefetch_multiplier=1,
        worker_enable_remote_control=False,
        broker_connection_max_retries=None,
        broker_transport_options={
            "visibility_timeout": redelivery,
            # Look for a dead worker's jobs every few seconds, not every hundred.
            "unacked_restore_interval": min(redelivery, 10),
            "unacked_restore_throttle": 1,
            "unacked_mutex_expire": 30,
        },
    )
    try:
        with app.connection() as connection:
            connection.ensure_connection(max_retries=0)
    except (OperationalError, ValueError) as error:
        raise StoreError(f"The job queue cannot be reached: {error}") from error
    return app


def _celery(url: str) -> Celery:
    if not url.startswith(("redis://", "rediss://")):
        raise InputError("Set LAZARUS_QUEUE_URL to a redis:// or rediss:// URL.")
    try:
        parts = urlsplit(url)
        if parts.scheme == "rediss" and "ssl_cert_reqs" not in parse_qs(parts.query):
            # Unless it is told, Celery's broker accepts any certificate.
            url = parts._replace(query=f"{parts.query}&ssl_cert_reqs=required".lstrip("&")).geturl()
        app = Celery("lazarus", broker=url, backend=url, set_as_current=False)
        _ = app.backend  # made on first use, which is when the URL's options are read
    except ValueError:
        # Not chained: a message may quote part of the URL, which may hold a password.
        raise InputError(
            "Bad setting. queue_url: check its port, database number and options. The ssl_ "
            "options need rediss://, and ssl_cert_reqs is required, optional or none."
        ) from None
    return app


def run_jobs(settings: Settings, kind: str, jobs: Iterable[Job]) -> Iterator[Job]:
    """Send the jobs, a bounded number at a time, and yield each result as it arrives."""
    patience = settings.queue_redelivery + _PATIENCE_SECONDS
    unsent = iter(jobs)
    pending: list[Any] = []
    with open_queue(settings) as app:
        try:
            while True:
                more = islice(unsent, _OUTSTANDING - len(pending))
                pending += [app.send_task(f"lazarus.{kind}", [job]) for job in more]
                if not pending:
                    return
                for finished in _await_any(pending, patience):
                    pending.remove(finished)
                    yield _outcome(finished)
        except (OperationalError, RedisError) as error:
            raise StoreError(f"The job queue failed; run this again to finish: {error}") from error


def _await_any(pending: list[Any], patience: float) -> list[Any]:
    deadline = time.monotonic() + patience
    while not (finished := [job for job in pending if job.ready()]):
        if time.monotonic() > deadline:
            raise JobError(f"No job has finished in {patience:,} s. Is `lazarus worker` running?")
        time.sleep(_POLL_SECONDS)
    return finished


def _outcome(finished: Any) -> Job:
    failed, result = finished.failed(), finished.result
    finished.forget()
    if failed:
        raise JobError(f"A job failed on its worker: {result}")
    outcome: Job = result
    return outcome
