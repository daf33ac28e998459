#pragma once

#include "ui/shell/PanelTable.h"

namespace passwalk::ui {

/// Decides which panels are idle in a window of this size.
void markIdlePanels(const SessionState& state, ViewState& view, Point window, float scale);

/// Divides the window among the panels for one frame. The areas tile the window.
class Docks {
public:
  /// A line between panels that the user can drag.
  struct Border {
    std::string name;
    /// Either its width or its height is 0.
    Rect line;
    /// The panel or dock that it resizes, and the size which that has now, in screen pixels.
    std::string_view resized;
    double size;
    /// This is -1 if the size shrinks as the line moves right or down, and else 1.
    int direction;
  };

  Docks(const SessionState& state, ViewState& view, Point window, float scale);

  Rect toolbar;
  Rect status;
  /// While the welcome screen is shown, it replaces all panels that need a walk.
  Rect welcome;
  /// The area of each panel that is shown, by name. The tabs share that of `kLowerDock`.
  std::map<std::string_view, Rect> areas;
  std::vector<Border> borders;

private:
  double px(double standard) const;
  /// Returns the size that the user gave `name`, or else `automatic`, within the bounds.
  double sizeOf(std::string_view name, double automatic, double min, double max) const;
  /// Cuts a column off `rest`, unless all of its panels are hidden.
  void addColumn(Dock dock, Rect& rest, double automaticWidth, double automaticShare);
  void stack(std::span<const PanelInfo* const> column, Rect rest);
  void addLower(Rect& rest, double columnHeight, bool showsWalk);

  const SessionState& state_;
  ViewState& view_;
  float scale_;
};

} // namespace passwalk::ui
