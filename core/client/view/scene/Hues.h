// Chooses the colours of boxes, where those stand for dialects.
//
// Each dialect prefers one hue, so that it keeps it from step to step. If a single dialect of
// models does all the computing, as in any TensorFlow or JAX model, its hue would tell nothing, and
// its ops get the hues of their roles.
#pragma once

#include "core/client/view/scene/Scene.h"

namespace passwalk {

/// These name the positions in `Theme::hues`.
enum Hue : uint8_t {
  kSlate,
  kIndigo,
  kOrchid,
  kTeal,
  kTan,
  kViolet,
  kRose,
  kOlive,
  kSilver,
  kPlum
};
constexpr size_t kHueCount = kPlum + 1;

/// Returns the hue that a dialect has unless another on the screen needs it more.
Hue preferredHue(std::string_view dialect);

/// Sets the hue of each caption from its main op and its role, and that of each line of a block.
void chooseHues(std::span<SceneNode> nodes, const Subject& subject);

/// Returns a few words for the ops of a role, as a legend lists them.
std::string_view labelOf(model::Role role);

} // namespace passwalk
