"""Listing, adding and removing filings, and showing their pages."""

import re
from pathlib import Path
from typing import Any

from flask import Response, request, send_file
from flask_openapi.models.file import FileStorage
from pydantic import BaseModel, Field
from werkzeug.exceptions import RequestEntityTooLarge

from lazarus.corpus.ingest.listing import listed
from lazarus.corpus.ingest.run import IngestReport
from lazarus.errors import InputError, NotFoundError, StoreError, UnreadableFileError
from lazarus.service.http.described import Identifier, Paging, Strict, Text, blueprint, content
from lazarus.service.http.guards import MEGABYTE, caller, held
from lazarus.service.http.replica import Replica, current_replica
from lazarus.service.http.replies import Emit, json_reply, progressive_reply
from lazarus.service.pictures import locate, page_image
from lazarus.store.scratch import scratch_folder
from lazarus.store.view import CorpusView
from lazarus.values.base import Frozen
from lazarus.values.caller import DEFAULT_COLLECTION
from lazarus.values.facts import Box
from lazarus.values.filing import Correction, Filing, PageSource

api = blueprint("documents")

#: What a file system allows in a name, with room to spare.
_NAME_BYTES = 200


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


class PagePath(FilingPath):
    page: int = Field(ge=1)


class QuoteQuery(BaseModel):
    quote: Text = Field("", max_length=2000, description="Words whose box is wanted.")


class PageView(Frozen):
    filing: Filing
    page: int
    section: str
    source: PageSource
    text: str
    #: Where the quote is printed, if the filing is a PDF and it is found.
    box: Box | None


@api.get("/v1/documents", responses={200: Documents})
def documents(query: Paging) -> Response:
    """List the filings that the caller may see, by company and then newest first."""
    filings = sorted(listed(_corpus()).values(), key=_shelf_order)
    shown = filings[query.offset : query.offset + query.limit]
    return json_reply(Documents(documents=tuple(shown), total=len(filings)))


@api.post("/v1/documents", responses={200: IngestReport})
def upload(form: Upload) -> Response:
    """Add one filing (admin).

    With `Accept: text/event-stream`, `progress` events precede the `report`.
    """
    replica, who = current_replica(), caller("admin")
    path = _receive(form.file, replica.engine.settings.max_file_mb)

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
        download_name=_plain_name(corpus.filing(path.sha256).name),
    )


@api.get("/v1/documents/<sha256>/pages/<page>", responses={200: PageView})
def page(path: PagePath, query: QuoteQuery) -> Response:
    """One page's text, and where on it a quote stands."""
    corpus = _corpus()
    filing, found = corpus.filing(path.sha256), corpus.page(path.sha256, path.page)
    wanted = query.quote and filing.media_type == "pdf"
    box = locate(corpus.original(path.sha256), path.page, query.quote) if wanted else None
    return json_reply(
        PageView(
            filing=filing,
            page=found.number,
            section=found.section,
            source=found.source,
            text=found.text,
            box=box,
        )
    )


@api.get(
    "/v1/documents/<sha256>/pages/<page>/image", responses={200: content("The page.", "image/png")}
)
def image(path: PagePath) -> Response:
    """One page of a PDF filing, as it is printed."""
    corpus = _corpus()
    number = corpus.page(path.sha256, path.page).number
    if corpus.filing(path.sha256).media_type != "pdf":
        raise NotFoundError("Only a PDF has page images.")
    return Response(page_image(corpus.original(path.sha256), number), mimetype="image/png")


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


def _receive(file: FileStorage, max_file_mb: int) -> Path:
    """Save an upload under its own name, in a folder that lasts as long as the work."""
    if "file" not in request.files:
        raise InputError("Send `file` as a file with a name, as curl does with -F file=@NAME.")
    try:
        folder = held().enter_context(scratch_folder(current_replica().engine.settings.home))
        path = Path(folder, _plain_name(file.filename or ""))
        file.save(path)
    except OSError as error:
        raise StoreError(f"Cannot keep the upload: {error.strerror}") from error
    if path.stat().st_size > max_file_mb * MEGABYTE:
        raise RequestEntityTooLarge(f"The limit is {max_file_mb} MB.")
    return path


def _plain_name(given: str) -> str:
    """The last part of a path, without what a header or a file system would refuse."""
    name = re.sub(r'[\x00-\x1f\x7f<>:"|?*]', "_", re.split(r"[/\\]", given)[-1])
    return name.encode()[-_NAME_BYTES:].decode(errors="ignore").strip(". ") or "upload"
