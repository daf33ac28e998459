#pragma once

#include "ui/base/state/Panel.h"

namespace passwalk::ui {

/// The line that stands in for the scrubber while there are no steps. It says what the file is, and
/// has a button for each of the passes that suit it best.
class HintBar : public Panel {
public:
  void draw(const Frame& frame) override;
};

} // namespace passwalk::ui
