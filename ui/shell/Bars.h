// The bars that frame the panels. Each has a source file of its own.
#pragma once

#include "ui/shell/PanelTable.h"

namespace passwalk::ui {

/// Draws the menus, the buttons that move through the walk, and the choice between side by side and
/// overlay.
void drawToolbar(const Frame& frame);

/// Draws the tab bar of the lower dock, with the buttons that enlarge and hide the dock. The tools
/// of the `current` tab come before those, if they fit.
void drawTabs(const Frame& frame, std::span<const PanelInstance> panels, const Panel& current);

/// Draws the tabs at the start of the status bar, for while their dock is closed.
void drawClosedTabs(const Frame& frame, std::span<const PanelInstance> panels);

/// Draws one line on what matters most now: work in progress, an error, a changed file, or the
/// keys.
void drawStatusBar(const Frame& frame, bool isFileStale);

} // namespace passwalk::ui
