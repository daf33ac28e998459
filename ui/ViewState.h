#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace passwalk::ui {

enum class Tab : uint8_t { Ir, Console, Problems, Collectives };
enum class Zoom : uint8_t { Fit, Changes, In, Out };

/// What the window remembers beyond the session, and what one panel asks of another.
struct ViewState {
  /// In pixels of a standard display.
  float leftWidth = 270;
  float rightWidth = 330;
  float bottomHeight = 215;
  float passesHeight = 330;
  float stepHeight = 400;

  Tab tab = Tab::Ir;
  bool showsKeys = false;
  bool animates = true;

  /// Requests, each cleared by the panel that meets it.
  std::optional<Zoom> zoom;
  /// Puts the cursor in the console, after this text.
  std::optional<std::string> consoleDraft;
  bool focusesPassFilter = false;
  /// Focus takes frames to move. Keys typed meanwhile wait, so that they are not taken as
  /// shortcuts.
  int framesWithoutKeys = 0;

  void openConsole(std::string draft) {
    tab = Tab::Console;
    consoleDraft = std::move(draft);
    framesWithoutKeys = 3;
  }
};

} // namespace passwalk::ui
