"""Makes logs like those of `--mlir-print-ir-after-all`. One pass in three changes a constant."""

import itertools
import subprocess
import textwrap
from pathlib import Path

from . import inputs

LOG_BYTES = 200_000_000
FUNCTION_PASSES = 6


def printed_function(passwalk: Path, ops: int) -> str:
    module = subprocess.run(
        [passwalk, "opt", "-"],
        input=inputs.training_step(ops),
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    return textwrap.dedent("\n".join(module.strip().splitlines()[1:-1])) + "\n"


def module_of(functions: list[str]) -> str:
    return "module {\n" + textwrap.indent("".join(functions), "  ") + "}\n\n"


def write_log(path: Path, function: str, count: int) -> str:
    """Several functions are each dumped alone between the module's dumps. Returns the first."""
    functions = [function.replace("@main", f"@f{index}", 1) for index in range(count)]
    first = module_of(functions)
    passes = itertools.count()
    with path.open("w") as log:

        def run_pass(index: int, is_module_pass: bool) -> None:
            number = next(passes)
            if number % 3 == 2:
                before, _, after = functions[index].partition("dense<")
                functions[index] = f"{before}dense<{number}.0>{after.partition('>')[2]}"
            dump = module_of(functions) if is_module_pass else functions[index]
            log.write(f"// -----// IR Dump After Pass{number} (pass-{number}) //----- //\n{dump}\n")

        while log.tell() < LOG_BYTES:
            run_pass(0, is_module_pass=True)
            for index in range(count if count > 1 else 0):
                for _ in range(FUNCTION_PASSES):
                    run_pass(index, is_module_pass=False)
    return first
