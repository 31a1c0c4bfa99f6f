"""What changed between two filings."""

from flask import Response
from pydantic import Field

from lazarus.service.http.described import Strict, Text, blueprint
from lazarus.service.http.guards import caller
from lazarus.service.http.replica import current_replica
from lazarus.service.http.replies import json_reply
from lazarus.values.changes import FilingDiff

api = blueprint("diff")
_FILING = "A stored filing: its hash, its file's name, or its company, period and form."


class DiffRequest(Strict):
    before: Text = Field(min_length=1, description=_FILING, examples=["Nonesuch 2023 10-K"])
    after: Text = Field(min_length=1, description=_FILING, examples=["Nonesuch 2024 10-K"])
    section: Text | None = Field(None, description="An item's number, or words of a heading.")
    limit: int | None = Field(None, ge=1, description="The most changes to list.")


@api.get("/v1/diff", responses={200: FilingDiff})
def diff(query: DiffRequest) -> Response:
    """The paragraphs that were added, removed or reworded, and revised guidance and figures."""
    replica, who = current_replica(), caller()

    def reply() -> Response:
        asked = query.before, query.after, query.section, query.limit
        return json_reply(replica.engine.diff(*asked, caller=who))

    return replica.capacity.in_turn(reply)
