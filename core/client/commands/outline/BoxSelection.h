// A scope or a block has no op to be selected by, so it is selected by its key.
#pragma once

#include "core/client/commands/Session.h"

namespace passwalk {

struct BoxSelection : StatePart {
  /// It counts only while no op is selected.
  std::optional<BoxKey> key;
  /// Counts the requests to bring that box into view.
  uint32_t visits = 0;
  /// The branch and the step at which the user went to a box. A large step is drawn whole there,
  /// since the box may be far from its changes.
  std::optional<std::pair<size_t, uint32_t>> wholeAt;

  void onOpsRenamed(OpMapping) override {
    key.reset();
    wholeAt.reset();
  }
  void addToView(const SessionState& state, ViewOptions& view) const override {
    view.wholeGraph |= wholeAt == std::pair(state.walk.branchIndex, state.walk.step);
  }
};

inline std::optional<BoxKey> selectedBox(const SessionState& state) {
  return state.selected == kNoOp ? state.get<BoxSelection>().key : std::nullopt;
}

/// Returns "box:123", by which the window names a box to a command.
inline std::string referenceToBox(BoxKey key) { return cat("box:", static_cast<uint64_t>(key)); }
/// Returns nothing unless `reference` has that form.
std::optional<BoxKey> parseBoxKey(std::string_view reference);

} // namespace passwalk
