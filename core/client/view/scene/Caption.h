// The text of one box, on one side of a step.
#pragma once

#include "core/client/view/scene/Subject.h"

namespace passwalk {

/// A chip for each dimension of a value, or only the room for them while it has no sharding.
struct ChipRow {
  ValueSharding sharding;
  float width = 0;
};

/// A line inside a box, which stands for something that has no box of its own: an operand that is
/// a weight or a constant, or an op of a block.
struct Row {
  /// The op that the row stands for. If that has a value at `index`, the row shows that value,
  /// which may be a block argument.
  OpId op = kNoOp;
  uint32_t index = 0;
  Status status = Status::Unchanged;
  std::string text{};
};

struct Caption {
  std::string title;
  /// These two are drawn as smaller lines below the title.
  std::string detail;
  std::string remark;
  absl::InlinedVector<ChipRow, 1> chips{};
  std::vector<Row> rows{};
};

} // namespace passwalk
