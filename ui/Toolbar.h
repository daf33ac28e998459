#pragma once

#include "ui/Frame.h"

namespace passwalk::ui {

/// The menus, and the buttons that move through the walk.
void drawToolbar(const Frame& frame);

/// The sheet that lists the keys, if it is asked for.
void drawKeys(const Frame& frame);

} // namespace passwalk::ui
