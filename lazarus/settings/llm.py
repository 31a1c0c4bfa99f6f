"""The language model endpoint."""

from typing import Literal

from pydantic import BaseModel, Field, SecretStr

Effort = Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"]


class LlmSettings(BaseModel):
    llm_model: str | None = Field(None, description="Unset, no text ever leaves the machine.")
    llm_base_url: str | None = Field(
        None, description="An OpenAI-compatible endpoint. Unset, `OPENAI_BASE_URL` is used."
    )
    llm_api_key: SecretStr | None = Field(None, description="The endpoint's key.")
    llm_api_version: str | None = Field(
        None, description="Azure's `api-version`, for a base URL that names a deployment."
    )
    llm_proxy: bool = Field(False, description="Obey `HTTPS_PROXY` and its kin.")
    llm_judge_model: str | None = Field(
        None, description="The model of the LLM judge, if it is not `llm_model`."
    )
    llm_judge: bool = Field(True, description="Have a model review what passed the other checks.")
    llm_temperature: float | None = Field(0, ge=0, le=2, description="Sampling temperature.")
    llm_reasoning_effort: Effort | None = Field(None, description="Unset, none is asked for.")
    llm_context_tokens: int = Field(
        16000, ge=1024, description="The model's context window. Evidence is cut to fit it."
    )
    llm_reply_tokens: int = Field(2000, ge=16, description="The longest reply, thinking included.")
    llm_image_tokens: int | None = Field(
        None, ge=1, description="Tokens for one page's image. Unset, the model's name decides."
    )
    llm_compact: bool = Field(
        False, description="Short prompts and constrained replies, for a small model."
    )
    llm_lookups: int = Field(
        2, ge=0, le=10, description="Further searches or lookups that the model may ask for."
    )
    llm_grader: Literal["all", "ungraded", "none"] = Field(
        "all", description="Which answers the model grades in an evaluation."
    )
    llm_token_budget: int = Field(80000, ge=1, description="Tokens that one question may spend.")
    llm_deadline: float = Field(
        120, gt=0, description="Seconds that one question may wait on the model, in all."
    )
    llm_prompt_price: float = Field(0, ge=0, description="USD for a million prompt tokens.")
    llm_completion_price: float = Field(0, ge=0, description="USD for a million reply tokens.")
    roles: bool = Field(False, description="Consult the analyst roles that a question needs.")
    vision: bool = Field(False, description="Show the model images of charts and scanned pages.")
    memory: bool = Field(True, description="Put learned experience before the model's prompt.")
