"""Reading the audit trail. Each caller sees only the requests that the trail lets them."""

from datetime import UTC, date, datetime, time
from typing import Annotated, Any

from flask import Response
from pydantic import BaseModel, BeforeValidator, Field

from lazarus.logs.chain import canonical
from lazarus.logs.trail import Selection
from lazarus.service.evidence import evidence_page
from lazarus.service.history import whole_id
from lazarus.service.http.described import RecordPath, Text, blueprint, content
from lazarus.service.http.guards import caller
from lazarus.service.http.replica import current_replica
from lazarus.service.http.replies import JSON_LINES, file_reply, json_reply
from lazarus.values.base import Frozen

api = blueprint("audit")

#: The evidence page is self-contained, and runs no script.
_EVIDENCE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"


#: Left to itself, pydantic would also take a bare number, as seconds since 1970.
Day = Annotated[date, BeforeValidator(date.fromisoformat)]


class DayRange(BaseModel):
    since: Day | None = Field(None, description="The first day, in UTC.")
    until: Day | None = Field(None, description="The last day, in UTC.")
    caller: Text | None = None
    status: Text | None = Field(None, description="A status or a verdict.")
    after: int = Field(0, ge=0, lt=2**53, description="Only records past this `sequence`.")


class Events(Frozen):
    events: list[dict[str, Any]]


@api.get("/v1/audit", responses={200: content("A record to a line.", JSON_LINES)})
def audit_records(query: DayRange) -> Response:
    """Export the audit trail."""
    selection = Selection(
        since=datetime.combine(query.since, time.min, UTC) if query.since else None,
        until=datetime.combine(query.until, time.max, UTC) if query.until else None,
        caller=query.caller,
        status=query.status,
        after_sequence=query.after,
    )
    records = current_replica().engine.audit.records(selection, caller())
    return file_reply((f"{canonical(record)}\n" for record in records), JSON_LINES, "audit.jsonl")


@api.get("/v1/audit/<id>", responses={200: Events})
def audit_events(path: RecordPath) -> Response:
    """Every decision behind one answer, in order. The first eight digits of its id will do."""
    engine, who = current_replica().engine, caller()
    return json_reply(Events(events=engine.audit.events(whole_id(engine, who, path.id), who)))


@api.get("/v1/audit/<id>/report", responses={200: content("The page.", "text/html")})
def audit_report(path: RecordPath) -> Response:
    """A self-contained page of the evidence for one answer."""
    page = evidence_page(current_replica().engine, path.id, caller())
    return Response(page, headers={"Content-Security-Policy": _EVIDENCE_POLICY})
