#pragma once

#include "ui/base/state/Frame.h"

namespace passwalk::ui {

/// Draws in one line the path to the selection, or else to what the step is about, such as "main ›
/// backward › layers_13 › attn". It leaves out the outer parts that do not fit in `area`.
void drawBreadcrumb(const Frame& frame, const Rect& area);

} // namespace passwalk::ui
