// An action is something that a menu offers and a key may trigger. The menus, the shortcuts, the
// palette and the list of keys all come from one table of actions, which the shell fills in.
#pragma once

#include "ui/base/state/ActionId.h"
#include "ui/base/state/Frame.h"

#include <variant>

namespace passwalk::ui {

/// The keys of an action: a typed character, a key with modifiers, both or neither.
struct Shortcut {
  char character = 0;
  /// A GLFW key, and exactly the GLFW modifiers that must be held with it.
  int key = 0;
  int modifiers = 0;

  /// Returns the keys as menus show them, such as "Shift+X" or "/, Ctrl+F".
  std::string label() const;
};

Shortcut ctrl(int key);

struct Action {
  /// Runs statements, up to the first that fails.
  using Run = std::vector<Statement>;
  /// Runs `off` while the action is checked, and `on` otherwise.
  struct Toggle {
    Statement on;
    Statement off;
  };
  /// Runs a pass, and goes to its summary or its first step.
  struct StartPass {
    std::string_view pass;
  };
  /// Opens the palette on a command, and on the first word of its argument if there is one.
  struct Prompt {
    CommandName command;
    std::string_view word{};
  };
  /// Changes the view in this very frame. An action that moves the keyboard focus cannot wait for
  /// the command thread, since the keys that follow it would be taken as shortcuts.
  using ChangeView = void (*)(ViewState&);
  using Predicate = std::function<bool(const Frame&)>;

  ActionId id;
  const char* label;
  Shortcut keys;
  std::variant<Run, Toggle, StartPass, Prompt, ChangeView> effect;
  Predicate checkedIf = nullptr;
  Predicate enabledIf = nullptr;
  /// Whether the action is disabled, and left out of the palette, while no walk is shown.
  bool needsWalk = false;
  const char* menu = "";

  bool isChecked(const Frame& frame) const { return checkedIf && checkedIf(frame); }
  bool isEnabled(const Frame& frame) const;
  void perform(const Frame& frame) const;
};

const Action& actionOf(const Frame& frame, ActionId id);
inline void perform(const Frame& frame, ActionId id) { actionOf(frame, id).perform(frame); }

/// Returns the statements that run `pipeline`, and go to its summary or its first step.
inline std::vector<Statement> startAndStep(std::string_view pipeline) {
  return {call("explore", pipeline)};
}

/// Performs the actions whose keys were pressed in this frame.
void handleShortcuts(const Frame& frame);

} // namespace passwalk::ui
