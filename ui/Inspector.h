#pragma once

#include "core/graph/OpStory.h"
#include "ui/ShardingSection.h"

namespace passwalk::ui {

/// The selected op: its operands, results, attributes, users and history.
class Inspector {
public:
  void draw(const Frame& frame);
  bool showsTiles() const { return showsTiles_; }

private:
  void drawStory(const Frame& frame) const;

  ShardingSection sharding_;
  bool showsTiles_ = false;

  /// The story takes a pass over all steps to find, so it is kept while op and branch stay.
  Walk storyWalk_;
  OpId storyOp_ = kNoOp;
  std::vector<OpEvent> story_;
  size_t unreadCount_ = 0;
  std::vector<std::pair<std::string_view, std::string_view>> notes_;
};

} // namespace passwalk::ui
