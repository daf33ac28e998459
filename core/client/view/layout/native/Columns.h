#pragma once

#include "core/client/view/layout/native/Layered.h"

namespace passwalk::layout::native {

/// A column is a run of vertices, one below the other, that moves sideways as a unit. No two
/// columns cross.
struct Columns {
  uint32_t count = 0;
  std::vector<uint32_t> columnOf;
  /// The distance of each vertex's centre from the axis of its column.
  std::vector<double> offsetOf;
  /// The weight of the link that holds each vertex under the one above it.
  std::vector<float> holdOf;
};

/// Returns the point at which a link must meet the vertex at `end` to count as vertical, as an
/// offset from that vertex's centre.
double anchorOf(const Layered& graph, const Layered::Link& link, Direction end);

/// Joins vertices along the heaviest links between each two layers that do not cross.
Columns formColumns(const Layered& graph);

/// Breaks the marked columns at every `period`th layer, where their links are lighter than `hold`.
void breakColumns(const Layered& graph, const std::vector<bool>& isMarked, uint32_t period,
                  float hold, Columns& columns);

} // namespace passwalk::layout::native
