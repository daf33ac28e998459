#pragma once

#include "ui/Background.h"
#include "ui/Frame.h"
#include "ui/IrText.h"

namespace passwalk::ui {

/// The IR as text, with the lines that the step removed and added.
class IrPanel {
public:
  IrPanel();

  void draw(const Frame& frame);
  bool isWorking() const { return printer_.isPending(); }

private:
  void drawRow(const Frame& frame, size_t index, float height) const;

  Background<Walk, absl::StatusOr<std::shared_ptr<const IrDiff>>> printer_;
  std::shared_ptr<const IrDiff> diff_;
  std::string error_;
  OpId selected_ = kNoOp;
  std::optional<size_t> selectedRow_;
  /// ImGui cannot scroll to a row before it has seen how long the text is.
  std::optional<size_t> rowToShow_;
};

} // namespace passwalk::ui
