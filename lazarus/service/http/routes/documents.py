"""Listing, adding and removing filings."""

from pathlib import Path
from typing import Any

from flask import Response, send_file
from flask_openapi.models.file import FileStorage
from pydantic import BaseModel, Field

from lazarus.corpus.ingest.listing import listed
from lazarus.corpus.ingest.run import IngestReport
from lazarus.errors import UnreadableFileError
from lazarus.service.coverage import CompanyCoverage, coverage_of
from lazarus.service.http.described import Identifier, Paging, Strict, Text, blueprint, content
from lazarus.service.http.guards import caller
from lazarus.service.http.replica import Replica, current_replica
from lazarus.service.http.replies import Emit, json_reply, progressive_reply
from lazarus.service.http.uploads import plain_name, receive
from lazarus.store.view import CorpusView
from lazarus.values.base import Frozen
from lazarus.values.caller import DEFAULT_COLLECTION
from lazarus.values.filing import Correction, Filing

api = blueprint("documents")


class Documents(Frozen):
    documents: tuple[Filing, ...]
    #: How many there are, whatever the limit.
    total: int


class Upload(BaseModel):
    file: FileStorage
    collection: Text = Field(DEFAULT_COLLECTION, min_length=1, max_length=100)
    vectors: bool = Field(True, description="False leaves embedding to a later ingest.")


class Progress(Frozen):
    stage: str
    done: int
    total: int


class Move(Strict):
    to: Text = Field(max_length=100, description="The collection that the filing goes to.")
    collection: Text | None = Field(
        None, description="The one that it leaves, if it is in several."
    )


class FilingPath(BaseModel):
    sha256: Identifier


class CompanyQuery(BaseModel):
    name: Text = Field(min_length=1, max_length=200, description="Any of its names, or its ticker.")


@api.get("/v1/documents", responses={200: Documents})
def documents(query: Paging) -> Response:
    """List the filings that the caller may see, by company and then newest first."""
    filings = sorted(listed(_corpus()).values(), key=_shelf_order)
    shown = filings[query.offset : query.offset + query.limit]
    return json_reply(Documents(documents=tuple(shown), total=len(filings)))


@api.get("/v1/company", responses={200: CompanyCoverage})
def company(query: CompanyQuery) -> Response:
    """One company's filings, and the reports that are missing between them."""
    return json_reply(coverage_of(query.name, _corpus()))


@api.post("/v1/documents", responses={200: IngestReport})
def upload(form: Upload) -> Response:
    """Add one filing (admin).

    With `Accept: text/event-stream`, `progress` events precede the `report`.
    """
    replica, who = current_replica(), caller("admin")
    path = receive(form.file, replica.engine.settings.max_file_mb)

    def work(emit: Emit) -> IngestReport:
        def progress(stage: str, done: int, total: int, _name: str) -> None:
            emit("progress", Progress(stage=stage, done=done, total=total))

        options = {"collection": form.collection, "vectors": form.vectors}
        report = _ingest(replica, path, caller=who, progress=progress, **options)
        for failure in report.failed:
            raise UnreadableFileError(f"It cannot be added: {failure.reason}.")
        return report

    return progressive_reply("report", work)


@api.patch("/v1/documents/<sha256>", responses={200: Filing})
def correct(path: FilingPath, body: Correction) -> Response:
    """Overrule a filing's company or period in the caller's collections (admin)."""
    replica, who = current_replica(), caller("admin")
    with replica.readers:
        replica.engine.correct(path.sha256, body, who)
    return _filing_reply(path.sha256)


@api.post("/v1/documents/<sha256>/move", responses={200: Filing})
def move(path: FilingPath, body: Move) -> Response:
    """Move a filing from one of the caller's collections to another (admin)."""
    current_replica().engine.move(path.sha256, body.to, body.collection, caller("admin"))
    return _filing_reply(path.sha256)


@api.delete("/v1/documents/<sha256>", responses={204: None})
def remove(path: FilingPath) -> Response:
    """Take a filing out of the caller's collections (admin)."""
    current_replica().engine.remove(path.sha256, caller("admin"))
    return Response(status=204)


@api.get(
    "/v1/documents/<sha256>/original",
    responses={200: content("The file.", "application/octet-stream")},
)
def original(path: FilingPath) -> Response:
    """Download a filing as it was given."""
    corpus = _corpus()
    # Never under its own type: an HTML filing would run as a page of this site.
    return send_file(
        corpus.original(path.sha256),
        "application/octet-stream",
        as_attachment=True,
        download_name=plain_name(corpus.filing(path.sha256).name),
    )


def _corpus() -> CorpusView:
    return current_replica().engine.corpus(caller())


def _filing_reply(sha256: str) -> Response:
    corpus = _corpus()
    return json_reply(listed(corpus)[corpus.filing(sha256).sha256])


def _shelf_order(filing: Filing) -> tuple[str, int, str]:
    ended = filing.period_end.toordinal() if filing.period_end else 0
    return (filing.company or filing.name).casefold(), -ended, filing.sha256


def _ingest(replica: Replica, path: Path, **options: Any) -> IngestReport:
    if replica.engine.settings.queue_url:
        from lazarus.service.jobs import ingest_on_workers

        return ingest_on_workers(replica.engine, [path], **options)
    with replica.readers:
        return replica.engine.ingest([path], **options)
