"""HTTP collectors: any that takes NDJSON, and Splunk's HTTP Event Collector."""

import json
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import SplitResult

from lazarus.errors import InputError
from lazarus.logs import chain
from lazarus.logs.chain import Record
from lazarus.logs.shipping.destination import TIMEOUT_SECONDS, DeliveryError, time_limited


@dataclass(frozen=True)
class _Collector:
    url: SplitResult
    token: str | None = field(repr=False)

    def __post_init__(self) -> None:
        if self.token and not (self.token.isascii() and self.token.isprintable()):
            raise InputError("Bad setting. audit_collector_token: not fit for an HTTP header")

    def __str__(self) -> str:
        return self.url._replace(query="").geturl()

    @property
    def address(self) -> str:
        return self.url.geturl()

    def _post(self, path: str, lines: Iterable[Record], media_type: str, scheme: str) -> bytes:
        """`http.client` obeys no redirect or proxy, so records go only where they are sent."""
        body = "".join(f"{chain.canonical(line)}\n" for line in lines).encode()
        headers = {"Content-Type": media_type}
        if self.token:
            headers["Authorization"] = f"{scheme} {self.token}"
        connect = HTTPSConnection if self.url.scheme == "https" else HTTPConnection
        target = f"{path}?{self.url.query}" if self.url.query else path
        try:
            with closing(connect(self.url.netloc, timeout=TIMEOUT_SECONDS)) as connection:
                connection.connect()
                with time_limited(connection.sock):
                    connection.request("POST", target, body, headers)
                    reply = connection.getresponse()
                    content = reply.read(4096)
        except (OSError, HTTPException, UnicodeError) as error:
            raise DeliveryError(f"{self} did not take the records: {error}") from error
        if not 200 <= reply.status < 300:
            raise DeliveryError(f"{self} refused the records with HTTP {reply.status}.")
        return content


class NdjsonCollector(_Collector):
    def send(self, records: Sequence[Record]) -> None:
        self._post(self.url.path or "/", records, "application/x-ndjson", "Bearer")


class SplunkCollector(_Collector):
    def send(self, records: Sequence[Record]) -> None:
        path = self.url.path.rstrip("/") or "/services/collector/event"
        reply = self._post(path, map(_envelope, records), "application/json", "Splunk")
        try:
            accepted = json.loads(reply)["code"] == 0
        except (ValueError, KeyError, TypeError):
            accepted = False
        # A proxy's sign-in page also comes with a 200.
        if not accepted:
            raise DeliveryError(f"{self} did not answer as an HTTP Event Collector does.")


def _envelope(record: Record) -> Record:
    seconds = round(datetime.fromisoformat(record["time"]).timestamp(), 3)
    return {"time": seconds, "source": "lazarus", "sourcetype": "lazarus:audit", "event": record}
