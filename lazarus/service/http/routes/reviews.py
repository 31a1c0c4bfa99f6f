"""The review queue, and what is learned from it."""

from functools import partial
from typing import Literal

from flask import Response
from pydantic import Field

from lazarus.improve.corrections import Lesson
from lazarus.service.decisions import Decision
from lazarus.service.http.described import Paging, RecordPath, Strict, Text, blueprint, content
from lazarus.service.http.guards import caller
from lazarus.service.http.replica import current_replica
from lazarus.service.http.replies import JSON_LINES, file_reply, json_reply
from lazarus.service.lessons import learn
from lazarus.service.review import Review, ReviewPage, ReviewQueue
from lazarus.store.reviews import State

api = blueprint("reviews")


class Shelf(Paging):
    state: State | Literal["any"] = "pending"
    status: Literal["unverified", "abstained"] | None = None
    search: Text = Field("", max_length=200, description="Words of the question, or its asker.")
    limit: int = Field(50, ge=0, le=500)


class DecisionRequest(Strict):
    decision: Decision
    correction: Text | None = Field(
        None, description="With `correct`: the right answer, or ABSTAIN if the filings lack one."
    )
    note: Text = Field("", max_length=4000)


class LessonRequest(Strict):
    answer: Text = Field(max_length=100, description="The answer's id.")
    alternative: int | None = Field(
        None,
        ge=0,
        description="Which of its alternatives was meant, from 0. Unset, its correction.",
    )


@api.get("/v1/reviews", responses={200: ReviewPage})
def reviews(query: Shelf) -> Response:
    """List unverified and abstained answers, newest first."""
    return json_reply(
        _queue().page(query.state, query.limit, query.offset, query.status, query.search)
    )


@api.get("/v1/reviews/<id>", responses={200: Review})
def review(path: RecordPath) -> Response:
    """One answer in the queue, with any decision on it."""
    return json_reply(_queue().get(path.id))


@api.post("/v1/reviews/<id>", responses={200: Review})
def decide(path: RecordPath, body: DecisionRequest) -> Response:
    """Approve, correct or reject an answer. A second decision gets 409."""
    return json_reply(_queue().decide(path.id, body.decision, body.correction, body.note))


@api.get("/v1/corrections", responses={200: content("A question to a line.", JSON_LINES)})
def corrections() -> Response:
    """Export the corrected answers as a `custom` evaluation set."""
    return file_reply(_queue().corrections(), JSON_LINES, "corrections.jsonl")


@api.post("/v1/skills", responses={200: Lesson})
def learn_skill(body: LessonRequest) -> Response:
    """Propose a skill from an answer's correction, or from one of its alternatives."""
    replica = current_replica()
    work = partial(learn, replica.engine, body.answer, body.alternative, caller())
    return json_reply(replica.capacity.in_turn(work))


def _queue() -> ReviewQueue:
    return ReviewQueue(current_replica().engine, caller())
