"""Whether one text follows from another, by any cross-encoder trained for that (NLI)."""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from lazarus.errors import ModelError
from lazarus.models.local import CrossEncoderModel, Run
from lazarus.settings import Settings


class Inference(NamedTuple):
    """Probabilities. What is left of 1 is that the premise says neither."""

    entailment: float
    contradiction: float


class EntailmentModel(CrossEncoderModel):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings.entailment_model, settings)

    def infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference]:
        """For each (premise, hypothesis). `ModelError` if the model is absent or damaged."""
        import numpy as np

        if not pairs:
            return []
        columns = self._columns
        logits = self._run(pairs)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        chances = odds / odds.sum(axis=1, keepdims=True)
        return [Inference(*row) for row in chances[:, columns].tolist()]

    @cached_property
    def _columns(self) -> list[int]:
        """Each model has its own order of labels."""
        try:
            labels = json.loads((self._folder() / "config.json").read_bytes())["id2label"]
            columns = {label.lower(): int(column) for column, label in labels.items()}
            return [columns[label] for label in Inference._fields]
        except (OSError, ValueError, KeyError) as error:
            message = f"The model {self.name} has no labels for entailment and contradiction."
            raise ModelError(message) from error

    def _quantized(self, folder: Path) -> Run | None:
        from lazarus.models.deberta import open_deberta

        deberta = open_deberta(folder)
        return deberta.run if deberta else None
