"""Linear layers in 8-bit integers, run by ONNX Runtime, which picks its kernels by the CPU."""

import os
import tempfile
from functools import cache
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

Arrays = dict[str, NDArray[Any]]

HEADER = '<ir_version: 9, opset_import: ["" : 20, "com.microsoft" : 1]>'
SHARED: Arrays = {
    "tiny": np.array(1e-8, np.float32),
    "last": np.array([-1]),
    "levels": np.array(127, np.float32),
    "one": np.array(1, np.float32),
    "zero": np.array(128, np.uint8),  # inputs are unsigned
}


class Graph:
    """A function of [tokens, width] inputs, written in ONNX's text syntax. It gives `result`.

    A call keeps to one core and frees Python's lock, so that threads can take a batch each.
    """

    def __init__(self, inputs: tuple[str, ...], body: str, weights: Arrays) -> None:
        # Otherwise ONNX Runtime reports its use to Microsoft. It reads this when it is imported.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime
        from onnx import numpy_helper, parser

        declared = ", ".join(f"float[tokens, ?] {name}" for name in inputs)
        model = parser.parse_model(f"{HEADER} g ({declared}) => (float[?, ?] result) {{{body}}}")
        for name, array in (SHARED | weights).items():
            model.graph.initializer.append(numpy_helper.from_array(array, name))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = False  # each graph would keep its own peak for good
        options.enable_mem_pattern = False
        options.log_severity_level = 3  # errors only
        self._inputs = inputs
        with tempfile.NamedTemporaryFile() as file:  # given bytes, a session keeps a copy of them
            file.write(model.SerializeToString())
            file.flush()
            self._session = onnxruntime.InferenceSession(
                file.name, options, ["CPUExecutionProvider"]
            )

    def __call__(self, *inputs: Tensor) -> Tensor:
        arrays = (one.detach().float().contiguous().numpy() for one in inputs)
        [result] = self._session.run(None, dict(zip(self._inputs, arrays, strict=True)))
        return torch.from_numpy(result)


def product(result: str, source: str) -> str:
    """The lines of a `Graph` that put `source` through the linear layer named `result`.

    Each token and each output has a scale of its own, so no text depends on its batch.
    """
    return """
        Y_high = ReduceMax(X, last)
        Y_low = ReduceMin(X, last)
        Y_deep = Neg(Y_low)
        Y_peak = Max(Y_high, Y_deep, tiny)
        Y_step = Div(Y_peak, levels)
        Y_steps = Squeeze(Y_step, last)
        Y_count = Shape(Y_steps)
        Y_zeros = Expand(zero, Y_count)
        Y_whole = QuantizeLinear<axis = 0>(X, Y_steps, Y_zeros)
        Y_sums = com.microsoft.MatMulIntegerToFloat(Y_whole, Y_weight, one, Y_scales, zero)
        Y_scaled = Mul(Y_sums, Y_step)
        Y = Add(Y_scaled, Y_bias)
    """.replace("Y", result).replace("X", source)


def weights_of(name: str, weight: Tensor, bias: Tensor | None, levels: int = 0) -> Arrays:
    """What `product` needs of the linear layer `name`."""
    weight = weight.detach().float()
    low, high = weight.amin(dim=1), weight.amax(dim=1)
    scales = torch.maximum(high, -low).clamp(min=1e-8) / (levels or weight_levels())
    whole = (weight / scales[:, None]).round_().to(torch.int8).T.contiguous()
    bias = torch.zeros(len(weight)) if bias is None else bias.detach().float()
    parts = {"weight": whole, "scales": scales, "bias": bias}
    return {f"{name}_{part}": values.numpy() for part, values in parts.items()}


@cache
def weight_levels() -> int:
    """The widest weights with which this CPU gets the largest possible sums right.

    Without VNNI, x86 adds pairs of products in 16 bits, which 8-bit weights overflow.
    """
    ones = torch.ones(64, 64)
    for levels in (127, 63):
        graph = Graph(("x",), product("result", "x"), weights_of("result", ones, None, levels))
        if all(graph(rows).allclose(rows @ ones) for rows in (ones, ones[:1])):
            return levels
    raise ArithmeticError("its 8-bit products are wrong on this CPU")


class Int8Linear(nn.Module):
    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        self._graph = Graph(("x",), product("result", "x"), weights_of("result", weight, bias))

    def forward(self, inputs: Tensor) -> Tensor:
        return self._graph(inputs.flatten(0, -2)).to(inputs.dtype).view(*inputs.shape[:-1], -1)


def quantise(model: nn.Module) -> None:
    for name, child in model.named_children():
        if isinstance(child, nn.Linear):
            setattr(model, name, Int8Linear(child.weight, child.bias))
        else:
            quantise(child)
