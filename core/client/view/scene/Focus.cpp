#include "core/client/view/scene/Focus.h"

#include "core/client/view/model/Regions.h"
#include "core/client/view/scene/FlowGraph.h"
#include "core/client/view/scene/Remarks.h"
#include "core/client/view/scene/Slots.h"
#include "core/common/diff/HunkCutting.h"

namespace passwalk {
namespace {

constexpr size_t kMostSeeds = 120;
constexpr size_t kOpsPerRadius = 100;
/// An op with more neighbours than this on one side shows the first few.
constexpr size_t kNeighboursPerRadius = 4;

class Neighbourhood {
public:
  Neighbourhood(const Subject& subject, uint32_t radius)
      : subject_(subject), mostNeighbours_(kNeighboursPerRadius * std::max(radius, 2U)) {}

  void add(OpId id) {
    if (id == kNoOp || !reached_.insert(id).second)
      return;
    frontier_.push_back(id);
    for (const Side side : kBothSides) {
      const Snapshot& snapshot = subject_.snapshots[side];
      if (!snapshot.find(id))
        continue;
      for (OpId holder = id; holder != kNoOp; holder = snapshot.parent(holder)) {
        included_.insert(holder);
        if (const OpId inner = model::wrappedOp(snapshot, holder); inner != kNoOp)
          included_.insert({inner, snapshot.place(inner).next});
      }
      // An island and the op that it wraps count as one hop.
      add(model::wrappedOp(snapshot, id));
      if (id != kRootOp && model::wrappedOp(snapshot, snapshot.parent(id)) == id)
        add(snapshot.parent(id));
    }
  }

  /// Adds an op with its first few children, since a selected function must show some of its body.
  void addWithFirstOps(OpId id) {
    add(id);
    for (const Side side : kBothSides)
      if (const Snapshot& snapshot = subject_.snapshots[side]; snapshot.find(id)) {
        OpId child = snapshot.place(id).firstChild;
        for (size_t count = 0; child != kNoOp && count < mostNeighbours_; ++count)
          add(std::exchange(child, snapshot.place(child).next));
      }
  }

  void widen(size_t mostOps) {
    for (const OpId id : std::exchange(frontier_, {}))
      for (const Side side : kBothSides)
        if (reached_.size() < mostOps && subject_.snapshots[side].find(id))
          addNeighbours(subject_.snapshots[side], id);
    isPastSeeds_ = true;
  }

  /// Adds the ops that replace, or were replaced by, those that are reached or hold them.
  void addCounterparts(const Hunks& hunks) {
    for (const OpId id : std::vector(included_.begin(), included_.end()))
      add(hunks.counterpartOf(id));
  }

  /// If a side has none of the ops, adds the one that stands where `changed` comes or goes.
  void addLandmark(OpId changed) {
    const bool isAdded = !subject_.snapshots.before.find(changed);
    const Snapshot& own = subject_.snapshots[isAdded ? Side::After : Side::Before];
    const Snapshot& other = subject_.snapshots[isAdded ? Side::Before : Side::After];
    if (other.find(changed) ||
        std::ranges::any_of(reached_, [&](OpId id) { return other.find(id) != nullptr; }))
      return;
    while (!other.find(own.parent(changed)))
      changed = own.parent(changed);
    OpId next = changed;
    while (next != kNoOp && !other.find(next))
      next = own.place(next).next;
    add(next != kNoOp ? next : other.place(own.parent(changed)).firstChild);
  }

  size_t size() const { return reached_.size(); }
  absl::flat_hash_set<OpId> take() { return std::move(included_); }

private:
  void addNeighbours(const Snapshot& snapshot, OpId id) {
    const Op& op = snapshot.op(id);
    for (const ValueRef operand :
         op.operands.all().first(std::min(op.operands.size(), mostNeighbours_)))
      if (const Op* owner = snapshot.find(operand.owner);
          owner && operand.index < owner->resultCount)
        add(operand.owner);
    // The other users of a constant have nothing to do with a hunk, or with a change that only
    // uses it.
    if (op.resultCount == 0 || (op.isConstant && (subject_.hunk || isPastSeeds_)))
      return;
    // The users of an op with block arguments include those that it holds.
    const bool hasArguments = op.resultCount < op.values.size();
    for (const OpId user : snapshot.users(id, mostNeighbours_ * (hasArguments ? 4 : 1)))
      if (!hasArguments || snapshot.parent(user) == snapshot.parent(id))
        add(user);
  }

  const Subject& subject_;
  size_t mostNeighbours_;
  absl::flat_hash_set<OpId> reached_;
  absl::flat_hash_set<OpId> included_;
  std::vector<OpId> frontier_;
  bool isPastSeeds_ = false;
};

/// Adds the subject's hunk and its context. A region stays closed if its caption says what it does,
/// or if its ops only went along when it was rebuilt.
void addHunk(Neighbourhood& near, const Subject& subject, uint32_t radius) {
  const Diff diff = subject.diff();
  absl::flat_hash_set<OpId> members;
  for (const Change& change : subject.hunk->changes)
    members.insert(change.op);
  std::vector<OpId> rewired;
  near.add(subject.hunk->changes.front().op);
  for (const Change& change : subject.hunk->changes) {
    const auto isInMember = [&](Side side) {
      const Snapshot& snapshot = subject.snapshots[side];
      return snapshot.find(change.op) && members.contains(snapshot.parent(change.op));
    };
    if (near.size() + rewired.size() >= kMostSeeds)
      break;
    if (change.added || change.removed) {
      const Snapshot& own = diff.sideOf(change);
      if (const OpId holder = own.parent(change.op);
          !members.contains(holder) || combinerOf(own, holder).empty())
        near.add(change.op);
    } else if (isAltered(diff, change)) {
      near.add(change.op);
    } else if (!std::ranges::all_of(kBothSides, isInMember)) {
      rewired.push_back(change.op);
    }
  }
  // The users that were rewired are the first ring of context already.
  const size_t mostOps = near.size() + kOpsPerRadius * radius;
  for (uint32_t distance = 0; distance < std::max(radius, 1U); ++distance) {
    if (distance < radius)
      near.widen(mostOps);
    for (const OpId op : std::exchange(rewired, {}))
      near.add(op);
  }
  near.addCounterparts(*subject.hunk.all);
}

void addChanges(Neighbourhood& near, const Subject& subject, const ViewOptions& options) {
  near.add(subject.focus);
  // If a chain of lit ops is too long to draw, its two ends are the most informative.
  for (size_t index = 0; index < options.lit.size(); ++index)
    if (std::min(index, options.lit.size() - index) < kMostSeeds)
      near.add(options.lit[index]);
  // Changes are left out while ops are lit, since they would bury them. Added and removed ops come
  // first, since they say more than those that moved along, and each side gets its share.
  const auto addUpTo = [&](size_t most, const auto& isWanted) {
    for (const Change& change : subject.changes)
      if (options.lit.empty() && near.size() < most && std::invoke(isWanted, change))
        near.add(change.op);
  };
  addUpTo(kMostSeeds / 2, &Change::removed);
  addUpTo(kMostSeeds, &Change::added);
  addUpTo(kMostSeeds, &Change::removed);
  addUpTo(kMostSeeds, [](const Change&) { return true; });
  const size_t mostOps = near.size() + kOpsPerRadius * options.radius;
  for (uint32_t distance = 0; distance < options.radius; ++distance)
    near.widen(mostOps);
}

} // namespace

std::vector<OpId> keptOps(const ViewOptions& options) {
  std::vector<OpId> kept;
  for (const Side side : kBothSides) {
    for (const TrackedOp& pin : options.pins)
      kept.push_back(pin.op[side]);
    if (options.highlight)
      kept.push_back(options.highlight->root.op[side]);
  }
  std::erase(kept, kNoOp);
  return kept;
}

bool isIsolating(const Subject& subject, const ViewOptions& options) {
  return options.isolated && std::ranges::any_of(kBothSides, [&](Side side) {
           return options.isolated->in(subject, side) != kNoOp;
         });
}

absl::flat_hash_set<OpId> isolatedOps(const Subject& subject, const ViewOptions& options) {
  Neighbourhood near(subject, options.radius);
  const auto addAll = [&](std::span<const OpId> ops) {
    for (const OpId op : ops)
      near.add(op);
  };
  near.add(options.revealed);
  addAll(keptOps(options));
  addAll(options.lit);
  for (const Side side : kBothSides) {
    const OpOrArgument center{options.isolated->in(subject, side), options.isolated->value};
    near.add(center.op);
    if (!options.lit.empty() || subject.snapshots[side].opCount() == 0)
      continue;
    const FlowGraph graph(subject.snapshots[side]);
    if (const auto& highlight = options.highlight)
      addAll(
          graph.reach({highlight->root.in(subject, side), highlight->root.value}, highlight->flow)
              .ops);
    else
      for (const Flow flow : {Flow::Upstream, Flow::Downstream})
        addAll(
            graph.reach(center, flow, options.radius, 1 + kOpsPerRadius * options.radius / 2).ops);
  }
  return near.take();
}

bool serves(const Scene& scene, const ViewOptions& built, ViewOptions wanted) {
  std::vector<OpId> needed = keptOps(wanted);
  const std::vector<OpId> known = keptOps(built);
  std::erase_if(needed, [&](OpId op) { return std::ranges::count(known, op) > 0; });
  if (wanted.revealed != built.revealed)
    needed.push_back(wanted.revealed);
  // A part of a graph may have a function's box without its body.
  if (!std::ranges::all_of(needed, [&](OpId op) {
        const SceneNode* node = scene.find(op, Side::After);
        return scene.draws(op) && !(scene.focusedOps && node && node->isFolded);
      }))
    return false;
  wanted.revealed = built.revealed;
  wanted.pins = built.pins;
  if (!hasGhosts(scene))
    wanted.overlay = built.overlay;
  wanted.errors = built.errors;
  wanted.colouring = built.colouring;
  if (!wanted.isolated)
    wanted.highlight = built.highlight;
  return wanted == built;
}

absl::flat_hash_set<OpId> neighbourhood(const Subject& subject, const ViewOptions& options) {
  Neighbourhood near(subject, options.radius);
  near.addWithFirstOps(options.revealed);
  if (subject.hunk)
    addHunk(near, subject, options.radius);
  else
    addChanges(near, subject, options);
  if (const std::span changes = subject.changesInFocus(); !changes.empty() && subject.isDiff())
    near.addLandmark(changes.front().op);
  for (const OpId op : keptOps(options))
    near.add(op);
  return near.take();
}

} // namespace passwalk
