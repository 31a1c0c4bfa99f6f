"""What every request passes on its way in, and what every reply carries on its way out."""

import ipaddress
import time
from contextlib import ExitStack
from urllib.parse import urlsplit

from flask import Flask, Response, g, request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Forbidden, RequestEntityTooLarge, Unauthorized

from lazarus.corpus.readers.sheet_files import MAX_SHEET_BYTES
from lazarus.service.access import require
from lazarus.service.http.replica import Replica, current_replica
from lazarus.service.memos.files import MAX_MEMO_BYTES
from lazarus.values.caller import OWNER, Caller, Role

MEGABYTE = 1024 * 1024
#: The most that a request may carry, besides an uploaded file.
BODY_LIMIT = 4 * MEGABYTE
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' blob: data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def guard(app: Flask) -> None:
    app.before_request(_admit)
    app.after_request(_stamp)
    app.teardown_request(lambda _error: g.pop("held", ExitStack()).close())


def caller(role: Role = "reader") -> Caller:
    """Who made this request. Raises `AccessError` unless they have at least this role."""
    return require(g.caller, role)


def held() -> ExitStack:
    """What this request holds, such as its place. It is let go when the work ends."""
    stack: ExitStack = g.held
    return stack


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _admit() -> None:
    g.began, g.held = time.perf_counter(), ExitStack()
    # Only the web page, the docs and the health checks are open to all: they show no data.
    if not request.path.startswith(("/v1/", "/metrics")):
        return
    replica = current_replica()
    g.caller = _identify(replica)
    _limit_body(replica)
    if request.path != "/metrics":  # an overloaded replica must still be able to say so
        replica.rate.spend(g.caller.name)
        held().enter_context(replica.capacity.place())


def _identify(replica: Replica) -> Caller:
    given = request.authorization
    secret = given.token if given and given.type == "bearer" else None
    if secret and (holder := replica.keys.holder(secret)):
        return holder
    if replica.keys.in_use():
        detail = "The key is unknown or revoked." if secret else "Send a key as a bearer token."
        raise Unauthorized(detail, www_authenticate=WWWAuthenticate("bearer"))
    _refuse_other_sites()
    return OWNER


def _refuse_other_sites() -> None:
    """With no key to ask for, only these checks keep out a page open in the user's browser."""
    # A hostile site can point its own name at 127.0.0.1, but cannot change the Host it sends.
    if not is_loopback(urlsplit(f"//{request.host}").hostname or ""):
        raise Forbidden("Without keys, the service answers only to localhost or 127.0.0.1.")
    foreign = request.origin not in (None, f"{request.scheme}://{request.host}")
    if foreign or request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        raise Forbidden("Without keys, the service does not answer other sites' pages.")


def _limit_body(replica: Replica) -> None:
    upload = {
        "documents.upload": replica.engine.settings.max_file_mb * MEGABYTE,
        "memos.check_memo": MAX_MEMO_BYTES,
        "batches.ask_batch": MAX_SHEET_BYTES if request.mimetype == "multipart/form-data" else 0,
    }.get(request.endpoint or "")
    allowed = upload or BODY_LIMIT
    # An upload's form adds a little to the file's own size, which its route checks exactly.
    if (request.content_length or 0) > allowed + (MEGABYTE // 16 if upload else 0):
        raise RequestEntityTooLarge(f"The limit is {allowed // MEGABYTE} MB.")


def _stamp(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    route = f"{request.method} {request.url_rule}" if request.url_rule else "other"
    seconds = time.perf_counter() - g.began
    current_replica().metrics.count_request(route, response.status_code, seconds)
    return response
