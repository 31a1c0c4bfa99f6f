"""What keeps a replica responsive: a rate for each caller, and a bound on work in hand."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from werkzeug.exceptions import ServiceUnavailable, TooManyRequests

T = TypeVar("T")


class RateLimit:
    """A token bucket for each caller, which holds a minute's worth of requests."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_minute = per_minute
        self._clock = clock
        self._buckets: dict[str, tuple[float, float]] = {}
        self._lock = threading.Lock()

    def spend(self, name: str) -> None:
        """Count one request, or raise 429 with the seconds until the next is allowed."""
        per_second = self._per_minute / 60
        with self._lock:
            now = self._clock()
            tokens, then = self._buckets.get(name, (self._per_minute, now))
            tokens = min(self._per_minute, tokens + (now - then) * per_second)
            if tokens < 1:
                raise TooManyRequests(
                    f"The limit is {self._per_minute:,} requests a minute.",
                    retry_after=math.ceil((1 - tokens) / per_second),
                )
            self._buckets[name] = (tokens - 1, now)


class Capacity:
    """Many requests may wait, but few questions run.

    Answering holds the interpreter lock, so more threads would finish no sooner, and would
    starve the health checks.
    """

    def __init__(self, places: int, workers: int) -> None:
        self._places = places
        self._lock = threading.Lock()
        self._workers = ThreadPoolExecutor(workers, thread_name_prefix="question")
        self.taken = 0

    @contextmanager
    def place(self) -> Iterator[None]:
        """Hold a place for one request, or raise 503 at once if there is none."""
        with self._lock:
            if self.taken >= self._places:
                raise ServiceUnavailable("The service is at capacity. Try again.", retry_after=2)
            self.taken += 1
        try:
            yield
        finally:
            with self._lock:
                self.taken -= 1

    def in_turn(self, work: Callable[[], T]) -> T:
        """Wait for a worker, first come first served, and return what the work returns."""
        try:
            turn = self._workers.submit(work)
        except RuntimeError as error:
            raise ServiceUnavailable("The service is shutting down.") from error
        return turn.result()

    def close(self) -> None:
        self._workers.shutdown(wait=False, cancel_futures=True)
