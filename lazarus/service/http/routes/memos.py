"""Checking a memo that is sent as a file."""

from flask import Response, request
from flask_openapi.models.file import FileStorage
from pydantic import BaseModel, Field

from lazarus.errors import InputError
from lazarus.service.http.described import Text, blueprint
from lazarus.service.http.guards import caller
from lazarus.service.http.replica import current_replica
from lazarus.service.http.replies import Emit, progressive_reply
from lazarus.service.http.routes.answers import reporting_to
from lazarus.service.http.uploads import NO_FILE
from lazarus.service.memos.files import read_memo
from lazarus.service.memos.report import MemoCheck, memo_check
from lazarus.values.search import Filters

api = blueprint("memos")


class MemoUpload(BaseModel):
    file: FileStorage = Field(description="A .md, .txt or .docx file.")
    company: Text | None = None
    fiscal_year: int | None = Field(None, ge=1900, le=2200)
    form: Text | None = None
    sha256: Text | None = None
    collection: Text | None = None


@api.post("/v1/memos", responses={200: MemoCheck})
def check_memo(form: MemoUpload) -> Response:
    """Check each claim of a memo. The other fields are filters.

    With `Accept: text/event-stream`, `progress` events precede the `verification`.
    """
    replica, who = current_replica(), caller()
    if "file" not in request.files:
        raise InputError(NO_FILE)
    if unknown := request.form.keys() - MemoUpload.model_fields.keys():
        raise InputError(f"There is no filter {min(unknown)!r}.")
    name, content = form.file.filename or "The file", form.file.read()
    filters = Filters(**form.model_dump(exclude={"file"}))

    def check(emit: Emit) -> MemoCheck:
        text = read_memo(name, content)
        return memo_check(text, replica.engine.verify(None, text, filters, who, reporting_to(emit)))

    return progressive_reply(
        "verification", lambda emit: replica.capacity.in_turn(lambda: check(emit))
    )
