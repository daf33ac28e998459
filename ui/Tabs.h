#pragma once

#include "ui/Frame.h"

namespace passwalk::ui {

/// The row of tabs that heads the lower panel, with the buttons that enlarge and hide it.
void drawTabs(const Frame& frame, size_t problemCount);

} // namespace passwalk::ui
