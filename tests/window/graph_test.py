"""Works the graph panel of the real window. Run by CTest, under Xvfb."""

import unittest

from desktop import ADDED, REMOVED, ROOT, SAMPLES, Window, WindowTest, clipboard, xdotool

TOUR = SAMPLES / "tour.mlir"
CALLS = ROOT / "tests" / "lit" / "repl" / "Inputs" / "calls.mlir"


def chain(length: int) -> str:
    body = "".join(f"  %v{n + 1} = arith.addi %v{n}, %v{n} : i32\n" for n in range(length))
    return f"func.func @f(%v0: i32) -> i32 {{\n{body}  return %v{length} : i32\n}}\n"


def camera(window: Window) -> tuple[float, float, float]:
    window.settle()
    facts = window.frame()["facts"]
    return facts["camera x"], facts["camera y"], facts["camera scale"]


class GraphTest(WindowTest):
    def open_folded(self) -> Window:
        window = self.open(TOUR)
        window.press("f")
        window.await_step(1)
        return window

    def open_chain(self) -> Window:
        self.source = self.scratch / "chain.mlir"
        self.source.write_text(chain(300))
        window = self.open(self.source)
        window.run("view all")
        return window

    def press_for(self, window: Window, key: str, selected: str) -> None:
        window.press(key)
        window.await_fact("selected", selected)

    def await_gone(self, window: Window, text: str) -> None:
        window.await_that(lambda: not window.shows(text, "graph"), f"the end of {text!r}")


class ViewsTest(GraphTest):
    def test_the_overlay_has_ghosts_beside_what_replaces_them(self) -> None:
        window = self.open_folded()
        window.press("o")
        window.click("ghost: tf.Sqrt %root")
        window.await_fact("selected", "tf.Sqrt %root")
        window.park()
        pixels = window.pixels(window.find("overlay pane"))
        self.assertIn(ADDED, pixels)
        self.assertFalse(window.shows("before pane"))
        window.press("o")
        self.assertIn(REMOVED, window.pixels(window.find("before pane")))

    def test_a_step_animates_unless_motion_is_off(self) -> None:
        window = self.open_folded()
        self.assertEqual(window.fact("animations"), 1)
        window.command("motion off")
        window.press("Right")
        window.await_step(2)
        self.assertEqual(window.fact("animations"), 1)

    def test_any_two_steps_are_drawn(self) -> None:
        window = self.open(TOUR)
        window.command("run fold; compare 0; zoom fit")
        window.find("THE INPUT", "graph")
        window.find("STEP 2", "graph")
        window.find("before: tf.Sqrt %root")
        self.assertEqual(window.flaws(), [])

    def test_colours_have_a_legend(self) -> None:
        window = self.open(TOUR)
        window.find("tf_device", "graph")
        window.press("k")
        window.find("TPU:1", "graph")
        window.click("Colour: device")
        window.click("Colour by sharding")
        window.find("no value here has a sharding", "graph")

    def test_nothing_is_cut_in_a_small_window(self) -> None:
        window = self.open_folded()
        window.resize(1280, 720)
        window.command("pin %old; select %update; highlight upstream; search tf; go producer")
        window.await_text("producers of", "graph")
        window.settle()
        self.assertEqual([flaw for flaw in window.flaws() if flaw.startswith("graph")], [])


class MovingTest(GraphTest):
    def test_arrows_follow_edges_and_alt_retraces(self) -> None:
        window = self.open(TOUR)
        window.click("after: tf.Mul %update")
        window.park()
        self.press_for(window, "Up", "tf.AddV2 %total")
        self.press_for(window, "ctrl+Right", "tf.RealDiv %rate")
        self.press_for(window, "Down", "tf.Mul %update")
        self.press_for(window, "alt+Left", "tf.RealDiv %rate")
        window.click("Back to the last place")
        window.await_fact("selected", "tf.AddV2 %total")
        self.press_for(window, "alt+Right", "tf.RealDiv %rate")
        self.assertEqual(window.fact("layouts"), 1)

    def test_a_double_click_opens_a_callee_in_place(self) -> None:
        window = self.open(CALLS)

        def is_under_second_call() -> bool:
            callee = window.find("after: arith.muli %product")
            return callee.top > window.find("after: func.call %second").top

        self.assertFalse(is_under_second_call())
        window.click("after: func.call %second", repeat=2)
        window.await_that(is_under_second_call, "the callee in the second call")
        window.await_fact("selected", "func.call %second")
        self.press_for(window, "Return", "func.func @square")
        self.press_for(window, "Return", "arith.muli %product")
        self.press_for(window, "shift+Return", "func.call %second")

    def test_n_goes_through_the_changes_into_the_next_step(self) -> None:
        window = self.open_folded()
        window.press("n", "n", "n", "n")
        window.await_text("Change 4 of 4", "graph")
        window.press("n")
        window.await_step(2)
        window.press("shift+n")
        window.await_step(1)

    def test_the_wheel_zooms_at_the_cursor(self) -> None:
        window = self.open(TOUR)
        box = window.find("after: tf.AddV2 %total")
        scale = window.fact("camera scale")
        window.click_at(*box.at(), button=4, repeat=2)
        window.await_that(lambda: window.fact("camera scale") > 1.4 * scale, "the zoom")
        for was, now in zip(box.at(), window.find("after: tf.AddV2 %total").at(), strict=True):
            self.assertAlmostEqual(was, now, delta=3)

    def test_the_minimap_and_the_keys_pan(self) -> None:
        window = self.open_chain()
        area = window.find("minimap")
        window.click_at(*area.at(0.5, 0.5))
        window.find("after: arith.addi %v150")
        window.drag(area.at(0.5, 0.5), area.at(0.5, 1.02))
        window.find("after: arith.addi %v300")
        _, bottom, _ = camera(window)
        window.press("ctrl+shift+Up")
        window.await_that(lambda: window.fact("camera y") < bottom - 100, "the pan")
        self.assertEqual(window.fact("selected"), "")
        window.press("m")
        self.await_gone(window, "minimap")

    def test_the_graph_cannot_be_panned_out_of_sight(self) -> None:
        window = self.open(CALLS)
        window.command("pan left; " * 20 + "select %first")
        window.await_fact("selected", "func.call %first")
        window.find("after: func.func @main")

    def test_reading_the_file_again_keeps_the_view(self) -> None:
        window = self.open_chain()
        window.command("reveal %v200")
        was = window.find("after: arith.addi %v200")
        window.press("Escape")
        window.await_fact("selected", "")
        layouts = window.fact("layouts")
        self.source.write_text(chain(300).replace("%v1 =", "%w = arith.muli %v0, %v0 : i32\n%v1 ="))
        window.command(f"load {self.source}")
        window.await_that(lambda: window.fact("layouts") > layouts, "the new picture")
        self.assertEqual(window.find("after: arith.addi %v200").at(), was.at())


class SearchTest(GraphTest):
    def test_typing_counts_and_enter_goes_through_the_matches(self) -> None:
        window = self.open_chain()
        window.type("/v25")
        window.await_fact("matches", "11 ops")
        self.press_for(window, "Return", "arith.addi %v25")
        self.press_for(window, "Return", "arith.addi %v250")
        window.find("after: arith.addi %v250")
        window.await_fact("matches", "2 of 11")
        self.press_for(window, "Down", "arith.addi %v251")
        self.press_for(window, "shift+Return", "arith.addi %v250")
        window.type("9")
        window.await_fact("matches", "1 op")
        window.press("Escape")
        self.await_gone(window, "search field")
        self.assertEqual(window.fact("selected"), "arith.addi %v250")
        self.press_for(window, "F3", "arith.addi %v259")

    def test_what_is_gone_is_offered_at_its_step(self) -> None:
        window = self.open(TOUR)
        window.command("run fold; summary off")
        window.await_step(2)
        window.press("ctrl+f")
        window.type("sqrt")
        window.await_text("1 op at other steps")
        window.click("tf.Sqrt %root", "graph")
        window.await_step(1)
        window.await_fact("matches", "1 of 1")


class FocusTest(GraphTest):
    def test_escape_ends_one_thing_at_a_time(self) -> None:
        window = self.open(TOUR)
        window.command("select %rate")
        window.press("u", "i")
        window.find("3 upstream of tf.RealDiv %rate")
        self.await_gone(window, "after: tf.Mul")
        window.press("slash")
        for text in ("search field", "Isolated", "upstream of"):
            window.find(text, "graph")
            window.press("Escape")
            self.await_gone(window, text)
        window.find("after: tf.Mul %update")
        self.assertEqual(window.fact("selected"), "tf.RealDiv %rate")
        self.press_for(window, "Escape", "")

    def test_a_pin_leads_back_to_its_op(self) -> None:
        window = self.open_chain()
        window.command("select %v200")
        window.press("period")
        self.press_for(window, "Escape", "")
        window.click("arith.addi %v200", "graph")
        window.find("after: arith.addi %v200")
        window.click("Remove pin 1")
        self.await_gone(window, "Remove pin 1")

    def test_the_menu_works_on_the_op_under_the_mouse(self) -> None:
        window = self.open(TOUR)
        window.click("after: tf.Sqrt %root", button=3)
        window.click("Highlight downstream", "menu")
        window.find("3 downstream of tf.Sqrt %root")
        window.click("after: tf.Mul %update", button=3)
        window.click("Copy its name", "menu")
        window.await_that(lambda: clipboard() == "tf.Mul %update", "the name")
        window.click("after: tf_device.replicate", button=3)
        window.click("Close the box", "menu")
        self.await_gone(window, "after: tf.Sub")

    def test_resting_on_an_op_tells_its_types(self) -> None:
        window = self.open(TOUR)
        window.move_to(*window.find("after: tf.Mul %update").at())
        window.await_fact("tooltip", "tf.Mul\n%update: tensor<4xf32>")
        xdotool("click", 1)
        window.await_fact("tooltip", None)


if __name__ == "__main__":
    unittest.main()
