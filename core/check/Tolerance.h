#pragma once

#include "core/eval/Tensor.h"

#include <optional>

namespace passwalk::check {

struct Mismatch {
  /// Finishes a sentence about the tensor: " at [2] was 6 and is 7", " was 2x3xf32 and is 6xf32".
  std::string text;
  /// The first element that differs, if type and shape are the same.
  std::optional<int64_t> position;
};

/// Integers, booleans and strings must be equal. Floats may be as far apart as rounding in another
/// order explains; NaN equals NaN, and 0 equals -0. `leniency` multiplies that distance.
std::optional<Mismatch> findMismatch(const eval::Tensor& before, const eval::Tensor& after,
                                     double leniency = 1);

/// Whether it has elements, and each is NaN.
bool isAllNan(const eval::Tensor& tensor);

/// `[1, 2]`; nothing for a scalar.
std::string indexText(const eval::Tensor& tensor, int64_t position);
std::string elementText(const eval::Tensor& tensor, int64_t position);
/// `2x3xf32`
std::string typeText(const eval::Tensor& tensor);

} // namespace passwalk::check
