#pragma once

#include "core/cost/Program.h"

namespace passwalk::cost {

/// Of a loop that counts up from one constant to another, as `scan` and `fori_loop` do. Its regions
/// take `carried`, and give `condition` and `returned`.
std::optional<int64_t> tripCount(const Program& program, TensorId condition,
                                 llvm::ArrayRef<TensorId> carried,
                                 llvm::ArrayRef<TensorId> returned);

} // namespace passwalk::cost
