// The one place where panels are registered. The layout, the tab bar, the Window menu, the `tab`,
// `panel` and `resize` commands and the saved window state all follow from this table.
#pragma once

#include "ui/base/state/Action.h"
#include "ui/base/state/Panel.h"

namespace passwalk::ui {

enum class Dock : uint8_t {
  /// The columns stack their panels in the order of the table. The user can hide each of them.
  Left,
  Right,
  /// The dock below the graph shows one of its panels at a time, as tabs.
  Lower,
  /// Each of the other docks shows one panel at most. A lesson takes the left column's place.
  Lesson,
  AboveGraph,
  Graph,
};

/// The names of the columns, as `resize` and window.json spell them.
constexpr std::string_view kLeftDock = "left";
constexpr std::string_view kRightDock = "right";

struct PanelInfo {
  /// The name in commands, in window.json and in the window's tests.
  std::string_view name;
  Dock dock;
  std::unique_ptr<Panel> (*make)();
  /// The label of the tab and of the item in the Window menu, and that item's shortcut.
  const char* title = "";
  Shortcut keys{};

  /// Whether a tab is disabled while there is no walk.
  bool needsWalk = true;
  /// If set, a tab's menu item and shortcut call this instead of running `tab`.
  Action::ChangeView open = nullptr;

  /// Returns the part of its column's height that the panel gets until the user resizes it. It is
  /// null for exactly one panel of each column, which gets the rest.
  double (*share)(const SessionState&, ViewState&) = nullptr;
  /// Returns whether the panel has so little to say that it takes no room. `isShort` says that the
  /// window is too low for all panels.
  bool (*isIdle)(const SessionState&, bool isShort) = nullptr;

  bool isInColumn() const { return dock == Dock::Left || dock == Dock::Right; }
};

/// Returns the rows in the order in which the panels are drawn.
std::span<const PanelInfo> panelTable();
const PanelInfo& firstPanelIn(Dock dock);

/// These return the names that `tab`, `panel` and `resize` take.
std::vector<std::string_view> tabNames();
std::vector<std::string_view> hideableNames();
std::vector<std::string_view> resizableNames();

struct PanelInstance {
  const PanelInfo& info;
  std::unique_ptr<Panel> panel;
};

} // namespace passwalk::ui
