"""Quantizes the sample CNN, and looks for the layer that suffers, in the real window."""

import unittest

from desktop import SAMPLES, WindowTest


class QuantizeTest(WindowTest):
    def test_errors_colour_the_graph_and_a_histogram_shows_the_cause(self) -> None:
        window = self.open(SAMPLES / "cnn.mlir")
        window.run(f"quantize {SAMPLES}/strokes.npy")
        window.await_step(33, 33)
        window.press("v")
        window.await_text("the result is off by 16.4%", "step")
        window.click("Colour the graph by error", "step")
        window.await_text("over 10%")
        window.run("select %pool2")
        window.await_text("Off by 11.0%", "inspector")
        window.await_text("i8, scale 0.0346, zero point -128", "inspector")
        window.run("select %w2")
        window.await_text("i8, scale 0.254, zero point 0", "inspector")
        window.run("goto 0")
        window.await_text("has measured no rounding")


if __name__ == "__main__":
    unittest.main()
