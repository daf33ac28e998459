"""Writes rules, applies them, checks them and edits by hand, in the real window."""

import unittest

from desktop import SAMPLES, WindowTest

MODEL = SAMPLES / "wrong-rule.mlir"


class RulesTest(WindowTest):
    def test_a_wrong_rule_is_caught_at_its_step(self) -> None:
        window = self.open(MODEL)
        window.run(f"rules {SAMPLES}/algebra.rules")
        window.click("Rewrite", "toolbar")
        window.click("Apply all rules", "menu")
        window.await_step(4, 4)
        window.press("v")
        window.await_step(3, 4)
        window.await_text("This step changes a result", "step")
        window.await_text("%rows = [5, -2, -7, 3]", "step")
        window.await_text("out %shared = [0, 0, -4, 3]", "inspector")
        window.press("Left")
        window.click("This pass changes a result in step 3", "step")
        window.await_step(3, 4)

    def test_one_site_is_applied_from_the_list_and_undone(self) -> None:
        window = self.open(MODEL)
        window.press("5")
        window.click("rule mul-one: tf.Mul(x, splat(1)) -> x", "lower")
        window.await_text("panel palette")
        window.press("Return")
        window.click("Match", "lower")
        window.await_text("%workers is not a constant", "lower")
        window.click("Apply here", "lower")
        window.await_step(1, 1)
        window.await_text("It matches nowhere at this step.", "lower")
        window.click("Check the results", "lower")
        window.await_text("same results on", "step")
        window.press("ctrl+z")
        window.await_step(0, 0)

    def test_values_are_shown_on_request_and_an_op_is_folded_by_hand(self) -> None:
        window = self.open(MODEL)
        window.run("select %scaled")
        window.click("Run it, and show its values", "inspector")
        window.await_text("%one = 1.0", "inspector")
        window.click("Rewrite", "toolbar")
        window.click("Fold the selected op", "menu")
        window.await_step(1, 1)
        window.await_text("edit-fold", "step")


if __name__ == "__main__":
    unittest.main()
