"""Putting a prompt to a model, with both sides of the exchange in the audit trail."""

from collections.abc import Sequence
from typing import TypeVar

from pydantic import BaseModel

from lazarus.agents.inquiry import Inquiry
from lazarus.errors import ModelError
from lazarus.models.llm import LanguageModel, Reply

T = TypeVar("T", bound=BaseModel)


def consult(
    model: LanguageModel,
    inquiry: Inquiry,
    system: str,
    user: str,
    schema: type[T],
    images: Sequence[bytes] = (),
    **context: object,
) -> Reply[T]:
    record, effort = inquiry.recorder.event, inquiry.guidance.effort
    record("prompt", model=model.model, system=system, user=user, images=len(images), **context)
    try:
        reply = model.complete(system, user, schema, inquiry.budget, images=images, effort=effort)
    except ModelError as error:
        record("reply", model=model.model, error=str(error), **context)
        raise
    record("reply", model=model.model, text=reply.text, usage=reply.usage, **context)
    if reply.prompt_was_cut:
        inquiry.note(
            "The endpoint counted far fewer tokens than were sent, so it may have cut the prompt. "
            "Set LAZARUS_LLM_CONTEXT_TOKENS to its real context window."
        )
    return reply
