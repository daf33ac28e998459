#pragma once

#include "core/client/commands/source/SourceView.h"
#include "ui/base/state/Background.h"
#include "ui/base/state/Panel.h"
#include "ui/panels/source/SourceSyntax.h"
#include "ui/panels/text/CodeView.h"

namespace passwalk::ui {

/// Shows the source file of the selected op beside its callers. It asks for a file only in `draw`,
/// so none is read while the tab is hidden.
class SourcePanel : public Panel {
public:
  static constexpr std::string_view kName = "source";

  void draw(const Frame& frame) override;

private:
  struct Shown {
    SourceView view;
    std::shared_ptr<const SourceSyntax> syntax;
  };
  struct Loader {
    Shown load(const SourceRequest& request, const Task& task);

    SourceViewer viewer;
    Shown last;
  };

  void adopt(Shown next);
  void drawProblem(const Frame& frame) const;
  void drawLines(const Frame& frame);
  void drawFrames(const Frame& frame);

  Background<SourceRequest, Shown> loader_{withOwn<Loader>(&Loader::load), OnNewRequest::Cancel,
                                           kLowPriority};
  Shown shown_;
  CodeView code_;
  TextSelection selection_;
  /// The file and line to which the text was last scrolled, or that the user clicked.
  SourcePosition scrolledTo_;
  bool scrollsToLine_ = false;
  bool scrollsToFrame_ = false;
  /// A run of library frames is one row until it is clicked.
  bool showsLibraries_ = false;
};

} // namespace passwalk::ui
