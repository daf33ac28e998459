#include "ui/Actions.h"

#include "ui/Platform.h"

#include <GLFW/glfw3.h>
#include <imgui.h>

namespace passwalk::ui {

std::span<const Action> actions() {
  // clang-format off
  static const std::vector<Action> all{
      {"File", "Open…", "Ctrl+O", "load ", 0, GLFW_KEY_O, GLFW_MOD_CONTROL},
      {"File", "Export this step…", "Ctrl+E", "export ", 0, GLFW_KEY_E, GLFW_MOD_CONTROL},
      {"File", "Quit", "Ctrl+Q", "quit", 0, GLFW_KEY_Q, GLFW_MOD_CONTROL},

      {"Passes", "Fold constants", "F", "start fold; step", 'f'},
      {"Passes", "Wrap ops in islands", "W", "start wrap-islands; step", 'w'},
      {"Passes", "Clone replicas", "C", "start clone-replicas; step", 'c'},
      {"Passes", "Propagate shardings", "S", "start propagate; step", 's'},
      {"Passes", "Start a pipeline…", "R", "start ", 'r'},
      {.menu = "Passes", .label = "Find a pass", .keys = "P", .character = 'p',
       .effect = [](ViewState& view) {
         view.focusesPassFilter = true;
         view.framesWithoutKeys = 3;
       }},

      {"Walk", "Next step", "→", "step", 0, GLFW_KEY_RIGHT},
      {"Walk", "Previous step", "←", "back", 0, GLFW_KEY_LEFT},
      {"Walk", "End of the pass", "Shift+→", "next", 0, GLFW_KEY_RIGHT, GLFW_MOD_SHIFT},
      {"Walk", "Start of the pass", "Shift+←", "prev", 0, GLFW_KEY_LEFT, GLFW_MOD_SHIFT},
      {"Walk", "Next breakpoint", "B", "continue", 'b'},
      {"Walk", "Find ops…", "/", "find ", '/'},
      {"Walk", "The input", "Home", "goto 0", 0, GLFW_KEY_HOME},
      {"Walk", "The last step", "End", "goto end", 0, GLFW_KEY_END},

      {"View", "Fit the graph", "0", "zoom fit", '0'},
      {"View", "Zoom to the changes", "Z", "zoom changes", 'z'},
      {"View", "Zoom in", "+", "zoom in", '+'},
      {"View", "Zoom out", "−", "zoom out", '-'},
      {.menu = "View", .label = "Large graphs: near the changes", .commands = "view changes",
       .isOn = [](const SessionState& state) {
         return !state.view.wholeGraph && !state.view.expandAll;
       }},
      {.menu = "View", .label = "Large graphs: whole", .commands = "view whole",
       .isOn = [](const SessionState& state) { return state.view.wholeGraph; }},
      {.menu = "View", .label = "A box for every op", .commands = "view all",
       .isOn = [](const SessionState& state) { return state.view.expandAll; }},
      {.menu = "View", .label = "Dark colours", .commands = "theme dark",
       .isOn = [](const SessionState& state) { return !state.hasLightTheme; }},
      {.menu = "View", .label = "Light colours", .commands = "theme light",
       .isOn = [](const SessionState& state) { return state.hasLightTheme; }},
      {"View", "IR", "1", "tab ir", '1'},
      {.menu = "View", .label = "Console", .keys = ":", .character = ':',
       .effect = [](ViewState& view) { view.openConsole(""); }},
      {"View", "Problems", "3", "tab problems", '3'},
      {"View", "Collectives", "4", "tab collectives", '4'},

      {.menu = "Help", .label = "Keys", .keys = "?", .character = '?',
       .effect = [](ViewState& view) { view.sheet = view.sheet == Sheet::Keys ? Sheet::None : Sheet::Keys; }},
      {"Help", "Commands", "", "tab console; help"},
  };
  // clang-format on
  return all;
}

void Action::perform(const Frame& frame) const {
  if (effect)
    effect(frame.view);
  else if (commands.ends_with(' '))
    frame.view.openConsole(std::string(commands));
  else
    frame.commands.submitText(commands);
}

void handleShortcuts(const Frame& frame) {
  ImGuiIO& io = ImGui::GetIO();
  const int modifiers = (io.KeyCtrl ? GLFW_MOD_CONTROL : 0) | (io.KeyShift ? GLFW_MOD_SHIFT : 0) |
                        (io.KeyAlt ? GLFW_MOD_ALT : 0);
  // These keys leave a text field, and ImGui takes two frames to say so.
  if (io.WantTextInput &&
      (Platform::wasPressed(GLFW_KEY_ESCAPE) || Platform::wasPressed(GLFW_KEY_ENTER)))
    frame.view.framesWithoutKeys = 2;
  for (const Action& action : actions()) {
    if (io.WantTextInput && action.modifiers != GLFW_MOD_CONTROL)
      continue;
    // Shift decides a letter's case, so that Caps Lock changes nothing.
    const bool isTyped =
        action.character != 0 && std::ranges::any_of(io.InputQueueCharacters, [&](ImWchar typed) {
          return typed < 0x80 &&
                 (io.KeyShift ? std::toupper(typed) : std::tolower(typed)) == action.character;
        });
    if (isTyped || (Platform::wasPressed(action.key) && action.modifiers == modifiers))
      action.perform(frame);
  }
  if (!io.WantTextInput)
    io.ClearInputCharacters();
}

} // namespace passwalk::ui
