"""Many questions in one request."""

from itertools import chain
from typing import Literal

from flask import Response
from pydantic import BaseModel, Field

from lazarus.service.batch.questions import BatchQuestion, crossed
from lazarus.service.batch.running import Batch, checked, recall_batch, run_batch
from lazarus.service.batch.sheets import as_csv, as_xlsx
from lazarus.service.http.described import RecordPath, Strict, Text, blueprint
from lazarus.service.http.guards import caller
from lazarus.service.http.replica import current_replica
from lazarus.service.http.replies import XLSX, Emit, file_reply, json_reply, progressive_reply
from lazarus.values.answer import Answer
from lazarus.values.base import Frozen
from lazarus.values.search import Filters

api = blueprint("batches")


class BatchRequest(Strict):
    """Questions as they are, and then each metric for each company and period."""

    questions: tuple[Text, ...] = ()
    companies: tuple[Text, ...] = Field((), examples=[["Nonesuch"]])
    metrics: tuple[Text, ...] = Field((), examples=[["revenue", "gross margin"]])
    periods: tuple[Text, ...] = Field((), examples=[["FY2023", "FY2024"]])
    filters: Filters | None = None


class Format(BaseModel):
    format: Literal["json", "csv", "xlsx"] = Field("json", description="What the reply is in.")


class Plan(Frozen):
    questions: list[BatchQuestion]


@api.post("/v1/batches", responses={200: Batch})
def ask_batch(query: Format, body: BatchRequest) -> Response:
    """Answer many questions, one at a time, taking turns with other callers.

    With `Accept: text/event-stream`, a `plan` event and then `row` events precede the `batch`.
    """
    replica, who = current_replica(), caller()
    given = (BatchQuestion(question=question) for question in body.questions)
    made = crossed(body.companies, body.metrics, body.periods)
    questions = checked(replica.engine, chain(given, made))

    def ask(question: str) -> Answer:
        return replica.ask(who, question, body.filters)

    def work(emit: Emit) -> Batch:
        emit("plan", Plan(questions=questions))
        return run_batch(replica.engine, who, questions, ask, lambda row: emit("row", row))

    if query.format == "json":
        return progressive_reply("batch", work)
    return _formatted(work(lambda _event, _value: None), query)


@api.get("/v1/batches/<id>", responses={200: Batch})
def batch(path: RecordPath, query: Format) -> Response:
    """A finished batch, from the audit trail, as JSON, CSV or xlsx."""
    return _formatted(recall_batch(current_replica().engine, caller(), path.id), query)


def _formatted(batch: Batch, wanted: Format) -> Response:
    if wanted.format == "csv":
        return file_reply(as_csv(batch), "text/csv", f"batch-{batch.id}.csv")
    if wanted.format == "xlsx":
        return file_reply(as_xlsx(batch), XLSX, f"batch-{batch.id}.xlsx")
    return json_reply(batch)
