#include "core/client/view/model/Profile.h"

#include "core/client/view/model/Regions.h"
#include "core/client/view/model/ScopePath.h"
#include "core/client/view/model/Types.h"

#include <absl/hash/hash.h>

#include <ranges>

namespace passwalk::model {
namespace {

uint8_t rankOf(Role role, bool isOnFloats) { return 2 * static_cast<int>(role) + isOnFloats; }

/// Among ops of one role, those on floats do a model's work, and the others its bookkeeping.
uint8_t rankOf(const Op& op) {
  Role role = roleOf(op);
  if (role == Role::Arithmetic && !op.blocks.empty())
    role = op.dialect() == "linalg" ? Role::Layout : Role::Plumbing;
  else if (role == Role::Arithmetic && op.resultCount > 0 && isIndex(op.values.front()))
    role = Role::Layout;
  return rankOf(role, op.resultCount > 0 && holdsFloats(op.values.front()));
}

} // namespace

void Profile::add(const Profile& other) {
  ops += other.ops;
  contractions += other.contractions;
  if (other.mainOp != kNoOp && (mainOp == kNoOp || other.rank > rank))
    std::tie(mainOp, rank) = std::pair(other.mainOp, other.rank);
  hasBackwardPass |= other.hasBackwardPass;
  exactHash += other.exactHash;
  shapelessHash += other.shapelessHash;
}

std::vector<Profile> profilesOf(const Snapshot& snapshot, std::span<const OpId> ops,
                                const CallGraph& calls, const Weights& weights) {
  std::vector<Profile> profiles(snapshot.idLimit());
  for (const OpId id : ops) {
    const Op& op = snapshot.op(id);
    uint64_t hash = absl::HashOf(op.name);
    Profile& profile = profiles[indexOf(id)];
    profile = {.ops = static_cast<double>(!op.isTerminator && wrappedOp(snapshot, id) == kNoOp),
               .contractions = static_cast<double>(roleOf(op) == Role::Contraction),
               .mainOp = unwrapped(snapshot, id),
               .rank = rankOf(op),
               .hasBackwardPass = isOfBackwardPass(op.sourceName.view()),
               .shapelessHash = hash};
    for (const Value& value : op.values)
      hash = absl::HashOf(hash, value.type.text());
    // Where results have no known shapes, those of the weights still tell layers apart.
    for (const ValueRef operand : op.operands)
      hash = absl::HashOf(
          hash, snapshot.value(operand).type.text(),
          weights.isPrepared(operand.owner) ? profiles[indexOf(operand.owner)].exactHash : 0);
    profile.exactHash = hash;
    if (const OpId parent = snapshot.parent(id); weights.isPrepared(parent))
      profiles[indexOf(parent)].exactHash += hash;
  }
  for (const CallGraph::Function& function : std::views::reverse(calls.functions()))
    for (const OpId id : std::views::reverse(function.ops)) {
      Profile& profile = profiles[indexOf(id)];
      if (const auto callees = calls.calleesOf(id); !callees.empty()) {
        profile.rank = 0;
        for (const OpId callee : callees)
          profile.add(profiles[indexOf(callee)]);
        // The name of a function such as `@relu` says more than its ops do.
        if (profile.role() <= Role::Activation &&
            roleOfName(snapshot.op(callees.front()).symbolName()) == Role::Activation)
          std::tie(profile.mainOp, profile.rank) =
              std::pair(callees.front(), rankOf(Role::Activation, true));
      }
      if (!weights.isPrepared(id))
        profiles[indexOf(snapshot.parent(id))].add(profile);
    }
  return profiles;
}

} // namespace passwalk::model
