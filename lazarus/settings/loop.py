"""The loop of attempts."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, PositiveInt

from lazarus.values.answer import PromptName


class LoopSettings(BaseModel):
    profile: Literal["default", "paper", "small"] = Field(
        "default", description="`paper` presets the published recipe; `small`, a small local model."
    )
    reasoner: Literal["auto", "builtin", "llm"] = Field(
        "auto", description="`auto` is `builtin` first, then the model if one is set."
    )
    retries: int = Field(2, ge=0, le=10, description="Attempts after the first.")
    ks: tuple[PositiveInt, ...] = Field(
        (10, 20, 30), min_length=1, description="Passages for each attempt; the last repeats."
    )
    prompts: tuple[PromptName, ...] = Field(
        ("standard", "conservative", "detailed"), min_length=1, description="Likewise, prompts."
    )
    thresholds: tuple[Annotated[float, Field(gt=0, le=1)], ...] = Field(
        (0.5, 0.4, 0.3), min_length=1, description="Likewise, the score that ends the retries."
    )
    retry_unproved: bool = Field(
        False, description="Retry a model's cited answer even where the judge finds no mistake."
    )
    segments: bool = Field(True, description="Join adjacent passages on the last retry.")
    facts: bool = Field(True, description="Let the analyst and the judge use tables as facts.")
    retrieved_only: bool = Field(
        False, description="Hold `builtin` to the pages that search returned; for ablations."
    )
    snapshot: str | None = Field(
        None, description="Answer with this skill snapshot, in place of the current one."
    )
