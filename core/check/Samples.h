// The seeded inputs on which programs are compared.
#pragma once

#include "core/eval/Tensor.h"

#include <mlir/IR/Types.h>

namespace passwalk::check {

/// The kinds of input take turns, so these are four of each.
constexpr uint32_t kSampleCount = 32;
/// The size that a dimension gets which a type leaves open.
constexpr int64_t kOpenSize = 3;

struct Sample {
  uint32_t number = 0;
  uint64_t seed = 0;
  /// Each float is off by a few units in its last place.
  bool isNudged = false;

  /// One of those that any model is likely to get through: small floats, and indices of 0 and 1.
  static Sample ordinary(uint32_t index);

  /// "edge values"
  llvm::StringRef kind() const;

  /// Depends on the sample, the name and the type alone. An unranked type gets a scalar. Throws
  /// `Unsupported` for a type that holds no numbers or strings.
  eval::Tensor valueFor(llvm::StringRef name, mlir::Type type, bool isVariable) const;
};

} // namespace passwalk::check
