"""The IR text and its editor, the inspector and the list of passes, by mouse and by keyboard."""

import unittest
from pathlib import Path

from desktop import SAMPLES, Window, WindowTest, clipboard, set_clipboard

TOUR = SAMPLES / "tour.mlir"
CONSTANTS = Path(__file__).parent / "constants.mlir"


class TextTest(WindowTest):
    def test_text_and_graph_share_the_selection(self) -> None:
        window = self.open(TOUR)
        window.click("%root = ", "lower")
        window.await_fact("selected", "tf.Sqrt %root")
        self.assertFalse(window.shows("%update = ", "lower"))
        window.click("tf.Mul", "graph")
        window.await_text("%update = ", "lower")

    def test_copy_takes_a_word_lines_or_all_and_never_removed_lines(self) -> None:
        window = self.open(TOUR, "--pass-pipeline", "fold")
        window.run("enlarge; step")
        window.press("ctrl+c")
        window.await_text("Copied", "status")
        self.assertTrue(clipboard().startswith("module {"))
        self.assertNotIn("tf.Sqrt", clipboard())
        first, last = window.find("%base = ", "lower"), window.find("%old = ", "lower")
        window.drag(first.at(0.001), last.at(0.001))
        window.click("Copy the selected text")
        window.await_that(lambda: clipboard().startswith("    %base = "), "the lines")
        self.assertEqual(clipboard().count("\n"), 3)
        window.click_at(round(first.left) + 50, first.at()[1], repeat=2)
        window.press("ctrl+c")
        window.await_that(lambda: clipboard() == "%base", "the word")

    def test_unchanged_lines_fold_and_open(self) -> None:
        window = self.open(TOUR, "--pass-pipeline", "fold")
        window.run("enlarge; step")
        window.press("h")
        window.await_text("unchanged lines", "lower")
        self.assertFalse(window.shows("%total = ", "lower"))
        window.click("unchanged lines", "lower")
        window.await_text("%total = ", "lower")

    def test_a_comparison_of_branches_ignores_their_own_names(self) -> None:
        window = self.open(TOUR)
        window.run("run fold,wrap-islands; goto 0; run wrap-islands; goto 0")
        window.run("run cse,canonicalize,wrap-islands; compare 1:end; enlarge")
        self.assertEqual(len([i for i in window.items("lower") if "tf.AddV2" in i.text]), 1)

    def test_long_text_and_a_long_line(self) -> None:
        path = self.scratch / "long.mlir"
        lines = [f'%v{i} = "my.op"() : () -> i32' for i in range(100_000)]
        lines[1] = f'%v1 = "my.op"() {{text = "{"é" * 250_000}"}} : () -> i32'
        path.write_text("\n".join(lines))
        window = self.open(path)
        window.press("Next")
        window.await_that(lambda: window.fact("first line") > 3, "the next page")
        window.run("select %v99990")
        window.await_text("%v99990 = ", "lower")
        window.run("select %v1")
        window.press("e", "End")
        window.await_that(lambda: int((window.fact("cursor") or "0:0")[2:]) > 500_000, "its end")
        window.press("BackSpace", "BackSpace", "6", "4", "ctrl+Return")
        window.await_step(1, 1)
        window.await_text("was i32", "inspector")


class EditorTest(WindowTest):
    def setUp(self) -> None:
        super().setUp()
        self.window: Window = self.open(TOUR)
        self.window.run("select %root")

    def test_an_error_is_shown_in_place_and_the_mended_text_becomes_a_step(self) -> None:
        window = self.window
        window.press("e", *["ctrl+Right"] * 7, "ctrl+BackSpace")
        window.type("%bas")
        window.press("End", "ctrl+Return")
        window.await_text("Line 5: error: use of undeclared SSA value name", "lower")
        self.assertEqual((window.fact("cursor"), window.fact("last step")), ("5:23", 0))
        window.press("ctrl+Right", "e")
        window.click("Apply", "lower")
        window.await_step(1, 1)
        self.assertFalse(window.fact("editing"))
        self.assertTrue(window.shows("was %width", "inspector"))
        self.assertTrue(window.shows("panel graph"))
        self.assertEqual(window.fact("problems"), 0)

    def test_escape_keeps_a_draft_and_only_discard_drops_it(self) -> None:
        window = self.window
        window.press("e", "Escape")
        window.await_that(
            lambda: window.fact("selected") and window.shows("panel graph"), "no edit"
        )
        set_clipboard("// é\r\n")
        window.press("e", "ctrl+v", "Escape", "f")
        window.await_step(1)
        self.assertTrue(window.shows("// é", "lower"))
        window.press("e", "ctrl+z")
        window.await_that(lambda: not window.shows("// é", "lower"), "the undoing")
        window.await_fact("editing", False)
        window.press("e", "x")
        window.click("Discard", "lower")
        window.await_fact("editing", False)
        self.assertEqual(window.fact("branch"), 1)


class InspectorTest(WindowTest):
    def test_links_lead_to_operands_users_and_steps(self) -> None:
        window = self.open(TOUR, "--pass-pipeline", "fold")
        window.run("panel step off; select %update")
        window.click("%rate", "inspector")
        window.await_fact("selected", "tf.RealDiv %rate")
        window.click("Step 1", "inspector")
        window.await_text("was %root", "inspector")
        window.press("Right")
        window.await_text("erased in this step", "inspector")
        window.click("tf.Const", "inspector")
        window.click("tf.Mul %update", "inspector")
        window.await_fact("selected", "tf.Mul %update")

    def test_a_constant_is_a_map_or_a_table(self) -> None:
        window = self.open(CONSTANTS)
        window.run("panel step off; select %weights")
        self.assertTrue(window.shows("240 elements, from -2 to 2", "inspector"))
        window.click("Next slice")
        window.await_text("[1, :, :]", "inspector")
        corner = window.find("heat map").at(0.95, 0.97)
        window.move_to(*corner)
        window.await_that(lambda: "[1, 11, 9] is -0.4" in (window.fact("tooltip") or ""), "a cell")
        window.click_at(*corner)
        window.await_text("-0.4", "inspector")
        window.run("run fold")
        window.click("after: tf.Const %cst")
        window.await_text("-22", "inspector")

    def test_the_location_is_copied_and_leads_to_its_source(self) -> None:
        window = self.open(CONSTANTS)
        window.run("panel step off; select %sizes")
        window.click("desktop.py:1:1", "inspector")
        window.await_that(lambda: clipboard() == "desktop.py:1:1", "the location")
        window.click("Show its source", "inspector")
        window.await_text("Starts the real window", "lower")


class PassesTest(WindowTest):
    def test_marks_follow_the_step(self) -> None:
        window = self.open(TOUR)
        window.await_text("fold applies", "passes")
        window.press("a")
        window.await_fact("trying passes", False)
        self.assertFalse(window.shows("options of propagate", "passes"))
        window.click("options of fold", "passes")
        window.await_text("On this IR: 16 → 13 ops", "menu")
        window.click("Start", "menu")
        window.await_step(1, 2)
        window.press("End")
        window.await_step(2)
        window.await_text("wrap-islands applies", "passes")
        self.assertFalse(window.shows("options of fold", "passes"))

    def test_options_by_mouse_and_by_keyboard(self) -> None:
        window = self.open(SAMPLES / "upstream-lowering.mlir")
        window.press("p")
        window.type("canonicalize")
        window.press("Down", "Up", "Tab")
        window.click("region-simplify=aggressive", "menu")
        window.click("max-iterations field", "menu")
        window.type("3")
        window.await_fact("pipeline", "canonicalize{max-iterations=3 region-simplify=aggressive}")
        window.click("pipeline field", "menu")
        window.press("Return")
        window.await_step(1)
        self.assertTrue(window.shows("canonicalize", "step"))


class CollectivesTest(WindowTest):
    def test_suggestions_are_a_click_away(self) -> None:
        window = self.open(SAMPLES / "sharding-mlp.mlir")
        window.run("run propagate; tab collectives; enlarge")
        window.click("Suggest changes", "lower")
        window.await_fact("tab", "console")
        window.await_text("whatif", "lower")


if __name__ == "__main__":
    unittest.main()
