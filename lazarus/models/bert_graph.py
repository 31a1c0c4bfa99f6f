"""A BERT encoder as an ONNX graph whose matrix products are done in integers."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

Array = NDArray[Any]
#: The mean of the tokens, the first token, or a classifier's logit over the first token.
Head = Literal["mean", "cls", "logit"]

_RUNTIME = "com.microsoft"
_RUNTIME_OPS = frozenset({"BiasGelu", "DynamicQuantizeMatMul", "Gelu", "MultiHeadAttention"})
#: Weights keep 7 bits. With 8, the 16-bit sums of processors that lack VNNI would overflow.
_LARGEST_WEIGHT = 63


def build_graph(weights: Mapping[str, Array], config: Mapping[str, Any], head: Head) -> bytes:
    """A model from one text's `ids`, `types` and `positions` to one row of output."""
    named = {name.removeprefix("bert."): array for name, array in weights.items()}
    graph = BertGraph(named.__getitem__, config)
    states = graph.embeddings()
    layers = config["num_hidden_layers"]
    for number in range(layers):
        # Where only the first token is read, the last layer need not work out the others.
        states = graph.layer(number, states, first_only=head != "mean" and number == layers - 1)
    row = graph.node("ReduceMean", states, axes=[1], keepdims=0)
    inputs = dict.fromkeys(("ids", "types", "positions"), (TensorProto.INT64, 2))
    return graph.serialized(inputs, graph.classifier(row, "Tanh") if head == "logit" else row)


class BertGraph:
    """Nodes as they are added. Each method gives the name of its last node's output."""

    def __init__(self, weights: Callable[[str], Array], config: Mapping[str, Any]) -> None:
        self._weights = weights
        self._config = config
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def node(self, op: str, *inputs: str | Array, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output, domain = f"node{len(self._nodes)}", _RUNTIME if op in _RUNTIME_OPS else ""
        self._nodes.append(helper.make_node(op, names, [output], domain=domain, **attributes))
        return output

    def embeddings(self) -> str:
        word, kind, place = (
            self.node("Gather", self._weight(f"embeddings.{table}_embeddings.weight"), index)
            for table, index in (
                ("word", "ids"),
                ("token_type", "types"),
                ("position", "positions"),
            )
        )
        return self._normalized(self.node("Add", self.node("Add", word, kind), place), "embeddings")

    def layer(self, number: int, states: str, *, first_only: bool) -> str:
        name = f"encoder.layer.{number}"
        asking = self.node("Gather", states, np.array([0]), axis=1) if first_only else states
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        attended = self.node(
            "MultiHeadAttention",
            *map(self._product, (asking, states, states), parts),
            np.concatenate([self._weight(f"{part}.bias") for part in parts]),
            num_heads=self._config["num_attention_heads"],
        )
        return self._after_attention(attended, asking, name)

    def classifier(self, row: str, activation: str) -> str:
        pooled = self.node(activation, self._exact_dense(row, "pooler.dense"))
        return self._exact_dense(pooled, "classifier")

    def serialized(self, given: Mapping[str, tuple[int, int]], output: str) -> bytes:
        """The model. `given` has each input's element type and number of axes."""
        inputs = [
            helper.make_tensor_value_info(name, kind, [None] * axes)
            for name, (kind, axes) in given.items()
        ]
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self._nodes, "bert", inputs, outputs, self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
        model: bytes = helper.make_model(
            graph, opset_imports=opsets, ir_version=9
        ).SerializeToString()
        return model

    def _after_attention(self, attended: str, residual: str, name: str) -> str:
        states = self._output(attended, residual, f"{name}.attention.output")
        wide = self._product(states, f"{name}.intermediate.dense")
        wide = self.node("BiasGelu", wide, self._weight(f"{name}.intermediate.dense.bias"))
        return self._output(wide, states, f"{name}.output")

    def _output(self, states: str, residual: str, name: str) -> str:
        summed = self.node("Add", self._dense(states, f"{name}.dense"), residual)
        return self._normalized(summed, name)

    def _dense(self, states: str, name: str) -> str:
        return self.node("Add", self._product(states, name), self._weight(f"{name}.bias"))

    def _normalized(self, states: str, name: str) -> str:
        gain, bias = (self._weight(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        epsilon = self._config["layer_norm_eps"]
        return self.node("LayerNormalization", states, gain, bias, epsilon=epsilon)

    def _product(self, states: str, name: str) -> str:
        """Each token is scaled by itself, as a few have values that would flatten the rest."""
        matrix = self._weight(f"{name}.weight")
        steps = np.maximum(np.abs(matrix).max(axis=1), 1e-12) / _LARGEST_WEIGHT
        whole = np.rint(matrix.T / steps).astype(np.int8)
        peaks = self.node("ReduceMax", self.node("Abs", states), axes=[-1])
        product = self.node("DynamicQuantizeMatMul", self.node("Div", states, peaks), whole, steps)
        return self.node("Mul", product, peaks)

    def _exact_dense(self, row: str, name: str) -> str:
        matrix, bias = self._weight(f"{name}.weight"), self._weight(f"{name}.bias")
        return self.node("Gemm", row, matrix, bias, transB=1)

    def _weight(self, name: str) -> Array:
        return self._weights(name).astype(np.float32, copy=False)

    def _constant(self, array: Array) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array, name))
        return name
