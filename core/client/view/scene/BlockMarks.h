// Shows on the boxes of blocks what a step did to them.
#pragma once

#include "core/client/view/scene/Outline.h"

namespace passwalk {

/// Marks the blocks that have come or gone as added or removed, and says in their captions which
/// block they were split off or merged into.
void markBlocks(Outline& outline, const Subject& subject);

} // namespace passwalk
