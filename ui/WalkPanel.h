#pragma once

#include "ui/Frame.h"

#include <absl/container/flat_hash_map.h>

namespace passwalk::ui {

/// The branches, and the passes and steps of the current one.
class WalkPanel {
public:
  void draw(const Frame& frame);

private:
  void drawLeg(const Frame& frame, const Leg& leg, int id, bool followsStep);

  Walk shown_;
  /// Passes that the user opened or closed. Any other is open while it holds the current step.
  absl::flat_hash_map<std::shared_ptr<const PassRun>, bool> isOpen_;
};

} // namespace passwalk::ui
