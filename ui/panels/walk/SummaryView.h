// The parts of the step panel that are about a pass as a whole.
#pragma once

#include "core/client/commands/summary/Summary.h"
#include "ui/base/state/Frame.h"

namespace passwalk::ui {

/// Draws the groups of rewrites, each of which leads to its example, and the counts of ops.
void drawSummary(const Frame& frame, const Summary& summary);

/// Draws the place of the current step in its group, with the ways to the other members and to the
/// summary of its pass.
void drawPlaceInPass(const Frame& frame);

} // namespace passwalk::ui
