"""How well a text answers a query, by any cross-encoder."""

import threading
from collections.abc import Sequence
from typing import Any

from lazarus.models.download import download, find_model, require_model, silence_libraries
from lazarus.settings import Settings


class Reranker:
    def __init__(self, settings: Settings) -> None:
        self._name, self._models_dir = settings.reranker, settings.models_dir
        self._lock = threading.Lock()
        self._model: Any = None

    @property
    def available(self) -> bool:
        return find_model(self._name, self._models_dir) is not None

    def download(self) -> None:
        download(self._name, self._models_dir)

    def score(self, query: str, texts: Sequence[str]) -> list[float]:
        with self._lock:
            if self._model is None:
                folder = require_model(self._name, self._models_dir)
                silence_libraries()
                from sentence_transformers import CrossEncoder

                self._model = CrossEncoder(str(folder), local_files_only=True)
            return [float(score) for score in self._model.predict([(query, t) for t in texts])]
