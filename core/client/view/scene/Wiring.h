#pragma once

#include "core/client/view/scene/Outline.h"

namespace passwalk {

/// The edges as they are drawn and as the layout takes them. The two lists are parallel.
struct Wiring {
  std::vector<SceneEdge> edges;
  std::vector<layout::Edge> routing;
};

/// Returns the edges of both sides among the nodes of a folded outline. Adds a node for each block
/// argument that is drawn, and marks the nodes that have neighbours outside the picture, the
/// headers of loops, and the blocks that have come or gone.
Wiring wire(Outline& outline, const Subject& subject);

} // namespace passwalk
