"""Structured replies from a language model, within a budget of tokens and time."""

import base64
import json
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

from lazarus import deadline
from lazarus.errors import EndpointDownError, ModelError
from lazarus.models.completion import EndpointCompletion, parse_reply, plain_schema
from lazarus.models.endpoint import Endpoint, RefusedRequestError
from lazarus.models.replies import ReplyCache
from lazarus.models.tokens import estimate_tokens, image_tokens, looks_cut
from lazarus.settings import Settings
from lazarus.values.answer import Usage

T = TypeVar("T", bound=BaseModel)

#: Parameters that some model or server refuses, and the words that its complaint would use.
_OPTIONAL = {
    "temperature": ("temperature",),
    "reasoning_effort": ("reasoning_effort", "reasoning.effort", "thinking"),
    "max_tokens": ("max_tokens",),
    "response_format": ("response_format", "json_schema"),
}


@dataclass
class Budget:
    """What one question may still spend on the model, and what it has spent."""

    tokens: int
    seconds: float
    spent: Usage = field(default_factory=Usage)
    #: Why the endpoint is not to be tried again for this question.
    outage: str = ""

    def charge(self, usage: Usage) -> None:
        self.spent += usage
        self.tokens -= usage.prompt_tokens + usage.completion_tokens


@dataclass(frozen=True)
class Reply(Generic[T]):
    text: str
    #: None when the text does not fit the schema.
    parsed: T | None
    usage: Usage
    #: The server's count of tokens shows that it dropped part of the prompt.
    prompt_was_cut: bool


class LanguageModel:
    def __init__(self, settings: Settings, model: str) -> None:
        self.model = model
        self._settings = settings
        self._endpoint = Endpoint.of(settings)
        self._refused: set[str] = set()
        # A sample is asked for again in order to get another.
        folder = None if settings.llm_temperature else settings.reply_cache
        self._cache = folder and ReplyCache(folder.expanduser(), self._endpoint.url)

    def budget(self) -> Budget:
        return Budget(self._settings.llm_token_budget, self._settings.llm_deadline)

    def room(self, budget: Budget, images: Sequence[bytes] = ()) -> int:
        """How many tokens of text the next prompt may have."""
        limit = min(self._settings.llm_context_tokens, budget.tokens)
        return limit - self._settings.llm_reply_tokens - self._image_tokens(images)

    def complete(
        self,
        system: str,
        user: str,
        schema: type[T],
        budget: Budget,
        *,
        images: Sequence[bytes] = (),
        effort: str | None = None,
        shape: dict[str, Any] | None = None,
    ) -> Reply[T]:
        """Ask once. Raises `EndpointDownError` if asking again would be pointless.

        `shape` is a narrower JSON schema for this one reply. It is enforced but not shown, so that
        the instructions stay the same from call to call and the server can cache them.
        """
        if shape is None:
            shape = plain_schema(schema)
            # Some servers enforce the schema without ever showing it to the model.
            system = f"{system}\n\nReply with one JSON object of this schema:\n{json.dumps(shape)}"
        sent = estimate_tokens(system + user) + self._image_tokens(images)
        if sent + self._settings.llm_reply_tokens > budget.tokens:
            raise ModelError("The language model's token budget for this question is spent.")
        request = self._request(system, _content(user, images), shape, effort)
        with deadline.paused():  # the budget has its own limit on this wait
            completion = self._recall_or_send(request, budget)
        usage = self._usage(completion, sent)
        budget.charge(usage)
        text = completion.text()
        counted = completion.usage and completion.usage.prompt_tokens
        is_cut = bool(counted and looks_cut(system + user, counted))
        return Reply(text, parse_reply(text, schema), usage, is_cut)

    def _image_tokens(self, images: Sequence[bytes]) -> int:
        given = self._settings.llm_image_tokens
        return sum(given or image_tokens(self.model, png) for png in images)

    def _request(
        self, system: str, user: object, shape: dict[str, Any], effort: str | None
    ) -> dict[str, Any]:
        request = {
            "model": self.model,
            "messages": [{"role": "system", "content": system}, {"role": "user", "content": user}],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "reply", "strict": True, "schema": shape},
            },
            "temperature": self._settings.llm_temperature,
            "reasoning_effort": self._settings.llm_reasoning_effort or effort,
            "max_tokens": self._settings.llm_reply_tokens,
        }
        return {name: value for name, value in request.items() if value is not None}

    def _recall_or_send(self, request: dict[str, Any], budget: Budget) -> EndpointCompletion:
        if self._cache and (body := self._cache.get(request)):
            return EndpointCompletion.read(body)
        completion = self._send(request, budget)
        # With no finish reason the connection broke, and another try may do better.
        if self._cache and completion.choices[0].finish_reason:
            self._cache.put(request, completion.model_dump_json())
        return completion

    def _send(self, request: dict[str, Any], budget: Budget) -> EndpointCompletion:
        """Send, dropping each parameter that the endpoint refuses, now and from then on."""
        while True:
            taken = {name: value for name, value in request.items() if name not in self._refused}
            if "max_tokens" not in taken:
                taken["max_completion_tokens"] = request["max_tokens"]
            try:
                return self._post(taken, budget)
            except RefusedRequestError as error:
                blamed = _blamed(error, taken)
                if blamed is None:
                    raise
                self._refused.add(blamed)

    def _post(self, request: dict[str, Any], budget: Budget) -> EndpointCompletion:
        if budget.outage:
            raise EndpointDownError(budget.outage)
        started = time.monotonic()
        try:
            return EndpointCompletion.read(self._endpoint.post(request, budget.seconds))
        except EndpointDownError as error:
            budget.outage = str(error)
            raise
        finally:
            budget.seconds -= time.monotonic() - started

    def _usage(self, completion: EndpointCompletion, sent: int) -> Usage:
        """As the server counts it, or else as estimated, so that the budget always runs down."""
        counts, said = completion.usage, completion.choices[0].message.content or ""
        prompt = (counts and counts.prompt_tokens) or sent
        reply = (counts and counts.completion_tokens) or estimate_tokens(said)
        prices = self._settings
        cost = (prompt * prices.llm_prompt_price + reply * prices.llm_completion_price) / 1e6
        details = counts and counts.prompt_tokens_details
        cached = (details and details.cached_tokens) or 0
        return Usage(
            prompt_tokens=prompt,
            completion_tokens=reply,
            cost_usd=cost,
            cached_tokens=cached,
            calls=1,
        )


def _blamed(error: RefusedRequestError, request: dict[str, Any]) -> str | None:
    if error.is_overflow:
        return None
    named = (name for name, signs in _OPTIONAL.items() if any(s in error.detail for s in signs))
    return next((name for name in named if name in request), None)


def _content(text: str, images: Sequence[bytes]) -> object:
    if not images:
        return text
    urls = (f"data:image/png;base64,{base64.b64encode(png).decode()}" for png in images)
    pictures = [{"type": "image_url", "image_url": {"url": url}} for url in urls]
    return [{"type": "text", "text": text}, *pictures]
