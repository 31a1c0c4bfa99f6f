"""Asking, checking and searching."""

from collections.abc import Callable

from flask import Response
from pydantic import Field

from lazarus.engine import MAX_RESULTS
from lazarus.service.http.described import Strict, Text, blueprint
from lazarus.service.http.guards import caller
from lazarus.service.http.replica import current_replica
from lazarus.service.http.replies import Emit, json_reply, progressive_reply
from lazarus.service.http.routes.documents import Progress
from lazarus.values.answer import Answer, Verification
from lazarus.values.search import Filters, SearchResult

api = blueprint("answers")


class Question(Strict):
    question: Text = Field(min_length=1, examples=["What was revenue in FY2024?"])
    filters: Filters | None = None


class QueryRequest(Question):
    draft: Text | None = Field(
        None,
        min_length=1,
        description="An answer from elsewhere: kept if it verifies, repaired if not.",
    )
    follows: Text | None = Field(
        None,
        min_length=1,
        description="The id of the earlier answer that this question follows. "
        "Its filters carry over unless `filters` is given, even as {}.",
    )


class VerifyRequest(Strict):
    answer: Text = Field(min_length=1)
    question: Text | None = Field(
        None, min_length=1, description="Without one, only the truth of `answer` is checked."
    )
    filters: Filters | None = None


class SearchRequest(Question):
    k: int = Field(10, ge=1, le=MAX_RESULTS)


@api.post("/v1/query", responses={200: Answer})
def query(body: QueryRequest) -> Response:
    """Answer a question.

    With `Accept: text/event-stream`, an `attempt` event for each attempt precedes the `answer`.
    """
    replica, who = current_replica(), caller()

    def work(emit: Emit) -> Answer:
        return replica.ask(
            who,
            body.question,
            body.filters,
            body.draft,
            lambda tried: emit("attempt", tried),
            body.follows,
        )

    return progressive_reply("answer", work)


@api.post("/v1/verify", responses={200: Verification})
def verify(body: VerifyRequest) -> Response:
    """Check an answer from elsewhere, or any text, against the filings.

    With `Accept: text/event-stream`, `progress` events precede the `verification`.
    """
    replica, who = current_replica(), caller()

    def work(emit: Emit) -> Verification:
        given = body.question, body.answer, body.filters, who, reporting_to(emit)
        return replica.capacity.in_turn(lambda: replica.engine.verify(*given))

    return progressive_reply("verification", work)


def reporting_to(emit: Emit) -> Callable[[int, int], None]:
    """Sends the judge's progress as events."""
    return lambda done, total: emit("progress", Progress(stage="proving", done=done, total=total))


@api.post("/v1/search", responses={200: SearchResult})
def search(body: SearchRequest) -> Response:
    """Find the passages that bear on a question."""
    replica, who = current_replica(), caller()
    return json_reply(
        replica.capacity.in_turn(
            lambda: replica.engine.search(body.question, body.k, body.filters, who)
        )
    )
