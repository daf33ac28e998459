// Lays a scene out so that what replaces an op is drawn in that op's place.
#pragma once

#include "core/client/view/scene/Scene.h"

namespace passwalk {

/// Does what `layout::layOut` does for the scene's `graph`, but gives a box that only the before
/// side has and the box that replaces it one slot. An overlay draws both, so there they stay apart.
absl::StatusOr<layout::Drawing> layOutInSlots(const Scene& scene, const layout::Graph& graph,
                                              const ViewOptions& options, const Task& task,
                                              layout::Cache* memory);

/// Returns whether the before side has a box of its own. If not, the overlay has the same layout.
bool hasGhosts(const Scene& scene);

} // namespace passwalk
