"""The outline, the breadcrumb and the Source tab, by mouse and by keyboard."""

import subprocess
import sys
import unittest
from pathlib import Path

from desktop import Window, WindowTest

LAYERS = Path(__file__).parents[1] / "lit" / "repl" / "Inputs" / "layers.py"


class ModelTest(WindowTest):
    def open_model(self) -> Window:
        model = self.scratch / "model.mlir"
        model.write_bytes(subprocess.check_output([sys.executable, LAYERS, "32"]))
        return self.open(model)

    def test_a_click_opens_one_layer_and_the_breadcrumb_leads_to_the_next(self) -> None:
        window = self.open_model()
        window.click("arrow of layers", "outline")
        window.click("layers_2", "outline")
        window.await_text("128 parameters", "inspector")
        window.await_text("%x2", "inspector")
        window.click("The next of layers ×32", "graph")
        window.await_text("main/layers/layers_3", "graph")
        window.await_text("%x4", "inspector")
        window.click("after: mlp", "graph")
        window.await_text("64 parameters", "inspector")
        window.await_text("main/layers/layers_3/mlp", "graph")
        window.press("Escape")
        window.await_that(lambda: not window.shows("64 parameters"), "no selection")

    def test_the_outline_follows_the_selection_and_draws_only_what_is_in_view(self) -> None:
        window = self.open_model()
        window.run("reveal %a_mlp30")
        window.await_text("%a_mlp30", "outline")
        self.assertFalse(window.shows("layers_0", "outline"))

    def test_a_reload_keeps_the_open_layer(self) -> None:
        window = self.open_model()
        window.run("expand layers_17/mlp")
        window.command("reveal %a_mlp17")
        window.find("after: tf.Relu %a_mlp17")
        window.press("Escape")
        window.await_fact("selected", "")
        layouts = window.fact("layouts")
        with (self.scratch / "model.mlir").open("a") as model:
            model.write("func.func private @added()\n")
        window.run("reload")
        window.await_that(lambda: window.fact("layouts") > layouts, "the new picture")
        window.find("after: tf.Relu %a_mlp17")

    def test_a_search_keeps_ancestors_and_enter_goes_to_a_match(self) -> None:
        window = self.open_model()
        window.click("outline search")
        window.type("s_17/relu")
        # A part of the pattern finds this op too, so the list must have seen all of it.
        window.await_that(lambda: not window.shows("attn", "outline"), "the narrowed list")
        window.find("%a_mlp17", "outline")
        self.assertTrue(window.shows("layers_17", "outline"))
        self.assertFalse(window.shows("attn", "outline"))
        window.press("Return")
        window.await_fact("selected", "tf.Relu %a_mlp17")

    def test_a_source_line_selects_its_ops(self) -> None:
        window = self.open_model()
        window.run("tab source; select %a_attn0")
        window.await_text("net.py is not beside the input", "lower")
        (self.scratch / "net.py").write_text("def layer(x):\n    x = attend(x)\n    x = mix(x)\n")
        window.run("select %m_attn0")
        window.click("x = mix(x)", "lower")
        window.await_fact("selected", "tf.MatMul %m_mlp0")
        window.await_fact("source", "net.py:3")
        window.click("model.mlir:7", "lower")
        window.await_text('%m_mlp0 = "tf.MatMul"', "lower")


if __name__ == "__main__":
    unittest.main()
