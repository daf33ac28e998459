// Cuts a large diff into hunks, each what one op or a small cluster became, and tells alike ones
// once.
#pragma once

#include "core/common/diff/Diff.h"

#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>

namespace passwalk {

/// A diff with more changes than this is listed by its hunks.
constexpr size_t kMostChangesUncut = 20;

struct Hunk {
  /// The first change is that of the op which the hunk is about.
  std::vector<Change> changes;
  /// One line, such as "tensor.insert_slice → memref.copy, memref.subview".
  std::string title{};
};

/// Hunks that do the same to ops of the same names, in the order of the input.
struct AlikeHunks {
  /// It has the details, such as an attribute's values, only if all the hunks agree in them.
  std::string title;
  std::vector<Hunk> hunks{};
  ChangeCounts counts{};
};

struct Hunks {
  Snapshot before;
  Snapshot after;
  /// The most telling kind comes first.
  std::vector<AlikeHunks> kinds{};
  /// This maps a removed op to the added one most like it, and an added op to its origin.
  absl::flat_hash_map<OpId, OpId> counterparts{};

  /// Returns `kNoOp` if the op has none.
  OpId counterpartOf(OpId id) const;
  size_t count() const;
};

/// One of the hunks of a diff, or none.
struct HunkRef {
  std::shared_ptr<const Hunks> all;
  uint32_t kind = 0;
  uint32_t member = 0;

  explicit operator bool() const { return all != nullptr; }
  const AlikeHunks& alike() const { return all->kinds[kind]; }
  const Hunk* operator->() const { return &alike().hunks[member]; }
  /// Returns "3", or "3.2" for the second of several alike ones.
  std::string number() const;
  friend bool operator==(const HunkRef&, const HunkRef&) = default;
};

/// Says how much an op tells about a program, from 0 for one that computes nothing.
using OpWeight = absl::FunctionRef<int(const Op&)>;

/// Each change is in exactly one hunk. The time is nearly linear in the changes and their operands.
Hunks findHunks(const Diff& diff, OpWeight weightOf);

} // namespace passwalk
