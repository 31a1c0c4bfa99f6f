"""Health, metrics, and who the caller is."""

from typing import Literal

from flask import Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from werkzeug.exceptions import ServiceUnavailable

from lazarus.errors import StoreError
from lazarus.logs.console import get_logger
from lazarus.service.http.described import blueprint, content
from lazarus.service.http.guards import caller
from lazarus.service.http.replica import current_replica
from lazarus.service.http.replies import json_reply
from lazarus.values.base import Frozen
from lazarus.values.caller import OWNER, Role

_log = get_logger(__name__)
api = blueprint("status", keyed=False)


class Health(Frozen):
    status: Literal["ok"] = "ok"


class Me(Frozen):
    name: str
    role: Role
    #: None means every collection.
    collections: tuple[str, ...] | None
    keyed: bool
    max_file_mb: int


@api.get("/healthz", responses={200: Health})
def healthz() -> Response:
    """Whether the process is alive. It waits for no worker and no database."""
    return json_reply(Health())


@api.get("/readyz", responses={200: Health})
def readyz() -> Response:
    """Whether queries can be served: 503 while the store cannot be read."""
    try:
        current_replica().engine.corpus()
    except StoreError as error:
        # Anyone may ask, so the cause, which can name the database's host, is only logged.
        _log.error("not ready", reason=str(error))
        raise ServiceUnavailable("The store cannot be read.") from error
    return json_reply(Health())


@api.get("/metrics", responses={200: content("Metrics.", "text/plain")}, security=[{"key": []}])
def metrics() -> Response:
    """This replica's metrics, for Prometheus."""
    text = generate_latest(current_replica().metrics.registry)
    return Response(text, content_type=CONTENT_TYPE_LATEST)


@api.get("/v1/me", responses={200: Me}, security=[{"key": []}])
def me() -> Response:
    """Who the caller is, and what they may do."""
    who = caller()
    return json_reply(
        Me(
            name=who.name,
            role=who.role,
            collections=None if who.collections is None else tuple(sorted(who.collections)),
            keyed=who != OWNER,
            max_file_mb=current_replica().engine.settings.max_file_mb,
        )
    )
