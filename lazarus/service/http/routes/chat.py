"""The service as an OpenAI-compatible model, for chat front ends and the openai SDK."""

import time
import uuid
from collections.abc import Callable, Iterator
from typing import Literal

from flask import Response
from pydantic import BaseModel, Field, computed_field

from lazarus.errors import InputError
from lazarus.service.http.chores import reply_to_chore
from lazarus.service.http.described import Text, blueprint
from lazarus.service.http.guards import caller
from lazarus.service.http.problems import MEDIA_TYPE, Problem
from lazarus.service.http.replica import current_replica
from lazarus.service.http.replies import event_stream, frame, json_reply
from lazarus.service.markdown import as_markdown
from lazarus.values.answer import Answer
from lazarus.values.base import Frozen
from lazarus.values.search import Filters

api = blueprint("chat")

MODEL = "lazarus"


class ContentPart(BaseModel):
    type: str
    text: Text = ""


class Turn(BaseModel):
    role: str = Field(examples=["user"])
    content: Text | list[ContentPart] | None = Field(None, examples=["What was revenue in FY2024?"])


class StreamOptions(BaseModel):
    include_usage: bool = False


class ChatRequest(BaseModel):
    """The last user message is the question, and may follow up the earlier ones.

    Other turns and sampling options are ignored.
    """

    messages: list[Turn] = Field(min_length=1)
    model: str = MODEL
    stream: bool | None = False
    stream_options: StreamOptions | None = None
    filters: Filters | None = None


class Message(Frozen):
    role: Literal["assistant"] = "assistant"
    content: str


class Choice(Frozen):
    index: int = 0
    message: Message
    finish_reason: Literal["stop"] = "stop"


class TokenCounts(Frozen):
    prompt_tokens: int
    completion_tokens: int
    total_tokens: int


class _Envelope(Frozen):
    id: str
    created: int
    model: str = MODEL
    usage: TokenCounts | None = None
    #: The whole answer, as /v1/query gives it.
    lazarus: Answer | None = None


class Completion(_Envelope):
    object: Literal["chat.completion"] = "chat.completion"
    choices: tuple[Choice, ...]


class _Delta(Frozen):
    index: int = 0
    delta: dict[str, str]
    finish_reason: Literal["stop"] | None = None


class _Chunk(_Envelope):
    object: Literal["chat.completion.chunk"] = "chat.completion.chunk"
    choices: tuple[_Delta, ...] = ()


class _ChatProblem(Problem):
    """OpenAI's clients show only `error.message`."""

    @computed_field
    def error(self) -> dict[str, str]:
        return {"message": self.detail, "type": self.title}


class Model(Frozen):
    id: str = MODEL
    object: Literal["model"] = "model"
    created: int = 0
    owned_by: str = MODEL


class Models(Frozen):
    object: Literal["list"] = "list"
    data: tuple[Model, ...] = (Model(),)


@api.get("/v1/models", responses={200: Models})
def models() -> Response:
    """List the one model, `lazarus`."""
    return json_reply(Models())


@api.get("/v1/models/lazarus", responses={200: Model})
def model() -> Response:
    """Describe that model."""
    return json_reply(Model())


@api.post("/v1/chat/completions", responses={200: Completion})
def chat_completions(body: ChatRequest) -> Response:
    """Answer the last user message.

    A stream carries no text until the judge has ruled, so it never shows a rejected attempt.
    """
    replica, who, (*earlier, question) = current_replica(), caller(), _questions(body.messages)

    def complete() -> Completion:
        if chore := reply_to_chore(question):
            choice = Choice(message=Message(content=chore))
            id_ = f"chatcmpl-{uuid.uuid4().hex}"
            return Completion(id=id_, created=int(time.time()), choices=(choice,))
        return _completion(replica.ask(who, question, body.filters, follows=earlier), question)

    if not body.stream:
        return json_reply(complete())

    def work(send: Callable[[str], None]) -> None:
        for chunk in _chunks(complete(), body.stream_options or StreamOptions()):
            send(frame(chunk))
        send("data: [DONE]\n\n")

    return event_stream(work, lambda problem: frame(_ChatProblem(**dict(problem))))


@api.after_request
def _explain_to_chat_clients(response: Response) -> Response:
    if response.mimetype == MEDIA_TYPE:
        response.set_data(_ChatProblem.model_validate_json(response.data).model_dump_json())
    return response


def _questions(turns: list[Turn]) -> list[str]:
    contents = (turn.content or "" for turn in turns if turn.role == "user")
    said = [c if isinstance(c, str) else "\n".join(p.text for p in c if p.text) for c in contents]
    if not (said and said[-1]):
        raise InputError("There is no user message with text to answer.")
    return said


def _completion(answer: Answer, question: str) -> Completion:
    used = answer.usage
    return Completion(
        id=f"chatcmpl-{answer.id}",
        created=int(time.time()),
        choices=(Choice(message=Message(content=as_markdown(answer, question))),),
        usage=TokenCounts(
            prompt_tokens=used.prompt_tokens,
            completion_tokens=used.completion_tokens,
            total_tokens=used.prompt_tokens + used.completion_tokens,
        ),
        lazarus=answer,
    )


def _chunks(completion: Completion, options: StreamOptions) -> Iterator[_Chunk]:
    blank = _Chunk(id=completion.id, created=completion.created)
    lines = completion.choices[0].message.content.splitlines(keepends=True)
    for delta in ({"role": "assistant", "content": ""}, *({"content": line} for line in lines)):
        yield blank.model_copy(update={"choices": (_Delta(delta=delta),)})
    stop = _Delta(delta={}, finish_reason="stop")
    yield blank.model_copy(update={"choices": (stop,), "lazarus": completion.lazarus})
    if options.include_usage:
        yield blank.model_copy(update={"usage": completion.usage})
