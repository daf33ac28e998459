#include "ui/panels/Transcript.h"

#include "core/client/view/scene/TextColumns.h"
#include "ui/base/widgets/Widgets.h"

#include <cassert>

namespace passwalk::ui {
namespace {

constexpr size_t kMaxLines = 200'000;
constexpr size_t kMaxPieceLength = 2000;
constexpr const char* kMenu = "transcript menu";

} // namespace

void Transcript::append(std::span<const StyledText> pieces) {
  for (const auto& [style, content] : pieces) {
    for (std::string_view rest = content; !rest.empty();) {
      const size_t end = std::min(rest.find('\n'), rest.size());
      Line& line = lines_.back();
      line.pieces.push_back({style, ellipsized(rest.substr(0, end), kMaxPieceLength)});
      line.length += columnsOf(line.pieces.back().text);
      if (end < rest.size())
        lines_.emplace_back();
      rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    framesToScroll_ = 2;
  }
  for (; lines_.size() > kMaxLines; rows_.clear())
    lines_.pop_front();
}

void Transcript::wrap(size_t columns) {
  assert(columns > 0 && "a row holds at least one character");
  if (std::exchange(columns_, columns) != columns || rows_.empty())
    rows_ = {0};
  while (rows_.size() < lines_.size()) {
    const size_t length = std::max<size_t>(lines_[rows_.size() - 1].length, 1);
    rows_.push_back(rows_.back() + (length + columns - 1) / columns);
  }
}

size_t Transcript::lineAt(size_t row) const {
  assert(rows_.size() == lines_.size() && "the lines have been wrapped");
  return std::ranges::upper_bound(rows_, row) - rows_.begin() - 1;
}

void Transcript::drawRow(const Frame& frame, size_t row, float advance) const {
  const size_t index = lineAt(row);
  // A row has the letters that start in its columns.
  const size_t first = (row - rows_[index]) * columns_;
  size_t column = 0;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  for (const auto& [style, content] : lines_[index].pieces) {
    const std::string_view piece = content;
    const size_t from = byteOfColumn(piece, std::max(first, column) - column);
    const size_t to = byteOfColumn(piece, std::max(first + columns_, column) - column);
    if (from < to)
      drawText({corner.x +
                    advance * static_cast<float>(column + columnsOf(piece.substr(0, from)) - first),
                corner.y},
               colorOf(style, frame.theme), piece.substr(from, to - from));
    column += columnsOf(piece);
  }
}

void Transcript::copy(size_t first, size_t end) const {
  assert(first <= end && end <= lines_.size() && "the range lies within the transcript");
  std::string all;
  for (size_t index = first; index < end; ++index) {
    for (const StyledText& piece : lines_[index].pieces)
      all += piece.text;
    all += '\n';
  }
  ImGui::SetClipboardText(all.c_str());
}

void Transcript::drawMenu(const Frame& frame) {
  if (!beginMenu(frame, kMenu))
    return;
  const size_t count = lines_.size() - 1;
  if (menuItem("Copy this command and its answer", "", false, menuLine_ < count)) {
    size_t first = menuLine_;
    size_t end = menuLine_ + 1;
    while (first > 0 && !lines_[first].isCommand())
      --first;
    while (end < count && !lines_[end].isCommand())
      ++end;
    copy(first, end);
  }
  if (menuItem("Copy all", "", false, count > 0))
    copy(0, count);
  if (menuItem("Clear", "", false, count > 0)) {
    lines_.erase(lines_.begin(), lines_.end() - 1);
    rows_.clear();
  }
  endMenu();
}

void Transcript::draw(const Frame& frame, float height) {
  const float rowHeight = frame.wholePx(19);
  const float advance = widthOf("0000000000") / 10;
  const float width = availableWidth() - ImGui::GetStyle().ScrollbarSize;
  wrap(static_cast<size_t>(std::max(width / advance, 1.0F)));
  ImGui::BeginChild("transcript", {0, height});
  if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
    const float down = ImGui::GetMousePos().y - ImGui::GetCursorScreenPos().y;
    menuLine_ = lineAt(static_cast<size_t>(std::max(down / rowHeight, 0.0F)));
    ImGui::OpenPopup(kMenu);
  }
  forVisibleItems(rows_.back(), rowHeight, [&](size_t row) { drawRow(frame, row, advance); });
  if (framesToScroll_ > 0) {
    --framesToScroll_;
    ImGui::SetScrollY(ImGui::GetCursorPosY());
  }
  drawMenu(frame);
  ImGui::EndChild();
}

} // namespace passwalk::ui
