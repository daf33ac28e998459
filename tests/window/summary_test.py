"""A pass's summary, and the groups in the walk."""

import tempfile
import unittest
from pathlib import Path

from desktop import Window, WindowTest

LONG_PASS = Path(__file__).resolve().parents[1] / "lit" / "Inputs" / "long-pass.mlir"
TOUR = Path(__file__).resolve().parents[2] / "samples" / "tour.mlir"


class SummaryTest(WindowTest):
    def setUp(self) -> None:
        super().setUp()
        self.window: Window = self.open(LONG_PASS)
        self.window.await_step(0)
        self.window.press("w")
        self.window.await_step(32)
        self.window.await_text("SUMMARY", "step")

    def test_a_group_leads_to_its_example_and_through_its_members(self) -> None:
        window = self.window
        self.assertTrue(window.shows("0 → 30", "step"))
        window.click("as in step 4", "step")
        window.await_text("1 of 28 alike", "step")
        window.press("shift+Down")
        window.await_step(5)
        window.press("y")
        window.await_text("31 steps", "step")
        window.press("Right")
        window.await_step(2)
        window.click("functional-to", "walk")
        window.await_text("1 step, 33 → 37 ops", "step")

    def test_net_counts_stand_apart_from_the_sums_over_steps(self) -> None:
        window = self.window
        window.run(f"load {TOUR}; run fold")
        window.await_text("over the steps", "step")
        self.assertTrue(window.shows("−4", "step"))
        self.assertTrue(window.shows("Σ +2 −5", "step"))
        self.assertTrue(window.shows("Σ", "walk"))

    def test_export_after_a_typed_run_draws_the_summary(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            picture = Path(folder) / "shown.svg"
            self.window.run(f"goto 0; run wrap-islands; export {picture}")
            self.window.await_that(picture.exists, "the picture")
            self.assertIn("by 32 steps in 2 passes", picture.read_text())

    def test_another_file_is_the_earlier_side(self) -> None:
        window = self.window
        window.run(f"against {LONG_PASS}")
        window.await_text("against", "step")
        window.run("goto 0")
        window.await_text("They have the same", "step")

    def test_closed_groups_show_only_the_steps_that_stand_out(self) -> None:
        window = self.window
        self.assertTrue(window.shows("has no side effects", "walk"))
        self.assertFalse(window.shows("Mul", "walk"))
        window.run("goto 7; bookmark here; goto 6")
        window.await_text("Sin", "walk")
        self.assertTrue(window.shows("here", "walk"))
        self.assertFalse(window.shows("Mul", "walk"))
        window.click("28×", "walk")
        window.click("Mul", "walk")
        window.await_step(4)
        window.click("Show in order", "walk")
        window.await_that(lambda: not window.shows("28×", "walk"), "no groups")
        self.assertTrue(window.shows("wrap-op", "walk"))


if __name__ == "__main__":
    unittest.main()
