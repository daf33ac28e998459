#include "core/client/view/model/GroupNames.h"

#include "core/common/support/Strings.h"

#include <absl/strings/ascii.h>

#include <algorithm>

namespace passwalk::model {
namespace {

/// Returns "Add" for `tf.AddV2`, since the version of an op says nothing of a model.
std::string_view plainName(const Op& op) {
  std::string_view name =
      op.blocks.empty() || op.symbolName().empty() ? shortName(op) : op.symbolName();
  for (const std::string_view suffix : {"V2", "V3", "Native"})
    if (name.size() > suffix.size() && name.ends_with(suffix))
      name.remove_suffix(suffix.size());
  return name;
}

} // namespace

bool isSeparator(char letter) {
  return absl::ascii_isascii(letter) && !absl::ascii_isalnum(letter);
}

std::string_view commonLabel(const Units& units) {
  std::string_view common;
  size_t count = 0;
  for (const Unit& unit : units) {
    if (unit.label.empty())
      continue;
    if (count++ == 0)
      common = unit.label;
    size_t length = std::ranges::mismatch(common, unit.label).in1 - common.begin();
    const auto endsWord = [&](std::string_view text) {
      return length == text.size() || isSeparator(text[length]);
    };
    while (length > 0 && !(endsWord(common) && endsWord(unit.label)))
      --length;
    common = common.substr(0, length);
  }
  const auto main =
      std::ranges::max_element(units, {}, [](const Unit& unit) { return unit.profile.rank; });
  const bool speaksForAll = count * 2 > units.size() ||
                            (count == 1 && !main->label.empty() && units.size() <= kMostUnits / 2);
  return speaksForAll && common.size() > 2 ? common : "";
}

std::string nameAfterOps(const Snapshot& snapshot, const Units& units) {
  constexpr size_t kLongest = 30;
  struct Candidate {
    uint8_t rank;
    size_t position;
    std::string_view name;
  };
  std::vector<Candidate> candidates;
  for (const Unit& unit : units)
    if (unit.profile.mainOp != kNoOp)
      candidates.push_back(
          {unit.profile.rank, candidates.size(), plainName(snapshot.op(unit.profile.mainOp))});
  std::ranges::sort(candidates, {},
                    [](const Candidate& each) { return std::pair(-each.rank, each.position); });
  std::vector<Candidate> chosen;
  size_t length = 0;
  for (const Candidate& candidate : candidates) {
    const bool adds =
        candidate.rank / 2 > static_cast<int>(Role::Arithmetic) ||
        candidate.rank == candidates.front().rank ||
        (candidate.position == 0 && candidate.rank / 2 == static_cast<int>(Role::Arithmetic));
    if (chosen.empty() ||
        (chosen.size() < 3 && adds && length + candidate.name.size() <= kLongest &&
         std::ranges::count(chosen, candidate.name, &Candidate::name) == 0)) {
      chosen.push_back(candidate);
      length += candidate.name.size() + 3;
    }
  }
  std::ranges::sort(chosen, {}, &Candidate::position);
  std::string name;
  for (const Candidate& candidate : chosen)
    name += cat(name.empty() ? "" : " + ", candidate.name);
  return name.empty() ? "ops" : name;
}

std::string nameAfterLoops(const Units& units) {
  size_t loops = 0;
  size_t blocks = 0;
  for (const Unit& unit : units) {
    loops += unit.loops;
    blocks += unit.atoms.size();
  }
  return loops > 0 ? counted(loops, "loop nest") : counted(blocks, "block");
}

std::string nameOfRepeat(const std::string& first, const std::string& last) {
  if (first == last)
    return first;
  // Alike names differ only in their digits, so no letter is cut in two.
  std::string name(first.begin(), std::ranges::mismatch(first, last).in1);
  while (!name.empty() && (isSeparator(name.back()) || absl::ascii_isdigit(name.back())))
    name.pop_back();
  return name.empty() ? first : printable(name);
}

} // namespace passwalk::model
