#pragma once

#include "core/client/view/scene/Hues.h"

namespace passwalk {

struct Color {
  uint8_t red = 0;
  uint8_t green = 0;
  uint8_t blue = 0;
  uint8_t alpha = 255;

  static constexpr Color hex(uint32_t rgb) {
    return {static_cast<uint8_t>(rgb >> 16), static_cast<uint8_t>(rgb >> 8),
            static_cast<uint8_t>(rgb)};
  }
  constexpr Color faded(double opacity) const {
    return {red, green, blue, static_cast<uint8_t>(alpha * opacity)};
  }
  /// Returns this colour with `share` of `other` mixed in.
  Color blended(Color other, double share) const;
  /// Returns "#1a2b3c", without the alpha.
  std::string css() const;
};

constexpr Color kTransparent{.alpha = 0};

/// Green, red and amber mean added, removed and changed, so no other colour comes near them. Each
/// also has a sign, for eyes that cannot tell them apart.
struct Theme {
  Color canvas;
  Color panel;
  Color raised;
  Color border;
  Color text;
  Color mutedText;
  Color edge;
  Color accent;
  Color added;
  Color removed;
  Color changed;
  Color moved;
  /// Dialects and the roles of ops get these, which are softer than the colours of changes.
  std::array<Color, kHueCount> hues;
  /// Mesh axes get blues, pinks and violets, far stronger than those of dialects.
  std::array<Color, 6> axes;

  static const Theme& dark();
  static const Theme& light();

  /// Returns `otherwise` for `Unchanged`.
  Color of(Status status, Color otherwise) const;
  Color ofDialect(std::string_view dialect) const;
};

/// Returns "+", "−", "~" or "→", and an empty string for `Unchanged`.
std::string_view signOf(Status status);

} // namespace passwalk
