"""Writes a model as ONNX, for use outside Python."""

import json
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

from meeplegym.agents.model import Model
from meeplegym.envs.core.files import write_atomically

_OPSET, _IR_VERSION = 17, 8


def export_onnx(model: Model, path: Path) -> None:
    """Inputs `observation` and `action_mask` give `probabilities`, each with a row for a game.

    The file is written only once onnxruntime has given the model's own probabilities.
    """
    nodes, constants, value = [], {"barred": np.array(-np.inf, np.float32)}, "observation"
    for number, (weights, biases) in enumerate(model.layers):
        if number:
            nodes.append(helper.make_node(model.activation.title(), [value], [f"active{number}"]))
            value = f"active{number}"
        constants |= {f"weights{number}": weights, f"biases{number}": biases}
        inputs, value = [value, f"weights{number}", f"biases{number}"], f"layer{number}"
        nodes.append(helper.make_node("Gemm", inputs, [value]))
    nodes += [
        helper.make_node("Cast", ["action_mask"], ["legal"], to=TensorProto.BOOL),
        helper.make_node("Where", ["legal", value, "barred"], ["scores"]),
        helper.make_node("Softmax", ["scores"], ["probabilities"]),
    ]
    features, actions = len(model.features), len(model.actions)
    graph = helper.make_graph(
        nodes,
        model.game,
        [
            helper.make_tensor_value_info("observation", TensorProto.FLOAT, ["games", features]),
            helper.make_tensor_value_info("action_mask", TensorProto.INT8, ["games", actions]),
        ],
        [helper.make_tensor_value_info("probabilities", TensorProto.FLOAT, ["games", actions])],
        [numpy_helper.from_array(array, name) for name, array in constants.items()],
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
    scores = np.where(masks, model.scores(observations), -np.inf)
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    np.testing.assert_allclose(found, weights / weights.sum(axis=1, keepdims=True), atol=1e-3)
