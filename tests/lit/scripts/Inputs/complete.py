"""Presses Tab in a real shell, and prints each line as it was completed."""

import os
import pty
import re
import shlex
import signal
import sys

LINES = [
    "ren",
    "trace uni",
    "check --ev",
    "--pass-pipeline fold,wrap-i",
    "--pass-pipeline=canonicaliz",
    "repl --lesson all",
]

shell, place = sys.argv[1], shlex.quote(sys.argv[2])
SETUP = {
    "bash": ("--norc", f"source {place}"),
    "zsh": ("-f", f"bindkey -e; fpath+=({place}); autoload compinit; compinit -Du"),
}
flag, setup = SETUP[shell]
pid, terminal = pty.fork()
if pid == 0:
    os.execvpe(shell, [shell, flag, "-i"], os.environ | {"TERM": "xterm", "HISTFILE": ""})
signal.alarm(240)


def answer(keys: str) -> str:
    os.write(terminal, keys.encode())
    text = b""
    while not (found := re.search(rb"<<(ran[^%]*?)>>", text)):
        text += os.read(terminal, 4096)
    return found[1].decode().replace("ran passwalk", "ran")


answer(f"{setup}; show() {{ printf '<<%s>>\\n' \"ran $*\"; }}; show\n")
for line in LINES:
    # Ctrl-A goes to the start, so that the line is shown and not run.
    print(answer(f"passwalk {line}\t\x01show \n").rstrip(","))
os.kill(pid, signal.SIGKILL)
