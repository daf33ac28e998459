#pragma once

#include "core/client/view/scene/SpatialIndex.h"

#include <absl/container/flat_hash_set.h>

/// The animation in which the picture in a pane turns into the next one.
namespace passwalk {

/// Where the items of one scene are while they are not at rest. Those that it does not list stay.
struct Displacement {
  enum class Visibility : uint8_t {
    Visible,
    /// The item is transparent when it is fully away.
    Fading,
    /// The other scene draws the item.
    Hidden,
  };
  struct Track {
    Rect away;
    Visibility visibility = Visibility::Visible;
  };

  absl::flat_hash_map<uint32_t, Track> nodes;
  absl::flat_hash_set<uint32_t> fadingEdges;
  /// This runs from 0, at rest, to 1, fully away.
  double share = 0;

  Rect boxOf(const Scene& scene, uint32_t node) const;
  double opacityOfNode(uint32_t node) const;
  double opacityOfEdge(uint32_t edge) const { return fadingEdges.contains(edge) ? 1 - share : 1; }
};

/// Returns what the ops of step `from` have become at step `to`, or were made from if that is
/// earlier. Returns nothing if that takes more than `mostWork` links; the default suits a frame.
std::vector<Derivation> derivationsBetween(const Branch& branch, uint32_t from, uint32_t to,
                                           size_t mostWork = 5000);

/// What a pane shows of a scene.
struct PaneContents {
  const Scene& scene;
  const VisibleItems& items;
  Side side = Side::After;
  bool overlay = false;
};

struct Transition {
  /// These are the items that only the old picture has. Nothing else of it is still drawn.
  VisibleItems leavingItems;
  Displacement leaving;
  Displacement arriving;

  /// `shift` takes a point of `from` to the point of `to` that has its place on the screen. Each
  /// derivation leads from an op of the old picture to one of the new.
  Transition(const PaneContents& from, const PaneContents& to, Point shift,
             std::span<const Derivation> derivations);

  /// The progress runs from 0, the old picture, to 1, the new one.
  void setProgress(double progress);
};

} // namespace passwalk
