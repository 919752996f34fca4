"""Writes a model as ONNX, for use outside Python."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

from meeplegym.agents.network.focus import MISSING, Focus
from meeplegym.agents.network.kernel import WIN_HEAD
from meeplegym.agents.network.layout import Weights
from meeplegym.agents.network.model import Model
from meeplegym.agents.network.reading import Layer
from meeplegym.envs.core.files import write_atomically
from meeplegym.envs.runtime.engine import Mode
from meeplegym.envs.runtime.setup import Setup

_OPSET, _IR_VERSION = 17, 8


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: str | np.ndarray, name: str = "", **settings: Any) -> str:
        """Returns the name of the result. An array among the inputs becomes a constant."""
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        name = name or f"{operator.lower()}{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [name], **settings))
        return name

    def _constant(self, array: np.ndarray) -> str:
        self.constants.append(numpy_helper.from_array(array, f"constant{len(self.constants)}"))
        return self.constants[-1].name


def _focus_scores(graph: _Graph, model: Model, focus: Focus, hidden: str) -> str:
    second, third = np.array([1]), np.array([2])
    halves = zip(np.hsplit(focus.weights, 2), np.hsplit(focus.biases, 2), strict=True)
    shift, query = (graph.add("Unsqueeze", graph.add("Gemm", hidden, *h), second) for h in halves)
    padded, parts = graph.add("Pad", "observation", np.array([0, 0, 0, 1])), []
    for group in model.groups:
        keys = graph.add("Add", shift, focus.action_weights[group.actions])
        if len(group.cues):
            features = np.where(group.features == MISSING, len(model.features), group.features)
            seen = graph.add("Gather", padded, features, axis=1)
            keys = graph.add("Add", keys, graph.add("MatMul", seen, focus.cue_weights[group.cues]))
        parts.append(keys)
    weighed = graph.add("Mul", graph.add("Relu", graph.add("Concat", *parts, axis=1)), query)
    return graph.add("ReduceSum", weighed, third, keepdims=0)


def _graph_of(model: Model) -> _Graph:
    graph = _Graph()

    def through(layers: tuple[Layer, ...], hidden: str) -> str:
        for layer in layers:
            hidden = graph.add(model.activation.title(), graph.add("Gemm", hidden, *layer))
        return hidden

    first = through(model.layers[:-1][:1], "observation")
    hidden = through(model.layers[1:-1], first)
    if model.critic:
        win = (part[..., WIN_HEAD : WIN_HEAD + 1] for part in model.critic[-1])
        logit = graph.add("Gemm", through(model.critic[:-1], first), *win)
        graph.add("Squeeze", graph.add("Sigmoid", logit), np.array([1]), name="value")
    scores = graph.add("Gemm", hidden, *model.layers[-1])
    if model.focus:
        scores = graph.add("Add", scores, _focus_scores(graph, model, model.focus, hidden))
    legal = graph.add("Cast", "action_mask", to=TensorProto.BOOL)
    scores = graph.add("Where", legal, scores, np.array(-np.inf, np.float32))
    graph.add("Softmax", scores, name="probabilities")
    return graph


def export_onnx(model: Model, setup: Setup, path: Path) -> None:
    """For the set-up's pack. It is written only once onnxruntime has agreed with the kernel."""
    folded = model.folded(setup)
    _compare(folded, data := onnx_bytes(folded))
    write_atomically(path, data)


def onnx_bytes(model: Model) -> bytes:
    """`observation` and `action_mask` give `probabilities`, and `value` if there is a critic."""
    outputs: dict[str, list[str | int]] = {
        "probabilities": ["games", len(model.actions)],
        "value": ["games"],
    }
    if not model.critic:
        del outputs["value"]
    built, features, actions = _graph_of(model), len(model.features), len(model.actions)
    graph = helper.make_graph(
        built.nodes,
        model.game,
        [
            helper.make_tensor_value_info("observation", TensorProto.FLOAT, ["games", features]),
            helper.make_tensor_value_info("action_mask", TensorProto.INT8, ["games", actions]),
        ],
        [
            helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)
            for name, shape in outputs.items()
        ],
        built.constants,
    )
    opsets = [helper.make_opsetid("", _OPSET)]
    written = helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION)
    names = {"features": json.dumps(model.features), "actions": json.dumps(model.actions)}
    helper.set_model_props(written, names)
    onnx.checker.check_model(written)
    return bytes(written.SerializeToString())


def _compare(model: Model, data: bytes) -> None:
    luck = np.random.default_rng(0)
    observations = (luck.random((64, len(model.features))) < 0.05).astype(np.float32)
    masks = (luck.random((64, len(model.actions))) < 0.5).astype(np.int8)
    masks[:, 0] = 1
    session = onnxruntime.InferenceSession(data, providers=["CPUExecutionProvider"])
    found = session.run(None, {"observation": observations, "action_mask": masks})
    own = {"chances": np.zeros(masks.shape, np.float32), "values": np.zeros(64, np.float32)}
    own = dict(list(own.items())[: len(found)])
    Weights(model).run(observations, masks, False, Mode.FAST, **own)
    for theirs, ours in zip(found, own.values(), strict=True):
        np.testing.assert_allclose(theirs, ours, atol=1e-3)
