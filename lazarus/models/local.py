"""What the local models share: a model in a folder, loaded once, on first use."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lazarus import deadline
from lazarus.errors import ModelError
from lazarus.models.download import download, find_model, silence_libraries
from lazarus.settings import Settings

if TYPE_CHECKING:
    from lazarus.values.matrix import Matrix

Run = Callable[[Sequence[Any]], "Matrix"]


class LocalModel(ABC):
    def __init__(self, name: str, settings: Settings) -> None:
        self.name = name
        self._models_dir = settings.models_dir
        self._quantize = settings.quantize
        self._lock = threading.Lock()
        self._loaded: Run | None = None

    def download(self) -> Path:
        return download(self.name, self._models_dir)

    @abstractmethod
    def _quantized(self, folder: Path) -> Run | None:
        """None for a model that only sentence-transformers can run."""

    @abstractmethod
    def _published(self, folder: Path) -> Run:
        """The model as sentence-transformers runs it."""

    def _folder(self) -> Path:
        if folder := find_model(self.name, self._models_dir):
            return folder
        raise ModelError(f"The model {self.name} is not here: run `lazarus models download`.")

    def _run(self, inputs: Sequence[Any]) -> "Matrix":
        with deadline.paused(), self._lock:
            run = self._loaded = self._loaded or self._load(self._folder())
        return run(inputs)

    def _load(self, folder: Path) -> Run:
        silence_libraries()
        try:
            quantized = self._quantized(folder) if self._quantize else None
            return quantized or _one_at_a_time(self._published(folder))
        except Exception as error:  # each library, and each of its parsers, has its own errors
            raise ModelError(f"Cannot load the model in {folder}: {error}") from error


class CrossEncoderModel(LocalModel):
    """A model that gives logits for a pair of texts."""

    def _published(self, folder: Path) -> Run:
        from sentence_transformers import CrossEncoder
        from torch.nn import Identity

        model = CrossEncoder(str(folder), local_files_only=True, activation_fn=Identity())
        return partial(model.predict, show_progress_bar=False)


def _one_at_a_time(run: Run) -> Run:
    """The tokenizers of transformers change their own settings on every call."""
    lock = threading.Lock()

    def locked(inputs: Sequence[Any]) -> "Matrix":
        with lock:
            return run(inputs)

    return locked
