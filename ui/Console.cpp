#include "ui/Console.h"

#include "core/commands/Completion.h"
#include "ui/Widgets.h"

#include <imgui_stdlib.h>

namespace passwalk::ui {
namespace {

constexpr size_t kMostLines = 200'000;
constexpr size_t kLongestPiece = 2000;
constexpr size_t kMostCandidates = 40;

} // namespace

void Console::append(std::span<const StyledText> pieces) {
  for (const auto& [style, content] : pieces) {
    for (std::string_view rest = content; !rest.empty();) {
      const size_t end = std::min(rest.find('\n'), rest.size());
      lines_.back().push_back({style, ellipsized(rest.substr(0, end), kLongestPiece)});
      if (end < rest.size())
        lines_.emplace_back();
      rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    framesToScroll_ = 2;
  }
  while (lines_.size() > kMostLines)
    lines_.pop_front();
}

void Console::drawTranscript(const Frame& frame) {
  ImGui::BeginChild("transcript", {0, -ImGui::GetFrameHeightWithSpacing()}, false,
                    ImGuiWindowFlags_HorizontalScrollbar);
  forVisibleItems(lines_.size() - 1, frame.px(19), [&](size_t index) {
    for (const auto& [style, content] : lines_[index]) {
      text(colorOf(style, frame.theme), content);
      ImGui::SameLine(0, 0);
    }
    ImGui::NewLine();
  });
  if (framesToScroll_ > 0) {
    --framesToScroll_;
    ImGui::SetScrollY(ImGui::GetCursorPosY());
  }
  ImGui::EndChild();
}

void Console::completeAtCursor(const Frame& frame, ImGuiInputTextCallbackData& input) {
  const Completions found = complete(frame.commands.interpreter(), frame.state,
                                     std::string_view(input.Buf, input.CursorPos));
  if (const std::string rest = found.commonRest(); !rest.empty()) {
    input.InsertChars(input.CursorPos, rest.c_str());
    return;
  }
  std::string listed;
  for (size_t i = 0; i < std::min(found.candidates.size(), kMostCandidates); ++i)
    listed += cat(printable(found.candidates[i]), i % 5 == 4 ? "\n" : "   ");
  if (found.candidates.size() > 1)
    append(std::array{
        StyledText{Style::Muted, cat(trimmed(listed),
                                     found.candidates.size() > kMostCandidates ? " …\n" : "\n")}});
}

void Console::edit(const Frame& frame, ImGuiInputTextCallbackData& input) {
  if (input.EventFlag == ImGuiInputTextFlags_CallbackCompletion) {
    completeAtCursor(frame, input);
  } else if (input.EventFlag == ImGuiInputTextFlags_CallbackHistory) {
    recalled_ = input.EventKey == ImGuiKey_UpArrow ? std::min(recalled_ + 1, history_.size())
                                                   : recalled_ - (recalled_ > 0);
    input.DeleteChars(0, input.BufTextLen);
    if (recalled_ > 0)
      input.InsertChars(0, history_[history_.size() - recalled_].c_str());
  } else if (std::exchange(movesCursorToEnd_, false)) {
    input.CursorPos = input.SelectionStart = input.SelectionEnd = input.BufTextLen;
  }
}

void Console::draw(const Frame& frame) {
  const WithFont font(frame.fonts.code);
  drawTranscript(frame);

  if (frame.view.consoleDraft) {
    draft_ = *std::exchange(frame.view.consoleDraft, std::nullopt);
    movesCursorToEnd_ = true;
    ImGui::SetKeyboardFocusHere();
  }
  std::pair<Console*, const Frame*> context(this, &frame);
  ImGui::SetNextItemWidth(-FLT_MIN);
  const bool isEntered = ImGui::InputTextWithHint(
      "##command", "Type a command, such as 'help'. Tab completes; Esc leaves.", &draft_,
      ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackCompletion |
          ImGuiInputTextFlags_CallbackHistory | ImGuiInputTextFlags_CallbackAlways,
      [](ImGuiInputTextCallbackData* input) {
        const auto [console, current] = *static_cast<decltype(context)*>(input->UserData);
        console->edit(*current, *input);
        return 0;
      },
      &context);
  if (!isEntered)
    return;
  if (!trimmed(draft_).empty()) {
    frame.commands.submitText(draft_);
    history_.push_back(draft_);
  }
  recalled_ = 0;
  frame.view.openConsole("");
}

} // namespace passwalk::ui
