"""Errors as RFC 9457 problem documents."""

from http import HTTPStatus

from flask import Response, request
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException

from lazarus import errors
from lazarus.logs.console import get_logger
from lazarus.store.reviews import AlreadyDecidedError
from lazarus.values.base import Frozen

_log = get_logger(__name__)

MEDIA_TYPE = "application/problem+json"
_RETRY_SECONDS = "5"
_MOST_FAULTS = 10
_STATUSES: dict[type[errors.LazarusError], int] = {
    AlreadyDecidedError: 409,
    errors.InputError: 422,
    errors.NotFoundError: 404,
    errors.AccessError: 403,
    errors.StoreError: 503,
    errors.ModelError: 503,
    errors.DeadlineError: 504,
    errors.LazarusError: 500,
}


class Problem(Frozen):
    """An error, as RFC 9457 describes it."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str

    @classmethod
    def of(cls, status: int, detail: str) -> "Problem":
        return cls(title=HTTPStatus(status).phrase, status=status, detail=detail)

    def response(self) -> Response:
        return Response(self.model_dump_json(), self.status, mimetype=MEDIA_TYPE)


def explain(error: BaseException) -> Problem:
    """What to tell the caller. A fault of the service is logged, and a bug is only logged."""
    if isinstance(error, HTTPException):
        return Problem.of(error.code or 500, error.description or "")
    if not isinstance(error, errors.LazarusError):
        _log.error("request failed", exc_info=error)
        return Problem.of(500, "The service failed. Its log has the cause.")
    status = next(code for kind, code in _STATUSES.items() if isinstance(error, kind))
    if status >= 500:
        _log.error("request failed", reason=str(error))
    return Problem.of(status, str(error))


def error_response(error: Exception) -> Response:
    problem = explain(error)
    if problem.status in (401, 403):
        origin = {"address": request.remote_addr, "route": str(request.url_rule)}
        _log.warning("request refused", reason=problem.detail, **origin)
    response = problem.response()
    if isinstance(error, HTTPException):
        response.headers.extend(h for h in error.get_headers() if h[0] != "Content-Type")
    if response.status_code == 503:
        response.headers.setdefault("Retry-After", _RETRY_SECONDS)
    return response


def invalid_response(error: ValidationError) -> Response:
    """Name the fields at fault, without echoing what was sent."""
    faults = (
        f"{'.'.join(map(str, fault['loc']))[:100] or 'body'}: {fault['msg']}."
        for fault in error.errors()[:_MOST_FAULTS]
    )
    return Problem.of(422, " ".join(faults)).response()
