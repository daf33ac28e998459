"""Makes the inputs: training steps of a residual network, in TensorFlow's dialect."""

import lzma
from functools import partial
from pathlib import Path

from . import sharded_inputs

SIZES = {"1k": 1_000, "10k": 10_000, "100k": 100_000}
REPLICAS = 8
TENSOR = "tensor<16x16xf32>"
VECTOR = "tensor<16xf32>"
SCALAR = "tensor<f32>"
VARIABLE = f"tensor<!tf_type.resource<{TENSOR}>>"
OPS_PER_LAYER = 20


class Body:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.types: dict[str, str] = {}

    def op(self, name: str, *operands: str, attributes: str = "", result: str = TENSOR) -> str:
        value = f"%{len(self.lines)}"
        self.types[value] = result
        signature = ", ".join(self.types.get(operand, TENSOR) for operand in operands)
        call = f'"tf.{name}"({", ".join(operands)}) {attributes} : ({signature}) -> {result}'
        self.lines.append(call if result == "()" else f"{value} = {call}")
        return value

    def scalar(self, number: float) -> str:
        return self.op("Const", attributes=f"{{value = dense<{number}> : {SCALAR}}}", result=SCALAR)


def training_step(ops: int, replicas: int = 0) -> str:
    """The backward pass uses the values of the forward pass, so many edges are very long."""
    body = Body()
    weights = [(f"%w{i}", f"%b{i}") for i in range(ops // OPS_PER_LAYER)]
    body.types = {name: VARIABLE for pair in weights for name in pair}
    arguments = [f"{name}: {VARIABLE}" for name in body.types]
    hidden, kept = "%x", []
    for weight, bias in weights:
        matrix = body.op("ReadVariableOp", weight)
        summed = body.op(
            "AddV2", body.op("MatMul", hidden, matrix), body.op("ReadVariableOp", bias)
        )
        active = body.op("Tanh", summed)
        kept.append((hidden, matrix, active))
        hidden = body.op("AddV2", hidden, body.op("Mul", active, body.scalar(0.5)))
    loss = gradient = body.op("Sub", hidden, "%y")
    for (weight, bias), (before, matrix, active) in zip(weights[::-1], kept[::-1], strict=True):
        inner = body.op("TanhGrad", active, body.op("Mul", gradient, body.scalar(0.5)))
        change = body.op("MatMul", before, inner, attributes="{transpose_a = true}")
        rate = body.scalar(0.125)
        body.op("AssignSubVariableOp", weight, body.op("Mul", change, rate), result="()")
        body.op("AssignSubVariableOp", bias, body.op("Mul", inner, rate), result="()")
        passed = body.op("MatMul", inner, body.op("Identity", matrix))
        gradient = body.op("AddV2", gradient, passed)

    lines = body.lines
    batches = [f"%x{i}" for i in range(replicas)] or ["%x"]
    if replicas:
        lines = [
            f"%all:{replicas} = tf_device.replicate([{', '.join(batches)}] as %x: {TENSOR})",
            f"{{n = {replicas} : i32}} {{",
            *lines,
            f"tf_device.return {loss} : {TENSOR}",
            "}",
        ]
        loss = "%all#0"
    arguments += [f"{name}: {TENSOR}" for name in (*batches, "%y")]
    header = f"func.func @main({', '.join(arguments)}) -> {TENSOR} {{"
    return "\n".join([header, *lines, f"return {loss} : {TENSOR}", "}", ""])


def dense_layers(ops: int) -> str:
    """A float model for inference, whose constants all differ."""
    body = Body()
    hidden = "%x"
    for layer in range(ops // 5):
        weights, bias = (
            body.op("Const", attributes=f"{{value = dense<{number:.9f}> : {kind}}}", result=kind)
            for number, kind in ((0.03 + layer * 1e-7, TENSOR), (0.1 + layer * 1e-6, VECTOR))
        )
        plain = "{transpose_a = false, transpose_b = false}"
        product = body.op("MatMul", hidden, weights, attributes=plain)
        hidden = body.op("Relu6", body.op("BiasAdd", product, bias))
    header = f"func.func @main(%x: {TENSOR}) -> {TENSOR} {{"
    return "\n".join([header, *body.lines, f"return {hidden} : {TENSOR}", "}", ""])


def prepare(source: Path | None, scratch: Path) -> dict[str, Path]:
    """Takes each input from `source`, plain or as .xz, or makes it if there is no `source`."""
    recipes = {f"tf_{name}": partial(training_step, ops) for name, ops in SIZES.items()}
    recipes["replicate_10k"] = partial(training_step, SIZES["10k"], REPLICAS)
    for name in ("10k", "100k"):
        recipes[f"jax_{name}"] = partial(sharded_inputs.training_step, SIZES[name])
    paths = {name: scratch / f"{name}.mlir" for name in recipes}
    for name, path in paths.items():
        if source is None:
            path.write_text(recipes[name]())
        elif (source / path.name).exists():
            paths[name] = source / path.name
        else:
            path.write_bytes(lzma.decompress((source / f"{path.name}.xz").read_bytes()))
    return paths
