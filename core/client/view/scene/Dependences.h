// Finds the order that side effects impose on the ops of one block.
#pragma once

#include "core/common/diff/Accesses.h"

namespace passwalk {

/// What the later of two conflicting ops does. A stronger use stands later here.
enum class EffectUse : uint8_t { Read, Write, Free };

struct Dependence {
  /// These are positions among the ops.
  uint32_t from = 0;
  uint32_t to = 0;
  EffectUse use = EffectUse::Read;
};

/// `ops` are in the order of their block. Returns pairs of them whose effects conflict, from which
/// the order of all other such pairs follows, and leaves out those whose order follows from data
/// flow.
///
/// Time and the number of pairs are linear in the ops and their accesses. Where exactness would
/// cost more, a pair that follows from others is kept, and an op that conflicts with very many gets
/// only the nearest.
std::vector<Dependence> dependencesAmong(const Snapshot& snapshot, std::span<const OpId> ops,
                                         Accesses& accesses);

} // namespace passwalk
