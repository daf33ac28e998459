#!/usr/bin/env python3
"""Checks that wrapping, folding, cloning and lowering keep the results of random graphs."""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from math import prod
from pathlib import Path

PIPELINES = (
    "fold",
    "canonicalize,cse",
    "wrap-islands,tf-executor-island-coarsening,tf-executor-to-functional-conversion",
    "tf-replicate-invariant-op-hoisting,clone-replicas",
    "fold,tf-legalize-to-stablehlo",
)
SHAPES = ((), (3,), (2, 3), (3, 3), (2, 1))
UNARY = {
    "f32": ("Neg", "Abs", "Tanh", "Relu", "Sigmoid", "Identity"),
    "i32": ("Neg", "Abs", "Sign"),
}
BINARY = ("AddV2", "Sub", "Mul", "Maximum", "Minimum")
HANDLE = "tensor<!tf_type.resource<tensor<3xf32>>>"


@dataclass(frozen=True)
class Value:
    name: str
    shape: tuple[int, ...]
    element: str

    @property
    def type(self) -> str:
        return f"tensor<{''.join(f'{size}x' for size in self.shape)}{self.element}>"


def broadcast(first: Value, second: Value) -> tuple[int, ...] | None:
    rank = max(len(first.shape), len(second.shape))
    pairs = list(
        zip(*((1,) * (rank - len(v.shape)) + v.shape for v in (first, second)), strict=True)
    )
    return tuple(map(max, pairs)) if all(a == b or 1 in (a, b) for a, b in pairs) else None


class Graph:
    """The body of a `replicate` with two replicas, of which each has a variable."""

    def __init__(self, seed: int) -> None:
        self.dice = random.Random(seed)
        self.lines: list[str] = []
        self.values = [Value("%x", (2, 3), "f32"), Value("%n", (3,), "i32")]
        moves = (self.unary, self.binary, self.binary, self.constant, self.reduce, self.reshape)
        for _ in range(self.dice.randint(8, 24)):
            self.dice.choice((*moves, self.product, self.choose, self.variable))(self.pick())

    def pick(self) -> Value:
        return self.dice.choice(self.values[-6:] if self.dice.random() < 0.7 else self.values)

    def emit(self, op: str, operands: list[Value], like: Value, attributes: str = "") -> Value:
        result = Value(f"%v{len(self.lines)}", like.shape, like.element)
        names = ", ".join(operand.name for operand in operands)
        types = ", ".join(operand.type for operand in operands)
        self.lines.append(
            f'{result.name} = "tf.{op}"({names}) {attributes} : ({types}) -> {result.type}'
        )
        return result

    def literal(self, numbers: object, like: Value) -> Value:
        return self.emit("Const", [], like, f"{{value = dense<{numbers}> : {like.type}}}")

    def constant(self, near: Value) -> None:
        number = self.dice.choice((0, 1, 1, -1, 2))
        like = Value("", self.dice.choice(SHAPES), near.element)
        self.values.append(self.literal(float(number) if near.element == "f32" else number, like))

    def unary(self, x: Value) -> None:
        self.values.append(self.emit(self.dice.choice(UNARY[x.element]), [x], x))

    def binary(self, x: Value) -> None:
        y = self.pick()
        if y.element != x.element or (shape := broadcast(x, y)) is None:
            y, shape = x, x.shape
        self.values.append(self.emit(self.dice.choice(BINARY), [x, y], Value("", shape, x.element)))

    def reduce(self, x: Value) -> None:
        if x.shape:
            axis = self.dice.randrange(len(x.shape))
            operands = [x, self.literal(axis, Value("", (), "i32"))]
            like = Value("", x.shape[:axis] + x.shape[axis + 1 :], x.element)
            self.values.append(self.emit(self.dice.choice(("Sum", "Max", "Mean")), operands, like))

    def reshape(self, x: Value) -> None:
        shape = x.shape[::-1] if len(x.shape) == 2 else (1, prod(x.shape))
        op, numbers = ("Transpose", [1, 0]) if len(x.shape) == 2 else ("Reshape", list(shape))
        operands = [x, self.literal(numbers, Value("", (2,), "i32"))]
        self.values.append(self.emit(op, operands, Value("", shape, x.element)))

    def product(self, x: Value) -> None:
        if len(x.shape) == 2:
            like = Value("", (x.shape[0],) * 2, x.element)
            self.values.append(self.emit("MatMul", [x, x], like, "{transpose_b = true}"))

    def choose(self, x: Value) -> None:
        zero = self.literal(0.0 if x.element == "f32" else 0, Value("", (), x.element))
        is_less = self.emit("Less", [x, zero], Value("", x.shape, "i1"))
        self.values.append(self.emit("SelectV2", [is_less, zero, x], x))

    def variable(self, x: Value) -> None:
        held = Value(f"%v{len(self.lines)}", (3,), "f32")
        if x.type == held.type:
            op = self.dice.choice(("AssignVariableOp", "AssignAddVariableOp"))
            self.lines.append(f'"tf.{op}"(%v, {x.name}) : ({HANDLE}, {x.type}) -> ()')
        else:
            self.lines.append(f'{held.name} = "tf.ReadVariableOp"(%v) : ({HANDLE}) -> {held.type}')
            self.values.append(held)

    def text(self) -> str:
        x, n = self.values[:2]
        given = self.values[-3:]
        types = ", ".join(value.type for value in given for _ in range(2))
        body = "\n".join(self.lines)
        return f"""
func.func @main(%x0: {x.type}, %x1: {x.type}, %n: {n.type},
                %w0: {HANDLE}, %w1: {HANDLE}) -> ({types}) {{
%r:6 = tf_device.replicate([%x0, %x1] as %x: {x.type}, [%w0, %w1] as %v: {HANDLE})
    {{n = 2 : i32}} {{
{body}
tf_device.return {", ".join(v.name for v in given)} : {", ".join(v.type for v in given)}
}}
return {", ".join(f"%r#{index}" for index in range(6))} : {types}
}}
"""


def complaint(passwalk: Path, seed: int, folder: Path) -> str | None:
    source = folder / f"{seed}.mlir"
    source.write_text(Graph(seed).text())
    pipeline = PIPELINES[seed % len(PIPELINES)]
    command = [str(passwalk), "check", str(source), "--pass-pipeline", pipeline, "--json"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    verdicts = {p["verdict"] for p in json.loads(done.stdout or '{"passes": []}')["passes"]}
    if done.returncode == 0 and verdicts and verdicts <= {"same", "unchanged"}:
        return None
    return f"seed {seed}, {pipeline}: {done.stdout}{done.stderr}{source.read_text()}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("passwalk", type=Path)
    parser.add_argument("--graphs", type=int, default=100)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        found = pool.map(
            lambda seed: complaint(options.passwalk, seed, Path(folder)), range(options.graphs)
        )
        complaints = [text for text in found if text]
    print(*complaints, f"{len(complaints)} of {options.graphs} graphs fail", sep="\n")
    return 1 if complaints else 0


if __name__ == "__main__":
    sys.exit(main())
