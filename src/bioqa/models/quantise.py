"""A float ONNX graph as a fast int8 one that still agrees with it.

Dynamic quantisation gives a whole activation tensor one scale, so a few huge values leave the rest almost no levels.
Transformers have two kinds: fixed channels of the residual stream, and single tokens inside the feed-forward block.
Levelling both first cuts the error of the reader's logits about eightfold, for a few percent of its time.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic

from bioqa.models.runtime import Feed, start_session
from bioqa.models.streamline import observe

# How much of a channel's excess moves into the weights, which have a scale for each column and bear it better.
_SHIFT = 0.6
# Tokens whose activations are all below this are not scaled up.
_LEAST_PEAK = 0.5


def optimise(source: Path, target: Path, *, fuse: bool) -> None:
    """Save the graph with its constants folded. With `fuse`, also with fused operators."""
    options, levels = onnxruntime.SessionOptions(), onnxruntime.GraphOptimizationLevel
    options.graph_optimization_level = levels.ORT_ENABLE_EXTENDED if fuse else levels.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(target)
    options.log_severity_level = 3
    options.add_session_config_entry("session.optimized_model_external_initializers_file_name", f"{target.stem}.data")
    start_session(source, options)


def quantise(source: Path, target: Path, samples: Sequence[Feed]) -> None:
    """The source must have its constants folded. Outliers are levelled if there are `samples` to find them with."""
    quantize_dynamic(
        _level(source, samples) if samples else source,  # Given a model and not a path, it makes two more copies.
        target,
        op_types_to_quantize=["MatMul"],
        per_channel=True,
        weight_type=QuantType.QInt8,
        extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
    )


def _channel_scales(path: Path, names: list[str], samples: Sequence[Feed]) -> dict[str, Any]:
    """For each of these activations, how much to shrink each channel."""
    scales = {}
    for name, runs in observe(path, names, samples).items():
        peaks = np.abs(np.concatenate([run.reshape(-1, run.shape[-1]) for run in runs])).max(axis=0)
        scales[name] = (np.maximum(peaks / (np.median(peaks) + 1e-6), 1) ** _SHIFT).astype(np.float32)
    return scales


def _level(path: Path, samples: Sequence[Feed]) -> Path:
    """Returns the file of the levelled graph."""
    model = onnx.load(str(path))
    graph = model.graph
    weights = {weight.name: weight for weight in graph.initializer if len(weight.dims) == 2}
    layers = [node for node in graph.node if node.op_type == "MatMul" and node.input[1] in weights]
    if len({node.input[1] for node in layers}) < len(layers):
        return path  # Layers that share their weights cannot each rescale them.
    narrowing = {node.output[0] for node in layers if 64 < (dims := weights[node.input[1]].dims)[1] < dims[0]}
    normalised = {node.output[0] for node in graph.node if node.op_type == "LayerNormalization"}
    residual = list(dict.fromkeys(node.input[0] for node in layers if node.input[0] in normalised))
    scales = _channel_scales(path, residual, samples)

    graph.initializer.append(numpy_helper.from_array(np.array(_LEAST_PEAK, np.float32), "least_peak"))
    graph.initializer.extend(numpy_helper.from_array(1 / scale, f"{name}:shrink") for name, scale in scales.items())
    outputs, nodes = {node.output[0] for node in layers}, []
    for original in graph.node:
        node = onnx.NodeProto.FromString(original.SerializeToString())
        source, result = node.input[0] if node.input else "", node.output[0]
        if result in outputs and source in scales:
            weight = weights[node.input[1]]
            weight.CopyFrom(
                numpy_helper.from_array(numpy_helper.to_array(weight) * scales[source][:, None], weight.name)
            )
            node.input[0] = f"{source}:level"
            nodes.append(node)
        elif result in narrowing:
            node.input[0], node.output[0] = f"{result}:level", f"{result}:small"
            nodes += [
                helper.make_node("ReduceMax", [source], [f"{result}:most"], axes=[-1], keepdims=1),
                helper.make_node("Max", [f"{result}:most", "least_peak"], [f"{result}:peak"]),
                helper.make_node("Div", [source, f"{result}:peak"], [node.input[0]]),
                node,
                helper.make_node("Mul", [node.output[0], f"{result}:peak"], [result]),
            ]
        else:
            nodes.append(node)
        if result in scales:
            nodes.append(helper.make_node("Mul", [result, f"{result}:shrink"], [f"{result}:level"]))
    del graph.node[:]
    graph.node.extend(nodes)
    onnx.save(model, str(levelled := path.with_name("levelled.onnx")), save_as_external_data=True, location="levelled")
    return levelled
