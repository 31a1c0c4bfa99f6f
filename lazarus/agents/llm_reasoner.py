"""The reasoner that asks a language model."""

from collections.abc import Sequence

from lazarus.agents.consult import consult
from lazarus.agents.inquiry import Inquiry, Rung
from lazarus.agents.prompts import fit, system_prompt, user_prompt
from lazarus.agents.reply import ModelAnswer, to_proposal
from lazarus.agents.retrieval import Evidence
from lazarus.agents.roles import RoleNotes, pick_roles
from lazarus.agents.vision import pictured_pages
from lazarus.errors import ModelError
from lazarus.models.endpoint import RefusedRequestError
from lazarus.models.llm import LanguageModel
from lazarus.models.tokens import estimate_tokens
from lazarus.settings import Settings
from lazarus.values.answer import Proposal
from lazarus.values.search import Hit

#: Held back from the passages, for the schema and the roles' notes.
_RESERVED_TOKENS = 800
_LONGEST_NOTES = 600
_MOST_FINDINGS = 8


class LlmReasoner:
    def __init__(self, settings: Settings, model: LanguageModel) -> None:
        self._settings = settings
        self._model = model

    def propose(self, inquiry: Inquiry, rung: Rung, evidence: Evidence) -> Proposal:
        """Raises `ModelError` when the model gives nothing to judge."""
        found = evidence.hits()
        if not found:
            text = "No passage in the filings bears on the question."
            return Proposal(text=text, reasoner="llm", abstention="not_disclosed")
        vision = self._settings.vision
        pictures = pictured_pages(inquiry.question, found, inquiry.corpus) if vision else []
        system = system_prompt(rung.prompt, inquiry.findings, inquiry.guidance)
        fixed = estimate_tokens(system + inquiry.question + "".join(_faults(inquiry)))
        hits = fit(
            found, self._model.room(inquiry.budget, len(pictures)) - fixed - _RESERVED_TOKENS
        )
        while hits:
            try:
                return self._ask(inquiry, rung, system, hits, pictures)
            except RefusedRequestError as error:
                if not error.is_overflow:
                    raise
                hits = hits[: len(hits) // 2]
        raise ModelError("No passage fits in the language model's context and token budget.")

    def _ask(
        self, inquiry: Inquiry, rung: Rung, system: str, hits: list[Hit], pictures: list[Hit]
    ) -> Proposal:
        notes = self._role_notes(inquiry, rung, hits) if self._settings.roles else {}
        passages = hits + pictures
        user = user_prompt(
            inquiry.question, passages, analysts_notes=notes, earlier_faults=_faults(inquiry)
        )
        images = _images(inquiry, pictures)
        context = {"attempt": rung.number, "prompt": rung.prompt}
        reply = consult(self._model, inquiry, system, user, ModelAnswer, images, **context)
        if reply.parsed:
            return to_proposal(reply.parsed, passages)
        if reply.text.startswith(("{", "[", "```")):
            raise ModelError("The language model's reply does not fit the schema.")
        # A server that ignores the schema may still have answered; the judge will say.
        return Proposal(text=reply.text[: self._settings.max_answer_chars], reasoner="llm")

    def _role_notes(self, inquiry: Inquiry, rung: Rung, hits: Sequence[Hit]) -> dict[str, str]:
        user, notes = user_prompt(inquiry.question, hits), {}
        for role in pick_roles(inquiry.question):
            # The answer itself must still be affordable afterwards.
            if inquiry.budget.tokens < 2 * (
                estimate_tokens(user) + self._settings.llm_reply_tokens
            ):
                break
            context = {"attempt": rung.number, "role": role.name}
            reply = consult(self._model, inquiry, role.prompt, user, RoleNotes, (), **context)
            if reply.parsed:
                notes[role.name] = reply.parsed.notes[:_LONGEST_NOTES]
        return notes


def _faults(inquiry: Inquiry) -> list[str]:
    messages = dict.fromkeys(f"{f.type}: {f.message}" for f in reversed(inquiry.findings))
    return list(messages)[:_MOST_FINDINGS]


def _images(inquiry: Inquiry, pictures: Sequence[Hit]) -> list[bytes]:
    if not pictures:
        return []
    from lazarus.corpus.readers.pdf.render import (
        page_image,  # only a vision model needs the renderer
    )

    return [page_image(inquiry.corpus.original(hit.sha256), hit.page) for hit in pictures]
