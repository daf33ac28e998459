#pragma once

#include "ui/Frame.h"

struct ImGuiInputTextCallbackData;

namespace passwalk::ui {

/// The REPL in the window. It also shows the commands that keys and menus run.
class Console {
public:
  void append(std::span<const StyledText> pieces);
  void draw(const Frame& frame);

private:
  void drawTranscript(const Frame& frame);
  void edit(const Frame& frame, ImGuiInputTextCallbackData& input);
  void completeAtCursor(const Frame& frame, ImGuiInputTextCallbackData& input);

  /// The last line is still open.
  std::deque<std::vector<StyledText>> lines_{1};
  int framesToScroll_ = 0;
  std::string draft_;
  bool movesCursorToEnd_ = false;
  std::vector<std::string> history_;
  /// How far back in the history the draft is from; 0 for a new one.
  size_t recalled_ = 0;
};

} // namespace passwalk::ui
