#!/usr/bin/env python3
"""Writes the MLIR of a JAX or TensorFlow function, with the source line of each op.

    python export_mlir.py model.py:predict float32:8x16 int32: -o predict.mlir

Run it with the Python that has your framework. From Python, call `mlir_of(function, *examples)`.
"""

import argparse
import importlib
import runpy
import sys
from pathlib import Path
from typing import Any


def is_tensorflow(function: Any) -> bool:
    return hasattr(function, "get_concrete_function")


def mlir_of(function: Any, *arguments: Any) -> str:
    """Of a `tf.function`, or else of a JAX function. Arguments may be arrays, or their specs."""
    if is_tensorflow(function):
        tf = importlib.import_module("tensorflow")
        concrete = function.get_concrete_function(*arguments)
        return str(tf.mlir.experimental.convert_function(concrete, show_debug_info=True))
    # Jitting once more would hide a function's own shardings inside a call.
    jitted = (
        function if hasattr(function, "lower") else importlib.import_module("jax").jit(function)
    )
    return str(jitted.lower(*arguments).as_text(debug_info=True))


def type_and_shape(text: str) -> tuple[str, list[int]]:
    element, colon, sizes = text.partition(":")
    if not colon or not all(size.isdecimal() for size in sizes.split("x") if sizes):
        raise argparse.ArgumentTypeError(
            f"'{text}' is not like float32:8x16, or int32: for a scalar"
        )
    return element, [int(size) for size in sizes.split("x") if sizes]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("function", metavar="FILE:FUNCTION", help="the file is run, to define it")
    parser.add_argument("arguments", metavar="TYPE:SHAPE", nargs="*", type=type_and_shape)
    parser.add_argument("-o", dest="output", type=Path, help="by default, standard output")
    options = parser.parse_args()

    file, _, name = options.function.rpartition(":")
    path = Path(file).resolve()
    if not path.is_file():
        parser.error(f"'{options.function}' is not a file and a function, like model.py:predict")
    sys.path.insert(0, str(path.parent))
    function = runpy.run_path(str(path)).get(name)
    if not callable(function):
        parser.error(f"{file} defines no function '{name}'")
    if not is_tensorflow(function) and "jax" not in sys.modules:
        parser.error(f"'{name}' is no tf.function, and {file} does not import JAX")
    if is_tensorflow(function):
        spec = importlib.import_module("tensorflow").TensorSpec
    else:
        spec = importlib.import_module("jax").ShapeDtypeStruct
    text = mlir_of(function, *(spec(tuple(shape), element) for element, shape in options.arguments))
    if options.output:
        options.output.write_text(text, encoding="utf-8")
    else:
        sys.stdout.write(text)


if __name__ == "__main__":
    main()
