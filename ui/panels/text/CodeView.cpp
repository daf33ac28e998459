#include "ui/panels/text/CodeView.h"

#include "core/common/diff/WordDiff.h"
#include "ui/base/desktop/Probe.h"
#include "ui/base/widgets/WideLetters.h"
#include "ui/base/widgets/Widgets.h"

#include <cassert>
#include <cmath>

namespace passwalk::ui {
namespace {

/// The scroll bar reaches this far, and further only with the cursor. A longer line is a constant's
/// data, and would leave the bar too fine for all others.
constexpr size_t kMaxColumns = 2000;
constexpr size_t kMarginColumns = 4;

/// Draws the parts of one line, whose first character is at `corner`. Each `part` must be a view
/// into `line`.
struct LinePainter {
  std::string_view line;
  ImVec2 corner;
  ImVec2 cell;

  float xOf(const char* place) const {
    return corner.x + cell.x * static_cast<float>(columnsOf({line.begin(), place}));
  }

  void fill(std::string_view part, Color color, float extraColumns = 0) const {
    fillRect({xOf(part.begin()), corner.y},
             {xOf(part.end()) + extraColumns * cell.x, corner.y + cell.y}, color, 2);
  }

  void underline(std::string_view part, Color color) const {
    const float left = xOf(part.begin());
    const float bottom = corner.y + cell.y;
    fillRect({left, bottom - cell.y / 9}, {std::max(xOf(part.end()), left + cell.x), bottom},
             color);
  }

  /// Only the columns in view are sent to ImGui, even of a token of half a megabyte.
  void write(const CodeLine& code, const Theme& theme, float opacity, size_t firstColumn,
             size_t endColumn) const {
    const float top = corner.y + std::round((cell.y - ImGui::GetFontSize()) / 2);
    askForLettersOf(line.substr(0, byteOfColumn(line, endColumn)));
    std::string_view rest = line;
    for (size_t column = 0; !rest.empty() && column < endColumn;) {
      const auto [token, color] = code.firstToken(rest, theme);
      const size_t skipped = std::max(column, firstColumn) - column;
      const size_t from = byteOfColumn(token, skipped);
      const size_t to = byteOfColumn(token, endColumn - column);
      if (from < to)
        ImGui::GetWindowDrawList()->AddText(
            {corner.x + cell.x * static_cast<float>(column + skipped), top},
            packed(color.faded(opacity)), token.begin() + from, token.begin() + to);
      column += columnsOf(token.substr(0, to));
      rest.remove_prefix(token.size());
    }
  }
};

void paintSelection(const LinePainter& painter, size_t row, const TextSelection& selection,
                    const Theme& theme) {
  const TextPosition from = std::max(selection.from(), TextPosition{row, 0});
  const TextPosition to = std::min(selection.to(), TextPosition{row, painter.line.size()});
  if (!selection.empty() && from <= to)
    painter.fill(painter.line.substr(from.byte, to.byte - from.byte), theme.accent.faded(0.35),
                 selection.to().row > row ? 0.6F : 0);
}

} // namespace

/// The character grid of one frame, in screen pixels.
struct CodeView::Grid {
  ImVec2 cell;
  /// The corner of the first row's first character, wherever that is scrolled to.
  ImVec2 origin;
  float gutter = 0;
  /// These are the corners of what the scroll bars leave of the window.
  ImVec2 clipMin;
  ImVec2 clipMax;

  size_t columnAt(float x) const { return std::max((x - origin.x) / cell.x, 0.0F); }

  void drawRow(const Frame& frame, const Content& content, size_t row, const CodeLine& line,
               const TextSelection& selection) const {
    const Theme& theme = frame.theme;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float top = origin.y + static_cast<float>(row) * cell.y;
    const float textTop = top + std::round((cell.y - ImGui::GetFontSize()) / 2);
    const ImVec2 from(clipMin.x, top);
    const ImVec2 to(clipMax.x, top + cell.y);
    const auto put = [&](float x, Color color, std::string_view text) {
      if (!text.empty())
        list.AddText({x, textTop}, packed(color), text.begin(), text.end());
    };
    probe::area(line.text, {from.x + gutter, from.y}, to);
    if (line.isGap) {
      fillRect(from, to, theme.raised.faded(0.6));
      return put(clipMin.x + gutter, theme.mutedText, line.text);
    }
    const Color tint = line.error ? theme.removed : theme.of(line.status, kTransparent);
    fillRect(from, to, tint.faded(0.12));
    if (line.isCurrent)
      list.AddRect(from, to, packed(theme.accent));
    const std::string number = line.number == 0 ? "" : cat(line.number);
    put(clipMin.x + gutter - 3 * cell.x - widthOf(number), line.isCurrent ? theme.text : theme.edge,
        number);
    put(clipMin.x + gutter - 2 * cell.x, tint, line.error ? "!" : signOf(line.status));
    if (!line.remark.empty() && line.status == Status::Unchanged)
      list.AddCircleFilled({clipMin.x + gutter - 1.5F * cell.x, top + cell.y / 2}, frame.px(2.5F),
                           packed(theme.accent));

    list.PushClipRect({clipMin.x + gutter - 1, clipMin.y}, clipMax, true);
    const LinePainter painter{line.text, {origin.x, top}, cell};
    for (const std::string_view word : line.changedWords)
      painter.fill(word, tint.faded(0.25));
    for (const std::string_view word : line.highlightedWords)
      painter.underline(word, theme.accent);
    if (line.error)
      painter.underline(*line.error, theme.removed);
    paintSelection(painter, row, selection, theme);
    painter.write(line, theme, content.isFaded ? 0.4F : 1, columnAt(clipMin.x),
                  columnAt(clipMax.x) + 1);
    if (!line.remark.empty())
      drawText({painter.xOf(line.text.end()) + 2 * cell.x, textTop + frame.px(1)},
               theme.of(line.status, theme.edge), line.remark, frame.fonts.small);
    if (content.showsCursor && selection.cursor.row == row) {
      const float x = std::round(painter.xOf(line.text.begin() + selection.cursor.byte));
      fillRect({x - 1, from.y}, {x + frame.px(1), to.y}, theme.text);
    }
    list.PopClipRect();
  }
};

void CodeView::scroll(const Frame& frame, const Content& content, const Grid& grid) {
  assert(content.rowCount > 0 && "there is a row to scroll to");
  const float page = static_cast<float>(rowsPerPage_) * grid.cell.y;
  if (pages_ != 0)
    ImGui::SetScrollY(
        std::max(ImGui::GetScrollY() + static_cast<float>(std::exchange(pages_, 0)) * page, 0.0F));
  if (!scrollTarget_)
    return;
  frame.needs.anotherFrame = true;
  const auto [position, how] = *scrollTarget_;
  const size_t row = std::min(position.row, content.rowCount - 1);
  const size_t column = columnsOf(content.lineAt(row).text.substr(0, position.byte));
  columnCount_ = std::max(columnCount_, column);
  if (drawnSize_ != std::pair(content.rowCount, columnCount_))
    return;
  scrollTarget_.reset();
  // This returns the nearest scroll position that leaves `margin` around `place` in a view of size
  // `extent`.
  const auto nearest = [](float scrolled, float place, float margin, float extent) {
    return std::max(std::min(std::max(scrolled, place + margin - extent), place - margin), 0.0F);
  };
  const float top = static_cast<float>(row) * grid.cell.y;
  ImGui::SetScrollY(how == ScrollTarget::AtTop
                        ? std::max(top - grid.cell.y, 0.0F)
                        : nearest(ImGui::GetScrollY(), top + grid.cell.y / 2,
                                  (how == ScrollTarget::Row ? 1.5F : 0.5F) * grid.cell.y,
                                  grid.clipMax.y - grid.clipMin.y));
  if (how == ScrollTarget::Position)
    ImGui::SetScrollX(nearest(ImGui::GetScrollX(), static_cast<float>(column) * grid.cell.x,
                              kMarginColumns * grid.cell.x,
                              grid.clipMax.x - grid.clipMin.x - grid.gutter));
}

std::optional<size_t> CodeView::track(const Content& content, const Grid& grid,
                                      TextSelection& selection) {
  assert(content.rowCount > 0 && "there is a row under the mouse");
  if (ImGui::IsItemHovered() && content.showsCursor)
    ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
  if (!ImGui::IsItemActive() && !ImGui::IsItemDeactivated())
    return std::nullopt;
  const ImVec2 mouse = ImGui::GetMousePos();
  const size_t row = std::clamp<double>((mouse.y - grid.origin.y) / grid.cell.y, 0,
                                        static_cast<double>(content.rowCount - 1));
  const std::string_view line = content.lineAt(row).text;
  const TextPosition position{row, byteOfColumn(line, grid.columnAt(mouse.x + grid.cell.x / 2))};
  if (ImGui::IsItemActivated()) {
    isDragging_ = false;
    selection = {ImGui::GetIO().KeyShift ? selection.anchor : position, position};
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
      const std::string_view word = wordAt(line, byteOfColumn(line, grid.columnAt(mouse.x)));
      const auto start = static_cast<size_t>(word.begin() - line.begin());
      selection = {{row, start}, {row, start + word.size()}};
    }
    return std::nullopt;
  }
  isDragging_ |= ImGui::IsMouseDragging(ImGuiMouseButton_Left);
  if (isDragging_) {
    selection.cursor = position;
    if (mouse.y < grid.clipMin.y || mouse.y > grid.clipMax.y || mouse.x < grid.clipMin.x ||
        mouse.x > grid.clipMax.x)
      showPosition(position);
  }
  return ImGui::IsItemDeactivated() && selection.empty() ? std::optional(row) : std::nullopt;
}

std::optional<size_t> CodeView::draw(const Frame& frame, const Content& content,
                                     TextSelection& selection) {
  const WithFont font(frame.fonts.code);
  ImGui::BeginChild("code", {}, false, ImGuiWindowFlags_HorizontalScrollbar);
  Grid grid{.cell = {widthOf("0"), frame.wholePx(19)},
            .origin = ImGui::GetCursorScreenPos(),
            .clipMin = ImGui::GetWindowDrawList()->GetClipRectMin(),
            .clipMax = ImGui::GetWindowDrawList()->GetClipRectMax()};
  grid.gutter = std::round(grid.cell.x * static_cast<float>(cat(content.highestNumber).size() + 4));
  grid.origin.x += grid.gutter;
  firstVisibleRow_ = std::round(ImGui::GetScrollY() / grid.cell.y);
  rowsPerPage_ = std::max((grid.clipMax.y - grid.clipMin.y) / grid.cell.y - 1, 1.0F);
  probe::fact("first line", static_cast<double>(firstVisibleRow_ + 1));

  std::optional<size_t> clicked;
  if (content.rowCount > 0) {
    scroll(frame, content, grid);
    drawnSize_ = {content.rowCount, columnCount_};
    const float width =
        grid.gutter + grid.cell.x * static_cast<float>(columnCount_ + kMarginColumns);
    const float height = grid.cell.y * static_cast<float>(content.rowCount);
    const ImVec2 space = ImGui::GetContentRegionAvail();
    ImGui::InvisibleButton("area", {std::max(width, space.x), std::max(height, space.y)});
    clicked = track(content, grid, selection);
  }
  const size_t end = std::min(firstVisibleRow_ + rowsPerPage_ + 3, content.rowCount);
  for (size_t row = firstVisibleRow_ - (firstVisibleRow_ > 0); row < end; ++row) {
    const CodeLine line = content.lineAt(row);
    columnCount_ = std::max(columnCount_, std::min(line.text.size(), kMaxColumns));
    grid.drawRow(frame, content, row, line, selection);
  }
  ImGui::EndChild();
  return clicked;
}

} // namespace passwalk::ui
