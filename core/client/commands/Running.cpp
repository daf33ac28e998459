#include "core/client/commands/Running.h"

#include "core/client/commands/Printing.h"
#include "core/client/commands/Selection.h"
#include "core/client/commands/summary/Housekeeping.h"
#include "core/client/commands/summary/SummaryPrinting.h"
#include "core/common/support/Status.h"

#include <absl/strings/ascii.h>

#include <cassert>

namespace passwalk {
namespace {

enum class Landing : uint8_t { Start, End, FirstLook };

/// Goes from the start of passes that have just run to their first step or to their summary.
absl::Status land(Session& session, std::string_view pipeline, PassRange passes, Landing landing) {
  constexpr size_t kSmallGraphOps = 150;
  SessionState& state = session.state;
  const uint32_t start = state.walk.step;
  const uint32_t end = state.walk.branch().lastStep();
  const bool isSmall = state.walk.snapshot().opCount() <= kSmallGraphOps;
  if (start == end)
    return session.goTo(end);
  if (landing == Landing::FirstLook && isSmall && end - start <= kFewSteps)
    return arriveAt(session, std::min<int64_t>(stepAtDistance(state, start, 1), end));
  // A lesson, whose work is confined, says in its own words what there is to see.
  if (landing == Landing::End && FileAccess::current().confinement)
    return session.goTo(end);

  const SummaryRequest request{passes, std::string(pipeline),
                               /*wasAskedFor=*/landing == Landing::FirstLook};
  // The user's own comparison stays, and a single small step is its own summary.
  if (isComparing(state) || (isSmall && end == start + 1)) {
    RETURN_IF_ERROR(session.goTo(end));
    ASSIGN_OR_RETURN(auto comparison, summarize(session, request));
    printSummary(session.out, *comparison.summary);
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(auto summary, showSummary(session, request));
  printSummary(session.out, *summary);
  return absl::OkStatus();
}

absl::Status runOnWalk(Session& session, std::string_view pipeline, Landing landing) {
  RETURN_IF_ERROR(session.readFromStart(session.state.walk.step));
  const Walk before = session.state.walk;
  absl::Status status = session.run(std::string(pipeline));
  const Walk& walk = session.state.walk;
  if (walk.branchIndex == before.branchIndex &&
      walk.branch().segments().size() == before.branch().segments().size())
    return status;

  const std::vector<PassSegment>& segments = walk.branch().segments();
  size_t earlierSegments = before.branch().segments().size();
  if (walk.branchIndex != before.branchIndex) {
    earlierSegments = before.branch().forkAt(before.step).segments().size();
    printNewBranch(session.out, before, walk);
  }
  for (const PassSegment& segment : std::span(segments).subspan(earlierSegments))
    printPass(session.out, segment);

  if (status.ok() && landing != Landing::Start)
    return land(session, pipeline, {earlierSegments, segments.size() - 1}, landing);
  if (landing == Landing::End || segments.back().pass->failed)
    RETURN_IF_ERROR(session.goTo(walk.branch().lastStep()));
  if (const Problem* error = firstErrorOf(*segments.back().pass);
      error && segments.back().pass->failed && walk.snapshot().find(error->op))
    session.state.selected = session.state.view.revealed = error->op;
  return status;
}

absl::Status runAndNoteCrash(Session& session, std::string_view pipeline, Landing landing) {
  const uint32_t start = session.state.walk.step;
  absl::Status status = runOnWalk(session, pipeline, landing);
  if (absl::IsInternal(status)) {
    auto& crash = session.get<LastCrash>();
    crash.walk = session.state.walk;
    crash.start = start;
    crash.pipeline = pipeline;
    crash.confinement = FileAccess::current().confinement;
  }
  return status;
}

} // namespace

absl::Status runAndReport(Session& session, std::string_view pipeline, bool goesToEnd) {
  return runAndNoteCrash(session, pipeline, goesToEnd ? Landing::End : Landing::Start);
}

absl::Status explore(Session& session, std::string_view pipeline) {
  return runAndNoteCrash(session, pipeline, Landing::FirstLook);
}

const Problem* firstErrorOf(const PassRun& pass) {
  const auto error = std::ranges::find(pass.problems, Problem::Severity::Error, &Problem::severity);
  return error == pass.problems.end() ? nullptr : &*error;
}

bool isHandEdit(const PassRun& pass) {
  return pass.canReplay && (pass.name.starts_with("edit-") || pass.name.starts_with("sdy-set-"));
}

std::string placeOf(const Snapshot& snapshot, OpId op) {
  assert(snapshot.find(op) && "the op must exist");
  const std::vector<OpId> order = snapshot.preorder();
  // The name of an unregistered op may hold anything; no pipeline's syntax is to act on it.
  const std::string_view name = snapshot.op(op).name.view();
  const auto plainEnd = std::ranges::find_if_not(
      name, [](char c) { return absl::ascii_isalnum(c) || c == '_' || c == '.'; });
  return cat(std::ranges::find(order, op) - order.begin(), ':',
             std::string_view(name.begin(), plainEnd));
}

absl::StatusOr<OpId> opHere(Session& session, std::string_view reference) {
  const SessionState& state = session.state;
  RETURN_IF_ERROR(session.readFromStart(state.walk.step));
  if (reference.empty() && state.selected == kNoOp)
    return invalidArgument("name an op, as in %0, or select one first");
  ASSIGN_OR_RETURN(auto named,
                   findNamed(session, reference.empty() ? cat('#', indexOf(state.selected))
                                                        : std::string(reference)));
  if (!state.walk.snapshot().find(named.found.op))
    return invalidArgument(reference.empty() ? "the selected op" : printable(reference),
                           " is not there at this step");
  return named.found.op;
}

} // namespace passwalk
