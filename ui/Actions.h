#pragma once

#include "ui/Frame.h"

namespace passwalk::ui {

/// Something that a menu offers, and a key may do too. Menus, shortcuts and the list of keys are
/// all made from one table of these.
struct Action {
  const char* menu;
  const char* label;
  /// As shown to the user.
  const char* keys = "";
  /// A script, or a draft for the console if it ends in a space. Empty if `effect` does the work.
  std::string_view commands;
  char character = 0;
  /// A GLFW key, and the GLFW modifiers that must be held with it.
  int key = 0;
  int modifiers = 0;
  void (*effect)(ViewState&) = nullptr;
  bool (*isOn)(const SessionState&) = nullptr;

  void perform(const Frame& frame) const;
};

std::span<const Action> actions();

/// Performs the actions whose keys were pressed in this frame.
void handleShortcuts(const Frame& frame);

} // namespace passwalk::ui
