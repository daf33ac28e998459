// What a box of the model holds, and which values cross its border.
#pragma once

#include "core/client/commands/outline/ModelTree.h"
#include "core/client/view/scene/Parameters.h"

namespace passwalk {

struct BoxContents {
  /// The side that the rest describes: the later one, unless the step removed all of the box.
  Side side = Side::After;
  /// The names of its ops with their counts, the most frequent first.
  std::vector<std::pair<Text, size_t>> kinds;
  /// These are counted as a closed box counts them.
  WeightCount weights;
  /// The data that comes in and goes out, in the order of the text.
  std::vector<ValueRef> inputs;
  std::vector<ValueRef> outputs;

  /// Takes time linear in the size of the IR.
  static BoxContents of(const ModelTree& tree, uint32_t entry);
};

} // namespace passwalk
