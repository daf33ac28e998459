#include "ui/panels/graph/CameraController.h"

#include "ui/panels/graph/Framing.h"
#include "ui/panels/graph/PaneOffset.h"

#include <imgui.h>

#include <cmath>

namespace passwalk::ui {
namespace {

constexpr double kZoomPerNotch = 1.2;
constexpr double kMaxScale = 3;
/// Of a pane, for each press of a key.
constexpr double kPanShare = 0.3;

} // namespace

void CameraController::move(const Frame& frame, const Camera::Pose& pose) {
  if (frame.view.settings.animates)
    camera_.glideTo(pose);
  else
    camera_.jumpTo(pose);
}

void CameraController::resize(const Frame& frame, Point paneSize, const Picture* shown) {
  const Point growth = paneSize - camera_.paneSize();
  const ImVec2 corner = ImGui::GetWindowPos();
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const std::array surroundings{corner.x, corner.y, window.x, window.y};
  const bool isInPlace = std::exchange(surroundings_, surroundings) == surroundings;
  const bool hasNewWidth =
      std::exchange(panelWidth_, ImGui::GetWindowWidth()) != ImGui::GetWindowWidth();
  camera_.setPaneSize(paneSize);
  wasResized_ = growth != Point();
  if (wasResized_ && isInPlace && growth.y == 0 && !ImGui::IsMouseDragging(ImGuiMouseButton_Left) &&
      hasNewWidth) {
    // The right column has come or gone, often for a click on the graph, which must not jump.
    wasResized_ = false;
    camera_.shift(growth * (0.5 / scale()));
    const SceneNode* node =
        shown ? shown->scene().find({frame.state.selected, frame.state.selectedValue}, Side::After)
              : nullptr;
    if (node && !node->isOpen && growth.x < 0)
      move(frame, camera_.showing(node->box, camera_.goal()));
  }
  if (wasResized_ && shown && !hasUserPosition_)
    camera_.jumpTo(framed(frame, *shown));
}

Camera::Pose CameraController::framed(const Frame& frame, const Picture& picture) const {
  Camera::Pose pose = framing(camera_, picture.scene(), frame.px(1), hasUserScale_);
  pose.beforeOffset = {};
  return picture.isOverlay() ? pose : fillingBothPanes(camera_, picture.scene(), pose);
}

Camera::Pose CameraController::revealing(const Frame& frame, const Scene& scene, OpOrArgument spot,
                                         Camera::Pose pose) const {
  const PerSide<const SceneNode*> nodes{scene.find(spot, Side::Before),
                                        scene.find(spot, Side::After)};
  const auto isInView = [&](Side side) {
    return !nodes[side] || camera_.visibleArea(pose, side).contains(nodes[side]->box);
  };
  if (pose.beforeOffset != Point() && isInView(Side::Before) && isInView(Side::After))
    return pose;
  pose.beforeOffset = {};
  for (const Side side : kBothSides)
    if (nodes[side])
      pose = bringingIntoView(camera_, pose, nodes[side]->box, scene.bounds, frame.px(1));
  // An op that has moved far is shown at the same place in both panes.
  if (nodes.before && nodes.after && !camera_.visibleArea(pose).touches(nodes.before->box))
    pose.beforeOffset = nodes.before->box.corner() - nodes.after->box.corner();
  return pose;
}

// `previous` is null unless the camera has been shifted so that `next` lies where it did.
Camera::Pose CameraController::poseFor(const Frame& frame, const Picture* previous,
                                       const Picture& next) {
  const Scene& scene = next.scene();
  const ViewOptions& options = next.request.options;
  const bool isNewSubject = !previous || !next.request.hasSubjectOf(previous->request);
  const ViewOptions& old = previous ? previous->request.options : options;
  const bool isNewPart = old.isolated.has_value() != options.isolated.has_value();
  // Another drawing of the same subject moves the camera only if the whole graph is then close to
  // fitting.
  const bool mayFitAnew = wasResized_ || (previous && previous->drawing != next.drawing);

  Camera::Pose pose = camera_.goal();
  hasUserScale_ &= !isNewPart;
  if (next.isOverlay())
    pose.beforeOffset = {};
  if (isNewSubject || isNewPart || (wasResized_ && !hasUserPosition_) ||
      (mayFitAnew && !hasUserScale_ && !hasUserPosition_ &&
       camera_.scaleToFit(scene.bounds) > pose.scale / 2)) {
    pose = framed(frame, next);
    hasUserPosition_ = false;
  }
  const Camera::Pose automatic = pose;
  if (scene.litArea && !scene.subject.hunk && (!previous || old.lit != options.lit))
    pose = keptWithin(camera_, zoomingTo(camera_, *scene.litArea, frame.px(1)), scene.bounds);
  const OpOrArgument selection{frame.state.selected, frame.state.selectedValue};
  if (isNewPart)
    pose = revealing(frame, scene, selection, pose);
  else if (isNewSubject || old.revealed != options.revealed ||
           previous->request.reveals != next.request.reveals)
    pose = revealing(frame, scene,
                     options.revealed == selection.op ? selection : OpOrArgument{options.revealed},
                     pose);
  hasUserPosition_ |= pose != automatic;
  return pose;
}

std::optional<Point> CameraController::follow(const Frame& frame, const Picture* previous,
                                              const Picture& next) {
  const Scene& scene = next.scene();
  const bool isSameInput = previous && next.request.hasInputOf(previous->request);
  if (previous && !isSameInput && previous->request.path == next.request.path)
    if (const auto moved = displacementByName(previous->scene(), scene, visibleArea())) {
      // The file was reloaded, so the ids of the two scenes are unrelated.
      camera_.shift(*moved);
      return std::nullopt;
    }

  if (previous && next.request.hasSubjectOf(previous->request))
    if (const auto box =
            toggledBox(previous->scene(), scene, previous->request.options, next.request.options)) {
      // An open box has its title in the corner, so that is what stays under the pointer.
      const Point moved = box->after->box.corner() - box->before->box.corner();
      camera_.shift(moved);
      // A box that only the Before pane shows is placed as that pane sees it.
      Camera::Pose pose = camera_.goal();
      const Point offset = pose.offsetOf(box->after->latestSide());
      pose =
          showingContents(camera_, pose, box->after->box + offset * -1, frame.px(1), hasUserScale_);
      move(frame, box->after->isOpen ? raisedToTop(camera_, pose, scene.bounds) : pose);
      hasUserPosition_ = true;
      return moved;
    }

  hasUserScale_ &= isSameInput;
  std::optional<Point> moved;
  if (isSameInput)
    moved = previous->drawing == next.drawing
                ? Point()
                : displacement(previous->scene(), scene, frame.state.selected, visibleArea());
  if (!moved) {
    camera_.jumpTo({scene.bounds.center(), hasUserScale_ ? camera_.goal().scale : INFINITY});
    camera_.jumpTo(poseFor(frame, nullptr, next));
    return std::nullopt;
  }
  camera_.shift(*moved);
  if (const Camera::Pose pose = poseFor(frame, previous, next); pose != camera_.goal())
    move(frame, pose);
  return moved;
}

double CameraController::limited(const Frame& frame, const Scene& scene, double scale) const {
  const double smallest = std::min(camera_.scaleToFit(scene.bounds), 1.0) / 2;
  return std::clamp(scale, smallest, kMaxScale * frame.px(1));
}

void CameraController::zoom(const Frame& frame, const Scene& scene, Zoom how) {
  Camera::Pose pose = camera_.goal();
  if (how == Zoom::Fit)
    pose = fitting(camera_, scene.bounds, frame.px(1));
  else if (how == Zoom::Changes)
    pose = zoomingTo(camera_, scene.changedArea().value_or(scene.bounds), frame.px(1));
  else
    pose.scale =
        limited(frame, scene, pose.scale * std::pow(kZoomPerNotch, how == Zoom::In ? 2 : -2));
  hasUserScale_ = how == Zoom::In || how == Zoom::Out;
  hasUserPosition_ = how != Zoom::Changes;
  move(frame, keptInSight(camera_, pose, scene.bounds));
}

void CameraController::handleRequests(const Frame& frame, const Scene& scene) {
  if (const std::optional<Zoom> how = frame.view.take<Zoom>())
    zoom(frame, scene, *how);
  if (const Point steps = frame.view.take<Pan>().value_or(Pan()).steps; steps != Point()) {
    Camera::Pose pose = camera_.goal();
    const Rect view = camera_.visibleArea(pose);
    pose.center = pose.center + Point{steps.x * view.w, steps.y * view.h} * kPanShare;
    hasUserPosition_ = true;
    move(frame, keptInSight(camera_, pose, scene.bounds));
  }
}

bool CameraController::advance(const Frame& frame) {
  return camera_.advance(ImGui::GetIO().DeltaTime * frame.view.settings.speed);
}

void CameraController::lookAt(const Scene& scene, Point center) {
  hasUserPosition_ = true;
  camera_.jumpTo(
      keptInSight(camera_, {center, scale(), camera_.pose().beforeOffset}, scene.bounds));
}

void CameraController::visit(const Frame& frame, const Scene& scene, const Rect& box) {
  hasUserPosition_ = true;
  const Camera::Pose centred =
      keptWithin(camera_, {box.center(), camera_.goal().scale}, scene.bounds);
  move(frame, showingContents(camera_, centred, box, frame.px(1), hasUserScale_));
}

void CameraController::drag(const Scene& scene, Point pixels) {
  lookAt(scene, camera_.pose().center - pixels * (1 / scale()));
}

void CameraController::zoomAt(const Frame& frame, const Scene& scene, Point inPane,
                              double notches) {
  hasUserScale_ = true;
  camera_.zoomAt(inPane, limited(frame, scene, scale() * std::pow(kZoomPerNotch, notches)));
  lookAt(scene, camera_.pose().center);
}

} // namespace passwalk::ui
