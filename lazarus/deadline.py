"""The time that a request may take. Work that can run long calls `check`, and so ends itself."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from time import monotonic

from lazarus.errors import DeadlineError


@dataclass(slots=True)
class _Limit:
    seconds: float
    ends: float


_limit: ContextVar[_Limit | None] = ContextVar("deadline", default=None)


@contextmanager
def within(seconds: float) -> Iterator[None]:
    """Give the work inside, on this thread, that many seconds."""
    token = _limit.set(_Limit(seconds, monotonic() + seconds))
    try:
        yield
    finally:
        _limit.reset(token)


def check() -> None:
    """Raise `DeadlineError` if the time is up. Outside `within`, do nothing."""
    limit = _limit.get()
    if limit is not None and monotonic() > limit.ends:
        raise DeadlineError(
            f"The request was stopped after {limit.seconds:g} seconds of work. "
            "Ask for less at once, or raise LAZARUS_REQUEST_DEADLINE."
        )


@contextmanager
def paused() -> Iterator[None]:
    """Leave out the time spent inside: a wait with a limit of its own, or a model's loading."""
    check()
    limit, started = _limit.get(), monotonic()
    token = _limit.set(None)
    try:
        yield
    finally:
        _limit.reset(token)
        if limit is not None:
            limit.ends += monotonic() - started
