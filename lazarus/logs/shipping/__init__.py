"""Copying the audit trail to files and collectors, at least once, away from the answering path."""

import threading
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from urllib.parse import urlsplit

from lazarus.errors import InputError, StoreError
from lazarus.logs import chain
from lazarus.logs.chain import Record
from lazarus.logs.console import get_logger
from lazarus.logs.shipping.destination import DeliveryError, Destination
from lazarus.logs.shipping.files import DatedFiles
from lazarus.logs.shipping.http import NdjsonCollector, SplunkCollector
from lazarus.logs.shipping.syslog import RelpCollector, TcpCollector
from lazarus.logs.trail import AuditTrail, Selection
from lazarus.settings import Settings
from lazarus.store.cursors import Cursor, read_cursor, write_cursor

__all__ = ["DeliveryError", "follow", "open_destination", "ship"]

_log = get_logger(__name__)
_BATCH_RECORDS = 200
#: Under the 1 MB that Splunk Cloud and nginx accept by default.
_BATCH_BYTES = 512 * 1024
_POLL_SECONDS, _LONGEST_BACKOFF = 1.0, 30.0


def open_destination(address: str, settings: Settings) -> Destination:
    """A folder, or a `relp`, `syslog`, `http(s)` or `splunk+http(s)` URL."""
    if "://" not in address:
        return DatedFiles(Path(address).expanduser().resolve())
    try:
        url = urlsplit(address)
        host, port = url.hostname, url.port
    except ValueError as error:
        raise InputError(f"The destination is not a URL: {error}") from error
    if not host or url.username or url.password:
        raise InputError(
            "A destination names a host and no login: put a token in LAZARUS_AUDIT_COLLECTOR_TOKEN."
        )
    secret = settings.audit_collector_token
    token = secret.get_secret_value().strip() if secret else None
    match url.scheme:
        case "relp":
            return RelpCollector(host, port or 2514)
        case "syslog":
            return TcpCollector(host, port or 514)
        case "http" | "https":
            return NdjsonCollector(url, token)
        case "splunk+http" | "splunk+https":
            return SplunkCollector(url._replace(scheme=url.scheme.removeprefix("splunk+")), token)
    raise InputError(
        f"Cannot ship by {url.scheme!r}. Give a folder, or a relp, syslog, http, https, "
        "splunk+http or splunk+https URL."
    )


def ship(trail: AuditTrail, destination: Destination) -> int:
    """Send what the destination has not acknowledged, and return how many records that was.

    The cursor moves only after an acknowledgement, so a crash repeats at most one batch.
    """
    name = chain.digest(destination.address)
    cursor = read_cursor(trail.database, name)
    records = trail.records(Selection(after_sequence=cursor.sequence - 1 if cursor else 0))
    if cursor and next(records, {}).get("hash") != cursor.hash:
        raise StoreError(
            f"Record {cursor.sequence} is no longer what was shipped to {destination}. "
            "Run `lazarus audit verify`."
        )
    sent = 0
    for batch in _batches(records):
        destination.send(batch)
        write_cursor(trail.database, name, Cursor(batch[-1]["sequence"], batch[-1]["hash"]))
        sent += len(batch)
    return sent


def follow(trail: AuditTrail, destination: Destination, stop: threading.Event) -> None:
    """Ship new records until told to stop, waiting out a collector or a database that is down."""
    pause = 0.0
    while not stop.wait(pause):
        try:
            if sent := ship(trail, destination):
                _log.info("shipped", destination=str(destination), records=sent)
            pause = _POLL_SECONDS
        except (DeliveryError, StoreError) as error:
            pause = min(max(2 * pause, _POLL_SECONDS), _LONGEST_BACKOFF)
            _log.warning("shipping held up", reason=str(error), retry_in_seconds=pause)


def _batches(records: Iterator[Record]) -> Iterator[list[Record]]:
    while True:
        batch, size = [], 0
        for record in islice(records, _BATCH_RECORDS):
            batch.append(record)
            size += len(chain.canonical(record))
            if size >= _BATCH_BYTES:
                break
        if not batch:
            return
        yield batch
