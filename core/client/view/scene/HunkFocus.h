// Narrows the picture of a large diff to one of its hunks.
#pragma once

#include "core/client/view/scene/ViewOptions.h"

namespace passwalk {

/// Returns the subject's hunks, in an order that follows the roles of ops in a model.
std::shared_ptr<const Hunks> hunksOf(const Subject& subject);
/// Does the same, but returns null if the subject is better listed op by op.
std::shared_ptr<const Hunks> hunksToList(const Subject& subject);

/// Sets `subject.hunk` to the chosen hunk, and returns the options that draw it. If none is chosen
/// and the changes are too many and too scattered for one picture, it takes that of the revealed op
/// or else the first.
ViewOptions focusOnHunk(Subject& subject, ViewOptions options);

} // namespace passwalk
