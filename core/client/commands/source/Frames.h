// The places in the user's program, and in the input, that an op comes from.
#pragma once

#include "core/common/history/Op.h"

#include <absl/functional/function_ref.h>

namespace passwalk {

struct SourceFrame {
  enum class Kind : uint8_t {
    /// The frame starts a stack. Only a fused location has more than one.
    Innermost,
    /// The frame calls the one before it.
    Caller,
    /// The frame is where the input has the op.
    Input,
  };

  Kind kind{};
  SourcePosition position;
  /// This is empty unless the location names it.
  Text function{};

  /// Returns "model.py:12".
  std::string place() const;
};

/// Returns each stack of the op from the innermost frame outwards, and then its place in the input.
std::vector<SourceFrame> framesOf(const Op& op);

/// Visits the positions of those frames in any order, some perhaps twice, and allocates nothing.
void forEachPosition(const Op& op, absl::FunctionRef<void(const SourcePosition&)> visit);

/// Returns whether the path is that of an installed package or of the system.
bool isLibraryFile(std::string_view path);

} // namespace passwalk
