"""Limits of the service."""

from pydantic import BaseModel, Field


class ServiceSettings(BaseModel):
    max_question_chars: int = Field(4000, ge=1, description="The longest question.")
    max_answer_chars: int = Field(20000, ge=1, description="The longest draft or answer to check.")
