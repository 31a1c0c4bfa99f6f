"""The real models, for the tests that need them, and a stand-in for the rest."""

import pytest

from lazarus.models.download import find_model
from lazarus.models.entailment import Inference
from lazarus.settings import Settings


class Fixed:
    """An entailment model that gives one inference, whatever it is asked."""

    def __init__(self, entailment, contradiction=0.0):
        self.inference, self.pairs = Inference(entailment, contradiction), []

    def infer(self, pairs):
        self.pairs += pairs
        return [self.inference] * len(pairs)


def require_models():
    settings = Settings.load()
    for name in (settings.embedder, settings.reranker):
        if not find_model(name, settings.models_dir):
            pytest.skip(f"{name} is not downloaded; run `make models`")


def require_entailment_model():
    settings = Settings.load()
    if not find_model(settings.entailment_model, settings.models_dir):
        pytest.skip(f"{settings.entailment_model} is not downloaded; run `make models`")
