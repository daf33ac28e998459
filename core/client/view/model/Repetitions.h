#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace passwalk::model {

/// A stretch of a sequence in which each element equals the one `period` later. It holds at least
/// two periods, and may end in part of another.
struct Repetition {
  uint32_t start = 0;
  uint32_t length = 0;
  uint32_t period = 0;

  uint32_t end() const { return start + length; }
  friend bool operator==(const Repetition&, const Repetition&) = default;
};

/// Returns the repetitions that cannot be extended, each with its shortest period. It takes about
/// n log n comparisons.
std::vector<Repetition> repetitionsIn(std::span<const uint64_t> tokens);

} // namespace passwalk::model
