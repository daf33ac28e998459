// Finds the stretches of a sequence that read as one block. If the sequence is in an order of
// execution, no path leaves a stretch and comes back. Each function returns its stretches in order,
// and they do not overlap.
#pragma once

#include "core/client/view/model/Unit.h"

namespace passwalk::model {

/// How the units of one sequence depend on each other.
struct Links {
  /// A unit with very many users, such as a mask or a learning rate, does not count as an input.
  explicit Links(Inputs all);

  Inputs inputs;
  /// This has for each unit the last one that is linked to it, or else itself.
  std::vector<uint32_t> reach;
  /// This has for each position how many units before it are linked to one at or after it.
  std::vector<int32_t> width;
};

struct Stretch {
  uint32_t start = 0;
  uint32_t end = 0;
  /// This is the length of an instance if the stretch is a repeat, and otherwise 0.
  uint32_t period = 0;
  std::string name{};
  bool isLayer = false;
  bool variesInShape = false;
};

/// A layer is a unit and the light ones after it that need nothing new, such as a convolution with
/// its padding, normalization and activation. Only its last unit has users outside.
std::vector<Stretch> layersIn(const Units& units, const Links& links);

/// Beside large named scopes, a run of plain ops would take more room than all of them.
std::vector<Stretch> looseRunsIn(const Units& units);

/// Flat names such as "block2_expand" and "block2_project" tell a block by their first word.
std::vector<Stretch> namedRunsIn(const Units& units);

/// Returns the stretches between the units through which all data passes.
std::vector<Stretch> branchingsIn(const Snapshot& snapshot, const Units& units, const Links& links);

/// What may repeat: one named scope, a stretch that is long or has a group in it, any stretch, or
/// any stretch whatever its types.
enum class Likeness : uint8_t { Scope, Groups, Exact, Shapeless };

/// Takes the longest repetitions first. Where one could start at several units, it starts where
/// the fewest values cross.
std::vector<Stretch> repeatsIn(const Units& units, const Links& links, Likeness likeness);

/// Cuts the sequence into parts of about one length, where few values cross.
std::vector<Stretch> partsOf(const Links& links);

} // namespace passwalk::model
