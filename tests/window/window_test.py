"""Drives the real window with keys and the mouse. Run by CTest, under Xvfb."""

import json
import os
import subprocess
import tempfile
import unittest
from functools import partial
from pathlib import Path

from desktop import (
    ACCENT,
    ADDED,
    AFTER_PANE,
    BEFORE_PANE,
    DEVICES,
    GRAPH,
    INSPECTOR,
    LOWER_PANEL,
    PATIENCE_SECONDS,
    REMOVED,
    SECOND_AXIS,
    STATUS_BAR,
    THIRD_AXIS,
    TILES,
    Window,
    xdotool,
)

PASSWALK = os.environ["PASSWALK"]
HERE = Path(__file__).resolve().parent
TEACHING = HERE / "teach_fold_x2.mlir"
TOUR = HERE.parents[1] / "samples" / "tour.mlir"
SHARDED = HERE.parents[1] / "samples" / "sharding-tiles.mlir"
GSPMD = HERE.parents[1] / "samples" / "models" / "jax_gspmd_mlp.mlir"
ENDLESS = HERE.parent / "lit" / "Inputs" / "endless.mlir"


def steps_of(source: Path, pipeline: str) -> list[dict[str, int]]:
    command = [PASSWALK, "trace", str(source), "--pass-pipeline", pipeline, "--json"]
    passes = json.loads(subprocess.check_output(command))["passes"]
    return [step for entry in passes for step in entry["steps"]]


class WindowTest(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def open(self, source: Path) -> Window:
        window = Window(PASSWALK, source)
        self.addCleanup(window.close)
        window.await_step(0, 0)
        return window

    def exported(self, window: Window, name: str) -> str:
        path = self.scratch / name
        window.command(f"export {path}")
        window.await_that(path.exists, name)
        return path.read_text()

    def check_picture(self, window: Window, step: dict[str, int]) -> bytes:
        before, after = window.pixels(BEFORE_PANE), window.pixels(AFTER_PANE)
        self.assertNotIn(ADDED, before)
        self.assertNotIn(REMOVED, after)
        if step["added"]:
            self.assertIn(ADDED, after)
        if step["removed"]:
            self.assertIn(REMOVED, before)
        return before + after

    def test_folds_wraps_and_clones_by_keyboard(self) -> None:
        window = self.open(TEACHING)
        pipeline: list[str] = []
        number = 0
        picture = b""
        # The second wrapping reaches the ops that the cloning has brought out of the replicate.
        for key in "fwcw":
            pipeline.append({"f": "fold", "w": "wrap-islands", "c": "clone-replicas"}[key])
            steps = steps_of(TEACHING, ",".join(pipeline))
            self.assertGreater(len(steps), number)
            for index, step in enumerate(steps[number:]):
                window.press(key if index == 0 else "Right")
                number += 1
                window.await_step(number, len(steps))
                with self.subTest(step=number):
                    previous, picture = picture, self.check_picture(window, step)
                    self.assertTrue(picture != previous, "the picture did not change")

        command = [PASSWALK, "opt", str(TEACHING), f"--pass-pipeline={','.join(pipeline)}"]
        expected = subprocess.check_output(command, text=True)
        self.assertEqual(self.exported(window, "end.mlir").strip(), expected.strip())
        window.press("Left", "Left")
        window.await_step(number - 2, number)
        window.press("Home")
        window.await_step(0, number)

    def test_a_pass_from_a_middle_step_keeps_the_old_branch(self) -> None:
        window = self.open(TOUR)
        folds = len(steps_of(TOUR, "fold"))
        window.press("f")
        window.await_step(1, folds)
        window.press("w")
        window.await_that(lambda: " step 2 of " in window.title(), "the new branch")
        self.assertNotIn(f"of {folds} ", window.title())
        window.command("branch 1")
        window.await_step(folds, folds)

    def test_the_panes_share_selection_and_camera(self) -> None:
        window = self.open(TOUR)
        window.press("f")
        window.await_step(1, len(steps_of(TOUR, "fold")))
        window.press("0")
        empty = window.pixels(INSPECTOR)
        self.assertNotIn(ACCENT, window.pixels(AFTER_PANE))
        # Somewhere down the middle of the before pane there is an op that both sides have.
        for y in range(200, 700, 12):
            xdotool("mousemove", "--window", window.id, 490, y, "click", 1, "sleep", 0.35)
            if window.pixels(INSPECTOR) != empty:
                break
        xdotool("mousemove", "--window", window.id, 1100, 20)
        window.await_that(lambda: ACCENT in window.pixels(AFTER_PANE), "the ring in the other pane")

        still = window.pixels(AFTER_PANE)
        xdotool("mousemove", "--window", window.id, 400, 400, "click", 4)
        xdotool("sleep", 0.3, "mousemove", "--window", window.id, 1100, 20)
        window.await_that(lambda: window.pixels(AFTER_PANE) != still, "the other pane to zoom")

    def test_a_step_of_a_log_shows_the_selected_op_among_many_changes(self) -> None:
        def dump(name: str, op: str) -> str:
            body = "".join(f"  %{n + 1} = {op} %{n}, %{n} : i32\n" for n in range(60))
            banner = f"// -----// IR Dump After {name} ({name}) //----- //"
            return f"{banner}\nfunc.func @f(%0: i32) {{\n{body}  return\n}}\n\n"

        log = self.scratch / "passes.log"
        log.write_text(dump("first", "arith.addi") + dump("second", "arith.muli"))
        window = Window(PASSWALK, log)
        self.addCleanup(window.close)
        window.await_step(0, 1)
        window.command("select %60")
        window.press("Right")
        window.await_step(1, 1)
        window.await_that(lambda: ACCENT in window.pixels(BEFORE_PANE), "the selected op")

    def test_the_mouse_links_a_tile_and_its_devices(self) -> None:
        window = self.open(SHARDED)
        self.assertIn(SECOND_AXIS, window.pixels(GRAPH))
        window.command("select %tokens")
        window.await_that(lambda: SECOND_AXIS in window.pixels(INSPECTOR), "the chips")
        for x, other in ((1300, DEVICES), (1455, TILES)):
            with self.subTest(x=x):
                xdotool("mousemove", "--window", window.id, 1100, 20)
                window.await_that(lambda: not window.has_ring(TILES), "no tile picked")
                xdotool("mousemove", "--window", window.id, x, 392)
                window.await_that(partial(window.has_ring, other), "its counterpart")

    def test_a_collective_is_listed_and_a_click_selects_its_op(self) -> None:
        window = self.open(GSPMD)
        window.press("4")
        window.await_that(lambda: SECOND_AXIS * 30 in window.pixels(LOWER_PANEL), "a bar")
        self.assertNotIn(ACCENT, window.pixels(GRAPH))
        xdotool("mousemove", "--window", window.id, 330, 833, "click", 1)
        window.await_that(lambda: ACCENT in window.pixels(GRAPH), "the ring around its op")

    def test_why_dims_the_rest_of_the_graph_until_escape(self) -> None:
        window = self.open(SHARDED)
        last = len(steps_of(SHARDED, "propagate"))
        window.command("run propagate; zoom fit")
        window.await_step(last, last)
        window.await_that(lambda: THIRD_AXIS in window.pixels(AFTER_PANE), "the other mesh")
        window.command("why %scores")
        window.await_that(lambda: SECOND_AXIS in window.pixels(INSPECTOR), "the selection")
        window.press("0")
        window.await_that(lambda: THIRD_AXIS not in window.pixels(AFTER_PANE), "dimming")
        window.press("Escape")
        window.await_that(lambda: THIRD_AXIS in window.pixels(AFTER_PANE), "its end")

    def test_the_inspector_tries_another_sharding(self) -> None:
        window = self.open(SHARDED)
        window.command("select %tokens")
        window.await_that(lambda: SECOND_AXIS in window.pixels(INSPECTOR), "the chips")
        xdotool("mousemove", "--window", window.id, 1560, 577, "click", 1, "key", "ctrl+a")
        xdotool("type", "[{model}, {}, {}]")
        window.press("Return")
        window.await_that(lambda: " step 0 of " not in window.title(), "the new branch")
        self.assertIn('[{"model"}, {}, {}]', self.exported(window, "tried.mlir"))

    def test_escape_cancels_an_endless_pass(self) -> None:
        window = self.open(ENDLESS)
        window.command("run canonicalize")
        window.await_that(lambda: ACCENT in window.pixels(STATUS_BAR), "the progress")
        window.press("Escape")
        window.await_that(lambda: REMOVED in window.pixels(STATUS_BAR), "the message")
        self.assertIn("arith.addi", self.exported(window, "kept.mlir"))

    def test_slow_frames_do_not_hold_enter_down(self) -> None:
        window = self.open(TEACHING)
        with window.starved():
            window.press("colon", "Return", "Escape", "ctrl+q")
            self.assertEqual(window.process.wait(PATIENCE_SECONDS), 0)

    def test_an_escape_that_waited_only_leaves_the_console(self) -> None:
        window = self.open(ENDLESS)
        xdotool("type", ":run canonicalize")
        with window.starved():
            window.press("Return", "Escape", "question")
            window.await_that(lambda: ACCENT in window.pixels(GRAPH), "the list of keys")
        window.await_that(lambda: ACCENT in window.pixels(STATUS_BAR), "the progress")
        self.assertNotIn(REMOVED, window.pixels(STATUS_BAR))

    def test_screenshot_runs_the_script_and_exits(self) -> None:
        script, shot = self.scratch / "show.walk", self.scratch / "shot é.png"
        script.write_text("run fold\ngoto 1\n")
        subprocess.run([PASSWALK, TOUR, "--script", script, "--screenshot", shot], check=True)
        crop = ["convert", str(shot), "-crop", AFTER_PANE, "-depth", "8", "rgb:-"]
        self.assertIn(ADDED, subprocess.check_output(crop))

        script.write_text("goto 99\n")
        command = [PASSWALK, str(TOUR), "--script", str(script), "--screenshot", str(shot)]
        failed = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual(failed.returncode, 1)
        self.assertIn("show.walk:1: '99' is no step", failed.stderr)


if __name__ == "__main__":
    unittest.main()
