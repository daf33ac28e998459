"""Starts the real window on the current display, and works it as a user does."""

import signal
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

PATIENCE_SECONDS = 40

# The default layout of a window of 1600 by 1000 pixels.
BEFORE_PANE = "496x676+272+78"
AFTER_PANE = "496x676+772+78"
STATUS_BAR = "600x26+0+974"
INSPECTOR = "326x500+1272+444"
TILES = "140x76+1282+378"
DEVICES = "140x60+1440+378"
GRAPH = "990x660+272+94"
LOWER_PANEL = "990x170+272+800"

# The dark theme's colours, as they appear in raw RGB.
ADDED = bytes.fromhex("45cf8b")
REMOVED = bytes.fromhex("ff6f6b")
ACCENT = bytes.fromhex("a394ff")
TEXT = bytes.fromhex("e3e7ef")
SECOND_AXIS = bytes.fromhex("f57fd6")
THIRD_AXIS = bytes.fromhex("3fd9e8")


def xdotool(*arguments: object) -> str:
    return subprocess.check_output(["xdotool", *map(str, arguments)], text=True).strip()


class Window:
    def __init__(self, program: str, source: Path) -> None:
        self.process = subprocess.Popen([program, source])
        search = ["xdotool", "search", "--sync", "--name", "passwalk$"]
        self.id = subprocess.check_output(search, text=True, timeout=PATIENCE_SECONDS).split()[0]
        # With no window manager, keys go to the window under the mouse. Nothing is at this spot.
        xdotool("mousemove", "--window", self.id, 1100, 20)

    def close(self) -> None:
        self.process.kill()
        self.process.wait()

    def press(self, *keys: str) -> None:
        xdotool("key", *keys)

    def command(self, text: str) -> None:
        """Types into the console, and leaves it again."""
        xdotool("type", f":{text}")
        self.press("Return", "Escape")

    @contextmanager
    def starved(self) -> Iterator[None]:
        """Lets the window run only in short bursts, as a busy machine does."""
        ended = threading.Event()

        def starve() -> None:
            while not ended.wait(0.02):
                self.process.send_signal(signal.SIGSTOP)
                ended.wait(0.12)
                self.process.send_signal(signal.SIGCONT)

        thread = threading.Thread(target=starve)
        thread.start()
        try:
            yield
        finally:
            ended.set()
            thread.join()

    def title(self) -> str:
        return xdotool("getwindowname", self.id)

    def await_step(self, step: int, last: int) -> None:
        """The title changes only once the step is fully drawn."""
        self.await_that(lambda: f"step {step} of {last} " in self.title(), f"step {step} of {last}")

    def await_that(self, holds: Callable[[], object], what: str) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not holds():
            if time.monotonic() > deadline or self.process.poll() is not None:
                raise AssertionError(f"waited in vain for {what}; the title is {self.title()!r}")
            time.sleep(0.02)

    def has_ring(self, area: str) -> bool:
        """Whether something is outlined: no letter has so long a line in the text's colour."""
        return TEXT * 12 in self.pixels(area)

    def pixels(self, area: str) -> bytes:
        command = ["import", "-silent", "-window", self.id, "-crop", area, "-depth", "8", "rgb:-"]
        return subprocess.check_output(command)
