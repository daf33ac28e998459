// Chooses which ops to draw when a graph is too large to draw whole, or the user isolates an op.
#pragma once

#include "core/client/view/scene/Scene.h"

#include <absl/container/flat_hash_set.h>

namespace passwalk {

constexpr uint32_t kWidestRadius = 50;

/// Returns the ops that are drawn whatever else is left out: the pins, and the root of the
/// highlight.
std::vector<OpId> keptOps(const ViewOptions& options);

/// Returns whether the options isolate an op that the subject has.
bool isIsolating(const Subject& subject, const ViewOptions& options);
/// Returns the ops to draw when one is isolated, with the ops that hold them.
absl::flat_hash_set<OpId> isolatedOps(const Subject& subject, const ViewOptions& options);

/// Returns whether `scene`, which was built with the options `built`, also serves for `wanted`.
bool serves(const Scene& scene, const ViewOptions& built, ViewOptions wanted);

/// Returns the changed ops, those within `options.radius` edges of them, and the ops that hold any
/// of these. The number of ops is capped, and the time taken does not depend on the size of the IR.
absl::flat_hash_set<OpId> neighbourhood(const Subject& subject, const ViewOptions& options);

} // namespace passwalk
