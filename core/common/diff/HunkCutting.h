#pragma once

#include "core/common/diff/Diff.h"

namespace passwalk {

/// Returns whether an op that both sides have differs in more than its operands and its place.
bool isAltered(const Diff& diff, const Change& change);

/// Partitions the changes into hunks, given the links of `findOrigins`. Both the hunks and their
/// changes keep the order of the diff.
std::vector<std::vector<Change>> cutIntoHunks(const Diff& diff,
                                              std::span<const Derivation> origins);

} // namespace passwalk
