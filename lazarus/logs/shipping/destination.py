"""What every destination of the audit trail offers."""

import socket
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Protocol

from lazarus.errors import LazarusError
from lazarus.logs.chain import Record

#: How long a collector may take to connect, and then to acknowledge a whole batch.
TIMEOUT_SECONDS = 30.0


class DeliveryError(LazarusError):
    """A destination did not acknowledge a batch. Nothing is lost: it will be sent again."""


class Destination(Protocol):
    """Its `str` is fit for a log."""

    @property
    def address(self) -> str:
        """Tells it from any other destination, and so names its cursor."""

    def send(self, records: Sequence[Record]) -> None:
        """Return once the records are acknowledged, or raise `DeliveryError`."""


@contextmanager
def time_limited(connection: socket.socket) -> Iterator[None]:
    """Cut the connection and raise `TimeoutError` if the exchange inside takes too long.

    A socket's own timeout is for each read, so a reply that drips would never reach it.
    """
    expired = threading.Event()
    # A duplicate, because the original may be closed, or be in the middle of a TLS read.
    with socket.fromfd(connection.fileno(), connection.family, connection.type) as duplicate:

        def cut() -> None:
            expired.set()
            with suppress(OSError):
                duplicate.shutdown(socket.SHUT_RDWR)

        timer = threading.Timer(TIMEOUT_SECONDS, cut)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
            # The cut looks like an orderly close, which must not pass for an acknowledgement.
            if expired.is_set():
                raise TimeoutError(f"it did not acknowledge them in {TIMEOUT_SECONDS:g} seconds")
