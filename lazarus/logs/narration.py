"""A request's records as plain lines for a terminal."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from lazarus.logs.chain import Record
from lazarus.logs.trail import ENVELOPE

_WIDEST_VALUE = 400


def narrate(events: Sequence[Record]) -> Iterator[str]:
    """Every field of every event, with long values cut short."""
    opening = events[0]
    yield printable(
        f"{opening['request_kind']} {opening['request_id']} by {opening['caller']} "
        f"({opening['caller_role']}) at {opening['time']}"
    )
    for event in events:
        author = "" if event["caller"] == opening["caller"] else f" by {event['caller']}"
        yield printable(f"#{event['sequence']} {event['time'][11:23]} {event['event']}{author}")
        for name, value in event.items():
            if name not in ENVELOPE:
                yield from map(printable, _field(name, value, "    "))


def printable(text: str) -> str:
    """The text with control characters spelt out, so that it cannot drive a terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def _field(name: str, value: Any, indent: str) -> Iterator[str]:
    if value is None or value in ("", [], {}):
        return
    if isinstance(value, list) and isinstance(value[0], dict):
        yield f"{indent}{name}:"
        yield from (f"{indent}  - {_inline(item)}" for item in value)
    elif isinstance(value, dict) and len(_inline(value)) > _WIDEST_VALUE and name != "settings":
        yield f"{indent}{name}:"
        for inner, content in value.items():
            yield from _field(inner, content, f"{indent}  ")
    else:
        yield f"{indent}{name}: {_inline(value)}"


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        given = {k: v for k, v in value.items() if v is not None and v not in ("", [])}
        # Short values first, so that a page and a score are never what is cut.
        text = ", ".join(sorted((f"{k}={_inline(v)}" for k, v in given.items()), key=len))
    else:
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _WIDEST_VALUE else f"{text[:_WIDEST_VALUE]}…"
