#pragma once

#include "ui/Frame.h"

namespace passwalk::ui {

/// The errors and warnings of the input and of the current branch's passes.
class ProblemsPanel {
public:
  /// Call on every frame, shown or not. Returns whether a pass has newly failed.
  bool update(const Walk& walk);
  size_t count() const { return count_; }
  void draw(const Frame& frame) const;

private:
  struct Entry {
    std::string origin;
    std::string text;
    Problem::Severity severity;
    OpId op;
    uint32_t step;
  };

  Walk shown_;
  std::vector<Entry> entries_;
  size_t count_ = 0;
};

} // namespace passwalk::ui
