#!/usr/bin/env python3
"""Runs `passwalk eval` on arrays that are written as TYPE:SHAPE:VALUES, and prints what it wrote.

    evaluate.py SCRATCH FILE FUNCTION '<i4:2x2:1,2,3,4' ...

A type that ends in `F` is stored in Fortran's layout. Any other argument is passed on.
"""

import ast
import shutil
import struct
import subprocess
import sys
from pathlib import Path

LETTERS = {"b1": "?", "i1": "b", "u1": "B", "i4": "i", "u4": "I", "i8": "q"}
LETTERS |= {"f2": "e", "f4": "f", "f8": "d"}


def write(path: Path, spelling: str) -> None:
    kind, sizes, text = spelling.split(":")
    descriptor = kind.removesuffix("F")
    shape = tuple(int(size) for size in sizes.split("x") if size)
    header = repr({"descr": descriptor, "fortran_order": kind.endswith("F"), "shape": shape})
    values = [(float if "f" in descriptor else int)(value) for value in text.split(",")]
    data = struct.pack(f"{descriptor[0]}{len(values)}{LETTERS[descriptor[1:]]}", *values)
    path.write_bytes(b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header.encode() + data)


def show(path: Path) -> str:
    content = path.read_bytes()
    start = 10 + struct.unpack("<H", content[8:10])[0]
    assert start % 64 == 0, "NumPy aligns the elements"
    header = ast.literal_eval(content[10:start].decode())
    code = header["descr"][1:]
    values = [f"{value:.4g}" for (value,) in struct.iter_unpack(LETTERS[code], content[start:])]
    return f"{path.stem}: {code} {header['shape']} {' '.join(values)}"


def main() -> int:
    scratch, source, function, *arguments = sys.argv[1:]
    folder = Path(f"{scratch}.dir")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    command = ["passwalk", "eval", source, "--function", function, f"--output-dir={folder}/out"]
    for index, argument in enumerate(arguments):
        if argument[0] in "<>":
            write(folder / f"in{index}.npy", argument)
            argument = f"--input={folder}/in{index}.npy"
        command.append(argument)
    status = subprocess.run(command, stderr=subprocess.STDOUT).returncode
    for path in sorted(folder.glob("out/*.npy")):
        print(show(path))
    print(f"status {status}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
