// Reads the name in an op's location as a path of scopes.
#pragma once

#include <absl/container/inlined_vector.h>

#include <string_view>

namespace passwalk::model {

using ScopePath = absl::InlinedVector<std::string_view, 8>;

constexpr std::string_view kForward = "forward";
constexpr std::string_view kBackward = "backward";
constexpr std::string_view kRemat = "remat";
constexpr std::string_view kUpdate = "update";

/// Returns {"net", "dense"} for "net/dense/MatMul". JAX's transformations become a phase at the
/// front, so that "jit(f)/transpose(jvp(Net))/dense/mul" gives {"backward", "Net", "dense"}. What
/// is computed again goes under "remat" within the first scope that it is computed for. The parts
/// point into `name`.
ScopePath scopePathOf(std::string_view name);

/// Returns whether JAX's name stack puts the op in the backward pass.
bool isOfBackwardPass(std::string_view name);

} // namespace passwalk::model
