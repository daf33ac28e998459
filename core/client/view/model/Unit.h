#pragma once

#include "core/client/view/model/Group.h"

namespace passwalk::model {

/// More units than this are not left side by side.
constexpr size_t kMostUnits = 40;

/// This has for each atom, or for each unit, those that it depends on.
using Inputs = std::vector<absl::InlinedVector<uint32_t, 2>>;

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

} // namespace passwalk::model
