#include "core/graph/History.h"

#include "core/support/Words.h"

#include <algorithm>

namespace passwalk {

std::string PassRun::title() const {
  return dumped && !dumped->scope.empty() ? cat(name, " on ", dumped->scope) : name;
}

std::string_view PassRun::whyNoStep() const {
  if (dumped && !dumped->doubt.empty())
    return dumped->doubt;
  return failed && !dumped ? "no step" : "no change";
}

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
  return {leg.pass->start, leg.pass->pipeline, step - leg.start,
          leg.pass->rerun ? leg.pass : nullptr};
}

const std::string& Branch::whyViewOnly(uint32_t step) const {
  static const std::string none;
  if (step == 0)
    return input_->whyViewOnly;
  const std::optional<Dumped>& dumped = legOf(step).pass->dumped;
  return dumped ? dumped->whyViewOnly : none;
}

size_t Branch::unreadCount() const {
  return std::ranges::count_if(
      legs_, [](const Leg& leg) { return leg.stepCount > 0 && !leg.pass->isRead(); });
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
  auto pass =
      std::make_shared<PassRun>(PassRun{std::move(report), std::move(start), input, {}, {}});
  for (const Step& step : pass->steps)
    for (const Change& change : step.changes)
      pass->totals.add(change);
  append(std::move(pass));
}

void Branch::append(std::shared_ptr<const PassRun> pass) {
  const auto stepCount = static_cast<uint32_t>(pass->steps.size());
  append(std::move(pass), stepCount);
}

void Branch::append(std::shared_ptr<const PassRun> pass, uint32_t stepCount) {
  legs_.push_back({std::move(pass), lastStep(), stepCount});
}

} // namespace passwalk
