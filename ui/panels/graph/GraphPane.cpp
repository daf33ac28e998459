#include "ui/panels/graph/GraphPane.h"

#include "core/client/commands/Navigation.h"
#include "core/client/commands/outline/BoxSelection.h"
#include "core/client/view/scene/Paint.h"
#include "core/client/view/scene/Rows.h"
#include "ui/base/desktop/Probe.h"
#include "ui/base/widgets/PaneCanvas.h"
#include "ui/base/widgets/Widgets.h"
#include "ui/panels/graph/GraphSearch.h"
#include "ui/panels/graph/StepMotion.h"

namespace passwalk::ui {
namespace {

/// What covers no more pixels than this is drawn as one speck.
constexpr double kGrainPixels = 10;

/// Reports each box to the probe, with a name such as "after: tf.Mul %sum". Of an open box, only
/// the header is reported.
void reportBoxes(const Pane& pane, const PaneContent& content, const VisibleItems& items) {
  constexpr size_t kMaxReported = 400;
  constexpr double kHeader = 26;
  const Scene& scene = content.picture.scene();
  const std::span nodes(items.nodes);
  const auto toScreen = [&](Point point) {
    return onScreen(pane.area.corner() +
                    (point - content.controller.visibleArea(pane.side).corner()) *
                        content.controller.scale());
  };
  for (const uint32_t index : nodes.first(std::min(nodes.size(), kMaxReported))) {
    const SceneNode& node = scene.nodes[index];
    const bool isGhost = !node.shown[pane.side];
    if (node.isBare() || (isGhost && !content.picture.isOverlay()))
      continue;
    const Rect box = innerBox(node);
    probe::area(cat(isGhost                     ? "ghost: "
                    : pane.side == Side::Before ? "before: "
                                                : "after: ",
                    titleOfNode(scene, node, isGhost ? Side::Before : pane.side)),
                toScreen(box.corner()),
                toScreen({box.right(), node.isOpen ? box.y + kHeader : box.bottom()}));
    const Rect panel = panelOfRows(node);
    for (const auto& [row, side] : rowsShown(node, pane.side, content.picture.isOverlay())) {
      const Rect line = boxOfRow(panel, *row);
      probe::area(cat(side == Side::Before ? "row before: " : "row after: ", row->str()),
                  toScreen(line.corner()), toScreen({line.right(), line.bottom()}));
    }
  }
}

} // namespace

std::span<const Side> sidesOf(const Picture& picture) {
  const bool hasTwo = picture.scene().subject.isDiff() && !picture.isOverlay();
  return std::span(kBothSides).subspan(hasTwo ? 0 : 1);
}

VisibleItems itemsInView(const Drawing& drawing, const Rect& area, double scale) {
  return drawing.index.query(area, kGrainPixels / scale);
}

const SceneNode* selectedNode(const SessionState& state, const Picture& picture, Side side) {
  if (const std::optional<BoxKey> box = selectedBox(state)) {
    const std::vector<SceneNode>& nodes = picture.scene().nodes;
    const auto found = std::ranges::find_if(nodes, [&](const SceneNode& node) {
      return node.key == *box && (node.shown[side] || picture.isOverlay());
    });
    return found == nodes.end() ? nullptr : &*found;
  }
  const OpOrArgument spot{state.selected, state.selectedValue};
  const SceneNode* node = picture.scene().find(spot, side);
  return !node && picture.isOverlay() ? picture.scene().find(spot, Side::Before) : node;
}

std::string titleOfNode(const Scene& scene, const SceneNode& node, Side side) {
  return node.standsForOp() ? titleOf(scene.subject.snapshots[side], {node.op})
                            : node.captions[side].title;
}

void drawPane(const Frame& frame, const Pane& pane, const PaneContent& content) {
  const Picture& picture = content.picture;
  const Rect view = content.controller.visibleArea(pane.side);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(onScreen(pane.area.corner()), farCornerOf(pane.area), true);
  const auto show = [&](const Scene& scene, const VisibleItems& items, const Rect& area,
                        PaintOptions options) {
    options.overlay = picture.isOverlay();
    options.scale = content.controller.scale();
    options.left = area.x;
    PaneCanvas canvas(list, frame.fonts, onScreen(pane.area.corner()), area, options.scale);
    paint(scene, items, frame.theme, options, canvas);
  };
  const Transition* transition = content.motion.in(pane.side);
  // The old scene is painted first, so that ops which disappear sink below what replaces them.
  if (transition)
    show(content.motion.oldScene(), transition->leavingItems, view + content.motion.shift() * -1,
         {.side = content.motion.oldSide(pane.side), .displacement = &transition->leaving});
  const OpQuery query(content.hits ? frame.view.part<SearchState>().words : "");
  const VisibleItems inView = itemsInView(*picture.drawing, view, content.controller.scale());
  show(picture.scene(), inView, view,
       {.side = pane.side,
        .selected = picture.scene().indexOfNode(selectedNode(frame.state, picture, pane.side)),
        .hovered = content.hovered,
        .selectedSpot = {frame.state.selected, frame.state.selectedValue},
        .pointer =
            content.controller.camera().toScene(mousePosition() - pane.area.corner(), pane.side),
        .emphasis = &picture.emphasis,
        .hits = content.hits,
        .isHit = [&](const Op& op) { return query.matches(op); },
        .displacement = transition ? &transition->arriving : nullptr});
  if (probe::isOn())
    reportBoxes(pane, content, inView);
  list.PopClipRect();
}

} // namespace passwalk::ui
