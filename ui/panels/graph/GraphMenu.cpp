#include "ui/panels/graph/GraphMenu.h"

#include "core/client/commands/Navigation.h"
#include "core/client/commands/Symbols.h"
#include "core/client/commands/outline/BoxSelection.h"
#include "ui/base/widgets/Widgets.h"
#include "ui/panels/graph/GraphPane.h"

namespace passwalk::ui {
namespace {

constexpr const char* kMenuId = "graph menu";
constexpr size_t kMaxTitleLength = 44;

bool calls(const Scene& scene, const SceneNode& node) {
  return node.standsForOp() &&
         !calleesOf(scene.subject.snapshots[node.latestSide()], node.op).empty();
}

void drawForView(const Frame& frame) {
  actionItem(frame, ActionId::ZoomToFit);
  actionItem(frame, ActionId::ZoomToChanges, "Zoom to the changes", false,
             frame.state.walk.step > 0 || frame.state.comparison);
  ImGui::Separator();
  actionItem(frame, ActionId::Overlay, "Overlay", frame.state.view.overlay);
  actionItem(frame, ActionId::Minimap, "Minimap", frame.view.settings.showsMinimap);
  ImGui::Separator();
  colouringItems(frame);
}

} // namespace

std::vector<Statement> commandToEnter(const Scene& scene, const SceneNode& node) {
  if (node.isOpen || node.isFolded)
    return {call(node.isOpen ? CommandName("collapse") : CommandName("expand"),
                 referenceToBox(node.key))};
  if (calls(scene, node))
    return {call("select", referenceTo(node.op)), call("go", "callee")};
  return {};
}

void colouringItems(const Frame& frame) {
  for (const Colouring each : {Colouring::Dialect, Colouring::Device, Colouring::Replica,
                               Colouring::Sharding, Colouring::Error})
    if (menuItem(cat("Colour by ", nameOf(each)).c_str(), "", frame.state.view.colouring == each))
      frame.commands.submit("colour", nameOf(each));
}

void GraphMenu::open(const Scene& scene, const SceneNode* node, OpOrArgument spot) {
  *this = {};
  ImGui::OpenPopup(kMenuId);
  if (!node)
    return;
  const Snapshot& snapshot = scene.subject.snapshots[node->latestSide()];
  spot_ = spot;
  title_ =
      spot.op == kNoOp ? titleOfNode(scene, *node, node->latestSide()) : titleOf(snapshot, spot);
  isOpenBox_ = node->isOpen;
  if (node->isOpen || node->isFolded)
    foldCommand_ = commandToEnter(scene, *node);
  calls_ = calls(scene, *node);
  isFunction_ =
      node->kind == SceneNode::Kind::Region && functionAround(snapshot, spot.op) == spot.op;
}

void GraphMenu::drawForOp(const Frame& frame) const {
  const ViewOptions& view = frame.state.view;
  const auto isThis = [&](const TrackedOp& other) {
    return (other.op.after == spot_.op || other.op.before == spot_.op) &&
           other.value == spot_.value;
  };
  if (calls_)
    actionItem(frame, ActionId::GoToCallee, "Go to the callee");
  if (isFunction_) {
    actionItem(frame, ActionId::GoToCaller, "Go to a caller");
  } else {
    actionItem(frame, ActionId::GoToProducer, "Go to a producer");
    actionItem(frame, ActionId::GoToUser, "Go to a user");
  }
  ImGui::Separator();
  actionItem(frame, ActionId::HighlightUpstream);
  actionItem(frame, ActionId::HighlightDownstream);
  actionItem(frame, ActionId::Isolate, "Isolate", view.isolated.has_value());
  actionItem(frame, ActionId::Pin, "Pin", std::ranges::any_of(view.pins, isThis));
  ImGui::Separator();
  if (spot_.value.empty()) {
    if (menuItem("Show its source"))
      frame.commands.submit("tab", "source");
    if (menuItem("Show its history"))
      frame.runInConsole({call("history", referenceTo(spot_.op))});
    if (menuItem("Break when it changes"))
      frame.commands.submit("break", referenceTo(spot_.op));
  }
  if (menuItem("Copy its name"))
    ImGui::SetClipboardText(title_.c_str());
  if (isFunction_ || !frame.state.walk.snapshot().find(spot_.op))
    return;
  ImGui::Separator();
  if (spot_.value.empty()) {
    actionItem(frame, ActionId::FoldOp, "Fold it");
    actionItem(frame, ActionId::WrapOp);
    actionItem(frame, ActionId::EraseOp);
    actionItem(frame, ActionId::SetAttribute);
  }
  actionItem(frame, ActionId::ReplaceUses);
}

void GraphMenu::draw(const Frame& frame) const {
  if (!beginMenu(frame, kMenuId))
    return;
  if (title_.empty())
    drawForView(frame);
  else
    heading(frame, ellipsized(title_, kMaxTitleLength));
  if (!foldCommand_.empty() && menuItem(isOpenBox_ ? "Close the box" : "Open the box"))
    frame.commands.submit(foldCommand_);
  if (spot_.op != kNoOp)
    drawForOp(frame);
  endMenu();
}

} // namespace passwalk::ui
