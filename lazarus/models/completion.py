"""Reading a chat completion, and the JSON inside it. Servers enforce neither."""

import re
from typing import Any, TypeVar

import json_repair
from pydantic import BaseModel, Field, NonNegativeInt, ValidationError

from lazarus.errors import EndpointDownError, ModelError

T = TypeVar("T", bound=BaseModel)

_THINKING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)


class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None
    #: Thinking, as llama.cpp names it, and as Ollama and vLLM do.
    reasoning_content: str | None = None
    reasoning: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _TokenDetails(BaseModel):
    cached_tokens: NonNegativeInt | None = None
    reasoning_tokens: NonNegativeInt | None = None


class _TokenCounts(BaseModel):
    prompt_tokens: NonNegativeInt | None = None
    completion_tokens: NonNegativeInt | None = None
    prompt_tokens_details: _TokenDetails | None = None
    completion_tokens_details: _TokenDetails | None = None


class EndpointCompletion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _TokenCounts | None = None

    @classmethod
    def read(cls, body: str) -> "EndpointCompletion":
        try:
            return cls.model_validate_json(body)
        except ValidationError:
            raise EndpointDownError(
                "The language model endpoint is unavailable (its reply is not a chat completion)."
            ) from None

    def text(self) -> str:
        """What the model said, if it said it whole."""
        choice = self.choices[0]
        if choice.message.refusal or choice.finish_reason == "content_filter":
            raise ModelError("The language model declined to reply.")
        if choice.finish_reason == "length" and self._was_thinking:
            raise ModelError(
                "The language model spent its reply on reasoning. Raise LAZARUS_LLM_REPLY_TOKENS, "
                "or lower LAZARUS_LLM_REASONING_EFFORT."
            )
        if choice.finish_reason == "length":
            raise ModelError(
                "The language model's reply was cut short. Raise LAZARUS_LLM_REPLY_TOKENS."
            )
        if choice.finish_reason is None:
            raise ModelError("The language model's reply was cut short.")
        text = _THINKING.sub("", choice.message.content or "").strip()
        if not text:
            raise ModelError("The language model's reply was empty.")
        return text

    @property
    def _was_thinking(self) -> bool:
        message, details = (
            self.choices[0].message,
            self.usage and self.usage.completion_tokens_details,
        )
        is_inline = (message.content or "").lstrip().startswith("<think>")
        is_counted = details and details.reasoning_tokens
        return bool(is_inline or is_counted or message.reasoning or message.reasoning_content)


def parse_reply(text: str, schema: type[T]) -> T | None:
    """The reply as `schema`, through code fences and small slips of syntax; else None."""
    try:
        return schema.model_validate(json_repair.loads(text))
    except (ValueError, RecursionError):
        return None


def plain_schema(schema: type[BaseModel]) -> dict[str, Any]:
    """A JSON schema that every server takes: no `$ref`, every field required, nothing extra."""
    root = schema.model_json_schema()

    def simplify(node: dict[str, Any]) -> dict[str, Any]:
        if "$ref" in node:
            return simplify(root["$defs"][node["$ref"].rpartition("/")[2]])
        plain: dict[str, Any] = {key: node[key] for key in ("type", "enum") if key in node}
        if "anyOf" in node:
            plain["anyOf"] = [simplify(option) for option in node["anyOf"]]
        if "items" in node:
            plain["items"] = simplify(node["items"])
        if "properties" in node:
            fields = {name: simplify(field) for name, field in node["properties"].items()}
            plain |= {"properties": fields, "required": [*fields], "additionalProperties": False}
        return plain

    return simplify(root)
