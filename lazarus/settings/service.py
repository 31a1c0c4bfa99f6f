"""Limits of the service."""

from pydantic import BaseModel, Field


class ServiceSettings(BaseModel):
    max_question_chars: int = Field(4000, ge=1, description="The longest question.")
    max_answer_chars: int = Field(50000, ge=1, description="The longest draft, answer or memo.")
    max_batch_questions: int = Field(2000, ge=1, description="The most questions in one batch.")
    request_deadline: float = Field(
        120,
        gt=0,
        description="Seconds of work on one question, and again for each 2,000 characters of "
        "text to check. Waiting on a language model does not count.",
    )
    requests_per_minute: int = Field(
        30000, ge=1, description="For each key, on each replica; past it the reply is 429."
    )
    concurrent_questions: int = Field(
        4, ge=1, description="Questions worked on at once. Raise it when a remote model answers."
    )
    max_open_requests: int = Field(
        96, ge=1, description="Requests running or waiting on a replica; past it the reply is 503."
    )
