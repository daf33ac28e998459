"""A change of the font size must reach the screen, which only its pixels can tell."""

import unittest

from desktop import Box, Window, WindowTest


def screen(window: Window) -> bytes:
    width, height = map(int, window.fact("size").split())
    return window.pixels(Box(0, 0, width, height))


class FontsTest(WindowTest):
    def await_looks_of_fresh_start(self, window: Window) -> None:
        """The settings are saved at once, so a second window starts with the same font."""
        window.press("ctrl+h")
        window.await_text("Take the tour")
        window.settle()
        changed = screen(window)
        self.assertEqual(window.quit(), 0)
        fresh = self.open("--lesson", 1)
        fresh.press("ctrl+h")
        fresh.await_text("Take the tour")
        fresh.await_that(lambda: screen(fresh) == changed, "the pixels of the first window")

    def test_larger_by_key(self) -> None:
        window = self.open("--lesson", 1)
        before = screen(window)
        window.press("ctrl+equal")
        window.await_that(lambda: screen(window) != before, "other pixels")
        self.await_looks_of_fresh_start(window)

    def test_there_and_back(self) -> None:
        window = self.open("--lesson", 1)
        window.run("font 22")
        window.run("font 12")
        self.await_looks_of_fresh_start(window)


if __name__ == "__main__":
    unittest.main()
