"""Asking, checking and searching."""

from flask import Response
from pydantic import Field

from lazarus.engine import MAX_RESULTS
from lazarus.service.http.described import Strict, Text, blueprint
from lazarus.service.http.guards import caller
from lazarus.service.http.replica import current_replica
from lazarus.service.http.replies import Emit, json_reply, progressive_reply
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


class VerifyRequest(Question):
    answer: Text = Field(min_length=1)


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
            who, body.question, body.filters, body.draft, lambda tried: emit("attempt", tried)
        )

    return progressive_reply("answer", work)


@api.post("/v1/verify", responses={200: Verification})
def verify(body: VerifyRequest) -> Response:
    """Check an answer from elsewhere against the filings."""
    replica, who = current_replica(), caller()
    return json_reply(
        replica.capacity.in_turn(
            lambda: replica.engine.verify(body.question, body.answer, body.filters, who)
        )
    )


@api.post("/v1/search", responses={200: SearchResult})
def search(body: SearchRequest) -> Response:
    """Find the passages that bear on a question."""
    replica, who = current_replica(), caller()
    return json_reply(
        replica.capacity.in_turn(
            lambda: replica.engine.search(body.question, body.k, body.filters, who)
        )
    )
