"""Text as unit vectors, by any sentence-transformers model."""

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from lazarus.models.download import download, find_model, require_model, silence_libraries
from lazarus.settings import Settings

if TYPE_CHECKING:
    from lazarus.store.encoding import Matrix


class Embedder:
    def __init__(self, settings: Settings) -> None:
        self._name, self._models_dir = settings.embedder, settings.models_dir
        self._lock = threading.Lock()
        self._model: Any = None

    @property
    def available(self) -> bool:
        return find_model(self._name, self._models_dir) is not None

    def download(self) -> None:
        download(self._name, self._models_dir)

    def embed_passages(self, texts: Sequence[str]) -> "Matrix":
        with self._lock:
            if self._model is None:
                folder = require_model(self._name, self._models_dir)
                silence_libraries()
                from sentence_transformers import SentenceTransformer

                self._model = SentenceTransformer(str(folder), local_files_only=True)
            matrix: Matrix = self._model.encode(list(texts), normalize_embeddings=True)
        return matrix

    def embed_query(self, text: str) -> "Matrix":
        vector: Matrix = self.embed_passages([text])[0]
        return vector
