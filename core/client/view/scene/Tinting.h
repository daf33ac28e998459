#pragma once

#include "core/client/view/scene/Theme.h"

#include <absl/functional/function_ref.h>

namespace passwalk {

/// A set of colours. A bit stands for the theme's axis colour at its position, or is `kAlike`.
using Tints = uint8_t;
/// This is the tint of what is the same on all devices.
constexpr Tints kAlike = 1U << 6U;

/// Calls `visit` with each colour of the set.
void forEachColor(Tints tints, const Theme& theme, absl::FunctionRef<void(Color)> visit);

/// The colours of a scene's boxes, and what they stand for.
struct Tinting {
  struct Swatch {
    std::string label;
    /// This is one colour, or none for a dialect or a role, which has a hue instead.
    Tints tint = 0;
    uint8_t hue = 0;

    Color color(const Theme& theme) const;
  };

  Colouring colouring = Colouring::Dialect;
  std::vector<Swatch> legend;
  /// If the legend starts with the roles of one dialect's ops, this is that dialect.
  std::string dialectOfRoles{};
  /// This has the tints of each node, unless the colouring is by dialect. A closed box has those of
  /// all its ops, or that of their largest error.
  PerSide<std::vector<Tints>> ofNode;

  static Tinting of(const Scene& scene, Colouring colouring, const ErrorsOfOps* errors = nullptr);
};

/// Returns the name that commands use, such as "device".
std::string_view nameOf(Colouring colouring);
/// Returns the message to show when the legend is empty.
std::string_view whyNoTints(Colouring colouring);
/// Returns whether any op of the snapshot would get a colour. Errors are not in a snapshot, so for
/// them it returns false.
bool hasTints(const Snapshot& snapshot, Colouring colouring);

} // namespace passwalk
