// Sorts the steps of a pass into a few groups, by their rule and their kind of reason.
#pragma once

#include "core/client/commands/Session.h"

#include <absl/container/flat_hash_map.h>

namespace passwalk {

/// Up to this many steps are taken in at a glance as they are, one by one.
constexpr uint32_t kFewSteps = 24;

/// Returns whether a rule only tidies up, as MLIR's drivers do around any pass's own rewrites.
bool isHousekeeping(Text rule);

struct RewriteGroup {
  Text rule;
  /// A sentence that is true of every member. For a single step it is that step's reason.
  std::string reason;
  /// The words that tell it from the other groups of its rule, or empty if there are none.
  std::string gist;
  /// The positions of its members in the pass's `steps`, ascending. The first is the example.
  std::vector<uint32_t> members;
};

/// The groups of a rule are adjacent, the largest first. Rules are in the order of their number of
/// steps, but housekeeping comes last.
using RewriteGroups = std::vector<RewriteGroup>;

/// Gives each rule at most five groups, in time linear in the length of the reasons.
RewriteGroups groupRewrites(std::span<const Step> steps);

/// Returns the group that has the step at `position` in its pass.
const RewriteGroup& groupWith(const RewriteGroups& groups, uint32_t position);

/// Whether the window lists the steps of a long pass in their groups, or else in their order.
struct GroupListing : StatePart {
  bool isOn = true;
};

/// The groups of whole passes, each worked out once, on the thread that runs commands.
class KnownGroups : public StatePart {
public:
  /// Returns null if the pass has not been grouped.
  std::shared_ptr<const RewriteGroups> find(const PassRun& pass) const;
  /// Groups all passes of the history that list their steps, and forgets those of any other.
  void cover(const std::shared_ptr<const History>& history);

  void onWalkReplaced() override { *this = {}; }

private:
  using Table =
      absl::flat_hash_map<std::shared_ptr<const PassRun>, std::shared_ptr<const RewriteGroups>>;

  std::shared_ptr<const Table> table_ = std::make_shared<const Table>();
  std::shared_ptr<const History> covered_;
};

} // namespace passwalk
