#pragma once

#include "core/cost/Analysis.h"

namespace passwalk::cost {

/// Largest first.
std::vector<sharding::Collective> listCollectives(const Analysis& analysis);
std::vector<sharding::ValueCost> listValues(const Program& program, const Origins& origins);

} // namespace passwalk::cost
