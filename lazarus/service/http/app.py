"""The WSGI application."""

import copy
from importlib.metadata import version
from typing import Any

from flask import Request
from flask_openapi.openapi import OpenAPI
from pydantic_core import from_json
from werkzeug.exceptions import BadRequest

from lazarus.service.http.guards import guard
from lazarus.service.http.problems import Problem, error_response, invalid_response
from lazarus.service.http.replica import Replica
from lazarus.service.http.routes import (
    answers,
    audit,
    batches,
    chat,
    diff,
    documents,
    history,
    memos,
    pages,
    reviews,
    site,
    statements,
    status,
)


class _JsonRequest(Request):
    def get_json(self, *_args: Any, **_kwargs: Any) -> Any:
        """The body as JSON whatever its declared type, or 400 with the place of the fault."""
        try:
            # Unlike the standard parser, this one refuses lone surrogates and endless nesting.
            return from_json(self.get_data().decode("utf-8-sig"), allow_inf_nan=False)
        except ValueError as error:
            raise BadRequest(f"The body is not JSON in UTF-8: {error}.") from error


def create_app(replica: Replica) -> OpenAPI:
    app = OpenAPI(
        __name__,
        info={"title": "Lazarus", "version": version("lazarus-rag")},
        security_schemes={"key": {"type": "http", "scheme": "bearer"}},
        validation_error_model=Problem,
        validation_error_callback=invalid_response,
        doc_ui=False,
        static_folder=None,
    )
    app.openapi_version = "3.1.0"  # few client generators read the default, 3.2
    app.request_class = _JsonRequest
    app.extensions["lazarus"] = replica
    app.register_error_handler(Exception, error_response)
    guard(app)
    analysis = (answers, statements, diff, batches, memos)
    for routes in (*analysis, documents, pages, history, reviews, audit, chat, status):
        app.register_api(routes.api)
    app.register_blueprint(site.pages)
    app.add_url_rule("/openapi.json", "openapi", lambda: _description(app, replica))
    return app


def _description(app: OpenAPI, replica: Replica) -> dict[str, Any]:
    """It asks for a key only once the service does."""
    description: dict[str, Any] = copy.deepcopy(app.api_doc)
    if not replica.keys.in_use():
        for operations in description["paths"].values():
            for operation in operations.values():
                operation.pop("security", None)
    return description
