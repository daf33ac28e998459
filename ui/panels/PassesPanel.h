#pragma once

#include "core/client/commands/Advice.h"
#include "ui/base/state/Panel.h"
#include "ui/panels/PassForm.h"
#include "ui/panels/PassTrials.h"

namespace passwalk::ui {

struct PassesState {
  /// Whether the list leaves out the passes that would not change the current step.
  bool listsOnlyApplicable = false;
  /// The advice on the IR, without the passes that a trial has shown to be of no use.
  Advice advice;
};

/// Returns the keys that start a pass, or "" if none do.
std::string keysOfPass(const Frame& frame, std::string_view pass);

/// Lists the passes that can be started from the current step, with a dot on those that would
/// change it. Those that suit the IR come first.
class PassesPanel : public Panel {
public:
  static constexpr std::string_view kName = "passes";

  /// Shows the panel, with the keyboard focus in its filter.
  static void focusFilter(ViewState& view);
  void update(const Frame& frame) override;
  void draw(const Frame& frame) override;

private:
  /// Returns the group in which a pass is listed. Lower ones come first.
  size_t rankOf(const PassDescription& pass) const;
  void refilter(const Frame& frame);
  void drawHeading(const Frame& frame) const;
  /// Returns the pass whose form the user asked for, or null.
  const PassDescription* drawFilter(const Frame& frame);
  /// Returns whether the user asked for the pass's form.
  bool drawRow(const Frame& frame, size_t index, float height) const;
  void drawForm(const Frame& frame, const PassDescription* opened);
  bool wouldChange(const PassDescription& pass) const;
  /// Returns false until a trial has shown otherwise.
  bool isOfNoUse(const std::string& pass) const;
  std::string describeTrial(const Frame& frame, const std::string& pass) const;

  std::string filter_;
  std::shared_ptr<const std::vector<PassDescription>> all_;
  /// These are the inputs from which `matches_` and `listed_` were computed.
  std::string matchedFilter_;
  std::optional<std::pair<size_t, bool>> listedFor_;
  std::vector<const PassDescription*> matches_;
  std::vector<const PassDescription*> listed_;
  /// The index in `listed_` of the pass that Enter starts while the filter has the keyboard focus.
  size_t current_ = 0;
  bool isTyping_ = false;
  bool followsCurrent_ = false;
  Background<Snapshot, Advice> adviser_{
      [](const Snapshot& snapshot, const Task&) { return adviceOn(snapshot); },
      OnNewRequest::Finish, kLowPriority};
  Advice advice_;
  PassTrials trials_;
  std::string formsPass_;
  std::optional<PassForm> form_;
};

} // namespace passwalk::ui
