"""Reading stale filings again beside a running service, which goes on answering from them."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from lazarus.engine import Engine
from lazarus.errors import LazarusError
from lazarus.logs.console import get_logger

_log = get_logger(__name__)
#: Long enough to end the child process. Embedding, which may be under way, is not waited for.
_STOP_SECONDS = 3


@contextmanager
def rereading_in_background(engine: Engine) -> Iterator[None]:
    """Work through them in one child process while the block lasts. A later start does the rest."""
    stopping = threading.Event()

    def progress(_stage: str, done: int, total: int, _name: str) -> None:
        _log.info("reading stale filings again", done=done, total=total)

    def work() -> None:
        try:
            for failure in engine.reread(None, progress, stopping).failed:
                _log.warning(
                    "a stale filing stays as it was", file=failure.name, reason=failure.reason
                )
        except LazarusError as error:
            _log.warning("reading stale filings again has stopped", reason=str(error))

    thread = threading.Thread(target=work, name="rereading", daemon=True)
    if engine.settings.reread and any(filing.stale for filing in engine.corpus().filings):
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        if thread.is_alive():
            thread.join(_STOP_SECONDS)
