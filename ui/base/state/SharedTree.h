// The tree of the model, which the outline, the breadcrumb and the inspector share.
#pragma once

#include "core/client/commands/outline/BoxSelection.h"
#include "core/client/commands/outline/ModelTree.h"
#include "ui/base/state/Frame.h"

#include <absl/container/flat_hash_set.h>

namespace passwalk::ui {

struct SharedTree {
  /// The outline panel makes it once the graph is drawn, so it may be that of an earlier step. It
  /// is always of the open input, or null.
  std::shared_ptr<const ModelTree> tree;
  /// The graph sets this in each frame in which it waits for a layout.
  bool isGraphBusy = false;
  /// The boxes that were open in the first picture of the input.
  absl::flat_hash_set<BoxKey> openAtFirst;

  void noteFirstPicture(const Scene& scene) {
    openAtFirst.clear();
    for (const SceneNode& node : scene.nodes)
      if (node.isOpen && scene.models.after)
        openAtFirst.insert(node.key);
  }

  /// Returns the entry of the selected box or op, or `ModelTree::kNone`.
  uint32_t selectedEntry(const SessionState& state) const {
    if (!tree)
      return ModelTree::kNone;
    return selectedBox(state) ? tree->find(*selectedBox(state)) : tree->find(state.selected);
  }
  /// Returns that entry, or else the one that the step is about.
  uint32_t currentEntry(const SessionState& state) const {
    const uint32_t selected = selectedEntry(state);
    return tree && selected == ModelTree::kNone ? tree->focus() : selected;
  }
};

inline void goToEntry(const Frame& frame, const ModelTree::Entry& entry) {
  frame.commands.submit("scope", referenceToBox(entry.key));
}

} // namespace passwalk::ui
