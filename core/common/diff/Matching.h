// Guesses the identity of ops where nobody recorded it: between two files, or two dumps of a log.
#pragma once

#include "core/common/history/Snapshot.h"

namespace passwalk {

enum class Locations : uint8_t { Use, Ignore };

/// What an op's own location says: its name, file, line and column. These are all empty for an op
/// that is only located where the input has it.
using LocationKey = std::tuple<Text, Text, uint32_t, uint32_t>;
LocationKey locationKeyOf(const Op& op);

/// Finds which op of `before` each op of `after` is, for snapshots whose ids mean nothing to each
/// other. The result is indexed by the ids of `after`, and holds `kNoOp` for an op that is new.
///
/// It looks only at what ops are and how they are wired and nested, and at locations that the files
/// give. It takes time nearly in proportion to the ops and edges.
std::vector<OpId> matchOps(const Snapshot& before, const Snapshot& after,
                           Locations locations = Locations::Use);

/// Returns `after` with the ids that its ops have in `before`, and unused ids for the new ones.
/// Its blocks likewise get the labels that they have there.
Snapshot alignedWith(const Snapshot& before, const Snapshot& after);
/// Does the same for `ids` as `matchOps` gives them.
Snapshot alignedWith(const Snapshot& before, const Snapshot& after, std::vector<OpId> ids);

} // namespace passwalk
