"""Child processes that read files, so that a file which hangs or crashes costs only itself.

They are plain subprocesses. `multiprocessing` would run an unguarded script again in each child,
and refuses to start from a daemon such as a Celery worker.
"""

import faulthandler
import gc
import importlib
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from itertools import islice
from queue import SimpleQueue
from typing import Any, Generic, NamedTuple, TypeVar

from lazarus.errors import LazarusError

Key = TypeVar("Key")
Result = TypeVar("Result")
#: Past this, a file is taken for a decompression bomb. A filing needs a tenth of it.
_MEMORY_BYTES = 4 * 2**30
_POLL_SECONDS = 0.5
_READERS = [f"lazarus.corpus.{name}" for name in ("ingest.orders", "readers.filing", "readers.pdf")]
#: Children that were started before there was work for them.
_EARLY: list["subprocess.Popen[bytes]"] = []


class Failed(NamedTuple):
    reason: str


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def starting_early(processes: int) -> Iterator[None]:
    """Have the next children load the readers now, while this process is still loading its own."""
    _EARLY.extend(_start(*_READERS) for _ in range(processes))
    try:
        yield
    finally:
        while _EARLY:
            with _EARLY.pop() as process:
                process.kill()


def run_apart(
    calls: Iterable[tuple[Key, Callable[[], Result]]],
    *,
    processes: int,
    timeout: float,
    stop: threading.Event | None = None,
) -> Generator[tuple[Key, Result | Failed], None, None]:
    """Make each call in a child process, and yield its key and its result as it finishes.

    The calls must pickle. Only a few results are held at once, however slowly they are taken.
    Closing the iterator ends the children, and so does `stop`, from any thread.
    """
    children = [Child[Result](timeout) for _ in range(processes)]
    idle: SimpleQueue[Child[Result]] = SimpleQueue()
    for child in children:
        idle.put(child)

    def run(key: Key, call: Callable[[], Result]) -> tuple[Key, Result | Failed]:
        child = idle.get()
        try:
            return key, child.run(call)
        finally:
            idle.put(child)

    waiting = iter(calls)
    running: set[Future[tuple[Key, Result | Failed]]] = set()
    threads = ThreadPoolExecutor(processes, thread_name_prefix="parser")
    try:
        while running := running | {
            threads.submit(run, *pair) for pair in islice(waiting, 2 * processes - len(running))
        }:
            done, running = wait(running, _POLL_SECONDS, FIRST_COMPLETED)
            if stop and stop.is_set():
                return
            yield from (future.result() for future in done)
    finally:
        for child in children:
            child.retire()
        threads.shutdown(cancel_futures=True)
        for child in children:
            child.reap()


class Child(Generic[Result]):
    """One process, started when first needed and again after it dies."""

    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._process: subprocess.Popen[bytes] | None = None
        self._retired = False
        self._lock = threading.Lock()

    def run(self, call: Callable[[], Result]) -> Result | Failed:
        with self._lock:
            if self._retired:
                return Failed("reading was stopped")
            process = self._process = self._process or _next_child()
        assert process.stdin and process.stdout
        watchdog = threading.Timer(self._timeout, process.kill)
        watchdog.start()
        try:
            pickle.dump((call, self._timeout), process.stdin)
            process.stdin.flush()
            result: Result | Failed = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            timed_out = not watchdog.is_alive() or watchdog.finished.wait(0.05)
            return Failed(self._cause(self.reap(), timed_out))
        finally:
            watchdog.cancel()
        return result

    def retire(self) -> None:
        with self._lock:
            self._retired = True
            if self._process:
                self._process.kill()

    def reap(self) -> int:
        """End the process, and return its exit status."""
        with self._lock:
            process, self._process = self._process, None
        if process is None:
            return 0
        with suppress(OSError), process:
            process.kill()
        return process.wait()

    def _cause(self, status: int, timed_out: bool) -> str:
        if timed_out:
            return f"reading it took more than the limit of {self._timeout:g} seconds"
        how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        return f"it crashed the parser ({how})"


def _next_child() -> "subprocess.Popen[bytes]":
    with suppress(IndexError):
        return _EARLY.pop()
    return _start()


def _start(*preload: str) -> "subprocess.Popen[bytes]":
    # The children are the parallelism, so the libraries in them need no threads of their own.
    single = dict.fromkeys(("OMP_THREAD_LIMIT", "OPENBLAS_NUM_THREADS"), "1")
    # They handle untrusted bytes, and have no use for a key or a password.
    plain = {k: v for k, v in os.environ.items() if not k.startswith(("LAZARUS_", "OPENAI_"))}
    path = os.pathsep.join(entry or os.curdir for entry in sys.path)
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve(*{preload!r})"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=plain | single | {"PYTHONPATH": path},
    )


def serve(*preload: str) -> None:
    """The child's side: answer calls until the parent closes the pipe, or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not land among the replies
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the limit is already lower
            resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, _MEMORY_BYTES))
    # Reading makes millions of small objects and few cycles.
    gc.set_threshold(100_000)
    for module in preload:
        importlib.import_module(module)
    with suppress(EOFError, BrokenPipeError):
        while True:
            call, timeout = pickle.load(sys.stdin.buffer)
            # Ends a hung child whose parent was killed, and so cannot end it.
            faulthandler.dump_traceback_later(timeout + 5, exit=True)
            reply = _attempt(call)
            faulthandler.cancel_dump_traceback_later()
            replies.write(pickle.dumps(reply))
            replies.flush()
    os._exit(0)


def _attempt(call: Callable[[], Any]) -> Any:
    try:
        return call()
    except LazarusError as error:
        return Failed(str(error))
    except MemoryError:
        return Failed(f"reading it needs more than {_MEMORY_BYTES // 2**30} GB of memory")
    except Exception as error:  # noqa: BLE001 - any fault of a parser is this file's failure
        return Failed(f"it crashed the parser ({type(error).__name__}: {error})")
