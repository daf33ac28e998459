#pragma once

#include "core/client/view/scene/Outline.h"

namespace passwalk {

/// Makes the caption of each folded box say what it hides: its main op, its shapes in and out, its
/// parameters, and its collectives and changes. This takes one pass over the ops of the outline. In
/// a partial outline it looks only a bounded way into each box, and says no more than it has seen.
void describeClosedBoxes(Outline& outline, const Subject& subject);

} // namespace passwalk
