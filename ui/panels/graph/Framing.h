// Pure functions that decide where the camera goes when the user does not move it. In all of them,
// `unit` is the scale at which text has its designed size.
#pragma once

#include "core/client/view/scene/Scene.h"
#include "ui/panels/graph/Camera.h"

namespace passwalk::ui {

/// Returns how far `next` has moved from `previous`. That is the move of the selected op if both
/// show it, or else the median move of the unchanged ops in `view`, or else that of all unchanged
/// ops. Returns nothing if the scenes have no op in common.
std::optional<Point> displacement(const Scene& previous, const Scene& next, OpId selected,
                                  std::optional<Rect> view = std::nullopt);

/// Does the same for two loads of one file, whose ops share names but no ids.
std::optional<Point> displacementByName(const Scene& previous, const Scene& next, const Rect& view);

Camera::Pose fitting(const Camera& camera, const Rect& area, double unit);

/// Returns the share of `area`, from 0 to 1, that a pane can show legibly.
double legibleShare(const Rect& area, Point paneSize, double unit);

/// Returns a pose that shows the whole scene if that stays legible, and else its changes. A model
/// or a summary is then shown as a page, in its full width, from its inputs or its first change. It
/// keeps the camera's goal where that is good enough, and the scale too if `keepsScale` is set.
Camera::Pose framing(const Camera& camera, const Scene& scene, double unit, bool keepsScale);

/// Returns both nodes of the box that the user has opened or closed between two scenes, if any.
std::optional<PerSide<const SceneNode*>> toggledBox(const Scene& previous, const Scene& next,
                                                    const ViewOptions& was, const ViewOptions& is);

/// Returns the pose nearest to `pose` that shows as much of `box` as stays legible, from its top.
Camera::Pose showingContents(const Camera& camera, Camera::Pose pose, const Rect& box, double unit,
                             bool keepsScale);

/// Returns `pose`, panned so that no space is wasted on what lies outside `bounds`.
Camera::Pose keptWithin(const Camera& camera, Camera::Pose pose, const Rect& bounds);

/// Returns `pose`, panned so that no space is blank above `bounds` while their bottom is cut off.
Camera::Pose raisedToTop(const Camera& camera, Camera::Pose pose, const Rect& bounds);

/// Returns `pose`, panned so that some of `bounds` stays in view.
Camera::Pose keptInSight(const Camera& camera, Camera::Pose pose, const Rect& bounds);

/// Returns `pose` if it shows `box` legibly, and else the nearest pose that does.
Camera::Pose bringingIntoView(const Camera& camera, Camera::Pose pose, const Rect& box,
                              const Rect& bounds, double unit);

/// Returns a pose that shows `area` at a legible scale.
Camera::Pose zoomingTo(const Camera& camera, const Rect& area, double unit);

} // namespace passwalk::ui
