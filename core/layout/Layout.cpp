#include "core/layout/Layout.h"

#include "core/layout/DotEngine.h"

namespace passwalk::layout {

absl::StatusOr<Drawing> layOut(const Graph& graph, const Options&, const Task& task) {
  return layOutWithDot(graph, task);
}

} // namespace passwalk::layout
