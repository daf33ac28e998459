// Finds which added ops take the place of which removed ones.
#pragma once

#include "core/common/diff/Diff.h"

namespace passwalk {

/// Returns links from removed ops to added ones, those between the most similar ops first.
///
/// An added op gets one origin, if any can be found. The evidence is, in this order: a derivation,
/// a symbol, a location that only one removed op has, a user that now uses the one for the other, a
/// like op at the same place in the text, and a location that several share. A removed op that is
/// the origin of none is linked to one op that was made from it. So the links form small stars, and
/// never a chain through the graph. The time is linear in the changes and their operands.
std::vector<Derivation> findOrigins(const Diff& diff);

} // namespace passwalk
