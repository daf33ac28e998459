#include "ui/PassesPanel.h"

#include "ui/Actions.h"
#include "ui/Widgets.h"

#include <absl/strings/ascii.h>
#include <imgui_stdlib.h>

namespace passwalk::ui {
namespace {

void start(const Frame& frame, const PassDescription& pass) {
  frame.commands.submit({{{{"start", pass.name}, {"step", ""}}, ""}});
}

std::string_view keyOf(const PassDescription& pass) {
  const std::string script = cat("start ", pass.name, "; step");
  const auto action = std::ranges::find(actions(), script, &Action::commands);
  return action == actions().end() ? "" : action->keys;
}

} // namespace

void PassesPanel::refilter(const Frame& frame) {
  all_ = frame.state.passes;
  matches_.clear();
  if (!all_)
    return;
  const std::string wanted = absl::AsciiStrToLower(std::string(trimmed(filter_)));
  // The best match comes first, since Enter starts it.
  const auto rankOf = [&](const PassDescription& pass) {
    if (pass.name.find(wanted) != std::string::npos)
      return pass.name == wanted ? 0 : 1;
    return absl::AsciiStrToLower(pass.summary).find(wanted) != std::string::npos ? 2 : 3;
  };
  for (const int rank : {0, 1, 2})
    for (const PassDescription& pass : *all_)
      if (rankOf(pass) == rank)
        matches_.push_back(&pass);
}

void PassesPanel::draw(const Frame& frame) {
  heading(frame, "PASSES");
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (std::exchange(frame.view.focusesPassFilter, false))
    ImGui::SetKeyboardFocusHere();
  const bool isEntered = ImGui::InputTextWithHint("##filter", "Find a pass (P)", &filter_,
                                                  ImGuiInputTextFlags_EnterReturnsTrue |
                                                      ImGuiInputTextFlags_AutoSelectAll);
  if (ImGui::IsItemActive() || ImGui::IsItemDeactivated() || all_ != frame.state.passes)
    refilter(frame);
  if (isEntered && !filter_.empty() && !matches_.empty())
    start(frame, *matches_.front());

  ImGui::BeginChild("rows");
  const float height = frame.px(25);
  forVisibleItems(matches_.size(), height, [&](size_t index) {
    const PassDescription& pass = *matches_[index];
    const bool isShorthand = pass.origin == PassDescription::Origin::Shorthand;
    Row row(frame, static_cast<int>(index), index == 0 && !filter_.empty(), height);
    tooltip(frame, trimmed(cat(pass.name, '\n', pass.summary, "\n\n", pass.details)));
    if (isShorthand)
      row.right(frame.theme.accent, keyOf(pass), frame.fonts.small);
    row.left(pass.origin == PassDescription::Origin::Upstream ? frame.theme.mutedText
                                                              : frame.theme.text,
             pass.name, isShorthand ? frame.fonts.strong : nullptr);
    if (row.isClicked())
      start(frame, pass);
  });
  if (all_ && matches_.empty())
    text(frame.theme.mutedText, "No pass matches.");
  ImGui::EndChild();
}

} // namespace passwalk::ui
