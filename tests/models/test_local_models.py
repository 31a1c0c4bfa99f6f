"""The quantized models, held against sentence-transformers' own reading of the same files."""

import pytest

from lazarus.errors import ModelError
from lazarus.models.embedder import Embedder
from lazarus.models.reranker import Reranker
from tests.support.models import require_models

TEXTS = [
    "Net sales increased 12.5% because of strong demand for windsocks.",
    "We are not a party to any material legal proceedings.",
    "Purchases of property, plant and equipment  (128)  (97) " * 60,
]


def both(model, settings):
    require_models()
    return model(settings), model(settings.changed(quantize=False))


def test_vectors_agree_with_fp32(settings):
    quick, exact = (model.embed_passages(TEXTS) for model in both(Embedder, settings))
    assert (quick * exact).sum(axis=1).min() > 0.98


def test_scores_agree_with_fp32(settings):
    quick, exact = (model.score("Why did sales grow?", TEXTS) for model in both(Reranker, settings))
    assert quick == pytest.approx(exact, abs=0.5)
    assert max(quick) == quick[0]


def test_an_absent_model_is_named(settings, tmp_path):
    with pytest.raises(ModelError, match="MiniLM"):
        Embedder(settings.changed(models_dir=tmp_path)).embed_query("sales")
