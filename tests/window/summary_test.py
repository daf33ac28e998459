"""A pass's summary, and the groups in the walk."""

import unittest
from pathlib import Path

from desktop import Window, WindowTest

LONG_PASS = Path(__file__).resolve().parents[1] / "lit" / "Inputs" / "long-pass.mlir"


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
