"""Lessons and the pages of passes, and keeping a walk."""

import unittest

from desktop import ROOT, SAMPLES, WindowTest, mock_dialog

TOUR = SAMPLES / "tour.mlir"


class LessonTest(WindowTest):
    def test_the_first_lesson_needs_only_the_mouse(self) -> None:
        window = self.open()
        window.click("1. Reading a graph", "welcome")
        for page in range(1, 5):
            window.await_fact("lesson page", page)
            window.click("The next page")
        window.await_fact("asking", True)
        window.click("tf.Relu", "graph")
        window.await_text("Not tf.Relu %out")
        window.click("tf.Neg", "graph")
        window.await_text("Right: tf.Neg %unused")
        window.await_step(1, 1)
        window.click("Constant folding")
        window.await_text("Known in advance")

    def test_every_lesson_plays_to_its_end(self) -> None:
        window = self.open()
        for path in sorted(ROOT.glob("assets/lessons/*.md")):
            text = path.read_text()
            pages = text.count("\n## ")
            window.run(f"lesson {path.name.split('-')[0]}")
            for _ in range(pages - 1 + text.count("```predict")):
                ended = window.fact("commands")
                window.press("g")
                while window.fact("commands") == ended:
                    window.settle()
            window.settle()
            with self.subTest(path.name):
                self.assertEqual(window.fact("lesson page"), pages)
                self.assertFalse(window.fact("asking"))
                self.assertEqual(window.flaws(), [])

    def test_a_pass_opens_its_example_in_one_click(self) -> None:
        window = self.open(TOUR)
        window.press("p")
        window.type("tf-executor-graph-pruning")
        window.press("Tab")
        window.click("Open its page and example")
        window.await_fact("lesson page", 1)
        window.await_step(1)


class KeepingTest(WindowTest):
    def test_a_saved_walk_opens_at_its_place(self) -> None:
        path = self.scratch / "my bug é.passwalk"
        window = self.open(TOUR, **mock_dialog(self.scratch, path))
        window.run("run fold; back; note 100%s ##here")
        window.press("ctrl+s")
        window.await_that(path.exists, "the file")
        window.settle()
        self.assertEqual(window.quit(), 0)
        window = self.open()
        self.assertFalse(window.shows("Recover"))
        window.click(path.name, "welcome")
        window.await_step(1, 2)
        window.await_text("100%s ##here")

    def test_a_killed_window_offers_its_walk_back(self) -> None:
        window = self.open(TOUR)
        window.run("run fold")
        copies = "state/passwalk/recovery/*/walk.passwalk"
        window.await_that(lambda: any(self.scratch.glob(copies)), "the copy")
        window.close()
        window = self.open()
        window.click("Recover the walk on tour.mlir", "welcome")
        window.await_step(2, 2)


if __name__ == "__main__":
    unittest.main()
