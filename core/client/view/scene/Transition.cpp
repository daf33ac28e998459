#include "core/client/view/scene/Transition.h"

#include <cmath>

namespace passwalk {
namespace {

using Visibility = Displacement::Visibility;
using layout::kNone;

bool isDrawn(const PaneContents& showing, const auto& item) {
  return showing.overlay || item.shown[showing.side];
}

/// A ghost is not its op: the op sinks or moves on, and leaves the ghost behind.
bool isGhost(const PaneContents& showing, const auto& item) { return !item.shown[showing.side]; }

/// Finds where the items of one picture are in the other.
class Tracker {
public:
  /// `related` maps an op of `own` to the op of `other` that it comes from or becomes.
  Tracker(const PaneContents& own, const PaneContents& other, Point shiftToOwn,
          absl::flat_hash_map<OpId, OpId> related, Visibility visibilityOfShared)
      : own_(own), other_(other), shift_(shiftToOwn), related_(std::move(related)),
        visibilityOfShared_(visibilityOfShared) {
    for (const uint32_t index : other.items.nodes)
      if (const SceneNode& node = other.scene.nodes[index];
          isDrawn(other, node) && !node.standsForOp())
        otherBoxes_[node.key] = index;
    for (const uint32_t index : other.items.edges)
      if (isDrawn(other, other.scene.edges[index]))
        otherEdges_.insert(identityOf(other, index));
  }

  Displacement run() {
    for (const uint32_t index : own_.items.nodes)
      if (isDrawn(own_, own_.scene.nodes[index]))
        track(index);
    for (const uint32_t index : own_.items.edges)
      if (const SceneEdge& edge = own_.scene.edges[index]; isDrawn(own_, edge)) {
        track(edge.from);
        track(edge.to);
        if (!otherEdges_.contains(identityOf(own_, index)))
          found_.fadingEdges.insert(index);
      }
    return std::move(found_);
  }

private:
  using EdgeIdentity = std::tuple<BoxKey, BoxKey, uint32_t, bool>;

  static EdgeIdentity identityOf(const PaneContents& showing, uint32_t index) {
    const SceneEdge& edge = showing.scene.edges[index];
    return {showing.scene.nodes[edge.from].key, showing.scene.nodes[edge.to].key, edge.operand,
            isGhost(showing, edge)};
  }

  Displacement::Track track(uint32_t index) {
    if (const auto known = found_.nodes.find(index); known != found_.nodes.end())
      return known->second;
    const Displacement::Track made = trackOf(own_.scene.nodes[index]);
    return found_.nodes[index] = made;
  }

  Displacement::Track trackOf(const SceneNode& node) {
    const auto towards = [&](const SceneNode& place) {
      return Displacement::Track{node.box + (place.box.center() + shift_ - node.box.center()),
                                 Visibility::Fading};
    };
    if (isGhost(own_, node))
      return {node.box, Visibility::Fading};
    if (node.standsForOp()) {
      if (const SceneNode* twin = other_.scene.find(node.op, other_.side))
        return twin->key == node.key && twin->isOpen == node.isOpen ? shared(node, *twin)
               : twin->key == node.key ? Displacement::Track{node.box, Visibility::Fading}
                                       : towards(*twin);
      for (const OpId op : {node.op, node.frame})
        if (const auto relative = related_.find(op); relative != related_.end())
          if (const SceneNode* place = other_.scene.find(relative->second, other_.side))
            return towards(*place);
    } else if (const auto twin = otherBoxes_.find(node.key);
               twin != otherBoxes_.end() &&
               other_.scene.nodes[twin->second].isOpen == node.isOpen) {
      return shared(node, other_.scene.nodes[twin->second]);
    }
    // What has no place of its own in the other picture goes along with a box that comes or goes.
    Displacement::Track along{node.box, Visibility::Fading};
    if (node.parent != kNone)
      if (const Displacement::Track holder = track(node.parent);
          holder.visibility == Visibility::Fading)
        along.away = node.box + (holder.away.center() - own_.scene.nodes[node.parent].box.center());
    return along;
  }

  /// An open box grows or shrinks. A closed one keeps the size that its words need.
  Displacement::Track shared(const SceneNode& node, const SceneNode& twin) const {
    const Rect place = twin.box + shift_;
    return {node.isOpen ? place : node.box + (place.center() - node.box.center()),
            visibilityOfShared_};
  }

  const PaneContents& own_;
  const PaneContents& other_;
  Point shift_;
  absl::flat_hash_map<OpId, OpId> related_;
  Visibility visibilityOfShared_;
  absl::flat_hash_map<BoxKey, uint32_t> otherBoxes_;
  absl::flat_hash_set<EdgeIdentity> otherEdges_;
  Displacement found_;
};

} // namespace

std::vector<Derivation> derivationsBetween(const Branch& branch, uint32_t from, uint32_t to,
                                           size_t mostWork) {
  const uint32_t first = std::min(from, to);
  const uint32_t last = std::max(from, to);
  const Snapshot start = branch.after(first);
  // This maps an op that was made on the way to the ops of the first step that went into it.
  absl::flat_hash_map<OpId, std::vector<OpId>> origins;
  std::vector<Derivation> derivations;
  size_t work = last - first;
  for (uint32_t step = first + 1; step <= last && work <= mostWork; ++step)
    for (const Derivation& descent : branch.step(step).derivations) {
      const std::vector<OpId> sources =
          start.find(descent.from) ? std::vector{descent.from} : origins[descent.from];
      work += 1 + sources.size();
      if (work > mostWork)
        break;
      for (const OpId source : sources) {
        origins[descent.to].push_back(source);
        derivations.push_back({source, descent.to});
      }
    }
  if (work > mostWork)
    return {};
  const Snapshot end = branch.after(last);
  std::erase_if(derivations, [&](const Derivation& descent) { return !end.find(descent.to); });
  if (to < from)
    for (Derivation& descent : derivations)
      std::swap(descent.from, descent.to);
  return derivations;
}

Rect Displacement::boxOf(const Scene& scene, uint32_t node) const {
  const Rect& rest = scene.nodes[node].box;
  const auto found = nodes.find(node);
  if (found == nodes.end())
    return rest;
  const Rect& away = found->second.away;
  return {std::lerp(rest.x, away.x, share), std::lerp(rest.y, away.y, share),
          std::lerp(rest.w, away.w, share), std::lerp(rest.h, away.h, share)};
}

double Displacement::opacityOfNode(uint32_t node) const {
  const auto found = nodes.find(node);
  if (found == nodes.end() || found->second.visibility == Visibility::Visible)
    return 1;
  // A box that travels must be seen for most of its way.
  return found->second.visibility == Visibility::Hidden ? 0 : 1 - share * share;
}

Transition::Transition(const PaneContents& from, const PaneContents& to, Point shift,
                       std::span<const Derivation> derivations) {
  absl::flat_hash_map<OpId, OpId> successors;
  absl::flat_hash_map<OpId, OpId> sources;
  for (const Derivation& descent : derivations) {
    successors.try_emplace(descent.from, descent.to);
    sources.try_emplace(descent.to, descent.from);
  }
  leaving = Tracker(from, to, shift * -1, std::move(successors), Visibility::Hidden).run();
  arriving = Tracker(to, from, shift, std::move(sources), Visibility::Visible).run();
  for (const uint32_t node : from.items.nodes)
    if (const auto track = leaving.nodes.find(node);
        track != leaving.nodes.end() && track->second.visibility == Visibility::Fading)
      leavingItems.nodes.push_back(node);
  for (const uint32_t edge : from.items.edges)
    if (leaving.fadingEdges.contains(edge))
      leavingItems.edges.push_back(edge);
  setProgress(0);
}

void Transition::setProgress(double progress) {
  leaving.share = progress;
  arriving.share = 1 - progress;
}

} // namespace passwalk
