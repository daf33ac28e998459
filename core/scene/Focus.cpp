#include "core/scene/Focus.h"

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
        if (const OpId inner = wrappedOp(snapshot, holder); inner != kNoOp)
          included_.insert({inner, snapshot.place(inner).next});
      }
      // An island and the op that it wraps are one stop on the way.
      add(wrappedOp(snapshot, id));
      if (id != kRootOp && wrappedOp(snapshot, snapshot.parent(id)) == id)
        add(snapshot.parent(id));
    }
  }

  void widen(size_t mostOps) {
    for (const OpId id : std::exchange(frontier_, {}))
      for (const Side side : kBothSides)
        if (reached_.size() < mostOps && subject_.snapshots[side].find(id))
          addNeighbours(subject_.snapshots[side], id);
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
    // The users of an op with block arguments include all that it holds.
    if (op.resultCount > 0 && op.resultCount == op.values.size())
      for (const OpId user : snapshot.users(id, mostNeighbours_))
        add(user);
  }

  const Subject& subject_;
  size_t mostNeighbours_;
  absl::flat_hash_set<OpId> reached_;
  absl::flat_hash_set<OpId> included_;
  std::vector<OpId> frontier_;
};

} // namespace

OpId wrappedOp(const Snapshot& snapshot, OpId island) {
  static const Text islandName("tf_executor.island");
  if (snapshot.op(island).name != islandName)
    return kNoOp;
  const OpId first = snapshot.place(island).firstChild;
  const OpId second = first == kNoOp ? kNoOp : snapshot.place(first).next;
  if (second == kNoOp || snapshot.place(second).next != kNoOp)
    return kNoOp;
  const Op& yield = snapshot.op(second);
  if (yield.operands.size() != snapshot.op(first).resultCount)
    return kNoOp;
  for (uint32_t i = 0; i < yield.operands.size(); ++i)
    if (yield.operands[i] != ValueRef{first, i})
      return kNoOp;
  return first;
}

absl::flat_hash_set<OpId> neighbourhood(const Subject& subject, const ViewOptions& options) {
  Neighbourhood near(subject, options.radius);
  near.add(options.revealed);
  near.add(subject.focus);
  // Their ends tell most of a chain that is too long to draw.
  for (size_t index = 0; index < options.lit.size(); ++index)
    if (std::min(index, options.lit.size() - index) < kMostSeeds)
      near.add(options.lit[index]);
  // Changes would bury a chain. What appeared or vanished tells more than what moved along with it.
  for (const bool wantsBirthsAndDeaths : {true, false})
    for (const Change& change : subject.changes)
      if (options.lit.empty() && near.size() < kMostSeeds &&
          (change.added || change.removed) == wantsBirthsAndDeaths)
        near.add(change.op);
  const size_t mostOps = near.size() + kOpsPerRadius * options.radius;
  for (uint32_t distance = 0; distance < options.radius; ++distance)
    near.widen(mostOps);
  return near.take();
}

} // namespace passwalk
