"""The walk, the scrubber, the palette, the console and the problems, by mouse and by keyboard."""

import unittest

from desktop import SAMPLES, Window, WindowTest, clipboard, steps_of, xdotool

TOUR = SAMPLES / "tour.mlir"
PIPELINE = "fold,wrap-islands,clone-replicas"


class TourTest(WindowTest):
    def setUp(self) -> None:
        super().setUp()
        self.steps = steps_of(TOUR, PIPELINE)
        self.last = len(self.steps)
        self.window: Window = self.open(TOUR, "--pass-pipeline", PIPELINE)

    def test_playing_stops_at_a_breakpoint_and_at_the_end(self) -> None:
        window = self.window
        window.command("speed 8; break clone-replica")
        window.press("space")
        window.await_step(1 + [step["rule"] for step in self.steps].index("clone-replica"))
        window.await_fact("playing", False)
        window.click("Remove this breakpoint", "walk")
        window.click("Play (Space)")
        window.await_step(self.last)
        window.await_fact("playing", False)

    def test_pause_holds_the_step(self) -> None:
        window = self.window
        window.click("Speed", "toolbar")
        window.click("0.25×", "menu")
        window.press("space")
        window.await_fact("playing", True)
        window.click("Pause (Space)")
        window.await_fact("playing", False)
        self.assertLess(window.fact("step"), self.last)

    def test_the_scrubber_and_the_chart_move_the_walk(self) -> None:
        window = self.window
        strip = window.find("scrubber", "scrubber")
        window.drag(strip.at(0.3), (round(strip.right) + 40, 300))
        window.await_step(self.last)
        window.click_at(*window.find("ops by dialect").at(0.01))
        window.await_step(0)
        window.move_to(*window.find("ops by dialect").at(0.01))
        window.await_that(lambda: "\n9 tf" in (window.fact("tooltip") or ""), "the counts")

    def test_any_two_steps_can_be_compared(self) -> None:
        window = self.window
        window.press("x", "End")
        window.await_text(f"Step {self.last} against the input", "step")
        window.find("tf.Sqrt", "step")
        xdotool("keydown", "shift")
        window.click("constant-fold", "walk")
        xdotool("keyup", "shift")
        window.await_text("against step 2", "step")
        window.find("tf_device.replicate", "step")
        self.assertFalse(window.shows("tf.Sqrt", "step"))
        window.click("Comparing with step 2", "status")
        window.await_text("THIS STEP", "step")

    def test_the_tree_has_both_branches(self) -> None:
        window = self.window
        window.run("step; start canonicalize")
        window.await_fact("branch", 2)
        window.click("break-up-islands", "walk")
        window.await_fact("branch", 1)
        window.click("branch 2", "walk")
        window.await_fact("branch", 2)

    def test_the_filter_and_bookmarks_narrow_the_tree(self) -> None:
        window = self.window
        window.type("lrealdiv constant")
        window.await_that(lambda: not window.shows("replicate", "walk"), "fewer rows")
        window.press("Return")
        window.await_step(2)
        window.press("ctrl+d", "End")
        window.command("filter")
        window.click("clone-replica", "walk", button=3)
        window.click("Name a bookmark", "menu")
        window.type("first copy")
        window.press("Return")
        window.click("List only the bookmarks")
        window.await_that(lambda: not window.shows("input", "walk"), "only bookmarks")
        self.assertTrue(window.shows("first copy", "walk"))
        window.press("bracketleft")
        window.await_step(2)

    def test_the_palette_runs_actions_commands_and_passes(self) -> None:
        window = self.window
        window.press("ctrl+k")
        window.type("last step")
        window.press("Return")
        window.await_step(self.last)
        window.press("ctrl+k")
        window.type("island-coarsening")
        window.press("Return")
        window.await_that(lambda: window.fact("last step") > self.last, "its steps")
        window.click("Find any action")
        window.type("histo")
        window.press("Tab")
        window.await_fact("palette", "history ")
        window.type("%total")
        window.press("Return")
        window.await_fact("tab", "console")
        window.press("ctrl+k", "Down", "Escape", "Home")
        window.await_step(0)

    def test_a_failed_command_is_a_problem_until_it_works(self) -> None:
        window = self.window
        window.command("run nonsense")
        window.await_fact("problems", 1)
        window.click("nonsense", "status")
        window.await_text("run nonsense", "lower")
        window.command("run cse")
        window.await_fact("problems", 0)
        window.command("goto 999; tab problems")
        window.press("3")
        window.click("Dismiss")
        window.await_fact("problems", 0)

    def test_the_console_wraps_and_copies(self) -> None:
        window = self.window
        window.resize(1280, 720)
        window.command("step")
        window.await_step(1)
        self.assertEqual(window.flaws(), [])
        window.click("Folded", "lower", button=3)
        window.click("Copy this command", "menu")
        window.await_that(lambda: clipboard().startswith("› step\n"), "the copy")
        self.assertIn(self.steps[0]["why"], clipboard())

    def test_panels_hide_and_come_back(self) -> None:
        window = self.window
        window.run("select %update")
        window.press(*(f"ctrl+{number}" for number in range(1, 6)))
        window.await_that(lambda: window.find("panel graph").right == 1600, "the graph alone")
        self.assertEqual(window.find("panel graph").left, 0)
        window.press("p")
        window.await_text("panel passes")
        window.press("Escape", "ctrl+m")
        window.await_that(lambda: not window.shows("panel graph"), "the enlarged panel")
        window.click("Window", "toolbar")
        window.click("Reset the panels", "menu")
        for name in ("walk", "graph", "step", "inspector", "lower"):
            window.await_text(f"panel {name}")


class ProblemsTest(WindowTest):
    def test_a_key_goes_to_the_op_at_fault(self) -> None:
        source = self.scratch / "wrong.mlir"
        source.write_text(
            'sdy.mesh @mesh = <["x"=2]>\nfunc.func @main(%a: tensor<8xf32>) -> tensor<8xf32> {\n'
            '  %sum = stablehlo.add %a, %a {mhlo.sharding = "{devices=[2,2]0,1}"} : tensor<8xf32>\n'
            "  return %sum : tensor<8xf32>\n}\n"
        )
        window = self.open(source)
        self.assertEqual(window.fact("tab"), "problems")
        window.press("F8")
        window.await_fact("selected", "stablehlo.add %sum")


if __name__ == "__main__":
    unittest.main()
