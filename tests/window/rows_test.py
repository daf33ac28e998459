"""Works the rows of boxes in the real window, and shows it names in Chinese."""

import unittest

from desktop import Window, WindowTest


def scaled(count: int) -> str:
    body = "".join(
        f"  %c{n} = arith.constant {100 + n} : i32\n  %v{n + 1} = arith.muli %v{n}, %c{n} : i32\n"
        for n in range(count)
    )
    return f"func.func @f(%v0: i32) -> i32 {{\n{body}  return %v{count} : i32\n}}\n"


class RowsTest(WindowTest):
    def open_text(self, text: str) -> Window:
        source = self.scratch / "model.mlir"
        source.write_text(text)
        return self.open(source)

    def test_a_row_has_a_tooltip_and_a_click_gives_its_op_a_box(self) -> None:
        window = self.open_text(scaled(21))
        window.run("reveal %v2")
        window.settle()
        window.move_to(*window.find("row after: 101").at())
        window.await_that(
            lambda: "%c1: i32" in window.frame()["facts"].get("tooltip", ""), "the row's tooltip"
        )
        window.click("row after: 101")
        window.await_fact("selected", "arith.constant %c1")
        window.await_text("after: arith.constant %c1")

    def test_different_wide_letters_look_different(self) -> None:
        """A font that lacks them draws the same replacement for each."""
        pictures = []
        for name in ("输入", "모델"):
            window = self.open_text(f'func.func @f(%x: i32 loc("{name}")) {{\n  return\n}}\n')
            window.settle()
            pictures.append(window.pixels(window.find(f"after: %x {name}")))
            self.assertEqual(window.quit(), 0)
        self.assertNotEqual(*pictures)


if __name__ == "__main__":
    unittest.main()
