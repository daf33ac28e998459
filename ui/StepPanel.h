#pragma once

#include "ui/Frame.h"

namespace passwalk::ui {

/// The current step's reason, the ops and edges that it changed, and what its pass left alone.
class StepPanel {
public:
  void draw(const Frame& frame);

private:
  struct Entry {
    Status status;
    OpId op;
    std::string text;
  };
  struct List {
    std::string title;
    std::vector<Entry> entries;
    size_t total = 0;
  };

  void gather(const Walk& walk);

  Walk shown_;
  std::vector<List> lists_;
  ChangeCounts counts_;
};

} // namespace passwalk::ui
