"""Many questions in one request."""

from typing import Any, Literal

from flask import Response, request
from flask_openapi.models.file import FileStorage
from flask_openapi.models.request_body import RequestBody
from pydantic import BaseModel, Field, ValidationError

from lazarus.corpus.readers.sheet_files import MAX_SHEET_BYTES
from lazarus.errors import InputError
from lazarus.service.batch.links import link_to_page
from lazarus.service.batch.plans import BatchPlan, make_plan, open_batch
from lazarus.service.batch.questions import BatchQuestion, Lists
from lazarus.service.batch.results import Batch, recall_batch
from lazarus.service.batch.running import end_batch, run_batch
from lazarus.service.batch.sheets import as_csv, as_xlsx
from lazarus.service.http.described import RecordPath, Strict, Text, also_replies_in, blueprint
from lazarus.service.http.guards import MEGABYTE, caller
from lazarus.service.http.problems import invalid_response
from lazarus.service.http.replica import current_replica
from lazarus.service.http.replies import XLSX, Emit, file_reply, json_reply, progressive_reply
from lazarus.service.http.uploads import NO_FILE, receive
from lazarus.values.base import Frozen
from lazarus.values.search import Filters

api = blueprint("batches")

_FORM = "multipart/form-data"


class BatchRequest(Strict):
    """Questions as they are, and then each metric for each company and period."""

    questions: tuple[Text, ...] = ()
    companies: tuple[Text, ...] = Field((), examples=[["Nonesuch"]])
    metrics: tuple[Text, ...] = Field((), examples=[["revenue", "gross margin"]])
    periods: tuple[Text, ...] = Field((), examples=[["FY2023", "FY2024"]])
    filters: Filters | None = None


class BatchUpload(Strict):
    """A sheet, and the lists that fill the blanks in its rows."""

    file: FileStorage = Field(description="CSV, TSV, xlsx or JSON Lines.")
    companies: tuple[Text, ...] = ()
    metrics: tuple[Text, ...] = ()
    periods: tuple[Text, ...] = ()
    collection: Text | None = None


class Format(BaseModel):
    format: Literal["json", "csv", "xlsx"] = Field("json", description="What the reply is in.")


class Waiting(Format):
    wait: bool = Field(True, description="False replies at once, with 202 and the batch's id.")


class FromRow(Format):
    offset: int = Field(0, ge=0, le=1_000_000_000, description="How many rows to leave out.")


class Plan(Frozen):
    id: str
    questions: tuple[BatchQuestion, ...]


@api.post("/v1/batches", responses={200: Batch, 202: Batch})
def ask_batch(query: Waiting) -> Response:
    """Answer many questions, one at a time, taking turns with other callers.

    With `Accept: text/event-stream`, a `plan` event and then `row` events precede the `batch`.
    """
    replica, who = current_replica(), caller()
    try:
        plan = _from_form() if request.mimetype == _FORM else _from_json()
    except ValidationError as error:
        return invalid_response(error)
    if not query.wait:
        batch_id = open_batch(replica.engine, who, plan)
        replica.batches.wake()
        reply = json_reply(recall_batch(replica.engine, who, batch_id))
        reply.status_code, reply.location = 202, f"batches/{batch_id}"
        return reply

    def work(emit: Emit) -> Batch:
        return run_batch(
            replica.engine,
            who,
            plan,
            replica.ask,
            on_row=lambda row: emit("row", row),
            on_open=lambda batch_id: emit("plan", Plan(id=batch_id, questions=plan.questions)),
        )

    if query.format == "json":
        return progressive_reply("batch", work)
    return _formatted(work(lambda _event, _value: None), query)


@api.get("/v1/batches/<id>", responses={200: Batch})
def batch(path: RecordPath, query: FromRow) -> Response:
    """A batch as it stands, with reviewers' decisions, as JSON, CSV or xlsx."""
    return _formatted(
        recall_batch(current_replica().engine, caller(), path.id, query.offset), query
    )


@api.post("/v1/batches/<id>/stop", responses={200: Batch})
def stop_batch(path: RecordPath) -> Response:
    """Ask no more of a batch's questions. The answers so far are kept."""
    end_batch(current_replica().engine, path.id, caller())
    return json_reply(recall_batch(current_replica().engine, caller(), path.id))


def _from_json() -> BatchPlan:
    body = BatchRequest.model_validate(request.get_json())
    lists = Lists(body.companies, body.metrics, body.periods)
    return make_plan(current_replica().engine, caller(), body.questions, lists, None, body.filters)


def _from_form() -> BatchPlan:
    if "file" not in request.files:
        raise InputError(NO_FILE)
    lists = {name: request.form.getlist(name) for name in Lists._fields}
    form = BatchUpload.model_validate({**request.form, **request.files, **lists})
    path = receive(form.file, MAX_SHEET_BYTES // MEGABYTE)
    filters = Filters(collection=form.collection) if form.collection else None
    return make_plan(current_replica().engine, caller(), (), Lists(**lists), path, filters)


def _formatted(batch: Batch, wanted: Format) -> Response:
    if wanted.format == "csv":
        return file_reply(as_csv(batch), "text/csv", f"batch-{batch.id}.csv")
    if wanted.format == "xlsx":
        workbook = as_xlsx(batch, link_to_page(request.url_root))
        return file_reply(workbook, XLSX, f"batch-{batch.id}.xlsx")
    return json_reply(batch)


def _describe_bodies() -> None:
    """The library gives a route one kind of body, and this one has two."""
    content: dict[str, Any] = {}
    for media_type, model in (("application/json", BatchRequest), (_FORM, BatchUpload)):
        schema = model.model_json_schema(ref_template="#/components/schemas/{model}")
        schema.pop("$defs", None)  # the routes for questions describe the filters
        content[media_type] = {"schema": schema}
    operation = api.paths["/v1/batches"].post
    operation.requestBody = RequestBody.model_validate({"content": content, "required": True})


_describe_bodies()
also_replies_in(api, "/v1/batches", "post", "text/csv", XLSX)
also_replies_in(api, "/v1/batches/{id}", "get", "text/csv", XLSX)
