#include "ui/panels/graph/StepMotion.h"

#include "ui/panels/graph/GraphPane.h"

namespace passwalk::ui {
namespace {

/// With more boxes in view than this, none can be followed by eye.
constexpr size_t kMaxBoxes = 2000;

/// Returns whether an op id means the same op at both steps. Different branches, and stretches of a
/// log that were read separately, give out ids independently.
bool sharesIds(const Walk& from, const Walk& to) {
  const Branch& branch = to.branch();
  if (from.step > branch.lastStep() || !branch.isRead(from.step) ||
      branch.after(from.step) != from.snapshot())
    return false;
  for (uint32_t step = std::min(from.step, to.step) + 1;
       branch.input().isSeries() && step < std::max(from.step, to.step); ++step)
    if (!branch.isRead(step))
      return false;
  return true;
}

} // namespace

void StepMotion::start(const Picture& previous, const Picture& next, Point shift,
                       const Camera& camera) {
  stop();
  const Walk& from = previous.request.walk;
  const Walk& to = next.request.walk;
  if (!sharesIds(from, to))
    return;
  Rect area =
      camera.visibleArea(camera.goal()).united(camera.visibleArea(camera.goal(), Side::Before));
  if (const Rect now = camera.visibleArea(camera.pose()); now.touches(area))
    area = area.united(now);
  const double scale = std::min(camera.pose().scale, camera.goal().scale);
  const VisibleItems leaving = itemsInView(*previous.drawing, area + shift * -1, scale);
  const VisibleItems arriving = itemsInView(*next.drawing, area, scale);
  if (std::max(leaving.nodes.size(), arriving.nodes.size()) > kMaxBoxes)
    return;

  old_ = previous.drawing;
  shift_ = shift;
  ++timesStarted_;
  // The left pane only fades. It would otherwise animate the previous step again, and distract from
  // this one.
  const PerSide<std::vector<Derivation>> derivations{
      .after = derivationsBetween(to.branch(), from.step, to.step)};
  for (const Side side : sidesOf(next))
    transitions_[side] = std::make_unique<Transition>(
        PaneContents{previous.scene(), leaving, oldSide(side), previous.isOverlay()},
        PaneContents{next.scene(), arriving, side, next.isOverlay()}, shift, derivations[side]);
}

void StepMotion::stop() {
  old_.reset();
  transitions_ = {};
  progress_ = 0;
}

bool StepMotion::advance(double seconds) {
  if (!old_)
    return false;
  progress_ = advanced(progress_, seconds);
  if (progress_ >= 1)
    stop();
  for (const Side side : kBothSides)
    if (transitions_[side])
      transitions_[side]->setProgress(progress_ * progress_ * (3 - 2 * progress_));
  return true;
}

} // namespace passwalk::ui
