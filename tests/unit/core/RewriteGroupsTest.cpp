#include "core/client/commands/summary/RewriteGroups.h"

#include <doctest/doctest.h>

#include <numeric>
#include <ostream>
#include <random>

namespace passwalk {
namespace {

RewriteGroups groupsOfReasons(const std::vector<std::string>& reasons) {
  std::vector<Step> steps;
  steps.reserve(reasons.size());
  for (const std::string& reason : reasons)
    steps.push_back({.rule = Text("rule"), .why = reason});
  return groupRewrites(steps);
}

std::string commonWording(const std::vector<std::string>& reasons) {
  const RewriteGroups groups = groupsOfReasons(reasons);
  REQUIRE(groups.size() == 1);
  return groups.front().reason;
}

TEST_CASE("a group keeps the particulars that all its members have") {
  CHECK(commonWording({"Moved tf.Mul %a into @f.", "Moved tf.Mul %b into @f."}) ==
        "Moved tf.Mul into @f.");
  CHECK(commonWording({"Moved tf.Mul %a into @f.", "Moved tf.NoOp into @g."}) ==
        "Moved tf.Mul or tf.NoOp into @f or @g.");
  CHECK(commonWording({"a.x %0 reads %a.", "a.y %1 reads %b.", "a.z reads %c#1."}) ==
        "An op reads a value.");
  CHECK(commonWording({"Copied the constant %a.", "Copied the constant %b."}) ==
        "Copied the constant %…");
  CHECK(commonWording({"Kept 1 op.", "Kept 2 ops.", "Kept 30 ops."}) == "Kept N ops.");
  CHECK(commonWording({"The pattern rule took a.x %0.", "The pattern rule took a.x %1."}) ==
        "Took a.x.");
}

TEST_CASE("lists, types, asides, tallies and later sentences make no new kind") {
  CHECK(commonWording({"It waits for %a.", "It waits for %a and %b.",
                       "It waits for %a, %b, %c and 5 more."}) ==
        "It waits for one or more values.");
  CHECK(commonWording({"Made it tensor<2xf32, {a = 1}> here.", "Made it !a.b<(i1) -> i2> here.",
                       "Made it dense<[1, 2]> : tensor<2xi8> here."}) == "Made it … here.");
  CHECK(commonWording({"Joined a.b %0 (empty, so far).", "Joined a.b %1. Nothing is left.",
                       "Joined a.b %2: 1 op added, 2 ops removed.", "Joined a.b %3: F(1) = 2."}) ==
        "Joined a.b.");
  CHECK(commonWording({"Sent it to row 0 of %a.", "Sent it to row 0 of %b and row 0 of %c."}) ==
        "Sent it to row 0 of a value.");
}

TEST_CASE("groups are told apart by the words in which they differ") {
  const RewriteGroups groups = groupsOfReasons({"Wrapped a.x, which waits for %c.",
                                                "Wrapped a.x; it is free, since it is pure.",
                                                "Wrapped a.y; it is free, since it is pure.",
                                                "Wrapped a.z; it is free, since nothing writes."});
  REQUIRE(groups.size() == 3);
  CHECK(groups[0].members == std::vector<uint32_t>{1, 2});
  CHECK(groups[0].gist == "is pure");
  CHECK(groups[1].gist == "waits for %c");
  CHECK(groups[1].reason == "Wrapped a.x, which waits for %c.");
  CHECK(groups[2].gist == "nothing writes");
}

TEST_CASE("names that look like words do not make a group each") {
  std::vector<std::string> reasons(50, "Dropped it, since it is idle.");
  for (char letter = 'a'; letter <= 'z'; ++letter)
    reasons.push_back(cat("Dropped it, since node", letter, " is gone."));
  const RewriteGroups groups = groupsOfReasons(reasons);
  REQUIRE(groups.size() == 2);
  CHECK(groups[0].reason == "Dropped it, since it is idle.");
  CHECK(groups[1].reason == "Dropped it, since …");
  CHECK(groups[1].gist == "other reasons");
  CHECK(groups[1].members.size() == 26);
}

TEST_CASE("housekeeping comes last, however much there is") {
  const std::vector<Step> steps{{.rule = Text("erase-dead-op"), .why = "Erased a.b %0."},
                                {.rule = Text("erase-dead-op"), .why = "Erased a.b %1."},
                                {.rule = Text("fuse"), .why = "Fused a.b %2."}};
  const RewriteGroups groups = groupRewrites(steps);
  REQUIRE(groups.size() == 2);
  CHECK(groups[0].rule == "fuse");
  CHECK(&groupWith(groups, 1) == &groups[1]);
}

TEST_CASE("any text gives a few groups that hold each step once") {
  constexpr auto kPieces = std::to_array<std::string_view>(
      {" ",  " ",  " ",   ",", ";", ":", ".", "and", "more", "the", "ops", "1",
       "%a", "@f", "a.b", "(", ")", "<", ">", "\"",  "=",    "\\",  "名"});
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
  for (int round = 0; round < 400; ++round) {
    std::vector<std::string> reasons(1 + random() % 12);
    for (std::string& reason : reasons)
      for (size_t count = random() % 12; count > 0; --count)
        reason += cat(kPieces[random() % kPieces.size()], random() % 2 == 0 ? " " : "");
    const RewriteGroups groups = groupsOfReasons(reasons);
    CHECK(groups.size() <= 5);
    std::vector<uint32_t> members;
    for (const RewriteGroup& group : groups)
      members.insert(members.end(), group.members.begin(), group.members.end());
    std::ranges::sort(members);
    std::vector<uint32_t> all(reasons.size());
    std::iota(all.begin(), all.end(), 0);
    CHECK(members == all);
  }
}

} // namespace
} // namespace passwalk
