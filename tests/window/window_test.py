"""Drives the real window with keys and the mouse. Run by CTest, under Xvfb."""

import subprocess
import unittest
from functools import partial

from desktop import (
    ACCENT,
    ADDED,
    PASSWALK,
    PATIENCE_SECONDS,
    REMOVED,
    ROOT,
    SAMPLES,
    SECOND_AXIS,
    TEXT,
    THIRD_AXIS,
    Box,
    Window,
    WindowTest,
    steps_of,
)

TEACHING = ROOT / "tests" / "window" / "teach_fold_x2.mlir"
TOUR = SAMPLES / "tour.mlir"
SHARDED = SAMPLES / "sharding-tiles.mlir"
GSPMD = SAMPLES / "models" / "jax_gspmd_mlp.mlir"
ENDLESS = ROOT / "tests" / "lit" / "Inputs" / "endless.mlir"
# A pass of more steps than this opens on its summary.
FEW_STEPS = 24


def pane(window: Window, side: str) -> bytes:
    return window.pixels(window.find(f"{side} pane"))


def has_ring(window: Window, area: Box) -> bool:
    """Whether something is outlined: no letter has so long a line in the text's colour."""
    return TEXT * 12 in window.pixels(area)


class SteppingTest(WindowTest):
    def check_picture(self, window: Window, step: dict[str, int]) -> bytes:
        before, after = pane(window, "before"), pane(window, "after")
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
                if index == 0 and len(steps) - number > FEW_STEPS:
                    window.click("Go to the first step")
                    window.park()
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
        window.await_step(2)
        self.assertEqual(window.fact("branch"), 2)
        window.command("branch 1")
        window.await_step(folds, folds)

    def test_the_panes_share_selection_and_camera(self) -> None:
        window = self.open(TOUR)
        window.press("f")
        window.await_step(1, len(steps_of(TOUR, "fold")))
        window.press("0")
        self.assertNotIn(ACCENT, pane(window, "after"))
        window.command("select %total")
        window.await_that(lambda: ACCENT in pane(window, "before"), "the ring before")
        window.await_that(lambda: ACCENT in pane(window, "after"), "the ring after")

        still = pane(window, "after")
        window.click("before pane", button=4)
        window.park()
        window.await_that(lambda: pane(window, "after") != still, "the other pane to zoom")

    def test_a_step_of_a_log_shows_the_selected_op_among_many_changes(self) -> None:
        def dump(name: str, op: str) -> str:
            body = "".join(f"  %{n + 1} = {op} %{n}, %{n} : i32\n" for n in range(60))
            banner = f"// -----// IR Dump After {name} ({name}) //----- //"
            return f"{banner}\nfunc.func @f(%0: i32) {{\n{body}  return\n}}\n\n"

        log = self.scratch / "passes.log"
        log.write_text(dump("first", "arith.addi") + dump("second", "arith.muli"))
        window = self.open(log)
        window.command("select %60")
        window.press("Right")
        window.await_step(1, 1)
        window.await_that(lambda: ACCENT in pane(window, "before"), "the selected op")

    def test_the_mouse_links_a_tile_and_its_devices(self) -> None:
        window = self.open(SHARDED)
        self.assertIn(SECOND_AXIS, window.pixels("graph"))
        window.command("select %tokens")
        window.await_that(lambda: SECOND_AXIS in window.pixels("inspector"), "the chips")
        chart = window.find("tile chart")
        middle = chart.at()[0]
        tiles = Box(chart.left, chart.top, middle, chart.bottom)
        devices = Box(middle, chart.top, chart.right, chart.bottom)
        for own, other in ((tiles, devices), (devices, tiles)):
            window.park()
            window.await_that(lambda: not has_ring(window, tiles), "no tile picked")
            window.move_to(*own.at(0.15, 0.3))
            window.await_that(partial(has_ring, window, other), "its counterpart")

    def test_a_collective_is_listed_and_a_click_selects_its_op(self) -> None:
        window = self.open(GSPMD)
        window.press("4")
        window.await_that(lambda: SECOND_AXIS * 30 in window.pixels("lower"), "a bar")
        pane = window.find("after pane")
        self.assertEqual(window.fact("selected"), "")
        window.click("all-", "lower")
        window.await_that(lambda: window.fact("selected"), "its op")
        window.await_that(lambda: ACCENT in window.pixels(pane), "the ring around its op")

    def test_why_dims_the_rest_of_the_graph_until_escape(self) -> None:
        window = self.open(SHARDED)
        last = len(steps_of(SHARDED, "propagate"))
        window.command("run propagate; zoom fit")
        window.await_step(last, last)
        window.await_that(lambda: THIRD_AXIS in pane(window, "after"), "the other mesh")
        window.command("why %scores")
        window.await_that(lambda: SECOND_AXIS in window.pixels("inspector"), "the selection")
        window.press("0")
        window.await_that(lambda: THIRD_AXIS not in pane(window, "after"), "dimming")
        window.press("Escape")
        window.await_that(lambda: THIRD_AXIS in pane(window, "after"), "its end")

    def test_the_inspector_tries_another_sharding(self) -> None:
        window = self.open(SHARDED)
        window.command("select %tokens")
        window.await_that(lambda: SECOND_AXIS in window.pixels("inspector"), "the chips")
        window.click("Value field")
        window.press("ctrl+a")
        window.type("[{model}, {}, {}]")
        window.press("Return")
        window.await_that(lambda: window.fact("step") > 0, "the new branch")
        self.assertIn('[{"model"}, {}, {}]', self.exported(window, "tried.mlir"))

    def test_escape_cancels_an_endless_pass(self) -> None:
        window = self.open(ENDLESS)
        window.command("run canonicalize")
        window.await_text("running canonicalize", "status")
        window.press("Escape")
        window.await_text("ancelled", "status")
        self.assertIn("arith.addi", self.exported(window, "kept.mlir"))

    def test_slow_frames_do_not_hold_enter_down(self) -> None:
        window = self.open(TEACHING)
        with window.starved():
            window.press("colon", "Return", "Escape", "ctrl+q")
            self.assertEqual(window.process.wait(PATIENCE_SECONDS), 0)

    def test_an_escape_that_waited_only_leaves_the_console(self) -> None:
        window = self.open(ENDLESS)
        window.type(":run canonicalize")
        with window.starved():
            window.press("Return", "Escape", "question")
            window.await_text("Zoom at the cursor")
        window.await_text("running canonicalize", "status")
        self.assertFalse(window.shows("ancelled"))

    def test_screenshot_runs_the_script_and_exits(self) -> None:
        script, shot = self.scratch / "show.walk", self.scratch / "shot é.png"
        script.write_text("run fold\ngoto 1\n")
        subprocess.run([PASSWALK, TOUR, "--script", script, "--screenshot", shot], check=True)
        crop = ["convert", str(shot), "-crop", "496x560+772+90", "-depth", "8", "rgb:-"]
        self.assertIn(ADDED, subprocess.check_output(crop))

        script.write_text("goto 99\n")
        command = [PASSWALK, str(TOUR), "--script", str(script), "--screenshot", str(shot)]
        failed = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual(failed.returncode, 1)
        self.assertIn("show.walk:1: '99' is no step", failed.stderr)


if __name__ == "__main__":
    unittest.main()
