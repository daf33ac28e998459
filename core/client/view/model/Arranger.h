// Finds blocks in a sequence that is too long to take in: layers, residual blocks, repeats and, as
// a last resort, even parts. Each is a stretch of the sequence, so if that is in an order of
// execution, no path leaves a block and comes back.
#pragma once

#include "core/client/view/model/Group.h"

namespace passwalk::model {

/// An op, a block or a group, as a candidate for a larger group.
struct Unit {
  Member member;
  /// The ops or blocks that it covers, by their numbers in the `Arranger`.
  absl::InlinedVector<uint32_t, 2> atoms;
  Profile profile;
  /// The name that the model's author gave it, if any.
  std::string_view label{};
  /// This is the member's group, if it is one.
  Group* group = nullptr;
  /// The number of outermost loops that it covers.
  uint32_t loops = 0;
  /// Layers are found only once, and not again among layers.
  bool isLayer = false;
};
using Units = std::vector<Unit>;

class Arranger {
public:
  /// More units than this are not left side by side.
  static constexpr size_t kMostUnits = 40;

  /// `inputs` has for each atom those that it depends on. New groups are added to `groups`.
  Arranger(const Snapshot& snapshot, OpId owner,
           std::vector<absl::InlinedVector<uint32_t, 2>> inputs, std::deque<Group>& groups);

  /// Returns at most `kMostUnits` units that cover the given ones.
  Units arrange(Units units);
  /// Makes a group of the units as they are. Without a name, it is named after them.
  Unit group(Units units, Group::Kind kind, std::string name = {});

private:
  /// What may repeat: one named scope, a stretch with a group in it, any stretch, or any stretch
  /// whatever its types.
  enum class Likeness : uint8_t { Scope, Groups, Exact, Shapeless };
  struct Links;
  struct Stretch {
    uint32_t start = 0;
    uint32_t end = 0;
    /// This is the length of an instance if the stretch is a repeat, and otherwise 0.
    uint32_t period = 0;
    std::string name{};
    bool isLayer = false;
    bool variesInShape = false;
  };

  Links linksOf(const Units& units);
  std::vector<Stretch> layersIn(const Units& units);
  static std::vector<Stretch> looseRunsIn(const Units& units);
  static std::vector<Stretch> namedRunsIn(const Units& units);
  std::vector<Stretch> branchingsIn(const Units& units);
  std::vector<Stretch> repeatsIn(const Units& units, Likeness likeness);
  std::vector<Stretch> partsOf(const Units& units);
  /// Replaces each stretch by a group.
  void groupStretches(Units& units, std::span<const Stretch> stretches);
  Units thinned(Units units);
  Unit repeatOf(Units units, uint32_t period);
  std::string nameAfterOps(const Units& units) const;

  const Snapshot& snapshot_;
  OpId owner_;
  std::vector<absl::InlinedVector<uint32_t, 2>> inputs_;
  std::deque<Group>& groups_;
  /// This has for each atom its unit, while `linksOf` runs.
  std::vector<uint32_t> unitOfAtom_;
  uint32_t depth_ = 0;
};

} // namespace passwalk::model
