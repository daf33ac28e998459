#include "ui/panels/graph/Framing.h"

#include <cassert>
#include <cmath>

namespace passwalk::ui {
namespace {

constexpr double kMaxFramingScale = 1.1;
constexpr double kMinLegibleScale = 0.75;
/// To see all that a step changed at once is worth smaller text.
constexpr double kAllChangesScale = 0.6;
/// Names can still be read at this scale, though the lines under them are left out.
constexpr double kOverviewScale = 0.38;
/// A page is shown at its full size only if the pane has room for this much of its height.
constexpr double kPageHeightInView = 800;
constexpr double kComfortableScale = 0.85;
constexpr double kFrameMargin = 28;

const SceneNode* drawnNode(const Scene& scene, OpId op) {
  const SceneNode* node = scene.find(op, Side::After);
  return node ? node : scene.find(op, Side::Before);
}

/// Returns the box at which a reader would start: the topmost that computes something. An op
/// without operands, such as a `tf.NoOp`, may stand far from all others, so it comes last.
Rect firstBox(const Scene& scene) {
  const auto rankOf = [&](const SceneNode& node) {
    const Op* op = node.isFolded ? nullptr : scene.subject.snapshots.after.find(node.op);
    return std::pair(op && op->operands.empty(), node.box.y);
  };
  const SceneNode* first = nullptr;
  for (const SceneNode& node : scene.nodes)
    if ((node.kind == SceneNode::Kind::Op || node.isFolded) &&
        (!first || rankOf(node) < rankOf(*first)))
      first = &node;
  return first ? first->box : scene.bounds;
}

/// Returns the topmost box that is or hides a change. Constants are gathered at the top whatever
/// their users' place is, so they come last.
std::optional<Rect> firstChangedBox(const Scene& scene) {
  // A place that both sides fill comes first, so that neither pane is empty.
  absl::flat_hash_map<std::pair<double, double>, int> sidesAt;
  const auto placeOf = [](const Rect& box) { return std::pair(std::floor(box.center().x), box.y); };
  for (const SceneNode& node : scene.nodes)
    sidesAt[placeOf(node.box)] += node.shown.before + node.shown.after;
  const auto rankOf = [&](const SceneNode& node) {
    return std::tuple(!node.isLit, node.isOpen, sidesAt[placeOf(node.box)] < 2, node.isSmall(),
                      node.box.y, node.box.x);
  };
  const SceneNode* first = nullptr;
  for (const SceneNode& node : scene.nodes)
    if ((node.status != Status::Unchanged || node.frameStatus != Status::Unchanged ||
         (node.holdsChanges && !node.isOpen)) &&
        (!first || rankOf(node) < rankOf(*first)))
      first = &node;
  return first ? std::optional(first->box) : std::nullopt;
}

/// Returns the pose from which to read down from `box`. It shows the top of the page too, if that
/// is near.
Camera::Pose readingFrom(const Camera& camera, const Rect& box, const Rect& page, double scale) {
  const double height = camera.paneSize().y / scale;
  const double top = box.y - page.y < height / 2 ? page.y : box.y - height / 6;
  return keptWithin(camera, {{box.center().x, top + height / 2}, scale}, page);
}

Point medianOf(std::vector<Point> moves) {
  assert(!moves.empty() && "a median needs a sample");
  const auto along = [&](double Point::* axis) {
    const auto middle = moves.begin() + std::ssize(moves) / 2;
    std::ranges::nth_element(moves, middle, {}, axis);
    return (*middle).*axis;
  };
  return {along(&Point::x), along(&Point::y)};
}

} // namespace

std::optional<Point> displacement(const Scene& previous, const Scene& next, OpId selected,
                                  std::optional<Rect> view) {
  if (const SceneNode *was = drawnNode(previous, selected), *is = drawnNode(next, selected);
      was && is)
    return is->box.corner() - was->box.corner();
  std::vector<Point> moves;
  for (const SceneNode& was : previous.nodes)
    if (!was.isOpen && was.standsForOp() && was.shown.after && (!view || view->touches(was.box)))
      if (const SceneNode* is = drawnNode(next, was.op); is && is->status == Status::Unchanged)
        moves.push_back(is->box.center() - was.box.center());
  if (moves.empty())
    return view ? displacement(previous, next, selected) : std::nullopt;
  return medianOf(std::move(moves));
}

std::optional<Point> displacementByName(const Scene& previous, const Scene& next,
                                        const Rect& view) {
  // Functions reuse the names of values, so of several namesakes the nearest is taken.
  using Name = std::pair<std::string_view, std::string_view>;
  struct Trace {
    Point from;
    std::optional<Point> move;
  };
  const auto nameOfNode = [](const SceneNode& node) {
    const Caption& caption = node.captions[node.latestSide()];
    return Name(caption.title, caption.detail);
  };
  const auto lengthOf = [](Point move) { return std::hypot(move.x, move.y); };
  absl::flat_hash_map<Name, Trace> traces;
  for (const SceneNode& was : previous.nodes)
    if (!was.isOpen && view.touches(was.box))
      traces.try_emplace(nameOfNode(was), Trace{was.box.center(), {}});
  for (const SceneNode& is : next.nodes)
    if (const auto found = traces.find(nameOfNode(is)); found != traces.end()) {
      auto& [from, move] = found->second;
      if (!move || lengthOf(is.box.center() - from) < lengthOf(*move))
        move = is.box.center() - from;
    }
  std::vector<Point> moves;
  for (const auto& [name, trace] : traces)
    if (trace.move)
      moves.push_back(*trace.move);
  if (moves.empty())
    return view.touches(next.bounds) ? std::optional(Point()) : std::nullopt;
  return medianOf(std::move(moves));
}

Camera::Pose fitting(const Camera& camera, const Rect& area, double unit) {
  return {area.center(), std::min(camera.scaleToFit(area), kMaxFramingScale * unit)};
}

Camera::Pose zoomingTo(const Camera& camera, const Rect& area, double unit) {
  const Rect padded = area.grown(kFrameMargin);
  const double scale = std::clamp(camera.scaleToFit(padded), kAllChangesScale * unit, unit);
  return camera.showing(padded, {padded.center(), scale});
}

double legibleShare(const Rect& area, Point paneSize, double unit) {
  const Rect padded = area.grown(kFrameMargin);
  const Point view = paneSize * (1 / (kAllChangesScale * unit));
  return std::min(view.x / padded.w, 1.0) * std::min(view.y / padded.h, 1.0);
}

Camera::Pose framing(const Camera& camera, const Scene& scene, double unit, bool keepsScale) {
  Camera::Pose pose = camera.goal();
  const std::optional<Rect> changes = scene.changedArea();
  const auto fromTheStart = [&](double scale) {
    const std::optional<Rect> change = firstChangedBox(scene);
    return readingFrom(camera, change ? *change : firstBox(scene), scene.bounds, scale);
  };
  if (keepsScale)
    return !changes ? pose
           : camera.scaleToFit(*changes) < pose.scale
               ? fromTheStart(pose.scale)
               : camera.showing(changes->grown(kFrameMargin), pose);

  const bool isPage = !changes || scene.subject.isSummary;
  if (const Camera::Pose whole = fitting(camera, scene.bounds, unit);
      whole.scale >= kMinLegibleScale * unit) {
    const bool serves = pose.scale <= whole.scale && pose.scale >= 0.85 * whole.scale;
    return serves ? camera.showing(scene.bounds, pose) : whole;
  }
  if (isPage) {
    const double largest =
        std::clamp(camera.paneSize().y / kPageHeightInView, kComfortableScale * unit, unit);
    return fromTheStart(
        std::clamp(camera.paneSize().x / scene.bounds.w, kMinLegibleScale * unit, largest));
  }

  Rect area = changes->grown(kFrameMargin);
  const double least = scene.subject.hunk ? kMinLegibleScale : kAllChangesScale;
  const auto widenTo = [&](const SceneNode& node, double leastScale) {
    if (const Rect both = area.united(node.box.grown(kFrameMargin));
        camera.scaleToFit(both) >= leastScale * unit)
      area = both;
  };
  // A region that came or went is best seen whole, a hunk with its context, and a clone beside its
  // original.
  for (const SceneNode& node : scene.nodes)
    if (node.isOpen ? node.status == Status::Added || node.status == Status::Removed
                    : scene.subject.hunk && !node.isSmall())
      widenTo(node, kMinLegibleScale);
  if (const SceneNode* subject = drawnNode(scene, scene.subject.focus))
    widenTo(*subject, least);
  const double fit = camera.scaleToFit(area);
  if (fit < least * unit)
    return fromTheStart(kMinLegibleScale * unit);
  pose.scale = std::min(fit, kComfortableScale * unit);
  // If the camera must move at all, it leaves room for the neighbours on all sides.
  if (!camera.visibleArea(pose).contains(area))
    pose.center = area.center();
  return keptWithin(camera, pose, scene.bounds);
}

std::optional<PerSide<const SceneNode*>> toggledBox(const Scene& previous, const Scene& next,
                                                    const ViewOptions& was, const ViewOptions& is) {
  const auto choiceIn = [](const ViewOptions& options, BoxKey key) {
    const auto found = options.folds.find(key);
    return found == options.folds.end() ? std::nullopt : std::optional(found->second);
  };
  const auto isToggled = [&](const SceneNode& node) {
    return (node.isOpen || node.isFolded) && choiceIn(was, node.key) != choiceIn(is, node.key);
  };
  if (was.folds == is.folds)
    return std::nullopt;
  // Parents come first, so this is the outermost of the boxes that opened together.
  const auto now = std::ranges::find_if(next.nodes, isToggled);
  if (now == next.nodes.end())
    return std::nullopt;
  const auto before = std::ranges::find_if(previous.nodes, [&](const SceneNode& node) {
    return node.key == now->key && isToggled(node);
  });
  if (before == previous.nodes.end())
    return std::nullopt;
  return PerSide<const SceneNode*>{&*before, &*now};
}

Camera::Pose showingContents(const Camera& camera, Camera::Pose pose, const Rect& box, double unit,
                             bool keepsScale) {
  const Rect padded = box.grown(kFrameMargin / 2);
  if (!keepsScale && pose.scale > kMinLegibleScale * unit) {
    // A box that is too tall to show whole is still worth showing in its full width.
    const double whole = camera.scaleToFit(padded);
    const double wanted = whole >= kMinLegibleScale * unit ? whole : camera.paneSize().x / padded.w;
    const double scale = std::clamp(wanted, kMinLegibleScale * unit, pose.scale);
    pose.center = box.corner() + (pose.center - box.corner()) * (pose.scale / scale);
    pose.scale = scale;
  }
  return camera.showing(padded, pose);
}

Camera::Pose raisedToTop(const Camera& camera, Camera::Pose pose, const Rect& bounds) {
  const Rect view = camera.visibleArea(pose);
  pose.center.y += std::max(std::min(bounds.y - view.y, bounds.bottom() - view.bottom()), 0.0);
  return pose;
}

Camera::Pose keptInSight(const Camera& camera, Camera::Pose pose, const Rect& bounds) {
  constexpr double kReach = 0.35;
  const Rect view = camera.visibleArea(pose);
  pose.center = {
      std::clamp(pose.center.x, bounds.x - view.w * kReach, bounds.right() + view.w * kReach),
      std::clamp(pose.center.y, bounds.y - view.h * kReach, bounds.bottom() + view.h * kReach)};
  return pose;
}

Camera::Pose bringingIntoView(const Camera& camera, Camera::Pose pose, const Rect& box,
                              const Rect& bounds, double unit) {
  if (pose.scale < kOverviewScale * unit)
    return keptWithin(camera, zoomingTo(camera, box, unit), bounds);
  const Rect view = camera.visibleArea(pose);
  if (view.contains(bounds))
    return pose;
  // The edges of a pane hold the search, the minimap and the tags, and hide the box's neighbours.
  const Point margin{std::clamp((view.w - box.w) / 2, 0.0, view.w * 0.15),
                     std::clamp((view.h - box.h) / 2, 0.0, view.h * 0.25)};
  const Camera::Pose showing = camera.showing(
      {box.x - margin.x, box.y - margin.y, box.w + 2 * margin.x, box.h + 2 * margin.y}, pose);
  return showing == pose ? pose : keptWithin(camera, showing, bounds);
}

Camera::Pose keptWithin(const Camera& camera, Camera::Pose pose, const Rect& bounds) {
  const Rect view = camera.visibleArea(pose);
  const auto within = [](double middle, double space, double start, double size) {
    return space >= size ? start + size / 2
                         : std::clamp(middle, start + space / 2, start + size - space / 2);
  };
  pose.center = {within(pose.center.x, view.w, bounds.x, bounds.w),
                 within(pose.center.y, view.h, bounds.y, bounds.h)};
  return pose;
}

} // namespace passwalk::ui
