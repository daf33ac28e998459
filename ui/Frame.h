#pragma once

#include "core/scene/Theme.h"
#include "ui/CommandThread.h"
#include "ui/Fonts.h"

namespace passwalk::ui {

/// What a panel draws from. Panels change the session only by submitting commands.
struct Frame {
  const SessionState& state;
  ViewState& view;
  const Theme& theme;
  const Fonts& fonts;
  CommandThread& commands;

  /// Pixels of this display for those of a standard one.
  float px(float standard) const { return standard * fonts.scale; }

  /// Selects an op, and brings it into view if that is asked for.
  void select(OpId op, bool reveals) const {
    commands.submit(reveals ? "reveal" : "select", op == kNoOp ? "" : cat('#', indexOf(op)));
  }
  void select(OpId op, Text value, bool reveals) const {
    commands.submit(reveals ? "reveal" : "select", cat('#', indexOf(op), ':', value));
  }
};

} // namespace passwalk::ui
