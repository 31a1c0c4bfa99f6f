"""DeBERTa-v3 classifiers, which most small entailment models are, run on ONNX Runtime."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open
from tokenizers import Tokenizer

from lazarus.models.bert import open_session, rows_of
from lazarus.models.bert_graph import Array
from lazarus.models.deberta_graph import build_graph, position_inputs

_WORDS = "deberta.embeddings.word_embeddings.weight"
#: What the graph takes for granted.
_V3 = {
    "architectures": ["DebertaV2ForSequenceClassification"],
    "hidden_act": "gelu",
    "pooler_hidden_act": "gelu",
    "norm_rel_ebd": "layer_norm",
    "max_relative_positions": -1,
    "position_biased_input": False,
    "relative_attention": True,
    "share_att_key": True,
    "type_vocab_size": 0,
}


class Deberta:
    def __init__(self, folder: Path, config: dict[str, Any]) -> None:
        self._config = config
        self._file = folder / "model.safetensors"
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(config["max_position_embeddings"])
        self._session = open_session(build_graph(self._weight, config))

    def run(self, pairs: Sequence[tuple[str, str]]) -> Array:
        """A row of logits for each pair of texts."""
        return rows_of(self._row, pairs)

    def _row(self, pair: tuple[str, str]) -> Array:
        ids = self._tokenizer.encode(*pair).ids
        # The word vectors are half of the model, so they stay on disk and are read as needed.
        with safe_open(self._file, "numpy") as weights:
            table = weights.get_slice(_WORDS)
            words = np.concatenate([table[at : at + 1] for at in ids], dtype=np.float32)
        feed = {"words": words, **position_inputs(len(ids), self._config)}
        row: Array = self._session.run(None, feed)[0]
        return row

    def _weight(self, name: str) -> Array:
        in_head = name.startswith(("pooler.", "classifier."))
        with safe_open(self._file, "numpy") as weights:
            array: Array = weights.get_tensor(name if in_head else f"deberta.{name}")
        return array


def open_deberta(folder: Path) -> Deberta | None:
    """None unless the model is a DeBERTa-v3 classifier, and nothing more."""
    config = json.loads((folder / "config.json").read_bytes())
    fits = (
        all((folder / name).is_file() for name in ("model.safetensors", "tokenizer.json"))
        and all(config.get(name) == value for name, value in _V3.items())
        and sorted(config.get("pos_att_type", ())) == ["c2p", "p2c"]
        and config.get("position_buckets", 0) > 0
        and not config.get("conv_kernel_size")
        and "bfloat16" not in (config.get("dtype"), config.get("torch_dtype"))
    )
    return Deberta(folder, config) if fits else None
