#include "core/common/diff/Alignment.h"

#include <algorithm>
#include <cassert>

namespace passwalk {
namespace {

using AlignedPair = std::pair<size_t, size_t>;

/// A window has this many items of the shorter list, and the same share of the longer one.
constexpr size_t kAlignmentWindow = 96;

/// Aligns the items from `start` up to `end` exactly. Of equally good items it takes the earliest.
std::vector<AlignedPair> alignWindow(AlignedPair start, AlignedPair end,
                                     absl::FunctionRef<int(size_t, size_t)> score) {
  const size_t rows = end.first - start.first;
  const size_t columns = end.second - start.second;
  std::vector<int> totals((rows + 1) * (columns + 1));
  const auto best = [&](size_t row, size_t column) -> int& {
    return totals[row * (columns + 1) + column];
  };
  const auto scoreAt = [&](size_t row, size_t column) {
    return score(start.first + row, start.second + column);
  };
  for (size_t row = rows; row-- > 0;)
    for (size_t column = columns; column-- > 0;)
      best(row, column) = std::max({best(row + 1, column), best(row, column + 1),
                                    best(row + 1, column + 1) + scoreAt(row, column)});
  std::vector<AlignedPair> pairs;
  for (size_t row = 0, column = 0; row < rows && column < columns;) {
    if (const int here = scoreAt(row, column);
        here > 0 && best(row, column) == best(row + 1, column + 1) + here)
      pairs.emplace_back(start.first + row++, start.second + column++);
    else
      ++(best(row, column) == best(row, column + 1) ? column : row);
  }
  return pairs;
}

} // namespace

std::vector<AlignedPair> alignInOrder(size_t firstCount, size_t secondCount,
                                      absl::FunctionRef<int(size_t, size_t)> score) {
  std::vector<AlignedPair> pairs;
  AlignedPair at;
  while (at.first < firstCount && at.second < secondCount) {
    const AlignedPair left{firstCount - at.first, secondCount - at.second};
    const size_t shorter = std::min(left.first, left.second);
    const size_t taken = std::min(shorter, kAlignmentWindow);
    const AlignedPair end{at.first + left.first * taken / shorter,
                          at.second + left.second * taken / shorter};
    const std::vector<AlignedPair> found = alignWindow(at, end, score);
    if (taken == shorter) {
      pairs.insert(pairs.end(), found.begin(), found.end());
      break;
    }
    // The end of a window may cut an item off from its match, so only its first half is trusted.
    const AlignedPair middle{(at.first + end.first) / 2, (at.second + end.second) / 2};
    const auto untrusted = std::ranges::find_if(found, [&](AlignedPair pair) {
      return pair.first >= middle.first || pair.second >= middle.second;
    });
    pairs.insert(pairs.end(), found.begin(), untrusted);
    const AlignedPair next = untrusted == found.end()
                                 ? middle
                                 : AlignedPair{std::min(untrusted->first, middle.first),
                                               std::min(untrusted->second, middle.second)};
    assert(next > at && "each window must advance");
    at = next;
  }
  return pairs;
}

} // namespace passwalk
