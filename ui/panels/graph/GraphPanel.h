#pragma once

#include "ui/base/state/Panel.h"
#include "ui/panels/graph/GraphPointer.h"
#include "ui/panels/graph/GraphSearch.h"
#include "ui/panels/graph/PaneSplit.h"
#include "ui/panels/graph/StepMotion.h"

namespace passwalk::ui {

struct GraphState {
  /// Whether ops are marked with their predicted collectives.
  bool showsCost = false;
};

/// Shows the graphs before and after the step, under one camera and one selection. It keeps the
/// picture up to date, and lays out the panes and what surrounds them.
class GraphPanel : public Panel {
public:
  void draw(const Frame& frame) override;
  /// Cancels a layout that takes long.
  bool escape(const Frame& frame) override;

private:
  /// Returns the picture to draw in this frame, which may be new, or null if there is none.
  std::shared_ptr<const Picture> latestPicture(const Frame& frame);
  void adopt(const Frame& frame, std::shared_ptr<const Picture> next);
  void visitSelectedBox(const Frame& frame);
  void drawWithoutPicture(const Frame& frame);
  void drawPanes(const Frame& frame, std::span<const Pane> panes, double top);
  void reportFacts() const;

  Background<Picture::Request, PictureBuilder::Answer> builder_{
      withOwn<PictureBuilder>(&PictureBuilder::build), OnNewRequest::Cancel};
  std::shared_ptr<const Picture> picture_;
  std::string error_;
  uint32_t boxVisits_ = 0;
  PaneSplit split_;
  CameraController controller_;
  StepMotion motion_;
  GraphPointer pointer_;
  GraphSearch search_;
};

/// Handles Esc once nothing else has used it. It ends the search, or else the isolation, or else
/// the highlight, or else the selection.
void escapeInGraph(const Frame& frame);

} // namespace passwalk::ui
