// The text of one box, on one side of a step.
#pragma once

#include "core/client/view/layout/Geometry.h"
#include "core/client/view/model/Role.h"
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
  /// which may be a block argument. It is `kNoOp` in a row that counts the rows left out.
  OpId op = kNoOp;
  uint32_t index = 0;
  Status status = Status::Unchanged;
  /// `writeRows` fills in the rest.
  std::string text{};
  /// The shape of a weight and the chips of its sharding, which stand at the right.
  std::string shape{};
  ChipRow chips{};
  /// Lines count from 0. A row that both sides have is on the same line in both.
  uint32_t line = 0;
  bool isLit = false;
  /// The line of an op has the hue of its dialect.
  uint8_t hue = 0;

  /// Returns "kernel 3x3x32x64".
  std::string str() const { return shape.empty() ? text : text + ' ' + shape; }
};

/// What a closed box hides, as far as its title and lines do not say it.
struct Inside {
  /// This is 0 if they have not all been counted. A callee counts at each call.
  uint64_t ops = 0;
  /// The number of elements of its weights, if the sizes of all are known.
  std::optional<uint64_t> parameters{};
  uint64_t collectives = 0;
  /// These count the changes on both sides.
  ChangeCounts changes;
  /// The names of its ops with their counts, the most telling first.
  std::vector<std::pair<Text, uint64_t>> kinds{};
};

struct Caption {
  std::string title;
  /// These two are drawn as smaller lines below the title.
  std::string detail;
  std::string remark;
  /// Only a closed box can have this fourth line.
  std::string note{};
  absl::InlinedVector<ChipRow, 1> chips{};
  std::vector<Row> rows{};
  /// The room that the rows take, with their insets, and whether any has a status. These cover the
  /// rows of both sides.
  Point sizeOfRows{};
  bool hasSignedRows = false;
  /// This is null unless the box is folded and has been looked into.
  std::shared_ptr<const Inside> inside{};
  /// A box that stands for several alike ones shows their number.
  uint32_t repeats = 1;
  /// The op that gives the box its colour: its own, or the main one of those that it hides.
  OpId mainOp = kNoOp;
  model::Role role = model::Role::Plumbing;
  /// This is a position in `Theme::hues`.
  uint8_t hue = 0;
  /// The hue stands for the role, and not for the dialect.
  bool isHueOfRole = false;
};

} // namespace passwalk
