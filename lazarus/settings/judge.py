"""How answers are checked."""

from pydantic import BaseModel, Field


class JudgeSettings(BaseModel):
    numeric_weight: float = Field(0.5, ge=0, description="Numeric faithfulness in the score.")
    grounding_weight: float = Field(0.3, gt=0, description="Grounding in the score.")
    completeness_weight: float = Field(0.2, ge=0, description="Completeness in the score.")
    unit_aware: bool = Field(True, description="Compare numbers by value, not by their digits.")
    recompute: bool = Field(True, description="Redo an answer's arithmetic.")
    entailment_model: str = Field(
        "cross-encoder/nli-deberta-v3-base",
        description="The name or folder of the model that checks statements in words.",
    )
