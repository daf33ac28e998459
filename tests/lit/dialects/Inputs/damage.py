"""Reads a module in generic form, and writes copies that each have one line damaged.

The copies are the same on every run, and are separated as --split-input-file expects.
"""

import random
import re
import sys
from collections.abc import Callable

COPIES = 400
TYPES = [
    "i32",
    "tensor<i1>",
    "tensor<*xf32>",
    "tensor<!tf_type.resource>",
    "!tf_executor.control",
    "!tf_executor.token",
]
ATTRIBUTES = ["0 : i32", "-1", '"x"', "[]", "[1]", "{}", "@nowhere", "f32", "array<i32: -1, 9>"]
OP_NAME = r'"(?:tf|stablehlo|chlo|sdy)[\w.]+"(?=\()'

chance = random.Random(1)


def replace_one(pattern: str, choices: list[str], line: str) -> str:
    matches = list(re.finditer(pattern, line))
    if not matches:
        return line
    match = chance.choice(matches)
    return line[: match.start()] + chance.choice(choices) + line[match.end() :]


def without_operands(line: str) -> str:
    return re.sub(r'"\(.*?\)(.*) : \(.*?\) ->', r'"()\1 : () ->', line)


def main() -> None:
    module = sys.stdin.read()
    lines = module.splitlines()
    damages: list[Callable[[str], str]] = [
        lambda line: "",
        lambda line: line.replace("({", "({\n^extra(%extra: i32):"),
        lambda line: re.sub(r"^ *%\S+ =", "%twin =", line) + "\n" + line,
        lambda line: re.sub(r"<\{.*\}>", "", line),
        lambda line: replace_one(OP_NAME, re.findall(OP_NAME, module), line),
        lambda line: replace_one(r"tensor<[^<>]*>|!tf_executor\.\w+", TYPES, line),
        lambda line: replace_one(r"(?<=\w = )[^,{}\[(]+(?=[,}])", ATTRIBUTES, line),
        without_operands,
    ]
    copies: list[str] = []
    while len(copies) < COPIES:
        at = chance.randrange(1, len(lines) - 2)
        damaged = chance.choice(damages)(lines[at])
        if damaged != lines[at]:
            copies.append("\n".join([*lines[:at], damaged, *lines[at + 1 :]]))
    print("\n// -----\n".join(copies))


main()
