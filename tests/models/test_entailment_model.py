"""The 8-bit DeBERTa graph, compared with transformers on a tiny model with random weights."""

import json

import numpy as np
import pytest

from lazarus.errors import ModelError
from lazarus.models.deberta import open_deberta
from lazarus.models.entailment import EntailmentModel

WORDS = ["[UNK]", "we", "do", "not", "hedge", "sell", "kites"]
# The second is long enough for far positions to share a bucket.
PAIRS = [("we do not hedge", "we hedge"), ("we sell kites do not " * 9, "kites hedge")]


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """Its folder, and the logits that transformers gives for `PAIRS`."""
    import torch
    from tokenizers import Tokenizer, models, pre_tokenizers
    from transformers import DebertaV2Config, DebertaV2ForSequenceClassification

    folder = tmp_path_factory.mktemp("deberta")
    tokenizer = Tokenizer(models.WordLevel({word: n for n, word in enumerate(WORDS)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(folder / "tokenizer.json"))
    torch.manual_seed(0)
    config = DebertaV2Config(
        vocab_size=len(WORDS), hidden_size=64, pooler_hidden_size=64, intermediate_size=128,
        num_hidden_layers=2, num_attention_heads=2, max_position_embeddings=64, position_buckets=16,
        relative_attention=True, share_att_key=True, pos_att_type=["p2c", "c2p"],
        norm_rel_ebd="layer_norm", position_biased_input=False, initializer_range=0.15,
        id2label={0: "NEUTRAL", 1: "CONTRADICTION", 2: "ENTAILMENT"},
    )  # fmt: skip
    model = DebertaV2ForSequenceClassification(config).eval()
    model.save_pretrained(folder)
    inputs = (torch.tensor([tokenizer.encode(*pair).ids]) for pair in PAIRS)
    return folder, np.concatenate([model(ids).logits.detach().numpy() for ids in inputs])


def test_logits_agree_with_transformers(tiny):
    folder, expected = tiny
    assert open_deberta(folder).run(PAIRS) == pytest.approx(expected, abs=0.08)


def test_labels_are_found_by_their_names(tiny, settings):
    folder, logits = tiny
    chances = np.exp(logits[0]) / np.exp(logits[0]).sum()
    (found,) = EntailmentModel(settings.changed(entailment_model=str(folder))).infer(PAIRS[:1])
    assert tuple(found) == pytest.approx((chances[2], chances[1]), abs=0.03)


def test_a_model_of_another_kind_is_refused_by_name(settings, tmp_path):
    (tmp_path / "config.json").write_text(json.dumps({"id2label": {"0": "LABEL_0"}}))
    assert open_deberta(tmp_path) is None
    with pytest.raises(ModelError, match="no labels for entailment"):
        EntailmentModel(settings.changed(entailment_model=str(tmp_path))).infer(PAIRS)
