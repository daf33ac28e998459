#pragma once

#include "ui/CollectivesPanel.h"
#include "ui/Console.h"
#include "ui/GraphPanel.h"
#include "ui/Inspector.h"
#include "ui/IrPanel.h"
#include "ui/PassesPanel.h"
#include "ui/ProblemsPanel.h"
#include "ui/StepPanel.h"
#include "ui/WalkPanel.h"

namespace passwalk::ui {

/// The window's content: the panels, where each lies, and the session that they show.
class Workbench {
public:
  Workbench(const Fonts& fonts, std::optional<std::chrono::duration<double>> timeLimit,
            bool animates);

  /// Builds one frame. Returns whether something moves, so that another must follow.
  bool draw();

  CommandThread& commands() { return commands_; }
  /// Whether what is drawn is about to change, without the user doing anything.
  bool isWorking() const;
  bool showsCurrentGraph() const { return !news_.isBusy && !graph_.isWorking(); }
  /// The seconds after which a progress display is due, if one is.
  std::optional<double> repaintDelay() const;
  bool acceptsKeys() const { return view_.framesWithoutKeys == 0; }
  bool wantsToQuit() const { return news_.wantsToQuit; }
  std::string title() const;

private:
  void handleEscape(const Frame& frame);
  void drawWelcome(const Frame& frame) const;
  void drawLowerPanel(const Frame& frame);
  void drawStatus(const Frame& frame);

  const Fonts& fonts_;
  ViewState view_;
  CommandThread commands_;
  CommandThread::News news_;
  Needs needs_;
  absl::Status status_;
  /// The last frame that announced no work.
  int lastQuietFrame_ = 0;
  const Theme* appliedTheme_ = nullptr;

  WalkPanel walk_;
  PassesPanel passes_;
  GraphPanel graph_;
  StepPanel step_;
  Inspector inspector_;
  IrPanel ir_;
  Console console_;
  ProblemsPanel problems_;
  CollectivesPanel collectives_;
};

} // namespace passwalk::ui
