#pragma once

#include "core/common/history/OpStory.h"
#include "ui/base/state/Panel.h"
#include "ui/panels/inspector/BoxSection.h"
#include "ui/panels/inspector/ConstantSection.h"
#include "ui/panels/inspector/OpParts.h"
#include "ui/panels/inspector/ShardingSection.h"
#include "ui/panels/inspector/ValuesSection.h"

namespace passwalk::ui {

struct InspectorState {
  /// Whether the inspector last drew a chart, for which it needs more space.
  bool showsChart = false;
};

/// Shows the selected op: its operands, results and attributes, its sharding or values, its history
/// and its location. For a selected scope it shows what that holds.
class Inspector : public Panel {
public:
  void draw(const Frame& frame) override;

private:
  void gather(const Walk& walk, OpId id);
  void drawTitle(const Frame& frame, const Snapshot& snapshot) const;
  void drawHistory(const Frame& frame);
  static void drawLocation(const Frame& frame, const Op& op);

  BoxSection box_;
  ShardingSection sharding_;
  ConstantSection constant_;
  ValuesSection values_;
  ShortLists lists_;

  /// Finding the op's history takes a pass over all steps, so it is cached while the op and the
  /// branch stay the same.
  Walk eventsWalk_;
  OpId eventsOp_ = kNoOp;
  std::vector<OpEvent> events_;
  size_t unreadCount_ = 0;
  std::vector<std::pair<std::string_view, std::string_view>> notes_;
};

} // namespace passwalk::ui
