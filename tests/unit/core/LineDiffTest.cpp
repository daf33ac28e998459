#include "core/common/diff/LineDiff.h"
#include "core/common/diff/WordDiff.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <random>

namespace passwalk {
namespace {

using Lines = std::vector<std::string_view>;

TEST_CASE("a diff has every line of both texts once, in order, and pairs only equal ones") {
  constexpr std::array<std::string_view, 6> kWords{"a", "b", "c", "d", "}", ""};
  std::mt19937 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    std::array<Lines, 2> texts{Lines(random() % 20), Lines(random() % 20)};
    for (Lines& text : texts)
      std::ranges::generate(text, [&] { return kWords[random() % kWords.size()]; });
    uint32_t before = 0;
    uint32_t after = 0;
    bool isSound = true;
    for (const DiffRow& row : diffLines(texts[0], texts[1])) {
      isSound &= row.isAdded() || row.before == before++;
      isSound &= row.isRemoved() || row.after == after++;
      isSound &= row.isChange() || texts[0][row.before] == texts[1][row.after];
    }
    CHECK(isSound);
    CHECK(before == texts[0].size());
    CHECK(after == texts[1].size());
  }
}

TEST_CASE("lines that are only indented further have not changed") {
  const std::vector<DiffRow> rows =
      diffLines(Lines{"a", "b"}, Lines{"island {", "  a", "  b", "}"});
  CHECK(std::ranges::count_if(rows, &DiffRow::isAdded) == 2);
  CHECK(std::ranges::count_if(rows, &DiffRow::isRemoved) == 0);
}

TEST_CASE("changes far apart are hunks of their own") {
  const std::vector<DiffRow> rows =
      diffLines(Lines{"1", "2", "3", "4", "5", "6", "7"}, Lines{"x", "2", "3", "4", "5", "6", "y"});
  CHECK(hunksOf(rows, 1).size() == 2);
  CHECK(hunksOf(rows, 3).size() == 1);
}

TEST_CASE("the words that differ are whole names, and neighbours make one stretch") {
  CHECK(wordsMissingFrom("%a = tf.Mul(%b, %c1)", "%a = tf.Mul(%b, %c12)") == Lines{"%c12"});
  CHECK(wordsMissingFrom("%a = f(%b) : i32", "%a, %ctl = island wraps f(%b) : i32") ==
        Lines{", %ctl", "island wraps"});
  CHECK(wordsMissingFrom("%a = f(%b, %c)", "%a = f(%b)").empty());
  CHECK(wordsMissingFrom("return %x : i32", "scf.yield %y, %z").empty());
}

TEST_CASE("a block's header does not change with the comment on its predecessors") {
  const auto differ = [](std::string_view before, std::string_view after) {
    return diffLines(std::array{before}, std::array{after}).front().isChange();
  };
  CHECK_FALSE(differ("^bb1:  // pred: ^bb0", "^bb1:  // 2 preds: ^bb0, ^bb2"));
  CHECK(differ("^bb1:  // pred: ^bb0", "^bb1(%x: i32):  // pred: ^bb0"));
  CHECK(differ(R"(^bb1(%x: !my.t<"//a">):)", R"(^bb1(%x: !my.t<"//b">):)"));
}

} // namespace
} // namespace passwalk
