"""The review queue: answers that were not verified, and what reviewers decided about them.

It is read out of the audit trail, so it holds every such answer however it was asked for, and
answering never waits on it.
"""

import json
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from typing import Literal

from sqlalchemy import or_

from lazarus.engine import Engine
from lazarus.errors import InputError, NotFoundError
from lazarus.finance.quantities import find_quantities
from lazarus.logs.chain import Record
from lazarus.logs.trail import may_read
from lazarus.service.access import require
from lazarus.service.batch.questions import standalone
from lazarus.service.decisions import STATES, Decision, ruling_in
from lazarus.store.reviews import QueuedReview, Reviews, State
from lazarus.store.schema import audit_events
from lazarus.values.answer import Answer
from lazarus.values.base import Amount, Frozen
from lazarus.values.caller import EVALUATOR, OWNER, REPLAYER, Caller
from lazarus.values.search import Filters

#: As a correction, this says that the filings do not hold the answer.
ABSTAIN = "ABSTAIN"
_DOUBTFUL = ("unverified", "abstained")
#: The relative error within which an evaluation set's `value` is taken to be exact.
_EXACT = Decimal("0.001")


class Review(Frozen):
    #: The answer's id.
    id: str
    state: State
    question: str
    filters: Filters | None
    asker: str
    #: The collections that the asker could see; None means all.
    collections: tuple[str, ...] | None = None
    asked: datetime
    answer: Answer
    reviewer: str | None = None
    reviewed: datetime | None = None
    correction: str | None = None
    note: str = ""


class ReviewPage(Frozen):
    reviews: tuple[Review, ...]
    #: How many match, whatever the limit.
    total: int
    #: How many of each status would match.
    statuses: dict[str, int]


class CorrectedAnswer(Frozen):
    """A line of a `custom` evaluation set."""

    id: str
    kind: Literal["correction", "unanswerable"]
    company: str | None
    question: str
    answer: str
    #: Unset where the answer is prose or rounded; the grader then reads `answer` itself.
    value: Amount | None
    unit: str | None
    must_include: tuple[str, ...] = ()
    evidence: tuple[()] = ()
    working: str


class ReviewQueue:
    """The queue as one reviewer may see it: by the same rule as the audit trail."""

    def __init__(self, engine: Engine, reviewer: Caller = OWNER) -> None:
        self._engine = engine
        self._reviewer = require(reviewer, "reviewer")
        self._index = Reviews(engine.store.database)

    def page(
        self,
        state: State | Literal["any"] = "pending",
        limit: int = 50,
        offset: int = 0,
        status: str | None = None,
        search: str = "",
    ) -> ReviewPage:
        """Newest first. `search` is words of the question, or the asker's name."""
        self._catch_up()
        values = {} if state == "any" else {"state": str(state)}
        entries, counts = self._index.find(
            self._may_see, limit, offset, status=status, search=search, **values
        )
        total = counts[status] if status else counts.total()
        return ReviewPage(reviews=tuple(map(self._review, entries)), total=total, statuses=counts)

    def get(self, answer_id: str) -> Review:
        self._catch_up()
        entries, _ = self._index.find(self._may_see, answer_id=answer_id)
        if not entries:
            raise NotFoundError(f"There is no answer {answer_id} in the review queue.")
        return self._review(entries[0])

    def decide(
        self, answer_id: str, decision: Decision, correction: str | None = None, note: str = ""
    ) -> Review:
        """Settle an answer for good. The decision and its audit record are stored together."""
        if decision == "correct" and correction is None:
            raise InputError("To correct an answer, give the right one.")
        if decision != "correct" and correction is not None:
            raise InputError(f"To {decision} an answer, leave the correction out.")
        review = self.get(answer_id)
        if correction is not None:
            self._engine.check(review.question, correction := correction.strip())
        record = self._engine.audit.begin("review", self._reviewer, request_id=answer_id)
        record.event("review", decision=decision, correction=correction, note=note.strip())
        self._index.settle(answer_id, STATES[decision], record.write)
        return self.get(answer_id)

    def corrections(self) -> Iterator[str]:
        """The corrected answers, oldest first, as the JSON lines of a `custom` evaluation set."""
        entries, _ = self._index.find(self._may_see, state="corrected")
        for entry in reversed(entries):
            yield f"{_correction(self._review(entry)).model_dump_json()}\n"

    def _may_see(self, collections: list[str] | None) -> bool:
        return may_read(self._reviewer, {"caller_collections": collections})

    def _catch_up(self) -> None:
        columns = audit_events.c
        rows = self._engine.audit.rows(
            columns.sequence > self._index.last_sequence(),
            columns.event == "final",
            columns.caller.not_in((EVALUATOR.name, REPLAYER.name)),
            # Only a sieve, so that a long run of verified answers is not parsed on every visit.
            or_(*(columns.body.contains(f'"{status}"') for status in _DOUBTFUL)),
        )
        finals: Iterator[Record] = (json.loads(row.body) for row in rows)
        self._index.extend(
            [
                self._entry(final)
                for final in finals
                if final["request_kind"] == "ask" and final["status"] in _DOUBTFUL
            ]
        )

    def _entry(self, final: Record) -> QueuedReview:
        asked = self._engine.audit.events(final["request_id"])[0]
        words = f"{asked['question']} {asked['caller']}".casefold().replace("\0", "")
        place = final["sequence"], final["request_id"], final["caller_collections"]
        return QueuedReview(*place, status=final["status"], words=words)

    def _review(self, entry: QueuedReview) -> Review:
        events = {event["event"]: event for event in self._engine.audit.events(entry.answer_id)}
        asked, ruling = events["question"], ruling_in(events.values())
        return Review(
            id=entry.answer_id,
            question=asked["question"],
            filters=asked["filters"],
            asker=asked["caller"],
            collections=asked["caller_collections"],
            asked=asked["time"],
            answer=events["final"]["answer"],
            **dict(ruling or {}) | {"state": entry.state},
        )


def _correction(review: Review) -> CorrectedAnswer:
    text = review.correction or ""
    unanswerable = text.rstrip(".").upper() == ABSTAIN
    figure, *others = find_quantities(text) or (None,)
    if figure and (others or not figure.unit or figure.precision / 2 > abs(figure.amount) * _EXACT):
        figure = None
    company = review.filters.company if review.filters else None
    return CorrectedAnswer(
        id=review.id,
        kind="unanswerable" if unanswerable else "correction",
        company=company,
        question=standalone(review.question, company or ""),
        answer=ABSTAIN if unanswerable else text,
        value=figure.amount if figure else None,
        unit=figure.unit if figure else None,
        working=review.note,
    )
