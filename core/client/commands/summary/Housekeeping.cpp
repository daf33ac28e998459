#include "core/client/commands/summary/Housekeeping.h"

#include "core/client/commands/Search.h"
#include "core/client/commands/summary/RewriteGroups.h"

#include <algorithm>

namespace passwalk {

int64_t stepAtDistance(const SessionState& state, uint32_t from, int64_t distance) {
  if (!state.get<Housekeeping>().isSkipped)
    return from + distance;
  const Branch& branch = state.walk.branch();
  const auto isSkipped = [&](int64_t step) {
    return isHousekeeping(branch.step(step).rule) &&
           std::ranges::none_of(state.get<Breakpoints>().all, [&](const Breakpoint& breakpoint) {
             return breakpoint.stopsAt(branch, step);
           });
  };
  const int direction = distance < 0 ? -1 : 1;
  int64_t step = from;
  while (distance != 0) {
    step += direction;
    if (step <= 0 || step > branch.lastStep())
      break;
    if (!isSkipped(step))
      distance -= direction;
  }
  return step;
}

} // namespace passwalk
