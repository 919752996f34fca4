"""Writes a model as ONNX, for use outside Python."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

from meeplegym.agents.network.focus import MISSING, Focus
from meeplegym.agents.network.layout import scores_of
from meeplegym.agents.network.model import Model
from meeplegym.envs.core.files import write_atomically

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
    graph, hidden = _Graph(), "observation"
    for layer in model.layers[:-1]:
        hidden = graph.add(model.activation.title(), graph.add("Gemm", hidden, *layer))
    scores = graph.add("Gemm", hidden, *model.layers[-1])
    if model.focus:
        scores = graph.add("Add", scores, _focus_scores(graph, model, model.focus, hidden))
    legal = graph.add("Cast", "action_mask", to=TensorProto.BOOL)
    scores = graph.add("Where", legal, scores, np.array(-np.inf, np.float32))
    graph.add("Softmax", scores, name="probabilities")
    return graph


def export_onnx(model: Model, path: Path) -> None:
    """Inputs `observation` and `action_mask` give `probabilities`, each with a row for a game.

    The file is written only once onnxruntime has given the model's own probabilities.
    """
    built, features, actions = _graph_of(model), len(model.features), len(model.actions)
    graph = helper.make_graph(
        built.nodes,
        model.game,
        [
            helper.make_tensor_value_info("observation", TensorProto.FLOAT, ["games", features]),
            helper.make_tensor_value_info("action_mask", TensorProto.INT8, ["games", actions]),
        ],
        [helper.make_tensor_value_info("probabilities", TensorProto.FLOAT, ["games", actions])],
        built.constants,
    )
    opsets = [helper.make_opsetid("", _OPSET)]
    written = helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION)
    names = {"features": json.dumps(model.features), "actions": json.dumps(model.actions)}
    helper.set_model_props(written, names)
    onnx.checker.check_model(written)
    _compare(model, written.SerializeToString())
    write_atomically(path, written.SerializeToString())


def _compare(model: Model, data: bytes) -> None:
    luck = np.random.default_rng(0)
    observations = (luck.random((64, len(model.features))) < 0.05).astype(np.float32)
    masks = (luck.random((64, len(model.actions))) < 0.5).astype(np.int8)
    masks[:, 0] = 1
    session = onnxruntime.InferenceSession(data, providers=["CPUExecutionProvider"])
    (found,) = session.run(None, {"observation": observations, "action_mask": masks})
    scores = np.where(masks, scores_of(model, observations), -np.inf)
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    np.testing.assert_allclose(found, weights / weights.sum(axis=1, keepdims=True), atol=1e-3)
