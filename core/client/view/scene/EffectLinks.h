// Chooses the effect edges of a picture.
#pragma once

#include "core/client/view/scene/Outline.h"

namespace passwalk {

/// Two ops of one block whose side effects conflict.
struct EffectLink {
  OpId earlier = kNoOp;
  OpId later = kNoOp;
  /// What the later op does: "read", "write" or "free".
  Text use;
};

/// Returns the links that put the nodes of a folded outline in the order of their effects on one
/// side, at most one for each pair of nodes. It takes time in proportion to the outline's ops.
std::vector<EffectLink> effectLinksOf(const Outline& outline, const Snapshot& snapshot, Side side);

} // namespace passwalk
