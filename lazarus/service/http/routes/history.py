"""The caller's own past requests."""

from flask import Response
from pydantic import BaseModel, Field

from lazarus.service.history import HistoryPage, history_of
from lazarus.service.http.described import Text, blueprint
from lazarus.service.http.guards import caller
from lazarus.service.http.replica import current_replica
from lazarus.service.http.replies import json_reply

api = blueprint("history")


class HistoryQuery(BaseModel):
    search: Text = Field("", max_length=200, description="Words that an entry must all hold.")
    limit: int = Field(30, ge=1, le=200)
    before: int | None = Field(None, ge=1, lt=2**53, description="The last reply's `older`.")


@api.get("/v1/history", responses={200: HistoryPage})
def history(query: HistoryQuery) -> Response:
    """List the caller's answers, checks and batches, newest first, with reviewers' decisions."""
    engine = current_replica().engine
    return json_reply(history_of(engine, caller(), query.search, query.limit, query.before))
