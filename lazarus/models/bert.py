"""Plain BERT models, which most small embedders and rerankers are, run on ONNX Runtime.

They load in about a second, where importing sentence-transformers takes several, and run about
three times as fast. Texts are never batched, so a text's result does not depend on its neighbours.
"""

import json
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from lazarus.models.bert_graph import Array, Head, build_graph

_POOLING: dict[str, Head] = {
    "mean": "mean",
    "mean_tokens": "mean",
    "cls": "cls",
    "cls_token": "cls",
}


class Bert:
    def __init__(self, folder: Path, head: Head) -> None:
        config = _read(folder / "config.json")
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_longest_input(folder, config))
        graph = build_graph(load_file(folder / "model.safetensors"), config, head)
        self._session = open_session(graph)

    def run(self, inputs: Sequence[str] | Sequence[tuple[str, str]]) -> Array:
        """A row for each text, or pair of texts."""
        return rows_of(self._row, inputs)

    def _row(self, texts: str | tuple[str, str]) -> Array:
        tokens = self._tokenizer.encode(*((texts,) if isinstance(texts, str) else texts))
        given = {"ids": tokens.ids, "types": tokens.type_ids, "positions": range(len(tokens))}
        feed = {name: np.array([values], np.int64) for name, values in given.items()}
        row: Array = self._session.run(None, feed)[0]
        return row


def open_session(graph: bytes) -> onnxruntime.InferenceSession:
    """A session that runs one text on one core."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # The runtime would fuse the sums and norms into a kernel ten times as slow.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


def rows_of(row: Callable[[Any], Array], inputs: Sequence[Any]) -> Array:
    """Each input's row. A text for each core is quicker than all the cores on one text."""
    with ThreadPoolExecutor(_cores()) as pool:
        return np.concatenate(list(pool.map(row, inputs)))


def open_embedder(folder: Path) -> Bert | None:
    """None unless the model is BERT with mean or first-token pooling, and nothing more."""
    modules = _read(folder / "modules.json")
    kinds = [module["type"].rpartition(".")[2] for module in modules]
    if not _is_plain(folder) or kinds[:2] != ["Transformer", "Pooling"]:
        return None
    pooling = _read(folder / modules[1]["path"] / "config.json")
    modes = [name.removeprefix("pooling_mode_") for name, on in pooling.items() if on is True]
    modes = [
        mode for mode in (*modes, pooling.get("pooling_mode")) if mode and mode != "include_prompt"
    ]
    head = _POOLING.get(str(modes[0])) if len(modes) == 1 else None
    plain = set(kinds[2:]) <= {"Normalize"} and pooling.get("include_prompt", True)
    return Bert(folder, head) if head and plain else None


def open_classifier(folder: Path) -> Bert | None:
    """None unless the model is BERT with one logit."""
    config = _read(folder / "config.json")
    scores = config.get("architectures") == ["BertForSequenceClassification"]
    fits = _is_plain(folder) and scores and len(config.get("id2label", ())) == 1
    return Bert(folder, "logit") if fits else None


def _is_plain(folder: Path) -> bool:
    config = _read(folder / "config.json")
    return (
        all((folder / name).is_file() for name in ("model.safetensors", "tokenizer.json"))
        and (config.get("model_type"), config.get("hidden_act")) == ("bert", "gelu")
        and config.get("position_embedding_type", "absolute") == "absolute"
        and "bfloat16" not in (config.get("dtype"), config.get("torch_dtype"))
        and "auto_map" not in config
        and not _read(folder / "sentence_bert_config.json").get("do_lower_case")
    )


def _longest_input(folder: Path, config: dict[str, Any]) -> int:
    positions: int = config["max_position_embeddings"]
    stated = _read(folder / "sentence_bert_config.json").get("max_seq_length")
    stated = stated or _read(folder / "tokenizer_config.json").get("model_max_length")
    return min(positions, int(stated or positions))


def _read(path: Path) -> Any:
    return json.loads(path.read_bytes()) if path.is_file() else {}


def _cores() -> int:
    """`OMP_NUM_THREADS` limits this as it does torch."""
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return int(limit) if limit.isdecimal() and int(limit) else os.cpu_count() or 1
