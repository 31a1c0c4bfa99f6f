"""What came before a question: an earlier answer in the audit trail, or a chat's earlier turns."""

from dataclasses import dataclass

from lazarus.errors import InputError
from lazarus.logs.trail import AuditTrail
from lazarus.question.follow_up import Read, standing_alone
from lazarus.store.view import CorpusView
from lazarus.values.caller import Caller
from lazarus.values.search import Filters

#: A follow-up leans on no more of a chat than this.
MOST_TURNS = 6


@dataclass(frozen=True)
class Conversation:
    #: The earlier questions, oldest first.
    turns: tuple[str, ...] = ()
    #: The id of the answer to the last of them, and the filters that it was asked under.
    follows: str | None = None
    filters: Filters | None = None

    @staticmethod
    def after(answer_id: str, audit: AuditTrail, caller: Caller) -> "Conversation":
        """Raises `NotFoundError` for an answer that the caller may not see."""
        opening = audit.events(answer_id, caller)[0]
        if opening.get("request_kind") != "ask":
            raise InputError(f"{answer_id} is not an answer, so no question can follow it.")
        filters = Filters(**opening["filters"]) if opening.get("filters") else None
        return Conversation((opening["question"],), answer_id, filters)

    def understood(self, question: str, corpus: CorpusView, read: Read, longest: int) -> str:
        """The question as it would be asked alone. A turn past `longest` is not leaned on."""
        first, *rest = (*self.turns[-MOST_TURNS:], question)
        for turn in rest:
            is_usable = first.strip() and max(len(first), len(turn)) <= longest
            first = standing_alone(turn, first, corpus, read) if is_usable else turn
        return first
