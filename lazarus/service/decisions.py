"""What a reviewer decided about an answer, as its audit records tell it."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from lazarus.logs.chain import Record
from lazarus.store.reviews import State
from lazarus.values.base import Frozen

Decision = Literal["approve", "correct", "reject"]

STATES: dict[Decision, State] = {
    "approve": "approved",
    "correct": "corrected",
    "reject": "rejected",
}


class ReviewerDecision(Frozen):
    state: State
    reviewer: str
    reviewed: datetime
    correction: str | None = None
    note: str = ""


def ruling_in(events: Iterable[Record]) -> ReviewerDecision | None:
    """None while nobody has decided."""
    for event in events:
        if event["event"] == "review":
            return ReviewerDecision(
                state=STATES[event["decision"]],
                reviewer=event["caller"],
                reviewed=event["time"],
                correction=event["correction"],
                note=event["note"],
            )
    return None
