#pragma once

#include "ui/Frame.h"

namespace passwalk::ui {

/// The passes that can be started from the current step.
class PassesPanel {
public:
  void draw(const Frame& frame);

private:
  void refilter(const Frame& frame);

  std::string filter_;
  std::shared_ptr<const std::vector<PassDescription>> all_;
  std::vector<const PassDescription*> matches_;
};

} // namespace passwalk::ui
