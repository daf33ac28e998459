// The commands that move the selection along edges, calls and changes.

#include "core/client/commands/Command.h"
#include "core/client/commands/Comparison.h"
#include "core/client/commands/Navigation.h"
#include "core/client/commands/Printing.h"
#include "core/client/commands/Selection.h"
#include "core/client/commands/Symbols.h"
#include "core/client/view/model/Regions.h"
#include "core/client/view/scene/FlowGraph.h"
#include "core/client/view/scene/Outline.h"
#include "core/common/support/Status.h"

#include <cassert>
#include <ranges>

namespace passwalk {
namespace {

using Hop = Navigation::Hop;

/// Having nowhere to go is no error, as at the ends of the walk.
absl::Status stay(Session& session, std::string reason) {
  session.out(Style::Muted, reason, ".\n");
  session.state.get<NavigationStatus>().notice = std::move(reason);
  return absl::OkStatus();
}

absl::Status arrive(Session& session, const Snapshot& snapshot, OpOrArgument spot,
                    std::string remark) {
  show(session.state, spot);
  session.out(Style::Accent, titleOf(snapshot, spot))(Style::Muted, "  ", remark, '\n');
  session.state.get<NavigationStatus>().notice = std::move(remark);
  return absl::OkStatus();
}

/// Returns the first op inside `holder` that computes something, or else the first of any kind.
OpId firstOpIn(const Snapshot& snapshot, OpId holder) {
  const std::vector<OpId> ops = snapshot.preorder(holder);
  for (const OpId id : std::span(ops).subspan(1))
    if (const Op& op = snapshot.op(id); op.blocks.empty() && !op.operands.empty())
      return id;
  return ops.size() > 1 ? ops[1] : kNoOp;
}

/// Moves along the edges and calls of the side of the step that has the selected op.
class GraphNavigator {
public:
  explicit GraphNavigator(Session& session)
      : session_(session), last_(session.get<Navigation>().hop),
        snapshot_(sideOfSelection(session.state)), here_(selectedSpot(session.state, snapshot_)) {}

  absl::Status hop(Hop::Kind kind) {
    if (here_.op == kNoOp)
      return start();
    const Hop hop{kind == Hop::Kind::Caller ? OpOrArgument{functionAround(snapshot_, here_.op)}
                                            : here_,
                  kind};
    if (hop.from.op == kNoOp)
      return stay(session_, cat(titleOf(snapshot_, here_), " is in no function"));
    const std::vector<OpOrArgument> targets = targetsOf(hop);
    if (targets.empty() && kind == Hop::Kind::Callee)
      if (const OpId inner = firstOpIn(snapshot_, here_.op); inner != kNoOp)
        return arrive(session_, snapshot_, {inner}, cat("Inside ", titleOf(snapshot_, here_)));
    if (targets.empty())
      return stay(session_, cat(titleOf(snapshot_, hop.from), " has no ", nounOf(kind)));
    return take(hop, targets, mostRecentOf(targets));
  }

  absl::Status goSideways(int direction) {
    if (here_.op == kNoOp)
      return start();
    // Where the last hop did not lead here, the neighbours are those of the first user or producer.
    std::vector<Hop> hops;
    if (snapshot_.find(last_.from.op))
      hops.push_back(last_);
    for (const auto& [way, back] : {std::pair(Hop::Kind::User, Hop::Kind::Producer),
                                    std::pair(Hop::Kind::Producer, Hop::Kind::User)})
      if (const std::vector<OpOrArgument> next = targetsOf({here_, way}); !next.empty())
        hops.push_back({next.front(), back});
    for (const Hop& hop : hops) {
      const std::vector<OpOrArgument> targets = targetsOf(hop);
      const size_t at = std::ranges::find(targets, here_) - targets.begin();
      if (at < targets.size() && targets.size() > 1)
        return take(hop, targets, (at + targets.size() + direction) % targets.size());
    }
    return stay(session_, cat("Nothing stands beside ", titleOf(snapshot_, here_)));
  }

private:
  static std::string_view nounOf(Hop::Kind kind) {
    return std::array{"producer", "user", "callee", "caller"}[static_cast<size_t>(kind)];
  }

  absl::Status start() {
    const Walk& walk = session_.state.walk;
    OpId first = walk.step == 0 ? kNoOp : walk.branch().step(walk.step).subject;
    if (!snapshot_.find(first))
      first = firstOpIn(snapshot_, kRootOp);
    if (first == kNoOp)
      return stay(session_, "There are no ops");
    return arrive(session_, snapshot_, {first}, "Nothing was selected, so this is the start");
  }

  std::vector<OpOrArgument> targetsOf(const Hop& hop) {
    if (hop.kind == Hop::Kind::Producer || hop.kind == Hop::Kind::User) {
      if (!flow_)
        flow_.emplace(snapshot_);
      return flow_->neighbours(hop.from,
                               hop.kind == Hop::Kind::User ? Flow::Downstream : Flow::Upstream);
    }
    std::vector<OpOrArgument> targets;
    for (const OpId id :
         (hop.kind == Hop::Kind::Callee ? calleesOf : callersOf)(snapshot_, hop.from.op))
      targets.push_back({id});
    return targets;
  }

  /// Prefers the target that was visited last, so that turning round retraces the user's path.
  size_t mostRecentOf(std::span<const OpOrArgument> targets) const {
    const Navigation& where = session_.get<Navigation>();
    for (const auto& visit : where.trail | std::views::take(where.position) | std::views::reverse)
      for (size_t index = 0; visit.selection && index < targets.size(); ++index) {
        const OpOrArgument& visited = visit.selection->spot;
        const OpOrArgument& target = targets[index];
        if (target == visited || (target.op == visited.op && target.value.empty()))
          return index;
      }
    return 0;
  }

  absl::Status take(const Hop& hop, std::span<const OpOrArgument> targets, size_t index) {
    assert(index < targets.size() && "the target must be one of those found");
    last_ = hop;
    if (hop.kind == Hop::Kind::Callee)
      session_.state.view.folds[keyOf(SceneNode::Kind::Op, targets[index].op)] = false;
    std::string remark = cat("The ", nounOf(hop.kind), " of ");
    if (targets.size() > 1)
      remark =
          cat("No. ", index + 1, " of the ", counted(targets.size(), nounOf(hop.kind)), " of ");
    return arrive(session_, snapshot_, targets[index], cat(remark, titleOf(snapshot_, hop.from)));
  }

  Session& session_;
  Hop& last_;
  Snapshot snapshot_;
  OpOrArgument here_;
  std::optional<FlowGraph> flow_;
};

absl::Status goAlongTrail(Session& session, int direction) {
  Navigation& where = session.get<Navigation>();
  SessionState& state = session.state;
  const size_t position = where.position + direction;
  if (position >= where.trail.size())
    return stay(session, direction < 0 ? "No place was visited before this one"
                                       : "No place was visited after this one");
  Navigation::Visit& visit = where.trail[position];
  const Walk left = state.walk;
  RETURN_IF_ERROR(session.goTo(visit.branchIndex, visit.step));
  where.position = position;
  if (left != state.walk)
    printPosition(session.out, state.walk);
  const TrackedOp found = visit.selection ? visit.selection->locate(state.walk) : TrackedOp();
  const bool wasRemoved = visit.selection && visit.selection->step < visit.step;
  const OpOrArgument spot{found.op[wasRemoved ? Side::Before : Side::After], found.value};
  show(state, spot);
  // The op may have another id by now, which must not count as a new place.
  visit.selection.reset();
  if (spot.op != kNoOp) {
    visit.selection = Anchor::at(state.walk, spot);
    session.out(Style::Accent, visit.selection->title(), '\n');
  }
  return absl::OkStatus();
}

const std::vector<std::string> kWays{"producer", "user",  "callee", "caller",
                                     "left",     "right", "back",   "forward"};

absl::Status go(Session& session, std::string_view word) {
  ASSIGN_OR_RETURN(auto way, parseChoice(word, kWays));
  if (word == "back" || word == "forward")
    return goAlongTrail(session, word == "back" ? -1 : 1);
  if (word == "left" || word == "right")
    return GraphNavigator(session).goSideways(word == "left" ? -1 : 1);
  return GraphNavigator(session).hop(static_cast<Hop::Kind>(way));
}

/// Returns one change for each box that is drawn. An island and its yield are skipped in favour of
/// the op that they wrap.
std::vector<Change> changesToVisit(const Subject& subject) {
  absl::flat_hash_set<OpId> changed;
  for (const Change& change : subject.changes)
    changed.insert(change.op);
  std::vector<Change> visited;
  for (const Change& change : subject.changes) {
    const Snapshot& snapshot = subject.snapshots[change.removed ? Side::Before : Side::After];
    const Op& op = snapshot.op(change.op);
    const OpId holder = snapshot.parent(change.op);
    const bool isMereYield = op.isTerminator && holder != kNoOp && changed.contains(holder) &&
                             (op.operands.empty() || model::wrappedOp(snapshot, holder) != kNoOp);
    if (!isMereYield && !changed.contains(model::wrappedOp(snapshot, change.op)))
      visited.push_back(change);
  }
  return visited;
}

absl::Status goToChange(Session& session, std::string_view word) {
  ASSIGN_OR_RETURN(auto choice, parseChoice(word, std::array<std::string, 2>{"next", "prev"}));
  const bool isForward = choice == 0;
  const SessionState& state = session.state;
  Subject subject = subjectOf(state);
  std::vector<Change> changes = changesToVisit(subject);
  size_t index = std::ranges::find(changes, state.selected, &Change::op) - changes.begin();
  if (index < changes.size())
    index += isForward ? 1 : -1;
  else
    index = isForward ? 0 : changes.size() - 1;

  const uint32_t firstStep = state.walk.step;
  while (index >= changes.size()) {
    if (state.comparison ||
        (isForward ? state.walk.step == state.walk.branch().lastStep() : state.walk.step <= 1))
      return stay(session, cat("There is no ", isForward ? "later" : "earlier", " change",
                               state.comparison ? " in this comparison" : ""));
    RETURN_IF_ERROR(session.goTo(state.walk.step + (isForward ? 1 : -1)));
    subject = subjectOf(state);
    changes = changesToVisit(subject);
    index = isForward ? 0 : changes.size() - 1;
  }
  if (state.walk.step != firstStep)
    printPosition(session.out, state.walk);
  const Change& change = changes[index];
  return arrive(session, subject.snapshots[change.removed ? Side::Before : Side::After],
                {change.op},
                cat("Change ", withCommas(index + 1), " of ", withCommas(changes.size()), ": ",
                    nameOf(statusOf(change))));
}

} // namespace

CommandGroup goCommands() {
  return {"Moving through the graph",
          {{.name = "go",
            .argument = "WHERE",
            .summary = "Select the producer, user, callee or caller; the next one to the left or "
                       "right; or go back or forward among the places visited",
            .example = "go producer",
            .choices = kWays,
            .run = go},
           {.name = "change",
            .argument = "next|prev",
            .summary = "Select the next or previous changed op, going on into other steps",
            .example = "change next",
            .run = goToChange}}};
}

} // namespace passwalk
