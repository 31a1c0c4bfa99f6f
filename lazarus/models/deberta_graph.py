"""A DeBERTa-v3 classifier as an ONNX graph whose matrix products are done in 8-bit integers."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from onnx import TensorProto

from lazarus.models.bert_graph import Array, BertGraph

#: `words` is a text's word vectors. `rows` lists the position vectors that it needs, and
#: `offsets[head, i, j]` is the place in that list of the one from token j to token i.
_INPUTS = {
    "words": (TensorProto.FLOAT, 2),
    "rows": (TensorProto.INT64, 1),
    "offsets": (TensorProto.INT64, 3),
}


def build_graph(weights: Callable[[str], Array], config: Mapping[str, Any]) -> bytes:
    """A model from one text's inputs to a row of logits."""
    graph = DebertaGraph(weights, config)
    states, layers = graph.embeddings(), config["num_hidden_layers"]
    for number in range(layers):
        states = graph.layer(number, states, first_only=number == layers - 1)
    return graph.serialized(_INPUTS, graph.classifier(states, "Gelu"))


def position_inputs(tokens: int, config: Mapping[str, Any]) -> dict[str, Array]:
    """`rows` and `offsets` for a text of this length. Far distances share a vector."""
    buckets, longest = config["position_buckets"], config["max_position_embeddings"]
    near = buckets // 2
    distances = np.arange(1 - tokens, tokens)
    sizes = np.maximum(np.abs(distances), near)
    far = np.ceil(np.log(sizes / near) / np.log((longest - 1) / near) * (near - 1)) + near
    bucketed = np.where(sizes > near, far * np.sign(distances), distances).astype(np.int64)
    offsets = np.subtract.outer(np.arange(tokens), np.arange(tokens)) + tokens - 1
    return {
        "rows": np.clip(bucketed + buckets, 0, 2 * buckets - 1),
        "offsets": np.tile(offsets, (config["num_attention_heads"], 1, 1)),
    }


class DebertaGraph(BertGraph):
    """As BERT, but attention adds each word's score for the other's relative position."""

    def embeddings(self) -> str:
        return self._normalized("words", "embeddings")

    def layer(self, number: int, states: str, *, first_only: bool) -> str:
        name = f"encoder.layer.{number}"
        attended = self._attention(states, f"{name}.attention.self")
        if first_only:
            attended, states = (self.node("Gather", s, np.array([0])) for s in (attended, states))
        return self._after_attention(attended, states, name)

    def _attention(self, states: str, name: str) -> str:
        query, key, value = (
            self._heads(self._dense(states, f"{name}.{part}_proj"))
            for part in ("query", "key", "value")
        )
        to_words = self.node("MatMul", query, self._flipped(key))
        to_places = self._by_position(query, f"{name}.key_proj", "offsets")
        from_places = self._by_position(key, f"{name}.query_proj", self._flipped("offsets"))
        scores = self.node("Sum", to_words, to_places, self._flipped(from_places))
        width = self._config["hidden_size"] // self._config["num_attention_heads"]
        scaled = self.node("Mul", scores, np.array((3 * width) ** -0.5, np.float32))
        mixed = self.node("MatMul", self.node("Softmax", scaled), value)
        by_token = self.node("Transpose", mixed, perm=[1, 0, 2])
        return self.node("Reshape", by_token, np.array([0, -1]))

    def _by_position(self, heads: str, projection: str, offsets: str) -> str:
        """Each token's score for each distance. The positions are projected once, here."""
        positions = self._weight("encoder.rel_embeddings.weight")
        positions = positions - positions.mean(axis=1, keepdims=True)
        spread = np.sqrt(positions.var(axis=1, keepdims=True) + self._config["layer_norm_eps"])
        gain, bias = (self._weight(f"encoder.LayerNorm.{part}") for part in ("weight", "bias"))
        projected = (positions / spread * gain + bias) @ self._weight(f"{projection}.weight").T
        projected += self._weight(f"{projection}.bias")
        table = projected.reshape(len(projected), self._config["num_attention_heads"], -1)
        needed = self.node("Gather", table.transpose(1, 0, 2).copy(), "rows", axis=1)
        scores = self.node("MatMul", heads, self._flipped(needed))
        return self.node("GatherElements", scores, offsets, axis=2)

    def _heads(self, states: str) -> str:
        shape = np.array([0, self._config["num_attention_heads"], -1])
        return self.node("Transpose", self.node("Reshape", states, shape), perm=[1, 0, 2])

    def _flipped(self, matrices: str) -> str:
        return self.node("Transpose", matrices, perm=[0, 2, 1])
