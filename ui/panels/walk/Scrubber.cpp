#include "ui/panels/walk/Scrubber.h"

#include "core/client/commands/Bookmarks.h"
#include "core/client/commands/Branches.h"
#include "core/client/commands/Comparison.h"
#include "ui/base/desktop/Probe.h"
#include "ui/base/widgets/Widgets.h"

#include <cmath>

namespace passwalk::ui {
namespace {

/// Paints on the last ImGui item.
struct Strip {
  const Frame& frame;
  const Timeline& timeline;
  ImVec2 from = ImGui::GetItemRectMin();
  ImVec2 to = ImGui::GetItemRectMax();

  void drawPasses(uint32_t current) const {
    const Theme& theme = frame.theme;
    const auto& segments = timeline.segments();
    float left = from.x;
    for (const Timeline::Segment& segment : segments) {
      // Passes too narrow to tell apart share a piece.
      const float right = xOf(segment.steps.end());
      if (right - left < frame.px(5) && &segment != &segments.back())
        continue;
      const float end = right - (&segment == &segments.back() ? 0 : frame.wholePx(2));
      fill(left, end, theme.raised);
      fill(left, std::min(end, xOf(current)), theme.raised.blended(theme.accent, 0.3));
      const std::string name =
          fitted(shortName(segment.steps.pass->name), end - left - frame.px(12), frame.fonts.small);
      if (characterCount(name) > 3)
        drawText({left + frame.px(7), (from.y + to.y - imgui::sizeOf(frame.fonts.small)) / 2},
                 segment.steps.start < current ? theme.text : theme.mutedText, name,
                 frame.fonts.small);
      left = right;
    }
  }

  void drawBookmark(uint32_t step) const {
    const float x = xOf(step);
    const float size = frame.px(5);
    ImGui::GetWindowDrawList()->AddTriangleFilled({x - size, from.y - 1}, {x + size, from.y - 1},
                                                  {x, from.y + size}, packed(frame.theme.text));
  }

  void drawHandle(uint32_t step, Color color) const {
    const float x = xOf(step);
    const float reach = frame.wholePx(2);
    fillRect({x - reach, from.y - reach}, {x + reach, to.y + reach}, color, reach);
  }

  float xOf(uint32_t step) const {
    return std::round(std::lerp(from.x, to.x, static_cast<float>(timeline.positionOf(step))));
  }

  void fill(float left, float right, Color color) const {
    if (right > left)
      fillRect({left, from.y}, {right, to.y}, color, frame.px(4));
  }
};

} // namespace

std::string describeStep(const Branch& branch, uint32_t step) {
  if (step == 0)
    return "The input";
  const PassRun& pass = *branch.segmentOf(step).pass;
  return cat("Step ", withCommas(step), ": ",
             pass.listsSteps ? cat(branch.step(step).rule, ", in ", pass.name) : pass.title());
}

std::optional<uint32_t> TimelineControl::control(const Frame& frame, const Timeline& timeline,
                                                 const char* name, Point size) {
  ImGui::InvisibleButton(name, ImVec2(std::max(size.x, 1.0), std::max(size.y, 1.0)));
  probe::area(name);
  const bool isReleased = ImGui::IsItemDeactivated();
  if (!ImGui::IsItemHovered() && !ImGui::IsItemActive() && !isReleased)
    return std::nullopt;
  const uint32_t step =
      timeline.stepAt((ImGui::GetMousePos().x - ImGui::GetItemRectMin().x) / std::max(size.x, 1.0));
  if (ImGui::GetIO().KeyShift) {
    if (isReleased)
      frame.commands.submit("compare", cat(step));
    return step;
  }
  if (ImGui::IsItemActivated()) {
    asked_ = frame.state.walk.step;
    frame.view.isPlaying = false;
  }
  if ((isReleased || (ImGui::IsItemActive() && !frame.isBusy)) &&
      std::exchange(asked_, step) != step)
    frame.commands.submit("goto", cat(step));
  return step;
}

void Scrubber::draw(const Frame& frame) {
  const SessionState& state = frame.state;
  const Walk& walk = state.walk;
  if (!isSameBranch(std::exchange(shown_, walk), walk))
    timeline_ = Timeline(walk.branch());
  const Point size{availableWidth(), frame.wholePx(18)};
  if (walk.branch().lastStep() == 0)
    return;

  const std::optional<uint32_t> pointed = control_.control(frame, timeline_, "scrubber", size);
  const Strip strip{frame, timeline_};
  strip.drawPasses(walk.step);
  for (const Bookmark* mark : bookmarksOnBranch(state))
    strip.drawBookmark(mark->step);
  if (const Comparison* comparison = state.comparison.get();
      isComparingSteps(state) &&
      ownerOf(*walk.history, comparison->base.branchIndex, comparison->base.step) ==
          ownerOf(*walk.history, walk.branchIndex, comparison->base.step))
    strip.drawHandle(comparison->base.step, frame.theme.mutedText);
  if (pointed) {
    strip.drawHandle(*pointed, frame.theme.accent.faded(0.45));
    const Bookmark* mark = bookmarkAt(state, walk.branchIndex, *pointed);
    tooltip(frame, cat(describeStep(walk.branch(), *pointed),
                       mark && !mark->name.empty() ? cat('\n', mark->name) : "",
                       "\nClick or drag to go there; Shift+click compares with it."));
  }
  strip.drawHandle(walk.step, frame.theme.accent);
}

} // namespace passwalk::ui
