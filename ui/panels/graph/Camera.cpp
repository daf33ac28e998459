#include "ui/panels/graph/Camera.h"

#include <cassert>
#include <cmath>

namespace passwalk::ui {
namespace {

constexpr double kGlideSeconds = 0.25;

/// Returns the centre nearest to `middle` from which a view of size `space` covers `start` to
/// `end`.
double covering(double middle, double space, double start, double end) {
  return std::clamp(middle, end - space / 2, std::max(start + space / 2, end - space / 2));
}

} // namespace

double advanced(double progress, double seconds) {
  // The first frame after a sleep reports all of the sleep as its time.
  return progress == 0 ? 0.04 : progress + seconds / kGlideSeconds;
}

Point Camera::toScene(Point inPane, Side side) const {
  return pose_.center + pose_.offsetOf(side) + (inPane - paneSize_ * 0.5) * (1 / pose_.scale);
}

Rect Camera::visibleArea(const Pose& pose, Side side) const {
  const Point size = paneSize_ * (1 / pose.scale);
  const Point center = pose.center + pose.offsetOf(side);
  return {center.x - size.x / 2, center.y - size.y / 2, size.x, size.y};
}

double Camera::scaleToFit(const Rect& area) const {
  return std::min(paneSize_.x / std::max(area.w, 1.0), paneSize_.y / std::max(area.h, 1.0));
}

Camera::Pose Camera::showing(const Rect& area, Pose from) const {
  const Rect view = visibleArea(from);
  if (!view.touches(area))
    from.center = area.center();
  from.center.x =
      area.w > view.w ? area.center().x : covering(from.center.x, view.w, area.x, area.right());
  from.center.y = area.h > view.h ? area.y + view.h / 2
                                  : covering(from.center.y, view.h, area.y, area.bottom());
  return from;
}

void Camera::glideTo(const Pose& goal) {
  start_ = pose_;
  goal_ = goal;
  progress_ = 0;
}

void Camera::shift(Point distance) {
  for (Pose* pose : {&pose_, &start_, &goal_})
    pose->center = pose->center + distance;
}

void Camera::zoomAt(Point inPane, double scale) {
  assert(scale > 0 && "the scale is positive");
  jumpTo({toScene(inPane) - (inPane - paneSize_ * 0.5) * (1 / scale), scale, pose_.beforeOffset});
}

bool Camera::advance(double seconds) {
  if (pose_ == goal_)
    return false;
  progress_ = advanced(progress_, seconds);
  const double eased = 1 - std::pow(1 - progress_, 3);
  pose_ = progress_ >= 1
              ? goal_
              : Pose{start_.center + (goal_.center - start_.center) * eased,
                     start_.scale * std::pow(goal_.scale / start_.scale, eased),
                     start_.beforeOffset + (goal_.beforeOffset - start_.beforeOffset) * eased};
  return true;
}

} // namespace passwalk::ui
