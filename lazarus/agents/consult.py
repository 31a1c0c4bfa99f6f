"""Putting a prompt to a model, with both sides of the exchange in the audit trail."""

from collections.abc import Sequence
from typing import Any, TypeVar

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
    shape: dict[str, Any] | None = None,
    **context: object,
) -> Reply[T]:
    record, effort = inquiry.recorder.event, inquiry.guidance.effort
    record("prompt", model=model.model, system=system, user=user, images=len(images), **context)
    try:
        reply = model.complete(
            system, user, schema, inquiry.budget, images=images, effort=effort, shape=shape
        )
    except ModelError as error:
        record("reply", model=model.model, error=str(error), **context)
        raise
    record("reply", model=model.model, text=reply.text, usage=reply.usage, **context)
    if reply.prompt_was_cut:
        inquiry.note(
            f"The endpoint read only {reply.usage.prompt_tokens:,} tokens, so it seems to have cut "
            "the prompt. Raise its context window (for Ollama, OLLAMA_CONTEXT_LENGTH), or set "
            "LAZARUS_LLM_CONTEXT_TOKENS to what it has."
        )
    return reply
