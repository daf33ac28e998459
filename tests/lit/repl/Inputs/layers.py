"""Prints a model of alike layers, each with two named scopes."""

import sys

X = "tensor<2x8xf32>"
W = "tensor<8x8xf32>"
count = int(sys.argv[1])


def op(name: str, text: str, path: str, line: int) -> None:
    print(f'  {name} = {text} loc("{path}"("net.py":{line}:1))')


print(f"func.func @main(%x0: {X}) -> {X} {{")
for n in range(count):
    value = f"%x{n}"
    for line, (scope, act) in enumerate([("attn", "Tanh"), ("mlp", "Relu")], start=2):
        path, tag = f"layers_{n}/{scope}", f"{scope}{n}"
        weights = [[(n + line + i * j) / 8 for i in range(8)] for j in range(8)]
        constant = f'"tf.Const"() {{value = dense<{weights}> : {W}}} : () -> {W}'
        op(f"%w_{tag}", constant, f"{path}/kernel", line)
        product = f'"tf.MatMul"({value}, %w_{tag}) : ({X}, {W}) -> {X}'
        op(f"%m_{tag}", product, f"{path}/MatMul", line)
        op(f"%a_{tag}", f'"tf.{act}"(%m_{tag}) : ({X}) -> {X}', f"{path}/{act}", line)
        result = f"%x{n + 1}" if scope == "mlp" else f"%r_{tag}"
        op(result, f'"tf.AddV2"({value}, %a_{tag}) : ({X}, {X}) -> {X}', f"{path}/add", line)
        value = result
print(f"  return %x{count} : {X}\n}}")
