#include "ui/IrPanel.h"

#include "core/sharding/Decoded.h"
#include "ui/Widgets.h"

#include <absl/strings/ascii.h>

namespace passwalk::ui {
namespace {

/// The rest of a longer line is left off: it is a constant's data, and no use to the eye.
constexpr size_t kLongestLine = 2000;

bool continuesName(char letter) {
  return absl::ascii_isalnum(letter) || std::string_view("_.$#").find(letter) != std::string::npos;
}

/// The first token of `rest`, and its colour.
std::pair<std::string_view, Color> tokenOf(std::string_view rest, const Theme& theme) {
  const char first = rest.front();
  size_t length = 1;
  if (const size_t end =
          rest.starts_with(sharding::kDecodedOpening) ? rest.find(sharding::kDecodedClosing) : 0;
      end != 0 && end != std::string_view::npos)
    return {rest.substr(0, end + sharding::kDecodedClosing.size()),
            theme.dialects[4].blended(theme.text, 0.4)};
  if (first == '"') {
    while (length < rest.size() && rest[length] != '"')
      length += rest[length] == '\\' ? 2 : 1;
    const std::string_view token = rest.substr(0, length + 1);
    const bool isOpName = rest.substr(token.size()).starts_with('(');
    return {token, isOpName ? theme.text : theme.dialects[2].blended(theme.text, 0.25)};
  }
  if (!continuesName(first) && first != '%' && first != '@' && first != '!') {
    while (length < rest.size() && !absl::ascii_isascii(rest[length]))
      ++length;
    return {rest.substr(0, length), theme.mutedText};
  }
  while (length < rest.size() && continuesName(rest[length]))
    ++length;
  const std::string_view token = rest.substr(0, length);
  if (first == '%' || first == '@')
    return {token, theme.accent.blended(theme.text, 0.25)};
  const bool isOpName = absl::ascii_isalpha(first) && token.find('.') != std::string::npos;
  return {token, isOpName || token == "return" ? theme.text : theme.mutedText};
}

} // namespace

IrPanel::IrPanel()
    : printer_([printer = std::make_shared<IrPrinter>()](
                   const Walk& walk, const Task& task) { return printer->diffAt(walk, task); },
               // Cancelling ends the worker, and a new one would have to read the IR again.
               decltype(printer_)::OnNewRequest::Finish) {}

void IrPanel::drawRow(const Frame& frame, size_t index, float height) const {
  const Theme& theme = frame.theme;
  const DiffRow row = diff_->rows[index];
  const PrintedIr& printed = *diff_->sides[row.isRemoved() ? Side::Before : Side::After];
  const uint32_t line = row.isRemoved() ? row.before : row.after;
  const Status status = row.isRemoved() ? Status::Removed
                        : row.isAdded() ? Status::Added
                                        : Status::Unchanged;
  const float advance = widthOf("0");
  const float gutter = advance * static_cast<float>(cat(diff_->rows.size()).size() + 1);
  ImVec2 at = ImGui::GetCursorScreenPos();
  const float left = ImGui::GetWindowPos().x;
  const float right = left + ImGui::GetWindowWidth();

  ImGui::PushID(static_cast<int>(index));
  const float width =
      gutter + advance * static_cast<float>(std::min(printed.longestLine, kLongestLine) + 4);
  if (ImGui::InvisibleButton("area", {std::max(width, ImGui::GetContentRegionAvail().x), height}) &&
      printed.opOfLine[line] != kNoOp)
    frame.select(printed.opOfLine[line], /*reveals=*/true);
  ImGui::PopID();

  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (status != Status::Unchanged)
    list.AddRectFilled({left, at.y}, {right, at.y + height},
                       packed(theme.of(status, {}).faded(0.14)));
  if (selectedRow_ == index)
    list.AddRect({left, at.y}, {right, at.y + height}, packed(theme.accent));
  at.y += std::round((height - ImGui::GetFontSize()) / 2);
  const auto put = [&](float x, Color color, std::string_view piece) {
    list.AddText({x, at.y}, packed(color.faded(printer_.isSlow() ? 0.4 : 1)), piece.begin(),
                 piece.end());
  };
  const std::string number = row.isRemoved() ? "" : cat(line + 1);
  put(at.x + gutter - widthOf(number), theme.edge, number);
  put(at.x + gutter + advance, theme.of(status, {}), signOf(status));

  float x = at.x + gutter + 3 * advance;
  // Room for bytes that decoding makes far shorter.
  const std::string decoded =
      sharding::decodedLine(printed.lines[line].substr(0, 32 * kLongestLine));
  std::string_view rest = std::string_view(decoded).substr(0, kLongestLine);
  while (!rest.empty() && x < right) {
    const auto [token, color] = tokenOf(rest, theme);
    put(x, color, token);
    x += widthOf(token);
    rest.remove_prefix(token.size());
  }
  if (rest.empty() && decoded.size() > kLongestLine)
    put(x, theme.mutedText, "…");
}

void IrPanel::draw(const Frame& frame) {
  if (!frame.state.walk)
    return;
  printer_.ask(frame.state.walk);
  ImGui::BeginChild("text", {}, false, ImGuiWindowFlags_HorizontalScrollbar);
  const float height = frame.px(19);
  if (const std::optional<size_t> row = std::exchange(rowToShow_, std::nullopt))
    ImGui::SetScrollY(static_cast<float>(*row - std::min<size_t>(*row, 1)) * height);

  if (const auto answer = printer_.take()) {
    diff_ = answer->value_or(nullptr);
    error_ = messageOf(answer->status());
    selected_ = frame.state.selected;
    if (diff_) {
      selectedRow_ = diff_->rowOf(selected_);
      rowToShow_ = diff_->firstChange;
    }
  }
  if (diff_ && std::exchange(selected_, frame.state.selected) != frame.state.selected) {
    selectedRow_ = diff_->rowOf(selected_);
    if (selectedRow_)
      scrollIntoView(static_cast<float>(*selectedRow_) * height - height,
                     static_cast<float>(*selectedRow_ + 2) * height);
  }
  if (diff_) {
    const WithFont font(frame.fonts.code);
    forVisibleItems(diff_->rows.size(), height,
                    [&](size_t index) { drawRow(frame, index, height); });
  } else {
    wrappedText(frame.theme.mutedText, printer_.isPending() ? "Printing the IR…" : error_);
  }
  ImGui::EndChild();
}

} // namespace passwalk::ui
