#include "ui/panels/graph/GraphPointer.h"

#include "core/client/commands/LessonProgress.h"
#include "core/client/commands/outline/BoxSelection.h"

#include "core/client/view/scene/Captions.h"
#include "core/client/view/scene/Hint.h"
#include "core/client/view/scene/Paint.h"
#include "core/client/view/scene/Rows.h"
#include "ui/base/desktop/Probe.h"
#include "ui/base/widgets/Widgets.h"

#include <cmath>
#include <ranges>

namespace passwalk::ui {
namespace {

constexpr double kTooltipDelaySeconds = 0.45;
constexpr float kPixelsPerNotch = 60;

/// Returns the innermost node at `point`, or null. Of an open box only the header and the rows
/// count, since its empty inside is background.
const SceneNode* nodeAt(const Picture& picture, Point point, Side side) {
  const std::vector<uint32_t> near =
      picture.drawing->index.query({point.x, point.y, 0, 0}, 0).nodes;
  for (const uint32_t index : std::views::reverse(near))
    if (const SceneNode& node = picture.scene().nodes[index];
        (node.shown[side] || picture.isOverlay()) && node.parent != layout::kNone &&
        !node.isBare() && node.box.contains(point))
      return !node.isOpen || point.y < innerBox(node).y + metrics::kHeader ||
                     panelOfRows(node).contains(point)
                 ? &node
                 : nullptr;
  return nullptr;
}

/// Returns the row at `point` with its side, or else null and the side that shows the node.
std::pair<const passwalk::Row*, Side> rowAt(const Picture& picture, const SceneNode& node,
                                            Point point, Side side, double scale) {
  if (!node.shown[side])
    side = Side::Before;
  const Rect panel = panelOfRows(node);
  if (scale >= kScaleOfDetails)
    for (const auto& [row, sideOfRow] : rowsShown(node, side, picture.isOverlay()))
      if (row->op != kNoOp && boxOfRow(panel, *row).contains(point))
        return {row, sideOfRow};
  return {nullptr, side};
}

/// ImGui counts on through quick clicks, and would take a second double click for a quadruple one.
bool endsDoubleClick() {
  const int clicks = ImGui::GetMouseClickedCount(ImGuiMouseButton_Left);
  return clicks > 0 && clicks % 2 == 0;
}

/// A name scope has no op.
OpOrArgument spotAt(const Scene& scene, const SceneNode* node, Point point) {
  if (!node || node->kind == SceneNode::Kind::Scope)
    return {};
  if (node->kind == SceneNode::Kind::Argument)
    return {node->op,
            scene.subject.snapshots[node->latestSide()].value({node->op, node->index}).name};
  return {node->frame != kNoOp && !innerBox(*node).contains(point) ? node->frame : node->op};
}

/// An op that is only a row of `node` gets a box of its own when it is selected.
void select(const Frame& frame, const SceneNode* node, OpOrArgument spot) {
  const SessionState& state = frame.state;
  if (lessonOf(state) && lessonOf(state)->isAsking && spot.op != kNoOp)
    frame.commands.submit("guess", referenceTo(spot.op));
  else if (node && node->standsForOp() && spot.value.empty() && spot.op != node->op &&
           spot.op != node->frame)
    frame.reveal(spot.op);
  else if (!spot.value.empty() || spot.op != state.selected || !state.selectedValue.empty() ||
           !state.view.lit.empty() || selectedBox(state))
    frame.select(spot.op, spot.value);
}

} // namespace

bool GraphPointer::panOrZoom(const Frame& frame, const Pane& pane, const Scene& scene,
                             CameraController& controller) {
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemActivated())
    isDragging_ = false;
  if (ImGui::IsItemActive() && (ImGui::IsMouseDragging(ImGuiMouseButton_Left) ||
                                ImGui::IsMouseDragging(ImGuiMouseButton_Middle))) {
    isDragging_ = true;
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
    controller.drag(scene, {io.MouseDelta.x, io.MouseDelta.y});
    return false;
  }
  if (!ImGui::IsItemHovered())
    return false;
  if (io.MouseWheelH != 0 || (io.MouseWheel != 0 && io.KeyShift))
    controller.drag(scene, Point{io.MouseWheelH, io.MouseWheel} * frame.px(kPixelsPerNotch));
  else if (io.MouseWheel != 0)
    controller.zoomAt(frame, scene, mousePosition() - pane.area.corner(), io.MouseWheel);
  return true;
}

void GraphPointer::click(const Frame& frame, const Scene& scene, const SceneNode* node,
                         OpOrArgument spot) {
  if (ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
    if (spot.op != kNoOp)
      select(frame, node, spot);
    menu_.open(scene, node, spot);
  } else if (node && endsDoubleClick()) {
    // This keeps the release that follows from counting as a click.
    isDragging_ = true;
    if (const std::vector<Statement> command = commandToEnter(scene, *node); !command.empty())
      frame.commands.submit(command);
  } else if (ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
             !isDragging_) {
    // A box that stands for several instances of a repeat selects the repeat.
    if (node && node->group && spot.op == kNoOp)
      frame.commands.submit("select",
                            referenceToBox(node->repeats > 1 && node->group->isInstance() &&
                                                   node->group->kind != model::Group::Kind::Repeat
                                               ? scene.nodes[node->parent].key
                                               : node->key));
    else
      select(frame, node, spot);
  }
}

void GraphPointer::showTooltip(const Frame& frame, const Scene& scene, const SceneNode& node,
                               const passwalk::Row* row, Side side) {
  const double now = ImGui::GetTime();
  const std::pair place(node.key, row ? row->line : layout::kNone);
  if (std::exchange(hoveredBox_, place) != place)
    tooltipTime_ = now + kTooltipDelaySeconds;
  if (ImGui::IsAnyMouseDown() || !ImGui::GetIO().InputQueueCharacters.empty())
    tooltipTime_ = INFINITY;
  if (now >= tooltipTime_)
    tooltip(frame, row ? hintOn(scene, *row, side) : hintOn(scene, node, side));
  else if (std::isfinite(tooltipTime_))
    frame.needs.frameAfter(tooltipTime_ - now);
}

uint32_t GraphPointer::handle(const Frame& frame, std::span<const Pane> panes,
                              const Picture& picture, CameraController& controller) {
  const Scene& scene = picture.scene();
  const SceneNode* hovered = nullptr;
  for (const Pane& pane : panes) {
    const char* name = picture.isOverlay()         ? "overlay pane"
                       : pane.side == Side::Before ? "before pane"
                                                   : "after pane";
    ImGui::SetCursorScreenPos(onScreen(pane.area.corner()));
    ImGui::InvisibleButton(name, onScreen({pane.area.w, pane.area.h}),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
    probe::area(name);
    if (!panOrZoom(frame, pane, scene, controller))
      continue;
    const Point point =
        controller.camera().toScene(mousePosition() - pane.area.corner(), pane.side);
    hovered = nodeAt(picture, point, pane.side);
    const auto [row, side] = hovered
                                 ? rowAt(picture, *hovered, point, pane.side, controller.scale())
                                 : std::pair<const passwalk::Row*, Side>();
    click(frame, scene, hovered,
          row ? spotOf(*row, scene.subject.snapshots[side]) : spotAt(scene, hovered, point));
    if (hovered)
      showTooltip(frame, scene, *hovered, row, side);
  }
  if (!hovered)
    hoveredBox_.reset();
  menu_.draw(frame);
  return scene.indexOfNode(hovered);
}

} // namespace passwalk::ui
