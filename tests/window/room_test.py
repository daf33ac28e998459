"""How the window shares its room among the panels, and where the camera goes."""

import json
import unittest
from pathlib import Path

from desktop import ADDED, REMOVED, SAMPLES, Window, WindowTest

TOUR = SAMPLES / "tour.mlir"
LOWERING = SAMPLES / "upstream-lowering.mlir"


def share_of_canvas(window: Window) -> float:
    window.settle()
    boxes = [item.box for item in window.items("graph") if item.text.endswith(" pane")]
    return sum((box.right - box.left) * (box.bottom - box.top) for box in boxes) / (1280 * 720)


def function(lines: list[str]) -> str:
    return "func.func @main(%v0: i32, %c: i1) {\n" + "\n".join(lines) + "\nreturn\n}\n"


def chain(first: int, last: int) -> list[str]:
    return [f'%v{n} = "my.op{n}"(%v{n - 1}) : (i32) -> i32' for n in range(first, last + 1)]


class SmallWindowTest(WindowTest):
    def open_small(self, *arguments: object) -> Window:
        window = self.open(*arguments)
        window.resize(1280, 720)
        window.settle()
        return window

    def written(self, text: str) -> Path:
        path = self.scratch / "input.mlir"
        path.write_text(text)
        return path


class RoomTest(SmallWindowTest):
    def test_the_graph_has_half_of_the_window(self) -> None:
        window = self.open_small(TOUR)
        self.assertGreater(share_of_canvas(window), 0.65)
        for name in ("walk", "step", "inspector", "scrubber"):
            self.assertFalse(window.shows(f"panel {name}"), name)
        window.run("start fold; step; select %update")
        for name in ("walk", "passes", "step", "inspector", "scrubber"):
            window.find(f"panel {name}")
        self.assertGreaterEqual(share_of_canvas(window), 0.5)
        window.run(f"load {SAMPLES}/sharding-mlp.mlir; start propagate; step; select %0")
        self.assertGreaterEqual(share_of_canvas(window), 0.5)

    def test_the_graph_holds_still_when_a_click_brings_the_inspector(self) -> None:
        window = self.open_small(TOUR)
        name = "after: tf.AddV2 %total"
        was = window.find(name)
        window.click(name)
        window.find("panel inspector")
        self.assertEqual(window.find(name).at(), was.at())
        window.press("Escape")
        window.await_that(lambda: not window.shows("panel inspector"), "the column's end")
        self.assertEqual(window.find(name).at(), was.at())

    def test_a_double_click_reaches_a_box_where_the_inspector_would_appear(self) -> None:
        window = self.open_small(TOUR)
        name = "after: tf_device.launch"
        start = window.find(name).at()
        window.drag(start, (1130, start[1]))
        window.click(name, repeat=2)
        window.await_that(lambda: not window.shows("after: tf.Sub"), "the closed box")
        window.run("select %total")
        window.find("panel inspector")

    def test_the_tabs_open_from_the_status_bar(self) -> None:
        window = self.open_small(TOUR)
        self.assertFalse(window.shows("panel lower"))
        window.click("IR diff", "status")
        window.find("func.func", "lower")
        window.press("ctrl+5")
        window.find("IR diff", "status")

    def test_a_saved_height_keeps_the_lower_panel_open(self) -> None:
        state = self.scratch / "state" / "passwalk" / "window.json"
        state.parent.mkdir(parents=True)
        state.write_text(json.dumps({"version": 1, "lower_height": 240.0, "left_width": 300.0}))
        window = self.open_small(TOUR)
        lower = window.find("panel lower")
        self.assertEqual((lower.left, lower.bottom - lower.top), (300, 239))


class CameraTest(SmallWindowTest):
    def test_the_step_after_fit_is_framed(self) -> None:
        lines = [*chain(1, 60), "%dead = arith.addi %v60, %v60 : i32"]
        window = self.open_small(self.written(function(lines)), "--pass-pipeline", "cse")
        window.run("view all; zoom fit")
        self.assertLess(window.fact("camera scale"), 0.3)
        window.run("step")
        self.assertGreater(window.fact("camera scale"), 0.6)
        window.find("before: arith.addi %dead")

    def test_a_long_model_opens_at_its_inputs(self) -> None:
        window = self.open_small(self.written(function(chain(1, 40))))
        window.find("after: %v0")
        self.assertGreater(window.fact("camera scale"), 0.6)

    def test_a_page_that_would_only_fit_in_small_print_opens_legibly_at_its_top(self) -> None:
        window = self.open_small(self.written(function(chain(1, 14))))
        window.find("after: %v0")
        self.assertGreaterEqual(window.fact("camera scale"), 0.75)
        self.assertFalse(window.shows("after: my.op14 "))

    def test_each_pane_shows_its_own_changes_when_they_lie_far_apart(self) -> None:
        def loop(first: int) -> list[str]:
            body = [f'%v{first} = "my.first"(%i) : (index) -> i32', *chain(first + 1, first + 5)]
            return ["scf.for %i = %n to %n step %n {", *body, "}"]

        lines = ['%n = "my.size"() : () -> index', *loop(10), *loop(20)]
        window = self.open_small(self.written(function(lines)))
        window.run("start convert-scf-to-cf; goto 1")
        window.find("before: scf.for")
        window.find("cond_br", "graph")
        # The pointer must find boxes where each pane draws them.
        window.click("before: my.op12 ")
        window.await_fact("selected", "my.op12 %v12")

    def test_a_box_stays_in_place_when_it_closes_and_opens(self) -> None:
        window = self.open_small(TOUR)
        name = "after: tf_device.launch"
        was = window.find(name)

        def toggle(opens: bool) -> None:
            window.click_at(round(was.left) + 25, round(was.top) + 10, repeat=2)
            window.await_that(lambda: window.shows("after: tf.Sub") == opens, "the change")
            now = window.find(name)
            self.assertAlmostEqual(now.left, was.left, delta=1)
            self.assertAlmostEqual(now.top, was.top, delta=1)

        toggle(opens=False)
        toggle(opens=True)

    def test_a_wide_flat_change_stacks_the_panes(self) -> None:
        operands = [f"%a{n}" for n in range(9)]
        lines = [f"{name} = arith.addi %v0, %v0 : i32" for name in operands]
        lines.append(f'"my.use"({", ".join(operands)}) : ({", ".join(["i32"] * 9)}) -> ()')
        window = self.open_small(self.written(function(lines)))
        window.run("run cse; compare 0")
        before, after = window.find("before pane"), window.find("after pane")
        self.assertEqual(before.left, after.left)
        self.assertLess(before.bottom, after.top)
        self.assertEqual(window.flaws(), [])
        window.run(f"load {TOUR}; start fold; step")
        self.assertEqual(window.find("before pane").top, window.find("after pane").top)

    def test_the_minimap_leaves_the_selection_in_sight(self) -> None:
        window = self.open_small(self.written(function(chain(1, 40))))
        window.run("motion off; select %v3")
        corner = window.find("minimap")
        window.drag(window.find("after: my.op3 ").at(), corner.at())
        window.park()
        self.assertFalse(window.find("minimap").overlaps(window.find("after: my.op3 "), slack=0))


class TextTest(SmallWindowTest):
    def test_the_text_opens_past_the_aliases(self) -> None:
        maps = [f"affine_map<(d0) -> (d0 + {n})>" for n in range(1, 40)]
        lines = [f'"my.use"() {{map = {each}}} : () -> ()' for each in maps]
        lines += ["%i = arith.index_cast %v0 : i32 to index"]
        lines += ["%dead = affine.apply affine_map<(d0) -> (d0 * 7)>(%i)"]
        window = self.open_small(self.written(function(lines)), "--pass-pipeline", "cse")
        window.run("tab ir")
        window.find("func.func @main", "lower")
        window.run("step")
        window.find("%dead = affine.apply", "lower")


class HintTest(SmallWindowTest):
    def test_the_hint_and_the_list_suit_the_file(self) -> None:
        window = self.open_small(LOWERING)
        window.find("A TOSA network.", "hint")
        self.assertFalse(window.shows("islands", "hint"))
        rows = [item.text for item in window.items("passes") if item.text.startswith("options of")]
        self.assertEqual(rows[0], "options of tosa-to-linalg-pipeline")
        window.click("Lower to linalg", "hint")
        window.await_step(1)
        window.run(f"load {TOUR}")
        window.find("Wrap ops in islands (W)", "hint")

    def test_a_log_with_no_steps_offers_none(self) -> None:
        banner = "// -----// IR Dump After CSE (cse) //----- //\n"
        window = self.open_small(self.written(banner + "func.func @f() {\n  return\n}\n"))
        window.find("a log of 1 pass", "hint")
        texts = [item.text for item in window.items() if item.is_text]
        self.assertEqual([text for text in texts if "→" in text], [])

    def test_the_welcome_screen_has_a_picture_and_a_start(self) -> None:
        window = self.open_small()
        pixels = window.pixels(window.find("welcome picture"))
        self.assertIn(ADDED, pixels)
        self.assertIn(REMOVED, pixels)
        window.click("Take the tour")
        window.await_step(1)
        self.assertEqual(window.fact("file"), str(TOUR))


if __name__ == "__main__":
    unittest.main()
