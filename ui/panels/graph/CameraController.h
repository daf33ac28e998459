#pragma once

#include "ui/base/state/Frame.h"
#include "ui/panels/graph/Camera.h"
#include "ui/panels/graph/GraphPicture.h"

namespace passwalk::ui {

/// The events that the `zoom` and `pan` commands post. `Zoom` is in the order of its choices.
enum class Zoom : uint8_t { Fit, Changes, In, Out };
struct Pan {
  /// The number of key presses to the right and down.
  Point steps;
};

/// Moves the camera: automatically when the picture changes, and otherwise as the user asks.
class CameraController {
public:
  const Camera& camera() const { return camera_; }
  double scale() const { return camera_.pose().scale; }
  Rect visibleArea(Side side = Side::After) const {
    return camera_.visibleArea(camera_.pose(), side);
  }

  /// Call first in each frame. `shown` is null if another picture is about to be followed.
  void resize(const Frame& frame, Point paneSize, const Picture* shown);
  /// Moves the camera for a new picture. Returns how far the ops that both pictures show have
  /// moved, or nothing if there are none.
  std::optional<Point> follow(const Frame& frame, const Picture* previous, const Picture& next);
  /// Handles the pending `Zoom` and `Pan` events.
  void handleRequests(const Frame& frame, const Scene& scene);
  /// Returns whether the camera is still on its way.
  bool advance(const Frame& frame);

  /// Centres a box that the user has gone to, as far as the scene reaches.
  void visit(const Frame& frame, const Scene& scene, const Rect& box);
  void drag(const Scene& scene, Point pixels);
  void zoomAt(const Frame& frame, const Scene& scene, Point inPane, double notches);
  void lookAt(const Scene& scene, Point center);

private:
  void move(const Frame& frame, const Camera::Pose& pose);
  void zoom(const Frame& frame, const Scene& scene, Zoom how);
  double limited(const Frame& frame, const Scene& scene, double scale) const;
  Camera::Pose revealing(const Frame& frame, const Scene& scene, OpOrArgument spot,
                         Camera::Pose pose) const;
  Camera::Pose framed(const Frame& frame, const Picture& picture) const;
  Camera::Pose poseFor(const Frame& frame, const Picture* previous, const Picture& next);

  Camera camera_;
  /// Whether the user has chosen the scale, which steps then leave alone.
  bool hasUserScale_ = false;
  /// Whether the user has chosen where to look, which a resize then leaves alone.
  bool hasUserPosition_ = false;
  bool wasResized_ = false;
  /// The panel's corner and the window's size in the last frame, and the panel's width.
  std::array<float, 4> surroundings_{};
  float panelWidth_ = 0;
};

} // namespace passwalk::ui
