#include "ui/panels/graph/GraphPanel.h"

#include "core/client/commands/Navigation.h"
#include "core/client/commands/Selection.h"
#include "core/client/commands/sharding/Prediction.h"
#include "ui/base/desktop/Probe.h"
#include "ui/base/state/SharedTree.h"
#include "ui/base/widgets/Widgets.h"
#include "ui/panels/graph/Decorations.h"

#include <cassert>

namespace passwalk::ui {
namespace {

constexpr std::string_view kBusyNotice = "Laying the graph out… (Esc cancels)";

Rect windowArea() {
  const ImVec2 corner = ImGui::GetWindowPos();
  return {corner.x, corner.y, ImGui::GetWindowWidth(), ImGui::GetWindowHeight()};
}

} // namespace

std::shared_ptr<const Picture> GraphPanel::latestPicture(const Frame& frame) {
  const SessionState& state = frame.state;
  ViewOptions options = viewOf(state);
  // The previous step's collectives stay until this one's are predicted, so that the boxes hold
  // still.
  if (frame.view.part<GraphState>().showsCost &&
      isSameBranch(state.get<PredictedCost>().walk, state.walk))
    options.cost = state.get<PredictedCost>().report;
  builder_.ask({state.walk, state.comparison, std::move(options), state.path,
                state.get<NavigationStatus>().reveals});
  const std::optional<PictureBuilder::Answer> answer = builder_.take();
  if (!answer)
    return picture_;
  error_ = answer->ok() ? "" : messageOf(answer->status());
  return answer->value_or(nullptr);
}

void GraphPanel::adopt(const Frame& frame, std::shared_ptr<const Picture> next) {
  assert(next && next != picture_ && "only a new picture is adopted");
  const std::shared_ptr<const Picture> previous = std::exchange(picture_, std::move(next));
  const std::optional<Point> shift = controller_.follow(frame, previous.get(), *picture_);
  const bool isSameDrawing = previous && previous->drawing == picture_->drawing;
  if (shift && !isSameDrawing && frame.view.settings.animates)
    motion_.start(*previous, *picture_, *shift, controller_.camera());
  else if (!isSameDrawing || previous->isOverlay() != picture_->isOverlay())
    motion_.stop();
}

void GraphPanel::visitSelectedBox(const Frame& frame) {
  const uint32_t visits = frame.state.get<BoxSelection>().visits;
  if (std::exchange(boxVisits_, visits) == visits)
    return;
  for (const Side side : {Side::After, Side::Before})
    if (const SceneNode* node = selectedNode(frame.state, *picture_, side))
      return controller_.visit(frame, picture_->scene(), node->box);
}

void GraphPanel::drawWithoutPicture(const Frame& frame) {
  if (builder_.isSlow() || error_.empty())
    return drawNotice(frame, windowArea(), builder_.isSlow() ? kBusyNotice : "");
  const ViewOptions& view = frame.state.view;
  ImGui::SetCursorPos({frame.px(32), ImGui::GetWindowHeight() / 3});
  ImGui::BeginGroup();
  wrappedText(frame.theme.text, cat("No picture: ", error_));
  const bool isCostly =
      view.expandAll || view.wholeGraph || view.layout.engine != layout::Engine::Native;
  // After this empty request, the one that failed counts as new.
  if (button(frame, "Try again", "", frame.theme.raised))
    builder_.ask({});
  ImGui::SameLine();
  if (isCostly && button(frame, "Draw it the quick way", "", frame.theme.raised))
    frame.commands.submit({call("engine", "native"), call("view", "changes")});
  ImGui::EndGroup();
}

void GraphPanel::drawPanes(const Frame& frame, std::span<const Pane> panes, double top) {
  assert(picture_ && panes.size() == sidesOf(*picture_).size() && "each side shown has a pane");
  const uint32_t hovered = pointer_.handle(frame, panes, *picture_, controller_);
  const GraphSearch::Found* found = search_.foundIn(*picture_);
  const PaneContent content{.picture = *picture_,
                            .controller = controller_,
                            .motion = motion_,
                            .hovered = hovered,
                            .hits = found ? &found->nodes : nullptr};
  for (const Pane& pane : panes)
    drawPane(frame, pane, content);
  drawDivider(frame, panes, top);
  drawMinimap(frame, panes.back().area, *picture_,
              found ? std::span<const Rect>(found->places) : std::span<const Rect>(), controller_);
}

void GraphPanel::reportFacts() const {
  if (!probe::isOn())
    return;
  const Camera::Pose& pose = controller_.camera().pose();
  probe::fact("camera x", pose.center.x);
  probe::fact("camera y", pose.center.y);
  probe::fact("camera scale", pose.scale);
  probe::fact("layouts", picture_->drawing->number);
  probe::fact("animations", motion_.timesStarted());
}

bool GraphPanel::escape(const Frame&) {
  if (!builder_.isSlow())
    return false;
  builder_.cancel();
  return true;
}

void GraphPanel::draw(const Frame& frame) {
  std::shared_ptr<const Picture> next = latestPicture(frame);
  frame.view.part<SharedTree>().isGraphBusy = builder_.isPending();
  if (!next) {
    picture_.reset();
    drawWithoutPicture(frame);
    frame.needs.isGraphWaiting = builder_.isPending();
    return;
  }
  const Rect all = windowArea();
  const std::vector<Pane> panes = split_.panesFor(frame, *next, all);
  const Rect space = panes.front().area.united(panes.back().area);
  const bool isNew = next != picture_;
  controller_.resize(frame, {panes.front().area.w, panes.front().area.h},
                     isNew ? nullptr : next.get());
  if (!picture_ || !next->request.hasInputOf(picture_->request))
    frame.view.part<SharedTree>().noteFirstPicture(next->scene());
  if (isNew)
    adopt(frame, std::move(next));
  if (!builder_.isPending()) {
    visitSelectedBox(frame);
    controller_.handleRequests(frame, picture_->scene());
  }
  const bool glides = controller_.advance(frame);
  const bool morphs = motion_.advance(ImGui::GetIO().DeltaTime * frame.view.settings.speed);
  search_.update(frame, *picture_, !builder_.isPending());

  drawPanes(frame, panes, all.y);
  drawHeader(frame, *picture_, panes, all.y);
  drawFooter(frame, *picture_, {all.x, space.bottom(), all.w, all.bottom() - space.bottom()});
  drawNotice(frame, space,
             builder_.isSlow() ? kBusyNotice : frame.state.get<NavigationStatus>().notice);
  const double searchWidth = search_.draw(frame, space);
  drawFocusTags(frame, *picture_, {space.x, space.y, space.w - searchWidth, space.h});
  reportFacts();
  frame.needs.isGraphWaiting = builder_.isPending() || search_.isWorking();
  const bool hasMovesLeft = frame.view.part<SearchState>().moves != 0;
  frame.needs.anotherFrame |= glides || morphs || (hasMovesLeft && !frame.needs.isGraphWaiting);
}

void escapeInGraph(const Frame& frame) {
  SearchState& search = frame.view.part<SearchState>();
  if (ImGui::GetIO().WantTextInput && !search.isTyping)
    return;
  // The search closes in this frame, before its field can handle Esc by restoring its initial text.
  if (!std::exchange(search.isOpen, false) && (frame.isBusy || hasFocus(frame.state)))
    frame.commands.submit("unfocus");
}

} // namespace passwalk::ui
