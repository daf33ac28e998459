#pragma once

#include "ui/base/state/Panel.h"

namespace passwalk::ui {

/// Shows the current step's reason, the ops and edges that it changed, and what its pass left
/// alone. During a comparison, it shows how the step differs from the other one. In place of a step
/// it may show a summary.
class StepPanel : public Panel {
public:
  void draw(const Frame& frame) override;

private:
  struct Entry {
    Status status;
    OpId op;
    std::string text;
  };
  struct List {
    std::string title;
    std::vector<Entry> entries;
    /// The total is not known for the edges of a very large step.
    std::optional<size_t> total;
    /// These follow the title, as far as they are not 0.
    ChangeCounts counts{};
  };

  void gather(const SessionState& state);
  void gatherChanges(const PerSide<Snapshot>& sides, std::span<const Change> changes);
  void drawList(const Frame& frame, const List& list);

  Walk shown_;
  std::shared_ptr<const Comparison> shownComparison_;
  /// The most entries that each list shows. It grows when the user asks for more.
  size_t maxEntries_ = 0;
  size_t gatheredEntries_ = 0;
  std::vector<List> lists_;
};

} // namespace passwalk::ui
