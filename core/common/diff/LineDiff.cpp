#include "core/common/diff/LineDiff.h"

#include "core/common/support/Sequences.h"
#include "core/common/support/Strings.h"

#include <absl/container/flat_hash_map.h>
#include <cassert>

namespace passwalk {
namespace {

/// Returns what counts of a line. The comment after a block's header lists its predecessors, which
/// only repeats what their branches say.
std::string_view essenceOf(std::string_view line) {
  line = trimmed(line);
  if (!line.starts_with('^'))
    return line;
  // The header may hold a string, and the comment holds none.
  const size_t quote = line.rfind('"');
  return trimmed(line.substr(0, line.find("//", quote == std::string_view::npos ? 0 : quote)));
}

/// A patience diff. Lines that occur once on each side anchor the match, and the stretches between
/// anchors are matched in the same way. Stable value names make nearly every line of IR unique.
class LineMatcher {
public:
  LineMatcher(std::span<const std::string_view> before, std::span<const std::string_view> after)
      : before_(before), after_(after) {}

  std::vector<DiffRow> run() {
    match({0, static_cast<uint32_t>(before_.size())}, {0, static_cast<uint32_t>(after_.size())}, 0);
    return std::move(rows_);
  }

private:
  struct Range {
    uint32_t begin;
    uint32_t end;
    bool empty() const { return begin == end; }
  };

  bool same(uint32_t before, uint32_t after) const {
    return essenceOf(before_[before]) == essenceOf(after_[after]);
  }

  void match(Range before, Range after, int depth) {
    constexpr int kMaxDepth = 8;
    assert(before.begin <= before.end && after.begin <= after.end && "anchors are in order");
    while (!before.empty() && !after.empty() && same(before.begin, after.begin))
      rows_.push_back({before.begin++, after.begin++});
    uint32_t commonTail = 0;
    for (; !before.empty() && !after.empty() && same(before.end - 1, after.end - 1); ++commonTail) {
      --before.end;
      --after.end;
    }

    if (!before.empty() && !after.empty() && depth < kMaxDepth) {
      const std::vector<DiffRow> found = anchors(before, after);
      for (const DiffRow anchor : found) {
        match({before.begin, anchor.before}, {after.begin, anchor.after}, depth + 1);
        rows_.push_back(anchor);
        before.begin = anchor.before + 1;
        after.begin = anchor.after + 1;
      }
      if (!found.empty()) {
        match(before, after, depth + 1);
        before.begin = before.end;
        after.begin = after.end;
      }
    }
    for (uint32_t line = before.begin; line < before.end; ++line)
      rows_.push_back({.before = line});
    for (uint32_t line = after.begin; line < after.end; ++line)
      rows_.push_back({.after = line});
    for (uint32_t i = 0; i < commonTail; ++i)
      rows_.push_back({before.end + i, after.end + i});
  }

  std::vector<DiffRow> anchors(Range before, Range after) const {
    struct Occurrences {
      uint32_t before = 0;
      uint32_t after = 0;
      uint32_t lastBefore = 0;
    };
    absl::flat_hash_map<std::string_view, Occurrences> lines;
    for (uint32_t line = before.begin; line < before.end; ++line) {
      Occurrences& seen = lines[essenceOf(before_[line])];
      ++seen.before;
      seen.lastBefore = line;
    }
    for (uint32_t line = after.begin; line < after.end; ++line)
      ++lines[essenceOf(after_[line])].after;

    std::vector<uint32_t> beforeLines;
    std::vector<uint32_t> afterLines;
    for (uint32_t line = after.begin; line < after.end; ++line)
      if (const Occurrences& seen = lines[essenceOf(after_[line])];
          seen.before == 1 && seen.after == 1) {
        beforeLines.push_back(seen.lastBefore);
        afterLines.push_back(line);
      }
    std::vector<DiffRow> found;
    for (const uint32_t position : longestIncreasingSubsequence(beforeLines))
      found.push_back({beforeLines[position], afterLines[position]});
    return found;
  }

  std::span<const std::string_view> before_;
  std::span<const std::string_view> after_;
  std::vector<DiffRow> rows_;
};

} // namespace

std::vector<DiffRow> diffLines(std::span<const std::string_view> before,
                               std::span<const std::string_view> after) {
  return LineMatcher(before, after).run();
}

std::vector<std::span<const DiffRow>> hunksOf(std::span<const DiffRow> rows, size_t context) {
  std::vector<std::span<const DiffRow>> hunks;
  for (size_t row = 0; row < rows.size(); ++row) {
    if (!rows[row].isChange())
      continue;
    const auto begin = rows.begin() + (row - std::min(row, context));
    const auto end = rows.begin() + std::min(rows.size(), row + context + 1);
    if (hunks.empty() || begin > hunks.back().end())
      hunks.emplace_back(begin, end);
    else
      hunks.back() = {hunks.back().begin(), end};
  }
  return hunks;
}

} // namespace passwalk
