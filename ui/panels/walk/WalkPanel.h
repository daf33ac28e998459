#pragma once

#include "core/client/commands/summary/Summary.h"
#include "ui/base/state/Panel.h"
#include "ui/panels/walk/DialectChart.h"
#include "ui/panels/walk/WalkTree.h"

namespace passwalk::ui {

/// Shows the walk as a tree, with a filter above it, and the breakpoints and the chart below.
class WalkPanel : public Panel {
public:
  static constexpr std::string_view kName = "walk";

  /// Shows the panel, with the keyboard focus in its filter.
  static void focusFilter(ViewState& view);
  void draw(const Frame& frame) override;

private:
  void drawHeading(const Frame& frame) const;
  void drawFilter(const Frame& frame);
  /// Rebuilds the tree if necessary, and returns whether the current step or the filter has
  /// changed.
  bool refresh(const Frame& frame);
  void drawRows(const Frame& frame, bool followsStep);
  void drawMenu(const Frame& frame) const;

  Walk shown_;
  std::shared_ptr<const Summary> shownSummary_;
  std::vector<Bookmark> shownBookmarks_;
  WalkTree::Options options_;
  WalkTree::Options shownOptions_;
  bool wasGrouped_ = true;
  WalkTree tree_;
  std::optional<size_t> currentRow_;
  /// ImGui cannot scroll to a row before it has seen how long the list is.
  int framesToFollow_ = 0;
  float rowsHeight_ = 0;
  /// The step that the menu is about.
  Walk menuPlace_;
  DialectChart chart_;
};

} // namespace passwalk::ui
