// Decides which boxes of the after side stand in the place of which of the before side.
#pragma once

#include "core/client/view/scene/Scene.h"

namespace passwalk {

/// Returns for each node the one that it shares its place with, or `layout::kNone`.
///
/// The two of a pair are on opposite sides only, and have one parent or paired parents. No edges of
/// `graph`, whose nodes are the scene's, form a cycle that they did not form before.
std::vector<uint32_t> pairReplacedNodes(const Scene& scene, const layout::Graph& graph);

/// Where a new region was put around ops and replaces none, moves their earlier boxes into it in
/// `graph`, so that they can share the places of the later ones. Returns whether it moved any.
bool enterNewRegions(const Scene& scene, std::span<const uint32_t> partners, layout::Graph& graph);

} // namespace passwalk
