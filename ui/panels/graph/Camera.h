#pragma once

#include "core/client/view/layout/Geometry.h"
#include "core/client/view/scene/Subject.h"

namespace passwalk::ui {

/// Returns the progress of an animation, which runs from 0 to 1, after `seconds` more. All
/// animations take the same time.
double advanced(double progress, double seconds);

/// Determines which part of a scene the graph panes show. Moves that the user makes with the mouse
/// are immediate; the others are animated.
class Camera {
public:
  struct Pose {
    /// The point of the scene in the middle of a pane.
    Point center;
    /// The scale is in pixels per unit of the scene.
    double scale = 1;
    /// How far the Before pane looks from where the After pane does.
    Point beforeOffset{};

    Point offsetOf(Side side) const { return side == Side::Before ? beforeOffset : Point(); }

    friend bool operator==(const Pose&, const Pose&) = default;
  };

  const Pose& pose() const { return pose_; }
  const Pose& goal() const { return goal_; }
  void setPaneSize(Point size) { paneSize_ = size; }
  Point paneSize() const { return paneSize_; }

  /// Positions in a pane are in pixels from its top left corner.
  Point toScene(Point inPane, Side side = Side::After) const;
  Rect visibleArea(const Pose& pose, Side side = Side::After) const;
  /// Returns the largest scale at which all of `area` is in view.
  double scaleToFit(const Rect& area) const;
  /// Returns `from`, panned as little as brings `area` into view. If `area` is too large, its top
  /// is shown.
  Pose showing(const Rect& area, Pose from) const;

  void glideTo(const Pose& goal);
  void jumpTo(const Pose& goal) { pose_ = goal_ = goal; }
  /// Follows a scene that was redrawn this far from where it was, so that it seems to hold still.
  void shift(Point distance);
  void zoomAt(Point inPane, double scale);

  /// Returns whether the camera is still on its way.
  bool advance(double seconds);

private:
  Pose pose_;
  Pose start_;
  Pose goal_;
  double progress_ = 0;
  Point paneSize_{1, 1};
};

} // namespace passwalk::ui
