// The rows of a box: which are shown, what they say, and where they lie.
#pragma once

#include "core/client/view/scene/Outline.h"

#include <absl/container/flat_hash_set.h>

namespace passwalk {

namespace metrics {
constexpr double kRowHeight = 15;
constexpr double kRowSize = 10.5;
/// The room between the rows' panel and the box around it, and between the panel and its text.
constexpr double kRowInset = 3;
constexpr double kRowPadding = 6;
/// A row with a status has its sign in front of it, and the other rows of the box leave that room.
constexpr double kRowSign = 10;
} // namespace metrics

/// Gives rows their text and their lines, and leaves out those that are too many.
class RowWriter {
public:
  RowWriter(const Subject& subject, const Outline& outline, const ViewOptions& options);

  /// A row is never left out if it has changed, or if its op is revealed, lit or pinned.
  void write(SceneNode& node) const;

private:
  bool mustShow(const Row* row) const;

  const Subject& subject_;
  const Outline& outline_;
  const ViewOptions& options_;
  absl::flat_hash_set<OpId> wanted_;
  absl::flat_hash_set<OpId> lit_;
};

/// Returns the panel that holds the rows: at the bottom of a closed box, and under the header of an
/// open one.
Rect panelOfRows(const SceneNode& node);
Rect boxOfRow(const Rect& panel, const Row& row);

/// Returns the rows that are drawn for a side, with the side of each. An overlay also has those
/// that only the other side has.
std::vector<std::pair<const Row*, Side>> rowsShown(const SceneNode& node, Side side, bool overlay);

/// Returns the op or the argument that a row stands for.
OpOrArgument spotOf(const Row& row, const Snapshot& snapshot);

} // namespace passwalk
