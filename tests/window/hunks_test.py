"""Visits the hunks of a large step in the real window. Run by CTest, under Xvfb."""

import unittest

from desktop import ADDED, REMOVED, Window, WindowTest

TYPE = "tensor<4x4xf32>"
TITLE = "linalg.matmul on tensors → on memrefs"


def matmuls(count: int) -> str:
    body = "".join(
        f"%e{n} = tensor.empty() : {TYPE}\n"
        f"%v{n} = linalg.matmul ins(%v{n - 1}, %v0 : {TYPE}, {TYPE})"
        f" outs(%e{n} : {TYPE}) -> {TYPE}\n"
        for n in range(1, count + 1)
    )
    return f"func.func @f(%v0: {TYPE}) -> {TYPE} {{\n{body}return %v{count} : {TYPE}\n}}\n"


class HunksTest(WindowTest):
    def open_bufferized(self) -> Window:
        source = self.scratch / "matmuls.mlir"
        source.write_text(matmuls(30))
        window = self.open(source)
        window.run("start one-shot-bufferize{bufferize-function-boundaries}; goto 1")
        window.await_text(TITLE)
        return window

    def test_a_large_step_opens_on_its_first_hunk_in_both_panes(self) -> None:
        window = self.open_bufferized()
        window.await_text("Around hunk 1.1")
        self.assertTrue(window.shows("×30"))
        window.park()
        self.assertIn(REMOVED, window.pixels(window.find("before pane")))
        self.assertIn(ADDED, window.pixels(window.find("after pane")))

    def test_keys_and_clicks_visit_kinds_and_their_members(self) -> None:
        window = self.open_bufferized()
        window.press("j")
        window.await_text("1 of 30")
        window.press("semicolon", "semicolon", "semicolon", "comma")
        window.await_text("Around hunk 1.3")
        window.await_text("before: linalg.matmul %v3")
        window.click("tensor.empty → memref.alloc")
        window.await_text("before: tensor.empty %e1")
        window.press("Escape")
        window.await_text("Around hunk 1.1")


if __name__ == "__main__":
    unittest.main()
