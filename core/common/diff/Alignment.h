// Aligns two lists by how much their items resemble each other, keeping the order of both.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <utility>
#include <vector>

namespace passwalk {

/// Returns pairs of positions that ascend in both lists, with as high a total score as it can find.
/// Items whose score is 0 are never paired. Long lists are aligned a window at a time, so the time
/// is linear in their lengths.
std::vector<std::pair<size_t, size_t>> alignInOrder(size_t firstCount, size_t secondCount,
                                                    absl::FunctionRef<int(size_t, size_t)> score);

} // namespace passwalk
