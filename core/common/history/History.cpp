#include "core/common/history/History.h"

#include "core/common/support/Strings.h"

#include <algorithm>
#include <cassert>
#include <random>

namespace passwalk {

uint64_t newCheckpointToken() {
  std::random_device device;
  return std::uniform_int_distribution<uint64_t>(1)(device);
}

PackedIdentities identitiesOf(const Snapshot& snapshot) {
  PackedIdentities identities{.idLimit = snapshot.idLimit()};
  for (const OpId id : snapshot.preorder()) {
    const Op& op = snapshot.op(id);
    auto& entry = identities.entries.emplace_back(PackedIdentities::Entry{id, op.written, {}});
    for (const Value& value : op.values)
      entry.names.push_back(value.name);
    for (const Block& block : op.blocks)
      entry.labels.push_back(block.label);
  }
  return identities;
}

PassRun PassRun::imported(std::string_view name, std::string scope) {
  PassRun pass;
  pass.name = name;
  pass.scope = std::move(scope);
  pass.canReplay = pass.listsSteps = pass.isRead = false;
  pass.mayMissChanges = true;
  return pass;
}

std::string PassRun::title() const { return scope.empty() ? name : cat(name, " on ", scope); }

std::string_view PassRun::whyNoStep() const {
  if (!caveat.empty())
    return caveat;
  return failed && canReplay ? "no step" : "no change";
}

const Step& PassSegment::step(uint32_t number) const {
  assert(start < number && number <= end() && "the step must be one of this pass");
  return pass->steps[number - start - 1];
}

const PassSegment& Branch::segmentOf(uint32_t step) const {
  assert(0 < step && step <= lastStep() && "the step must be one that a pass made");
  return *std::ranges::lower_bound(segments_, step, {}, &PassSegment::end);
}

Snapshot Branch::before(uint32_t step) const {
  const PassSegment& segment = segmentOf(step);
  return segment.pass->after(step - segment.start - 1);
}

Snapshot Branch::after(uint32_t step) const {
  if (step == 0)
    return input_->snapshot;
  const PassSegment& segment = segmentOf(step);
  return segment.pass->after(step - segment.start);
}

Recipe Branch::recipe(uint32_t step) const {
  assert(step <= lastStep() && "the step must be on this branch");
  Recipe recipe{.start = input_->checkpoint};
  if (isImported(step)) {
    recipe.start = {
        .token = newCheckpointToken(),
        .input = std::make_shared<const Source>(
            cat(baseName(input_->source->name), " (step ", step, ')'), input_->steps->textAt(step)),
        .isUnverified = true,
        .identities = std::make_shared<const PackedIdentities>(identitiesOf(after(step)))};
  } else if (const PassSegment* segment = step == 0 ? nullptr : &segmentOf(step)) {
    const PassRun& pass = *segment->pass;
    recipe = step - segment->start == pass.steps.size()
                 ? Recipe{.start = pass.end}
                 : Recipe{pass.start, pass.pipeline, step - segment->start,
                          pass.rerun ? segment->pass : nullptr, pass.confinement};
  }
  recipe.start.library = libraryAt(step);
  return recipe;
}

std::shared_ptr<const std::string> Branch::libraryAt(uint32_t step) const {
  std::shared_ptr<const std::string> library;
  for (const PassSegment& segment : segments_)
    if (segment.pass->library && segment.end() <= step)
      library = segment.pass->library;
  return library;
}

const std::string& Branch::whyViewOnly(uint32_t step) const {
  return step == 0 ? input_->whyViewOnly : passOf(step).whyViewOnly;
}

absl::Status Branch::requireRealIr(uint32_t step, std::string_view refused) const {
  const std::string& reason = whyViewOnly(step);
  return reason.empty() ? absl::OkStatus()
                        : invalidArgument(refused, " this ", input_->noun, '\n', reason);
}

bool Branch::isImported(uint32_t step) const {
  return step == 0 ? input_->isSeries() : !passOf(step).canReplay;
}

bool Branch::isUnreadable(uint32_t step) const {
  return step == 0 ? input_->isUnreadable : passOf(step).isUnreadable;
}

size_t Branch::lostDumpCount() const {
  return input_->truncatedDumps + input_->isUnreadable +
         std::ranges::count_if(segments_, [](const PassSegment& segment) {
           return segment.stepCount > 0 && segment.pass->isUnreadable;
         });
}

size_t Branch::unreadCount() const {
  return std::ranges::count_if(segments_, [](const PassSegment& segment) {
    return segment.stepCount > 0 && !segment.pass->isRead;
  });
}

Branch Branch::forkAt(uint32_t step) const {
  assert(step <= lastStep() && "a branch forks at one of its own steps");
  Branch fork(input_);
  fork.forkStep_ = step;
  for (const PassSegment& segment : segments_) {
    if (segment.start >= step)
      break;
    fork.segments_.push_back(
        {segment.pass, segment.start, std::min(segment.stepCount, step - segment.start)});
  }
  return fork;
}

void Branch::append(PassReport report, Revisions revisions, Checkpoint start) {
  const Snapshot input = after(lastStep()).revisedBy(std::move(revisions));
  auto pass = std::make_shared<PassRun>(PassRun{std::move(report), std::move(start), input, {}});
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
  assert(stepCount <= pass->steps.size() && "a branch cannot take more steps than the pass has");
  segments_.push_back({std::move(pass), lastStep(), stepCount});
}

void Branch::replace(size_t index, std::shared_ptr<const PassRun> pass) {
  assert(pass->steps.size() == segments_[index].pass->steps.size() &&
         "step numbers must not change");
  segments_[index].pass = std::move(pass);
}

Walk Walk::of(Branch branch) {
  return {std::make_shared<const History>(History{{std::move(branch)}})};
}

} // namespace passwalk
