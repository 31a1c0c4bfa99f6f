"""The stored form of an audit record: canonical JSON, linked by SHA-256, signed by HMAC.

Exports and collectors hold records in this form, so it can never change.
"""

import hashlib
import hmac
import json
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

Record = dict[str, Any]

#: What the first record names as `previous`.
GENESIS = "0" * 64
CHECKPOINT = "checkpoint"
#: The fields that are also columns, so that records can be found by them.
INDEXED = ("sequence", "request_id", "time", "event", "caller")


def canonical(record: Mapping[str, Any]) -> str:
    """The one spelling of a record. It is ASCII, so no database or collector can alter it."""
    return json.dumps(record, sort_keys=True, separators=(",", ":"))


def digest(body: str) -> str:
    return hashlib.sha256(body.encode(errors="surrogatepass")).hexdigest()


def altered(records: Iterable[Record]) -> list[int]:
    """The sequence numbers of the records that do not match their own hashes."""
    return [
        record["sequence"]
        for record in records
        if digest(canonical({n: v for n, v in record.items() if n != "hash"})) != record["hash"]
    ]


def signature(checkpoint: Mapping[str, Any], key: str) -> str:
    """Covers the checkpoint's place and its `previous` hash, and so every record before it."""
    signed = {
        name: value for name, value in checkpoint.items() if name not in ("signature", "hash")
    }
    return hmac.new(key.encode(), canonical(signed).encode(), "sha256").hexdigest()


def timestamp(moment: datetime | None = None) -> str:
    """UTC at a fixed width, so that times sort as text."""
    moment = (moment or datetime.now(UTC)).astimezone(UTC)
    return moment.isoformat(timespec="microseconds").replace("+00:00", "Z")
