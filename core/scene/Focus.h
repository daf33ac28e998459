#pragma once

#include "core/scene/Scene.h"

#include <absl/container/flat_hash_set.h>

namespace passwalk {

/// A graph with more ops than this is not drawn in full unless that is asked for.
constexpr size_t kLargeGraphOps = 400;

/// The op that an island wraps, if it holds just that op and yields just its results. Else `kNoOp`.
OpId wrappedOp(const Snapshot& snapshot, OpId island);

/// The changed ops, those within `options.radius` edges of them, and the ops that hold any of
/// these. The number of ops is capped, and the time taken does not depend on the size of the IR.
absl::flat_hash_set<OpId> neighbourhood(const Subject& subject, const ViewOptions& options);

} // namespace passwalk
