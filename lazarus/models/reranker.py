"""How well a text answers a query, by any cross-encoder."""

from collections.abc import Sequence
from pathlib import Path

from lazarus.models.local import CrossEncoderModel, Run
from lazarus.settings import Settings


class Reranker(CrossEncoderModel):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings.reranker, settings)

    def score(self, query: str, texts: Sequence[str]) -> list[float]:
        """A logit for each text. `ModelError` if the model is absent or damaged."""
        if not texts:
            return []
        scores: list[float] = self._run([(query, text) for text in texts]).ravel().tolist()
        return scores

    def _quantized(self, folder: Path) -> Run | None:
        from lazarus.models.bert import open_classifier

        bert = open_classifier(folder)
        return bert.run if bert else None
