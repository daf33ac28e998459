#include "ui/GraphPanel.h"

#include "core/commands/Selection.h"
#include "core/scene/Chips.h"
#include "core/scene/Paint.h"
#include "core/support/Status.h"
#include "ui/Framing.h"
#include "ui/PaneCanvas.h"
#include "ui/Probe.h"
#include "ui/Widgets.h"

#include <cmath>
#include <ranges>

namespace passwalk::ui {
namespace {

using layout::kNone;

constexpr float kHeaderHeight = 34;
constexpr float kLegendScale = 1.1F;
constexpr double kZoomPerNotch = 1.2;
constexpr double kLargestScale = 3;
/// What covers no more pixels than this is drawn as one speck.
constexpr double kGrainPixels = 10;

ImVec2 onScreen(Point point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }

/// That of the selected argument if one is selected and drawn, or else that of the op.
const SceneNode* selectedNode(const Scene& scene, const SessionState& state, Side side) {
  const SceneNode* own = scene.find(state.selected, side);
  if (!own || !own->isOpen || state.selectedValue.empty())
    return own;
  // Arguments are the last nodes.
  for (const SceneNode& node : std::views::reverse(scene.nodes)) {
    if (node.kind != SceneNode::Kind::Argument)
      break;
    if (node.op == state.selected && node.shown[side] &&
        state.selectedValue == node.captions[side].title)
      return &node;
  }
  return own;
}

} // namespace

GraphPanel::GraphPanel()
    : builder_([this](const Request& request, const Task& task) { return build(request, task); },
               decltype(builder_)::OnNewRequest::Cancel) {}

GraphPanel::Answer GraphPanel::build(const Request& request, const Task& task) {
  // Another input, or another level of detail, is laid out afresh.
  const Request last = std::exchange(remembered_, request);
  if (!last.walk || &last.walk.branch().input() != &request.walk.branch().input() ||
      last.options.wholeGraph != request.options.wholeGraph ||
      last.options.expandAll != request.options.expandAll)
    memory_ = {};
  PASSWALK_LET(scene, buildScene(Subject::of(request.walk.branch(), request.walk.step),
                                 request.options, task, &memory_));
  SpatialIndex index(scene);
  return std::make_shared<const Picture>(Picture{request, std::move(scene), std::move(index)});
}

void GraphPanel::move(const Frame& frame, const Camera::Pose& pose) {
  if (frame.view.settings.animates)
    camera_.glideTo(pose);
  else
    camera_.jumpTo(pose);
}

void GraphPanel::adopt(const Frame& frame, std::shared_ptr<const Picture> picture) {
  const std::shared_ptr<const Picture> previous = std::exchange(picture_, std::move(picture));
  const Scene& scene = picture_->scene;
  const Request& request = picture_->request;
  const bool isSameInput =
      previous && &previous->request.walk.branch().input() == &request.walk.branch().input();
  hasOwnScale_ &= isSameInput;
  std::optional<Point> moved;
  if (isSameInput)
    moved = displacement(previous->scene, scene, frame.state.selected,
                         camera_.visibleArea(camera_.pose()));
  if (moved)
    camera_.shift(*moved);
  else
    camera_.jumpTo({scene.bounds.center(), hasOwnScale_ ? camera_.goal().scale : INFINITY});

  Camera::Pose pose = camera_.goal();
  // Opening or closing a box is no reason to look elsewhere.
  if (!moved || previous->request.walk != request.walk ||
      camera_.scaleToFit(scene.bounds) > pose.scale / 2)
    pose = framing(camera_, scene, frame.px(1), hasOwnScale_);
  const Camera::Pose framed = pose;
  if (scene.litArea && (!isSameInput || previous->request.options.lit != request.options.lit))
    pose = closingIn(camera_, *scene.litArea, frame.px(1));
  for (const Side side : kBothSides)
    if (const SceneNode* node = request.options.revealed == frame.state.selected
                                    ? selectedNode(scene, frame.state, side)
                                    : scene.find(request.options.revealed, side))
      pose = camera_.showing(node->box.grown(40), pose);
  if (pose != framed)
    pose = keptWithin(camera_, pose, scene.bounds);
  if (moved)
    move(frame, pose);
  else
    camera_.jumpTo(pose);
}

double GraphPanel::limited(const Frame& frame, double scale) const {
  const double smallest = std::min(camera_.scaleToFit(picture_->scene.bounds), 1.0) / 2;
  return std::clamp(scale, smallest, kLargestScale * frame.px(1));
}

void GraphPanel::zoom(const Frame& frame, Zoom how) {
  const Scene& scene = picture_->scene;
  Camera::Pose pose = camera_.goal();
  if (how == Zoom::Fit)
    pose = fitting(camera_, scene.bounds, frame.px(1));
  else if (how == Zoom::Changes)
    pose = closingIn(camera_, scene.changedArea().value_or(scene.bounds), frame.px(1));
  else
    pose.scale = limited(frame, pose.scale * std::pow(kZoomPerNotch, how == Zoom::In ? 2 : -2));
  hasOwnScale_ = how != Zoom::Changes;
  move(frame, pose);
}

uint32_t GraphPanel::nodeAt(Point point, Side side) const {
  const std::vector<uint32_t> near = picture_->index.query({point.x, point.y, 0, 0}, 0).nodes;
  for (const uint32_t index : std::views::reverse(near))
    if (const SceneNode& node = picture_->scene.nodes[index];
        node.shown[side] && node.parent != kNone && node.box.contains(point))
      return index;
  return kNone;
}

void GraphPanel::handleMouse(const Frame& frame, Side side, Point corner) {
  ImGui::SetCursorScreenPos(onScreen(corner));
  ImGui::InvisibleButton(side == Side::Before ? "before" : "after", onScreen(camera_.paneSize()),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
  ImGui::SetItemAllowOverlap();
  probe::area(side == Side::Before ? "before pane" : "after pane");
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemActivated())
    isDragging_ = false;
  if (ImGui::IsItemActive() && (ImGui::IsMouseDragging(ImGuiMouseButton_Left) ||
                                ImGui::IsMouseDragging(ImGuiMouseButton_Middle))) {
    isDragging_ = true;
    const Camera::Pose pose = camera_.pose();
    camera_.jumpTo(
        {pose.center - Point{io.MouseDelta.x, io.MouseDelta.y} * (1 / pose.scale), pose.scale});
    return;
  }
  if (!ImGui::IsItemHovered())
    return;
  const Point mouse = Point{io.MousePos.x, io.MousePos.y} - corner;
  if (io.MouseWheel != 0) {
    hasOwnScale_ = true;
    camera_.zoomAt(mouse,
                   limited(frame, camera_.pose().scale * std::pow(kZoomPerNotch, io.MouseWheel)));
  }
  const Point point = camera_.toScene(mouse);
  const uint32_t index = nodeAt(point, side);
  const SceneNode* node = index == kNone ? nullptr : &picture_->scene.nodes[index];
  // The empty inside of an open box is background; its header stands for it.
  const bool isOnNode = node && (!node->isOpen || point.y < innerBox(*node).y + 28);
  if (isOnNode)
    hovered_ = index;
  if (isOnNode && (node->isOpen || node->isFolded) &&
      ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
    isDragging_ = true;
    frame.commands.submit(node->isOpen ? "collapse" : "expand",
                          cat("box:", static_cast<uint64_t>(node->key)));
  } else if (ImGui::IsItemDeactivated() && !isDragging_) {
    OpId op = kNoOp;
    if (isOnNode && node->kind != SceneNode::Kind::Scope)
      op = node->frame != kNoOp && !innerBox(*node).contains(point) ? node->frame : node->op;
    if (op != kNoOp && node->kind == SceneNode::Kind::Argument)
      frame.select(op,
                   picture_->scene.subject.snapshots[node->shown.after ? Side::After : Side::Before]
                       .value({op, node->index})
                       .name,
                   /*reveals=*/false);
    else if (op != frame.state.selected || !frame.state.selectedValue.empty() ||
             !frame.state.view.lit.empty())
      frame.select(op, /*reveals=*/false);
  }
}

void GraphPanel::drawPane(const Frame& frame, Side side, Point corner,
                          const VisibleItems& items) const {
  const Scene& scene = picture_->scene;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(onScreen(corner), onScreen(corner + camera_.paneSize()), true);
  PaneCanvas canvas(list, frame.fonts, onScreen(corner), camera_.visibleArea(camera_.pose()),
                    camera_.pose().scale);
  const SceneNode* selected = selectedNode(scene, frame.state, side);
  paint(scene, items, frame.theme,
        {.side = side,
         .scale = camera_.pose().scale,
         .selected = selected ? static_cast<uint32_t>(selected - scene.nodes.data()) : kNone,
         .hovered = hovered_,
         .left = camera_.visibleArea(camera_.pose()).x},
        canvas);
  list.PopClipRect();
}

void GraphPanel::drawHeader(const Frame& frame, Side side, Rect area) {
  const Subject& subject = picture_->scene.subject;
  ImGui::SetCursorScreenPos(onScreen(area.corner() + Point{frame.px(14), frame.px(10)}));
  const WithFont font(frame.fonts.small);
  text(frame.theme.text, !subject.isDiff() ? "INPUT" : side == Side::Before ? "BEFORE" : "AFTER");
  ImGui::SameLine();
  text(frame.theme.mutedText, counted(subject.snapshots[side].opCount(), "op"));
  if (side == Side::Before)
    return;
  const WithFont icons(frame.fonts.text);
  ImGui::SetCursorScreenPos(onScreen({area.right() - frame.px(74), area.y + frame.px(4)}));
  if (flatButton(frame, icon::kTarget, "Zoom to the changes (Z)", subject.isDiff()))
    frame.commands.submit("zoom", "changes");
  ImGui::SameLine(0, frame.px(2));
  if (flatButton(frame, icon::kFit, "Fit the graph (0)"))
    frame.commands.submit("zoom", "fit");
}

void GraphPanel::drawKey(const Frame& frame, Point corner) const {
  const Meshes& meshes = picture_->scene.meshes;
  if (meshes.empty())
    return;
  const Point size = legendSize(meshes);
  const Rect area{0, 0, size.x, size.y};
  PaneCanvas canvas(*ImGui::GetWindowDrawList(), frame.fonts, onScreen(corner), area,
                    frame.px(kLegendScale));
  canvas.box(area, 0, frame.theme.canvas, {});
  drawLegend(canvas, AxisColors(meshes, frame.theme), meshes, {});
}

void GraphPanel::drawFooter(const Frame& frame) {
  const ViewOptions& options = frame.state.view;
  std::string message = error_;
  const bool isPartial = picture_ && picture_->scene.focusedOps && !builder_.isSlow();
  if (builder_.isSlow())
    message = "Laying the graph out… (Esc cancels)";
  else if (isPartial)
    message = cat("Within ", counted(options.radius, "edge"),
                  options.lit.empty() ? " of the changes" : " of what is lit");
  if (message.empty())
    return;
  const float height = ImGui::GetFrameHeight() + frame.px(8);
  const float width = std::min(widthOf(message) + frame.px(isPartial ? 260 : 28),
                               ImGui::GetWindowWidth() - frame.px(24));
  ImGui::SetCursorPos({std::round((ImGui::GetWindowWidth() - width) / 2),
                       ImGui::GetWindowHeight() - height - frame.px(10)});
  ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(frame.theme.raised));
  ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, frame.px(8));
  ImGui::BeginChild("footer", {width, height}, false, ImGuiWindowFlags_NoScrollbar);
  ImGui::SetCursorPos({frame.px(14), frame.px(4)});
  ImGui::AlignTextToFramePadding();
  text(frame.theme.mutedText, message);
  if (isPartial) {
    ImGui::SameLine();
    if (flatButton(frame, "Fewer", "", options.radius > 0))
      frame.commands.submit("radius", cat(options.radius - 1));
    ImGui::SameLine(0, 0);
    if (flatButton(frame, "More", ""))
      frame.commands.submit("radius", cat(options.radius + 1));
    ImGui::SameLine(0, 0);
    if (flatButton(frame, "Whole graph", ""))
      frame.commands.submit("view", "whole");
  }
  ImGui::EndChild();
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
}

bool GraphPanel::draw(const Frame& frame) {
  const SessionState& state = frame.state;
  ViewOptions options = viewOf(state);
  // The marks of the last step stay until this one's are predicted, so that boxes hold still.
  if (frame.view.tab == Tab::Collectives && state.costWalk.history == state.walk.history &&
      state.costWalk.branchIndex == state.walk.branchIndex)
    options.cost = state.cost;
  builder_.ask({state.walk, std::move(options)});
  const std::optional<Answer> answer = builder_.take();
  if (answer)
    error_ = answer->ok() ? "" : cat("No picture: ", messageOf(answer->status()));
  if (answer && !answer->ok())
    picture_.reset();
  const std::shared_ptr<const Picture> next = answer && answer->ok() ? **answer : picture_;
  if (!next) {
    drawFooter(frame);
    return false;
  }

  const std::span sides = std::span(kBothSides).subspan(next->scene.subject.isDiff() ? 0 : 1);
  const Point origin{ImGui::GetWindowPos().x, ImGui::GetWindowPos().y};
  const double width = std::floor(ImGui::GetWindowWidth() / sides.size());
  // The legend follows the first pane's title if there is room, and goes below it if not.
  const Point legend = legendSize(next->scene.meshes) * frame.px(kLegendScale);
  const bool isBesideTitle = legend.x + frame.px(sides.size() == 1 ? 240 : 150) < width;
  const Point legendCorner = (isBesideTitle ? Point{150, 7} : Point{10, 30}) * frame.px(1);
  const double header = std::round(std::max<double>(
      frame.px(kHeaderHeight), legend.y > 0 ? legendCorner.y + legend.y + frame.px(4) : 0));
  const Point size{width, std::max(ImGui::GetWindowHeight() - header, 1.0)};
  const bool isResized = size != camera_.paneSize();
  camera_.setPaneSize(size);
  if (next != picture_)
    adopt(frame, next);
  else if (isResized)
    camera_.jumpTo(framing(camera_, picture_->scene, frame.px(1), hasOwnScale_));
  if (frame.view.zoom && !builder_.isPending())
    zoom(frame, *std::exchange(frame.view.zoom, std::nullopt));
  const bool isMoving = camera_.advance(ImGui::GetIO().DeltaTime);

  hovered_ = kNone;
  for (size_t i = 0; i < sides.size(); ++i)
    handleMouse(frame, sides[i], origin + Point{i * size.x, header});
  const VisibleItems items = picture_->index.query(camera_.visibleArea(camera_.pose()),
                                                   kGrainPixels / camera_.pose().scale);
  for (size_t i = 0; i < sides.size(); ++i) {
    const Point corner = origin + Point{i * size.x, 0};
    drawPane(frame, sides[i], corner + Point{0, header}, items);
    drawHeader(frame, sides[i], {corner.x, corner.y, size.x, header});
    if (i > 0)
      ImGui::GetWindowDrawList()->AddLine(onScreen(corner),
                                          onScreen(corner + Point{0, size.y + header}),
                                          packed(frame.theme.border), frame.px(3));
  }
  drawKey(frame, origin + legendCorner);
  drawFooter(frame);
  return isMoving;
}

} // namespace passwalk::ui
