#pragma once

#include "core/client/view/scene/Outline.h"

namespace passwalk {

/// Counts the changes that each folded box hides.
void describeClosedBoxes(Outline& outline, const Subject& subject);

} // namespace passwalk
