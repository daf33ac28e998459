"""Writes the .npy files of the calibration tests into a folder."""

import struct
import sys
from pathlib import Path


def write(name: str, shape: tuple[int, ...], numbers: list[float], code: str = "f") -> None:
    path = Path(sys.argv[1]) / name
    path.parent.mkdir(parents=True, exist_ok=True)
    kind = {"f": "<f4", "d": "<f8", "i": "<i4"}[code]
    head = f"{{'descr': '{kind}', 'fortran_order': False, 'shape': {shape}, }}\n".encode()
    start = b"\x93NUMPY\1\0" + len(head).to_bytes(2, "little") + head
    path.write_bytes(start + struct.pack(f"<{len(numbers)}{code}", *numbers))


write("one.npy", (1, 2), [1, 2])
write("batch.npy", (3, 2), [-1, 2, 0, 4, 1, 9])
write("stack.npy", (3, 1, 2), [-1, 2, 0, 4, 1, 9])
write("doubles.npy", (3, 2), [-1, 2, 0, 4, 1, 9], "d")
write("mes données, v1/2.npy", (1, 2), [-1, 2])
write("mes données, v1/10.npy", (2, 2), [0, 4, 1, 9])
write("holes.npy", (2, 2), [float("nan"), 2, float("inf"), -1])
write("wide.npy", (1, 3), [1, 2, 3])
write("whole.npy", (1, 2), [1, 2], "i")
write("outlier.npy", (1, 400_000), [index % 1000 / 1000 for index in range(399_999)] + [10])
(Path(sys.argv[1]) / "empty").mkdir(exist_ok=True)
