// Lets the two panes look at different places, when one place would leave a pane bare.
#pragma once

#include "core/client/view/scene/Scene.h"
#include "ui/panels/graph/Camera.h"

namespace passwalk::ui {

/// Returns `shared` if both panes have something to show from there. Otherwise the bare pane looks
/// at its own side's changes, or else at the nearest box of that side.
Camera::Pose fillingBothPanes(const Camera& camera, const Scene& scene, Camera::Pose shared);

} // namespace passwalk::ui
