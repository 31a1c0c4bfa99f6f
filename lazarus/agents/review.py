"""A model's review of an answer that passed every other check."""

from collections import defaultdict
from dataclasses import dataclass

from pydantic import BaseModel

from lazarus.agents.briefing.layout import Json, as_json
from lazarus.agents.consult import consult
from lazarus.agents.inquiry import Inquiry, Rung
from lazarus.agents.prompts import DATA_ONLY
from lazarus.errors import ModelError
from lazarus.models.llm import LanguageModel
from lazarus.models.tokens import estimate_tokens
from lazarus.values.answer import Check, Finding, Judgement, Proposal

_CHECK = "model_review"
_RESERVED_TOKENS = 400
_REVIEW = f"""\
You review an answer to a question about SEC filings against the pages that it cites. Its \
numbers and its arithmetic have been checked already. {DATA_ONLY}
- reason: one sentence on the worst fault, naming the claim, or "".
- grounded: false only if the answer says something that the passages do not support.
- complete: true only if it answers every part of the question that was asked. A true figure \
for another line, part, period or basis than the asker means does not."""


class ModelReview(BaseModel):
    reason: str = ""
    grounded: bool
    complete: bool


@dataclass(frozen=True)
class Reviewer:
    model: LanguageModel
    #: The most that a doubted answer may score.
    ceiling: float

    def review(
        self, inquiry: Inquiry, rung: Rung, proposal: Proposal, judgement: Judgement
    ) -> Judgement:
        """It can add a doubt, and never lift one. With nothing to read, it does neither."""
        case = {"answer": proposal.text, "question": inquiry.question}
        room = self.model.room(inquiry.budget) - _RESERVED_TOKENS - estimate_tokens(as_json(case))
        if not (pages := _cited_pages(inquiry, proposal, judgement, room)):
            inquiry.note("The language model's review did not run: it had no cited page to read.")
            return judgement
        user = as_json({"passages": pages} | case)
        try:
            reply = consult(self.model, inquiry, _REVIEW, user, ModelReview, attempt=rung.number)
        except ModelError as error:
            inquiry.note(f"The language model's review did not run. {error}")
            return judgement
        if reply.parsed is None:
            inquiry.note("The language model's review could not be read.")
            return judgement
        return self._with_review(judgement, reply.parsed)

    def _with_review(self, judgement: Judgement, review: ModelReview) -> Judgement:
        passed, reason = review.grounded and review.complete, review.reason[:300]
        checks = (*judgement.checks, Check(name=_CHECK, passed=passed, reason=reason))
        if passed:
            return judgement.model_copy(update={"checks": checks})
        finding = Finding(
            type="incomplete" if review.grounded else "unsupported",
            message=f"The language model's review doubts it: {reason}",
        )
        return judgement.model_copy(
            update={
                "verdict": "unverifiable",
                "score": min(judgement.score, self.ceiling),
                "checks": checks,
                "findings": (*judgement.findings, finding),
            }
        )


def _cited_pages(
    inquiry: Inquiry, proposal: Proposal, judgement: Judgement, room: int
) -> list[Json]:
    """Every page that the answer or the judge cites, or none if even their quotes do not fit.

    Each is whole while there is room, and after that only its quotes.
    """
    proofs = (citation for claim in judgement.claims for citation in claim.citations)
    quotes: dict[tuple[str, int, str], dict[str, None]] = defaultdict(dict)
    for one in (*proposal.citations, *judgement.citations, *proofs):
        quotes[one.sha256, one.page, one.document][one.quote] = None
    pages: list[Json] = [
        {"document": document, "page": page, "text": "\n".join(said)}
        for (_, page, document), said in quotes.items()
    ]
    if (room := room - estimate_tokens(as_json(pages))) < 0:
        return []
    for (sha256, page, _), shown in zip(quotes, pages, strict=True):
        whole = inquiry.corpus.page(sha256, page).text
        if (cost := estimate_tokens(as_json(whole)) - estimate_tokens(shown["text"])) <= room:
            shown["text"], room = whole, room - cost
    return pages
