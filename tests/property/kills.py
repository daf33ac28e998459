#!/usr/bin/env python3
"""Kills the worker, and the program itself, at seeded moments. Nothing recorded may be lost."""

import contextlib
import os
import pty
import random
import re
import select
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

PASSWALK = sys.argv.pop(1)
ROUNDS = int(os.environ.get("KILL_ROUNDS", "3"))
PATIENCE_SECONDS = 120
MODEL = Path(__file__).resolve().parents[2] / "samples" / "models" / "tf_mobilenet_v2.mlir"
PASSES = [
    "tf-executor-island-coarsening",
    "tf-executor-to-functional-conversion",
    "tf-functional-to-executor-conversion",
    "tf-executor-break-up-islands",
] * ROUNDS


class Repl:
    """In a terminal, since a pipe stops at the first command that fails."""

    def __init__(self, home: Path, *arguments: object) -> None:
        self.pid, self.terminal = pty.fork()
        if self.pid == 0:
            settings = {"TERM": "dumb", "NO_COLOR": "1", "XDG_STATE_HOME": str(home)}
            os.execve(PASSWALK, [PASSWALK, "repl", *map(str, arguments)], os.environ | settings)
        self.last_step = 0
        self.greeting = self.answer()

    def answer(self) -> str:
        text = b""
        while not (prompt := re.search(rb"passwalk(?: \d+/(\d+))?> $", text)):
            if not select.select([self.terminal], [], [], PATIENCE_SECONDS)[0]:
                raise AssertionError(f"no prompt after {text!r}")
            text += os.read(self.terminal, 1 << 16)
        self.last_step = int(prompt[1] or 0)
        return text.decode()

    def ask(self, line: str, kill_worker_after: float | None = None) -> str:
        os.write(self.terminal, f"{line}\n".encode())
        if kill_worker_after is not None:
            time.sleep(kill_worker_after)
            for child in Path(f"/proc/{self.pid}/task/{self.pid}/children").read_text().split():
                with contextlib.suppress(ProcessLookupError):
                    os.kill(int(child), signal.SIGKILL)
        return self.answer()

    def kill(self) -> None:
        os.kill(self.pid, signal.SIGKILL)
        os.waitpid(self.pid, 0)
        os.close(self.terminal)


class KillTest(unittest.TestCase):
    def setUp(self) -> None:
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.random = random.Random(1)

    def text_at(self, repl: Repl, step: int, kill_worker_after: float | None = None) -> str:
        path = self.home / "step.mlir"
        path.unlink(missing_ok=True)
        repl.ask(f"goto {step}; export {path}", kill_worker_after)
        if not path.exists():
            repl.ask(f"export {path}")
        return path.read_text()

    def test_a_walk_under_fire_is_the_same_walk(self) -> None:
        calm, hit = Repl(self.home, MODEL), Repl(self.home, MODEL)
        self.addCleanup(calm.kill)
        self.addCleanup(hit.kill)
        crashes = 0
        for index, name in enumerate(PASSES):
            before, started = calm.last_step, time.monotonic()
            calm.ask(f"goto end; run {name}")
            seconds = time.monotonic() - started
            hit.ask("goto end")
            crashes += "crashed" in hit.ask(f"run {name}", self.random.uniform(0, seconds))
            self.assertIn(hit.last_step, (before, calm.last_step), f"pass {index}")
            if hit.last_step != calm.last_step:
                hit.ask(f"run {name}")
            self.assertEqual(hit.last_step, calm.last_step)
            step = self.random.randint(0, calm.last_step)
            delay = self.random.uniform(0, seconds)
            self.assertEqual(self.text_at(hit, step, delay), self.text_at(calm, step))
        self.assertGreater(crashes, 0)
        print(f"{crashes} of {len(PASSES)} passes were cut short, in {calm.last_step} steps")

    def test_a_kill_while_saving_leaves_a_whole_file(self) -> None:
        path = self.home / "walk.passwalk"
        setup = f"run wrap-islands; note kept; save {path}"
        subprocess.run([PASSWALK, "repl", MODEL, "-c", setup], check=True, capture_output=True)
        for _ in range(2 * ROUNDS):
            command = [PASSWALK, "repl", str(path), "-c", "save;" * 10_000]
            first = path.stat().st_mtime_ns
            with subprocess.Popen(command, stdout=subprocess.DEVNULL) as saver:
                while path.stat().st_mtime_ns == first and saver.poll() is None:
                    time.sleep(0.001)
                time.sleep(self.random.uniform(0, 0.05))
                saver.kill()
            self.assertIn(b"kept", subprocess.check_output([PASSWALK, "repl", path, "-c", "notes"]))

    def test_a_killed_repl_offers_its_walk_back(self) -> None:
        lost = Repl(self.home, MODEL)
        lost.ask("run wrap-islands; note kept")
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not any(self.home.glob("passwalk/recovery/*/walk.passwalk")):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)
        beside = Repl(self.home)
        self.addCleanup(beside.kill)
        self.assertNotIn("cut short", beside.greeting)
        lost.kill()
        later = Repl(self.home)
        self.addCleanup(later.kill)
        self.assertIn(f"A walk on {MODEL.name} was cut short", later.greeting)
        self.assertIn("kept", later.ask("recover; notes"))
        self.assertEqual(later.last_step, lost.last_step)


if __name__ == "__main__":
    unittest.main()
