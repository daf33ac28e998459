#include "core/client/view/model/Profile.h"

#include "core/client/view/model/Regions.h"
#include "core/client/view/model/ScopePath.h"

#include <absl/hash/hash.h>

#include <ranges>

namespace passwalk::model {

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
    const Role role = op.blocks.empty() || roleOf(op) != Role::Arithmetic ? roleOf(op)
                      : op.name.view().starts_with("linalg.")             ? Role::Layout
                                                                          : Role::Plumbing;
    // Arithmetic on floats is a loop's work, and that on integers its bookkeeping.
    const bool isOnFloats =
        op.resultCount > 0 &&
        infoOf(op.values.front().type).caption.view().find('f') != std::string_view::npos;
    uint64_t hash = absl::HashOf(op.name);
    Profile& profile = profiles[indexOf(id)];
    profile = {.ops = static_cast<double>(!op.isTerminator && wrappedOp(snapshot, id) == kNoOp),
               .contractions = static_cast<double>(role == Role::Contraction),
               .mainOp = unwrapped(snapshot, id),
               .rank = static_cast<uint8_t>(2 * static_cast<int>(role) + isOnFloats),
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
      }
      if (!weights.isPrepared(id))
        profiles[indexOf(snapshot.parent(id))].add(profile);
    }
  return profiles;
}

} // namespace passwalk::model
