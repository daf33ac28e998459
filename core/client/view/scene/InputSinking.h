#pragma once

#include "core/client/view/scene/Wiring.h"

namespace passwalk {

/// Moves each argument into the deepest graph or large island that holds all its users, so that it
/// can be drawn beside them.
void sinkInputs(Outline& outline, const Wiring& wiring, const Subject& subject);

} // namespace passwalk
