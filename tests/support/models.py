"""The real models, for the tests that need them."""

import pytest

from lazarus.models.download import find_model
from lazarus.settings import Settings


def require_models():
    settings = Settings.load()
    for name in (settings.embedder, settings.reranker):
        if not find_model(name, settings.models_dir):
            pytest.skip(f"{name} is not downloaded; run `make models`")


def require_entailment_model():
    settings = Settings.load()
    if not find_model(settings.entailment_model, settings.models_dir):
        pytest.skip(f"{settings.entailment_model} is not downloaded; run `make models`")
