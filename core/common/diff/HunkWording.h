#pragma once

#include "core/common/diff/Hunks.h"

namespace passwalk {

struct HunkWords {
  /// The line without what may differ between alike hunks: counts, types and attributes' values.
  std::string gist;
  std::string title;
  /// If this is set it precedes both lines, and hunks are alike whatever it is: the same attribute
  /// may change on ops of any name.
  std::string subject{};
};

/// Words a hunk by its first change. If that removes an op, `heir` is the added op most like it, or
/// `kNoOp`.
HunkWords wordsOf(const Diff& diff, std::span<const Change> hunk, OpId heir, OpWeight weightOf);

} // namespace passwalk
