"""A network as an ONNX file. The file keeps every tensor under its own name, so training can go on from it."""

import copy
import warnings
from pathlib import Path

import onnx
import torch

from exchart.reader.raster.ocr.alphabets import INPUTS
from exchart.reader.raster.ocr.numerals import HEIGHT
from exchart.training.alphabets import AlphabetNetwork
from exchart.training.markers import MarkerNetwork
from exchart.training.network import Network
from exchart.training.numerals import NumeralNetwork


def export(network: torch.nn.Module, path: Path) -> None:
    depth = 3
    if isinstance(network, Network):
        outputs, height = ["heat", "embedding", "attributes", "kind"], 64
        sides = {name: {2: f"{name}_height", 3: f"{name}_width"} for name in ["ink", *outputs[:3]]}
    elif isinstance(network, MarkerNetwork):
        outputs, height = ["cells", "heights", "traits"], 64
        sides = {"ink": {2: "height", 3: "width"}} | {name: {0: "markers"} for name in outputs}
    elif isinstance(network, AlphabetNetwork):
        outputs, depth, height, sides = ["script"], INPUTS, 1, {"ink": {3: "steps"}, "script": {2: "steps"}}
    else:
        outputs, height, sides = ["letters"], HEIGHT, {"ink": {3: "width"}, "letters": {2: "steps"}}
    partial = path.with_suffix(".partial")
    with warnings.catch_warnings(action="ignore"):
        # Folding would melt the batch norms into the convolutions. ONNX Runtime does that when it loads the file.
        torch.onnx.export(
            copy.deepcopy(network).cpu().eval(),
            (torch.zeros(1, depth, height, 96),),
            partial,
            input_names=["ink"],
            output_names=outputs,
            dynamic_axes=sides,
            do_constant_folding=False,
            dynamo=False,
            opset_version=18,
        )
    if isinstance(network, Network | MarkerNetwork):
        onnx.save(with_half_kernels(onnx.load(partial)), partial)
    partial.replace(path)


def with_half_kernels(model: onnx.ModelProto) -> onnx.ModelProto:
    """They were learnt in 16 bits, so the file need be no larger. ONNX Runtime widens them as it loads it."""
    for tensor in model.graph.initializer:
        if len(tensor.dims) == 4:
            name, kernel = tensor.name, onnx.numpy_helper.to_array(tensor)
            tensor.CopyFrom(onnx.numpy_helper.from_array(kernel.astype("float16"), f"{name}.half"))
            model.graph.node.insert(0, onnx.helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT))
    return model


def load(path: Path) -> torch.nn.Module:
    graph = onnx.load(path).graph
    tensors = {tensor.name: torch.tensor(onnx.numpy_helper.to_array(tensor)) for tensor in graph.initializer}
    # The exporter stores equal tensors once, and kernels may be stored in 16 bits.
    for node in graph.node:
        if node.op_type in ("Identity", "Cast") and node.input[0] in tensors:
            tensors[node.output[0]] = tensors[node.input[0]]
    kinds = {"heat": Network, "letters": NumeralNetwork, "script": AlphabetNetwork}
    kind = kinds.get(graph.output[0].name)
    network = kind() if kind else MarkerNetwork(wide=tensors["heat.weight"].shape[1] > 32)
    network.load_state_dict(
        {
            name: old if name.endswith("num_batches_tracked") else tensors[name]
            for name, old in network.state_dict().items()
        }
    )
    return network
