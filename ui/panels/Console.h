#pragma once

#include "ui/panels/Transcript.h"

struct ImGuiInputTextCallbackData;

namespace passwalk::ui {

/// The REPL in the window. It also shows the commands that keys and menus run.
class Console {
public:
  void append(std::span<const StyledText> pieces) { transcript_.append(pieces); }
  void draw(const Frame& frame);

private:
  void edit(const Frame& frame, ImGuiInputTextCallbackData& input);
  void completeAtCursor(const Frame& frame, ImGuiInputTextCallbackData& input);

  Transcript transcript_;
  std::string draft_;
  bool movesCursorToEnd_ = false;
  std::vector<std::string> history_;
  /// How far back in the history the draft is from; 0 for a new one.
  size_t recalled_ = 0;
};

} // namespace passwalk::ui
