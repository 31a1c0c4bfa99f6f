"""Text as unit vectors, by any sentence-transformers model."""

import json
import re
from collections.abc import Sequence
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from lazarus.models.local import LocalModel, Run
from lazarus.settings import Settings

if TYPE_CHECKING:
    from lazarus.values.matrix import Matrix

#: The E5 models are trained with these prefixes, but their files do not say so.
_E5 = re.compile(r"(?<![a-z0-9])e5(?![a-z0-9])", re.IGNORECASE)
_E5_PREFIXES = {"query": "query: ", "document": "passage: "}


class Embedder(LocalModel):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings.embedder, settings)
        self._queries = lru_cache(maxsize=256)(self._embed_query)

    def embed_passages(self, texts: Sequence[str]) -> "Matrix":
        """A unit row for each text. `ModelError` if the model is absent or damaged."""
        import numpy as np

        if not texts:
            return np.zeros((0, 0), np.float32)
        prefix = self._prefixes.get("document") or self._prefixes.get("passage", "")
        rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        return self._embed([prefix + text for text in rows])[[rows[text] for text in texts]]

    def embed_query(self, text: str) -> "Matrix":
        return self._queries(text)

    def _embed_query(self, text: str) -> "Matrix":
        vector: Matrix = self._embed([self._prefixes.get("query", "") + text])[0]
        return vector

    def _embed(self, texts: list[str]) -> "Matrix":
        matrix = self._run(texts)
        unit: Matrix = matrix / ((matrix * matrix).sum(axis=1, keepdims=True) ** 0.5 + 1e-12)
        return unit

    @cached_property
    def _prefixes(self) -> dict[str, str]:
        path = self._folder() / "config_sentence_transformers.json"
        stated: dict[str, str] = (
            path.is_file() and json.loads(path.read_bytes()).get("prompts")
        ) or {}
        if any(stated.values()):
            return stated
        return _E5_PREFIXES if _E5.search(Path(self.name).name) else {}

    def _quantized(self, folder: Path) -> Run | None:
        from lazarus.models.bert import open_embedder

        bert = open_embedder(folder)
        return bert.run if bert else None

    def _published(self, folder: Path) -> Run:
        from sentence_transformers import SentenceTransformer

        model = SentenceTransformer(str(folder), local_files_only=True)
        return partial(model.encode, prompt="", show_progress_bar=False)
