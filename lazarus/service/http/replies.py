"""Replies as JSON, as files, or as server-sent events while the work goes on."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack
from queue import Empty, SimpleQueue

from flask import Response, request
from pydantic import BaseModel

from lazarus.service.http.guards import held
from lazarus.service.http.problems import Problem, explain

EVENTS = "text/event-stream"
JSON_LINES = "application/x-ndjson"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
#: Often enough that proxies keep the connection, and that a client's leaving is noticed.
_HEARTBEAT_SECONDS = 5.0

Emit = Callable[[str, BaseModel], None]


def json_reply(value: BaseModel) -> Response:
    return Response(value.model_dump_json(), mimetype="application/json")


def file_reply(content: bytes | Iterator[str], media_type: str, name: str) -> Response:
    disposition = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, mimetype=media_type, headers=disposition)


def frame(value: BaseModel, event: str = "") -> str:
    return (f"event: {event}\n" if event else "") + f"data: {value.model_dump_json()}\n\n"


def progressive_reply(last_event: str, work: Callable[[Emit], BaseModel]) -> Response:
    """The work's result as JSON or, if the client accepts events, after all that it emits."""
    if request.accept_mimetypes.best_match(["application/json", EVENTS]) != EVENTS:
        return json_reply(work(lambda _event, _value: None))

    def framed(send: Callable[[str], None]) -> None:
        send(frame(work(lambda event, value: send(frame(value, event))), last_event))

    return event_stream(framed, lambda problem: frame(problem, "problem"))


def event_stream(
    work: Callable[[Callable[[str], None]], None], failure: Callable[[Problem], str]
) -> Response:
    """Stream the frames that the work sends, from a thread that takes over the request's place.

    An error before the first frame is an ordinary reply with its own status. The work runs to
    its end even if the client leaves, so that what it began is stored and recorded.
    """
    frames: SimpleQueue[str | None] = SimpleQueue()
    outcome: Future[None] = Future()

    def run(resources: ExitStack) -> None:
        try:
            with resources:
                work(frames.put)
            outcome.set_result(None)
        except Exception as error:  # noqa: BLE001 - handed to the request's own thread
            outcome.set_exception(error)
        frames.put(None)

    def next_frame() -> str | None:
        try:
            return frames.get(timeout=_HEARTBEAT_SECONDS)
        except Empty:
            return ": working\n\n"

    def stream(first: str | None) -> Iterator[str]:
        if first is not None:
            yield first
            yield from iter(next_frame, None)
        if error := outcome.exception():
            yield failure(explain(error))

    threading.Thread(target=run, args=(held().pop_all(),), daemon=True).start()
    if (first := next_frame()) is None:
        outcome.result()
    return Response(stream(first), mimetype=EVENTS, headers={"X-Accel-Buffering": "no"})
