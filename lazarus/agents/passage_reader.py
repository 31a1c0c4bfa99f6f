"""A language model in the entailment model's place: one clause, one quoted passage."""

import json
from dataclasses import dataclass

from pydantic import BaseModel

from lazarus.agents.consult import consult
from lazarus.agents.inquiry import Inquiry
from lazarus.agents.prompts import DATA_ONLY
from lazarus.errors import ModelError
from lazarus.models.llm import LanguageModel

_TASK = f"""\
You compare a statement with a passage from a company's SEC filing. "We" is that company in \
both. Use nothing that you know besides. {DATA_ONLY}
- missing: what the statement says that the passage does not, or "".
- entailed: true only if all of the statement follows from the passage: who, what, when, the \
cause, the direction, and whether it did happen or only may."""
#: So that a long text cannot spend on reading what the answer itself needs.
_MOST_READINGS = 40


class PassageVerdict(BaseModel):
    missing: str = ""
    entailed: bool


@dataclass
class LlmPassageReader:
    """For one attempt. After a failure it reads no more, and the reply says so."""

    model: LanguageModel
    inquiry: Inquiry
    attempt: int
    readings_left: int = _MOST_READINGS

    def entails(self, passage: str, clause: str) -> bool:
        if not self.readings_left:
            self.inquiry.note("The language model did not read every unproved statement.")
            return False
        self.readings_left -= 1
        user = json.dumps({"passage": passage, "statement": clause}, ensure_ascii=False)
        try:
            reply = consult(
                self.model, self.inquiry, _TASK, user, PassageVerdict, attempt=self.attempt
            )
        except ModelError as error:
            self.readings_left = 0
            self.inquiry.note(f"The language model could not read the passages. {error}")
            return False
        return reply.parsed is not None and reply.parsed.entailed
