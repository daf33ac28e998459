"""Compares `passwalk shard` with the collectives that XLA inserted, for each folder of a folder."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any


def kinds(rows: list[dict[str, Any]]) -> Counter[tuple[str, int]]:
    """For a collective-permute XLA counts pairs of devices, so its size is left out."""
    return Counter(
        (row["op"], 0 if row["op"] == "collective-permute" else row["group_size"]) for row in rows
    )


def predict(module: Path, *flags: str) -> Any:
    command = ["passwalk", "shard", str(module), "--json", *flags]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def main() -> None:
    truths = sorted(Path(sys.argv[1]).glob("*/collectives.json"))
    for truth in truths:
        module = truth.with_name("in.mlir")
        before = predict(module)
        after = predict(module, "--pass-pipeline", "sdy-propagation-pipeline")
        expected = kinds(json.loads(truth.read_text()))
        if kinds(before["collectives"]) != expected:
            sys.exit(f"{module}: expected {expected}, got {kinds(before['collectives'])}")
        for key in ("bytes_sent", "memory"):
            if before[key] != after[key]:
                sys.exit(f"{module}: {key} is {before[key]}, and {after[key]} once propagated")
    print(f"{len(truths)} programs agree")


if __name__ == "__main__":
    main()
