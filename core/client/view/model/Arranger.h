// Turns a sequence that is too long to take in into groups: layers, residual blocks, repeats and,
// as a last resort, even parts.
#pragma once

#include "core/client/view/model/Stretches.h"

#include <deque>

namespace passwalk::model {

class Arranger {
public:
  /// `inputs` are those of the atoms. New groups are added to `groups`.
  Arranger(const Snapshot& snapshot, OpId owner, Inputs inputs, std::deque<Group>& groups);

  /// Returns at most `kMostUnits` units that cover the given ones.
  Units arrange(Units units);
  /// Makes a group of the units as they are. Without a name, it is named after them.
  Unit group(Units units, Group::Kind kind, std::string name = {});

private:
  Links linksOf(const Units& units);
  /// Replaces each stretch by a group.
  void groupStretches(Units& units, std::span<const Stretch> stretches);
  void groupRepeats(Units& units, Likeness likeness);
  Units thinned(Units units);
  Unit repeatOf(Units units, uint32_t period);

  const Snapshot& snapshot_;
  OpId owner_;
  Inputs inputs_;
  std::deque<Group>& groups_;
  /// This has for each atom its unit, while `linksOf` runs.
  std::vector<uint32_t> unitOfAtom_;
  uint32_t depth_ = 0;
};

} // namespace passwalk::model
