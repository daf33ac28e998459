#pragma once

#include "ui/base/state/Frame.h"
#include "ui/panels/text/Syntax.h"
#include "ui/panels/text/TextBuffer.h"

namespace passwalk::ui {

struct CodeLine {
  std::string_view text{};
  /// The line number is 0 if none is shown.
  size_t number = 0;
  Status status = Status::Unchanged;
  /// These are views into `text`: the words that differ from the line's other version, and the
  /// names of the selected op's values.
  std::span<const std::string_view> changedWords{};
  std::span<const std::string_view> highlightedWords{};
  /// The part of `text` that an error is about. It may be empty, at the line's end.
  std::optional<std::string_view> error{};
  bool isCurrent = false;
  /// A gap stands for lines that are left out.
  bool isGap = false;
  /// A line with a remark has a mark in the gutter, and the remark after its text.
  std::string_view remark{};
  /// This gives the syntax colours.
  std::function<decltype(ui::firstToken)> firstToken = ui::firstToken;
};

/// Draws lines of MLIR with numbers and syntax colours, and lets the mouse select text. A frame
/// costs only the lines in view.
class CodeView {
public:
  struct Content {
    size_t rowCount = 0;
    size_t highestNumber = 0;
    /// What it returns must stay valid until the next call.
    absl::FunctionRef<CodeLine(size_t row)> lineAt;
    bool showsCursor = false;
    bool isFaded = false;
  };

  /// Fills the rest of the panel. Returns the row that was clicked, unless text was selected.
  std::optional<size_t> draw(const Frame& frame, const Content& content, TextSelection& selection);

  /// These take effect in the next frames. `scrollTo` puts the row near the top.
  void scrollTo(size_t row) { scrollTarget_ = {{row, 0}, ScrollTarget::AtTop}; }
  void showRow(size_t row) { scrollTarget_ = {{row, 0}, ScrollTarget::Row}; }
  void showPosition(TextPosition position) { scrollTarget_ = {position, ScrollTarget::Position}; }
  void scrollByPages(int pages) { pages_ += pages; }

  size_t firstVisibleRow() const { return firstVisibleRow_; }
  size_t rowsPerPage() const { return rowsPerPage_; }

private:
  enum class ScrollTarget : uint8_t { AtTop, Row, Position };
  struct Grid;

  void scroll(const Frame& frame, const Content& content, const Grid& grid);
  std::optional<size_t> track(const Content& content, const Grid& grid, TextSelection& selection);

  std::optional<std::pair<TextPosition, ScrollTarget>> scrollTarget_;
  int pages_ = 0;
  /// The widest line that has been in view, so that no frame has to measure all.
  size_t columnCount_ = 0;
  /// ImGui cannot scroll to a place before it has seen how large the text is.
  std::pair<size_t, size_t> drawnSize_;
  size_t firstVisibleRow_ = 0;
  size_t rowsPerPage_ = 1;
  bool isDragging_ = false;
};

} // namespace passwalk::ui
