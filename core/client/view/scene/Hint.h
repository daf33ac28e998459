#pragma once

#include "core/client/view/scene/Scene.h"

namespace passwalk {

/// Returns the tooltip of a node, with what its box has no room for: full types, the device, the
/// source, and what the step did to it. `side` must show the node.
std::string hintOn(const Scene& scene, const SceneNode& node, Side side);
/// Returns the same without what the mouse does in the window.
std::string descriptionOf(const Scene& scene, const SceneNode& node, Side side);
/// Returns the tooltip of a row of that side, which must stand for an op or an argument.
std::string hintOn(const Scene& scene, const Row& row, Side side);

} // namespace passwalk
