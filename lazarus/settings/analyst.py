"""How the built-in analyst works."""

from pathlib import Path

from pydantic import BaseModel, Field


class AnalystSettings(BaseModel):
    catalogue: Path | None = Field(
        None, description="A TOML file of concepts and formulas that extend the built-in ones."
    )
