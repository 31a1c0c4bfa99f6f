"""The language model endpoint."""

from pydantic import BaseModel, Field, SecretStr


class LlmSettings(BaseModel):
    llm_model: str | None = Field(None, description="Unset, no text ever leaves the machine.")
    llm_base_url: str | None = Field(None, description="An OpenAI-compatible endpoint.")
    llm_api_key: SecretStr | None = Field(None, description="The endpoint's key.")
