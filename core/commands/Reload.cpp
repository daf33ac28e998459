#include "core/commands/Reload.h"

#include "core/commands/Branches.h"
#include "core/commands/Comparison.h"
#include "core/commands/Narration.h"
#include "core/diff/Matching.h"
#include "core/load/Open.h"
#include "core/load/StepText.h"
#include "core/load/log/LogReader.h"
#include "core/support/Folders.h"
#include "core/support/Status.h"

namespace passwalk {
namespace {

/// What a step is called in any run of its pass.
std::string signatureOf(const Branch& branch, uint32_t number) {
  const Step& step = branch.step(number);
  const Op* subject = branch.isRead(number) ? branch.before(number).find(step.subject) : nullptr;
  return cat(step.rule, ' ', subject ? subject->title() : "");
}

/// The step of `now` that stands for `step` of `old`: the nearest one of that pass that does the
/// same to the same op, or else the one as far into the pass.
uint32_t counterpartOf(const Branch& old, uint32_t step, const Branch& now) {
  if (step == 0)
    return 0;
  const Leg& was = old.legOf(step);
  const size_t legIndex = &was - old.legs().data();
  if (legIndex >= now.legs().size())
    return now.lastStep();
  const Leg& is = now.legs()[legIndex];
  if (is.stepCount == 0 || (step == was.end() && was.isWhole()))
    return is.end();
  const uint32_t asFar = std::min(is.start + step - was.start, is.end());
  const std::string signature = signatureOf(old, step);
  for (uint32_t distance = 0; distance < is.stepCount; ++distance)
    for (const uint32_t candidate : {asFar + distance, asFar - distance})
      if (is.start < candidate && candidate <= is.end() && signatureOf(now, candidate) == signature)
        return candidate;
  return asFar;
}

class Replayer {
public:
  Replayer(Session& session, const History& old, Branch opened) : session_(session), old_(old) {
    now_.branches.push_back(std::move(opened));
  }

  absl::StatusOr<History> run() {
    for (size_t index = 0; index < old_.branches.size(); ++index) {
      if (index > 0)
        PASSWALK_TRY(fork(index));
      for (const Leg& leg : ownLegs(old_.branches[index]))
        if (!leg.pass->dumped && !replay(*leg.pass, now_.branches[index]))
          break;
      PASSWALK_TRY(session_.task.check());
    }
    return std::move(now_);
  }

private:
  absl::Status fork(size_t index) {
    const size_t parentIndex = parentOf(old_, index);
    Branch& parent = now_.branches[parentIndex];
    const uint32_t step =
        counterpartOf(old_.branches[parentIndex], old_.branches[index].forkStep(), parent);
    if (parent.unreadCount() > 0)
      PASSWALK_TRY(load::readSteps(session_.engine, parent, 0, step, session_.task));
    now_.branches.push_back(parent.forkAt(step));
    return absl::OkStatus();
  }

  /// Returns whether the branch can go on.
  bool replay(const PassRun& pass, Branch& branch) {
    const uint32_t last = branch.lastStep();
    absl::Status status;
    if (pass.isEdit())
      status = refusal("an edit does not carry over to another text");
    else if (!branch.whyViewOnly(last).empty())
      status = refusal("the IR is view-only now");
    else
      status = session_.engine.runFrom(load::recipeOf(branch, last), branch, pass.pipeline,
                                       session_.task, /*keepCheckpoints=*/true);
    if (status.ok() && !branch.legs().empty() && branch.legs().back().pass->failed) {
      if (!pass.failed)
        session_.out.complain(cat(pass.name, " fails now"));
      return false;
    }
    if (!status.ok() && session_.task.check().ok())
      session_.out.complain(cat("branch ", &branch - now_.branches.data() + 1, " ends before ",
                                pass.name, ": ", messageOf(status)));
    return status.ok();
  }

  Session& session_;
  const History& old_;
  History now_;
};

absl::StatusOr<Walk> counterpartOf(Session& session, Walk place,
                                   const std::shared_ptr<const History>& history) {
  place.step = counterpartOf(place.branch(), place.step, history->branches[place.branchIndex]);
  place.history = history;
  return withStepRead(session, place);
}

/// The id in `now` of each op of `old` that it still has. Lines shift, so locations tell nothing.
absl::flat_hash_map<OpId, OpId> counterpartsOf(const Snapshot& old, const Snapshot& now) {
  absl::flat_hash_map<OpId, OpId> ids;
  const std::vector<OpId> earlier = matchOps(old, now, Locations::Ignore);
  for (uint32_t index = 0; index < earlier.size(); ++index)
    if (earlier[index] != kNoOp)
      ids[earlier[index]] = OpId{index};
  // An op whose surroundings have all changed is still known by its name and its result's.
  absl::flat_hash_map<std::string, OpId> unmatched;
  for (const OpId id : now.preorder())
    if (earlier[indexOf(id)] == kNoOp)
      if (const auto [entry, isNew] = unmatched.emplace(now.op(id).title(), id); !isNew)
        entry->second = kNoOp;
  for (const OpId id : old.preorder())
    if (const auto found = ids.contains(id) ? unmatched.end() : unmatched.find(old.op(id).title());
        found != unmatched.end() && found->second != kNoOp)
      ids[id] = std::exchange(found->second, kNoOp);
  return ids;
}

/// What is pinned, highlighted or isolated, as far as `walk` still has those ops.
Whereabouts carriedOver(const Whereabouts& old, const Walk& walk) {
  const Branch& was = old.walk.branch();
  const Branch& is = walk.branch();
  Snapshot matched;
  absl::flat_hash_map<OpId, OpId> ids;
  const auto carry = [&](const Anchor& anchor) -> std::optional<Anchor> {
    const uint32_t step = counterpartOf(was, std::min(anchor.step, was.lastStep()), is);
    if (!is.isRead(step))
      return std::nullopt;
    if (std::exchange(matched, anchor.snapshot) != anchor.snapshot)
      ids = counterpartsOf(anchor.snapshot, is.after(step));
    if (!ids.contains(anchor.spot.op))
      return std::nullopt;
    return Anchor{{ids.at(anchor.spot.op), anchor.spot.value}, step, is.after(step)};
  };
  Whereabouts now{.walk = walk};
  for (const Anchor& pin : old.pins)
    if (const std::optional<Anchor> carried = carry(pin))
      now.pins.push_back(*carried);
  if (old.highlight)
    if (const std::optional<Anchor> root = carry(old.highlight->first))
      now.highlight = {*root, old.highlight->second};
  if (old.isolated)
    now.isolated = carry(*old.isolated);
  return now;
}

} // namespace

absl::Status reload(Session& session, std::string_view) {
  SessionState& state = session.state;
  const uint64_t stamp = stampOf(state.path);
  if (state.fileStamp == 0)
    return refusal("this input ", state.path.empty()
                                      ? "has no file"
                                      : "came through a pipe, which cannot be read twice");
  if (state.isSavedWalk) {
    PASSWALK_TRY(session.load(std::string(state.path)));
    tellPosition(session.out, state.walk);
    return absl::OkStatus();
  }
  PASSWALK_LET(opened, load::open(session.engine, state.path, session.task));
  const Walk old = state.walk;
  PASSWALK_LET(replayed, Replayer(session, *old.history, std::move(opened)).run());
  const auto history = std::make_shared<const History>(std::move(replayed));
  PASSWALK_LET(walk, counterpartOf(session, old, history));
  if (state.comparison) {
    PASSWALK_LET(base, counterpartOf(session, state.comparison->base, history));
    state.comparison = std::make_shared<const Comparison>(compared(base, walk));
  }

  for (auto* marks : {&state.bookmarks, &state.notes})
    for (Bookmark& mark : *marks) {
      mark.step = counterpartOf(old.history->branches[mark.branchIndex], mark.step,
                                history->branches[mark.branchIndex]);
      mark.branchIndex = ownerOf(*history, mark.branchIndex, mark.step);
    }
  // An op that this step erases is still drawn, and may be the selected one.
  absl::flat_hash_map<OpId, OpId> ids = counterpartsOf(old.snapshot(), walk.snapshot());
  if (state.selected != kNoOp && !old.snapshot().find(state.selected) && old.step > 0 &&
      walk.step > 0)
    ids.merge(counterpartsOf(old.branch().before(old.step), walk.branch().before(walk.step)));
  session.renameOps([&](OpId id) { return ids.contains(id) ? ids.at(id) : kNoOp; });
  if (session.whereabouts.walk)
    session.whereabouts = carriedOver(session.whereabouts, walk);
  state.walk = walk;
  state.fileStamp = stamp;
  state.checks = nullptr;
  session.warnAbout(walk.branch().input());
  tellPosition(session.out, walk);
  return absl::OkStatus();
}

bool holdsEdits(const History& history) {
  return std::ranges::any_of(history.branches, [](const Branch& branch) {
    return std::ranges::any_of(branch.legs(), [](const Leg& leg) { return leg.pass->isEdit(); });
  });
}

} // namespace passwalk
