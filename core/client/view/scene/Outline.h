#pragma once

#include "core/client/view/scene/Scene.h"

#include <absl/container/flat_hash_set.h>

namespace passwalk {

/// The first stage of a scene: its boxes as a tree, before any is folded, wired or placed.
struct Outline {
  /// So far the nodes have only their kind, ops, group, parent, sides, status and key. A scope also
  /// has its title, and a listed block its rows.
  std::vector<SceneNode> nodes;
  /// The ops drawn on each side, and the node of each. A wrapping island and its yield have the
  /// node of the op that they wrap, and an op that is only a row has that of its first user.
  PerSide<std::vector<OpId>> ops;
  PerSide<absl::flat_hash_map<OpId, uint32_t>> nodeOfOp;
  /// The nodes of blocks, by the node of their op and their position in it.
  PerSide<absl::flat_hash_map<std::pair<uint32_t, uint32_t>, uint32_t>> blocks;
  /// This says whether only a neighbourhood is drawn.
  bool isPartial = false;
  /// The model of the subject's base, whose groups the scopes are. It is null if every op is drawn.
  std::shared_ptr<const model::Model> model;
  /// The model of each side. A partial outline has none, since it must cost what it shows.
  PerSide<std::shared_ptr<const model::Model>> models;
  /// These ops and arguments have no box, and are rows in the boxes of their users.
  absl::flat_hash_set<OpId> rowOps;
  absl::flat_hash_set<ValueRef> rowArguments;
  /// Edges run into an open call straight to the ops that use them, unless the callee changed.
  bool skipsCalleeArguments = false;

  bool isRow(const Snapshot& snapshot, ValueRef value) const;
};

Outline outlineOf(const Subject& subject, const ViewOptions& options);

BoxKey keyOf(SceneNode::Kind kind, OpId op, uint64_t detail = 0);
/// Returns the op that is, or that holds, the box with this key.
OpId opOf(BoxKey key);
/// Returns the key that the box has once that op has another id.
BoxKey withOp(BoxKey key, OpId op);
inline BoxKey keyOf(const model::Group& group) {
  return keyOf(SceneNode::Kind::Scope, group.owner, group.key);
}

} // namespace passwalk
