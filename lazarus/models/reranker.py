"""How well a text answers a query, by any cross-encoder."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from lazarus.models.local import LocalModel, Run
from lazarus.settings import Settings


class Reranker(LocalModel):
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

    def _published(self, folder: Path) -> Run:
        from sentence_transformers import CrossEncoder
        from torch.nn import Identity

        model = CrossEncoder(str(folder), local_files_only=True, activation_fn=Identity())
        return partial(model.predict, show_progress_bar=False)
