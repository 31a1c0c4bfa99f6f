"""What every destination of the audit trail offers."""

from collections.abc import Sequence
from typing import Protocol

from lazarus.errors import LazarusError
from lazarus.logs.chain import Record

#: How long a collector may stay silent before the batch is given up and sent again.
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
