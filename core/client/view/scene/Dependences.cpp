#include "core/client/view/scene/Dependences.h"

#include <absl/container/node_hash_map.h>

#include <algorithm>
#include <ranges>

namespace passwalk {
namespace {

/// Keeps the accesses of a block that a later one may have to wait for.
class OpenAccesses {
public:
  /// Returns the ops that `access` must follow. A write stands for all that it has followed.
  std::vector<uint32_t> conflictsOf(const Access& access) {
    allowance_ += kConflictsPerAccess;
    absl::InlinedVector<const State*, 3> around{&states_[access.extent]};
    for (Extent extent = access.extent; !extent.isEverything();)
      around.push_back(&states_[extent = extent.enclosing()]);
    std::optional<uint32_t> lastWrite;
    for (const State* state : around)
      lastWrite = std::max(lastWrite, state->lastWrite);

    std::vector<uint32_t> conflicts;
    if (lastWrite)
      conflicts.push_back(*lastWrite);
    const auto takeNearest = [&](std::span<const uint32_t> ops) {
      for (size_t taken = 0; const uint32_t op : std::views::reverse(ops)) {
        if (op <= lastWrite || (taken++ > 0 && allowance_ == 0))
          break;
        allowance_ -= allowance_ > 0;
        conflicts.push_back(op);
      }
    };
    takeNearest(around.front()->writesOfParts);
    if (access.isWrite) {
      takeNearest(around.front()->readsOfParts);
      for (const State* state : around)
        takeNearest(state->reads);
    }
    return conflicts;
  }

  void add(const Access& access, uint32_t op) {
    if (State& own = states_[access.extent]; access.isWrite)
      own = {.lastWrite = op};
    else
      own.reads.push_back(op);
    for (Extent extent = access.extent; !extent.isEverything();) {
      State& whole = states_[extent = extent.enclosing()];
      (access.isWrite ? whole.writesOfParts : whole.readsOfParts).push_back(op);
    }
  }

private:
  /// The lists hold what has happened since the last write.
  struct State {
    std::optional<uint32_t> lastWrite;
    std::vector<uint32_t> reads{};
    std::vector<uint32_t> readsOfParts{};
    std::vector<uint32_t> writesOfParts{};
  };
  static constexpr size_t kConflictsPerAccess = 8;

  absl::node_hash_map<Extent, State> states_;
  size_t allowance_ = 1024;
};

EffectUse useOfAccess(const Access& access) {
  return access.frees ? EffectUse::Free : access.isWrite ? EffectUse::Write : EffectUse::Read;
}

/// Returns each extent once, with the strongest use of it. Those that are known best come first.
std::vector<Access> strongestOf(const std::vector<Access>& accesses) {
  absl::flat_hash_map<Extent, size_t> positions;
  std::vector<Access> strongest;
  for (const bool isPart : {true, false})
    for (const Access& access : accesses) {
      if ((access.extent.part != 0) != isPart)
        continue;
      const auto [position, isNew] = positions.try_emplace(access.extent, strongest.size());
      if (isNew)
        strongest.push_back(access);
      else if (useOfAccess(access) > useOfAccess(strongest[position->second]))
        strongest[position->second] = access;
    }
  return strongest;
}

std::vector<Dependence> conflictsAmong(std::span<const OpId> ops, Accesses& accesses) {
  OpenAccesses open;
  std::vector<Dependence> conflicts;
  std::vector<uint32_t> lastWaiter(ops.size());
  for (uint32_t to = 0; to < ops.size(); ++to) {
    const std::vector<Access> own = strongestOf(accesses.of(ops[to]));
    for (const Access& access : own)
      for (const uint32_t from : open.conflictsOf(access))
        if (std::exchange(lastWaiter[from], to) != to)
          conflicts.push_back({from, to, useOfAccess(access)});
    for (const Access& access : own)
      open.add(access, to);
  }
  return conflicts;
}

/// For each op, the earlier ones that it comes directly after.
using Predecessors = std::vector<absl::InlinedVector<uint32_t, 4>>;

Predecessors producersOf(const Snapshot& snapshot, std::span<const OpId> ops) {
  Predecessors producers(ops.size());
  absl::flat_hash_map<OpId, uint32_t> positions;
  for (uint32_t user = 0; user < ops.size(); ++user) {
    for (const ValueRef operand : snapshot.op(ops[user]).operands)
      if (const auto found = positions.find(operand.owner); found != positions.end())
        producers[user].push_back(found->second);
    positions[ops[user]] = user;
  }
  return producers;
}

/// This is a transitive reduction. Each sweep follows 64 ops, a bit for each, as far as the last op
/// that waits for one of them.
void dropImplied(std::vector<Dependence>& conflicts, const Predecessors& producers) {
  constexpr size_t kMostSweepsOfAll = 64;
  Predecessors awaited(producers.size());
  for (const Dependence& conflict : conflicts)
    awaited[conflict.to].push_back(conflict.from);
  std::ranges::sort(conflicts, {}, [](const Dependence& of) { return std::pair(of.from, of.to); });

  std::vector<uint64_t> bits(producers.size());
  std::vector<uint64_t> reached(producers.size());
  std::vector<uint64_t> implied(producers.size());
  std::vector<Dependence> kept;
  size_t opsLeft = kMostSweepsOfAll * producers.size();
  for (std::span<const Dependence> rest = conflicts; !rest.empty();) {
    const uint32_t first = rest.front().from;
    uint32_t last = first;
    size_t count = 0;
    for (uint64_t bit = 1; count < rest.size() && (bit != 0 || bits[rest[count].from] != 0);
         ++count) {
      if (bits[rest[count].from] == 0)
        bits[rest[count].from] = std::exchange(bit, bit << 1);
      last = std::max(last, rest[count].to);
    }
    last = std::min<size_t>(last, first + opsLeft);
    opsLeft -= last - first;
    for (uint32_t op = first; op <= last; ++op) {
      uint64_t direct = 0;
      implied[op] = 0;
      for (const uint32_t producer : producers[op])
        if (producer >= first)
          implied[op] |= reached[producer] | bits[producer];
      for (const uint32_t earlier : awaited[op])
        if (earlier >= first) {
          implied[op] |= reached[earlier];
          direct |= bits[earlier];
        }
      reached[op] = implied[op] | direct;
    }
    for (const Dependence& conflict : rest.first(count))
      if (conflict.to > last || (implied[conflict.to] & bits[conflict.from]) == 0)
        kept.push_back(conflict);
    rest = rest.subspan(count);
  }
  conflicts = std::move(kept);
}

} // namespace

std::vector<Dependence> dependencesAmong(const Snapshot& snapshot, std::span<const OpId> ops,
                                         Accesses& accesses) {
  std::vector<Dependence> conflicts = conflictsAmong(ops, accesses);
  if (!conflicts.empty())
    dropImplied(conflicts, producersOf(snapshot, ops));
  return conflicts;
}

} // namespace passwalk
