#pragma once

#include "ui/base/state/Frame.h"

namespace passwalk::ui {

/// Lists the hunks of a large step or comparison, with alike ones as one entry. The chosen hunk
/// also lists its ops. Returns false, and draws nothing, if the changes are better listed op by op.
bool drawHunks(const Frame& frame);

} // namespace passwalk::ui
