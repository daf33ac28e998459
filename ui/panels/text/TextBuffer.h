#pragma once

#include "core/client/view/scene/TextColumns.h"

#include <cstdint>
#include <string>
#include <vector>

namespace passwalk::ui {

/// A position between two characters. Both numbers count from 0.
struct TextPosition {
  size_t row = 0;
  size_t byte = 0;

  friend auto operator<=>(const TextPosition&, const TextPosition&) = default;
};

struct TextSelection {
  TextPosition anchor;
  TextPosition cursor;

  TextPosition from() const { return std::min(anchor, cursor); }
  TextPosition to() const { return std::max(anchor, cursor); }
  bool empty() const { return anchor == cursor; }
  void collapseTo(TextPosition position) { anchor = cursor = position; }
};

/// The editor's text, with its selection and undo history. A keystroke costs only its own line,
/// whereas ImGui's multi-line field would convert all of the text in each frame.
class TextBuffer {
public:
  enum class Motion : uint8_t {
    Left,
    Right,
    Up,
    Down,
    WordLeft,
    WordRight,
    /// This moves to the line's first word, or from there to column 0.
    LineStart,
    LineEnd,
    TextStart,
    TextEnd,
  };

  explicit TextBuffer(std::string_view text);

  /// There is always at least one line.
  const std::vector<std::string>& lines() const { return lines_; }
  std::string text() const { return between({}, end()); }
  std::string selectedText() const { return between(selection.from(), selection.to()); }
  bool isModified() const { return !done_.empty(); }
  /// The version grows with each change.
  size_t version() const { return version_; }

  void move(Motion motion, bool extends, size_t times = 1);
  void selectAll() { selection = {{}, end()}; }
  /// Replaces the selection with `text`, whose line ends may be CRLF.
  void insert(std::string_view text);
  /// Starts a line that is indented like this one.
  void breakLine();
  /// Erases the selection, or else the text that the motion passes over.
  void erase(Motion motion);
  void undo();
  void redo();

  TextSelection selection;

private:
  struct Edit {
    TextPosition at;
    std::string removed;
    std::string inserted;
  };

  TextPosition end() const { return {lines_.size() - 1, lines_.back().size()}; }
  TextPosition moved(TextPosition position, Motion motion, size_t times) const;
  std::string between(TextPosition from, TextPosition to) const;
  void replace(TextPosition from, std::string_view removed, std::string_view inserted);

  std::vector<std::string> lines_;
  std::vector<Edit> done_;
  std::vector<Edit> undone_;
  size_t version_ = 0;
};

} // namespace passwalk::ui
