#include "core/commands/Session.h"

#include "core/graph/OpStory.h"
#include "core/support/Files.h"
#include "core/support/Status.h"

namespace passwalk {

absl::Status Session::load(const std::string& path) {
  engine.warmUp();
  PASSWALK_LET(content, readFile(path));
  PASSWALK_LET(input, engine.load({path == "-" ? "<stdin>" : path, std::move(content)}, task));
  if (!input->warnings.empty())
    out.complain(describe(input->warnings, *input->source));
  if (input->snapshot.opCount() == 1)
    out.complain(cat(printable(input->source->name), ": warning: it holds no ops"));
  state.walk = {.history = std::make_shared<const History>(History{{Branch(input)}})};
  state.selected = kNoOp;
  state.view.folds.clear();
  state.view.revealed = kNoOp;
  return absl::OkStatus();
}

absl::Status Session::run(const std::string& pipeline, bool keepCheckpoints) {
  Walk& walk = state.walk;
  const bool extends = walk.step == walk.branch().lastStep() &&
                       (walk.branch().legs().empty() || !walk.branch().legs().back().pass->failed);
  Branch branch = extends ? walk.branch() : walk.branch().forkAt(walk.step);
  const size_t earlierLegs = branch.legs().size();
  absl::Status ran = engine.run(branch, pipeline, task, keepCheckpoints);
  if (branch.legs().size() == earlierLegs)
    return ran;

  auto history = std::make_shared<History>(*walk.history);
  if (extends) {
    history->branches[walk.branchIndex] = std::move(branch);
  } else {
    walk.branchIndex = history->branches.size();
    history->branches.push_back(std::move(branch));
  }
  walk.history = std::move(history);

  for (const Leg& leg : std::span(walk.branch().legs()).subspan(earlierLegs)) {
    const std::string problems = describe(leg.pass->problems, *walk.branch().input().source);
    if (leg.pass->failed)
      return absl::AbortedError(cat(problems, problems.empty() ? "" : "\n", leg.pass->name,
                                    " failed after ", counted(leg.stepCount, "step")));
    if (!problems.empty())
      out.complain(problems);
  }
  return ran;
}

void Session::goTo(uint32_t step) {
  Walk& walk = state.walk;
  // An op that a step erases stays selected for that step, where it is still drawn.
  if (state.selected != kNoOp && !(step > 0 && walk.branch().before(step).find(state.selected))) {
    const uint32_t from = walk.snapshot().find(state.selected) ? walk.step : walk.step - 1;
    state.selected = follow(walk.branch(), state.selected, from, step);
  }
  state.view.revealed = kNoOp;
  walk.step = step;
}

void Session::switchTo(size_t branchIndex, uint32_t step) {
  // Branches give out ids independently, so only those of the input name the same op on both.
  if (!state.walk.branch().input().snapshot.find(state.selected))
    state.selected = kNoOp;
  state.walk.branchIndex = branchIndex;
  state.walk.step = 0;
  goTo(step);
}

absl::StatusOr<Listing> Session::listing(uint32_t step, ValueNaming naming) {
  return engine.print(state.walk.branch().recipe(step), naming, task);
}

absl::Status Session::ensurePasses() {
  if (state.passes)
    return absl::OkStatus();
  PASSWALK_LET(passes, engine.listPasses(task));
  state.passes = std::make_shared<const std::vector<PassDescription>>(std::move(passes));
  return absl::OkStatus();
}

bool isBadRequest(const absl::Status& status) { return absl::IsInvalidArgument(status); }

} // namespace passwalk
