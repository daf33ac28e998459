#include "core/graph/History.h"

#include <algorithm>

namespace passwalk {

const Leg& Branch::legOf(uint32_t step) const {
  return *std::ranges::lower_bound(legs_, step, {}, &Leg::end);
}

Snapshot Branch::before(uint32_t step) const {
  const Leg& leg = legOf(step);
  return leg.pass->after(step - leg.start - 1);
}

Snapshot Branch::after(uint32_t step) const {
  if (step == 0)
    return input_->snapshot;
  const Leg& leg = legOf(step);
  return leg.pass->after(step - leg.start);
}

Recipe Branch::recipe(uint32_t step) const {
  if (step == 0)
    return {.start = input_->checkpoint};
  const Leg& leg = legOf(step);
  if (step - leg.start == leg.pass->steps.size())
    return {.start = leg.pass->end};
  return {leg.pass->start, leg.pass->pipeline, step - leg.start};
}

Branch Branch::forkAt(uint32_t step) const {
  Branch fork(input_);
  fork.forkStep_ = step;
  for (const Leg& leg : legs_) {
    if (leg.start >= step)
      break;
    fork.legs_.push_back({leg.pass, leg.start, std::min(leg.stepCount, step - leg.start)});
  }
  return fork;
}

void Branch::append(PassReport report, Revisions revisions, Checkpoint start) {
  const Snapshot input = after(lastStep()).revisedBy(std::move(revisions));
  auto pass = std::make_shared<PassRun>(PassRun{std::move(report), std::move(start), input, {}});
  for (const Step& step : pass->steps)
    for (const Change& change : step.changes)
      pass->totals.add(change);
  const auto stepCount = static_cast<uint32_t>(pass->steps.size());
  legs_.push_back({std::move(pass), lastStep(), stepCount});
}

} // namespace passwalk
