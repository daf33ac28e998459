// Tells a function's inputs from its weights. IR seldom says which is which, so this is a
// judgement, by types, names and the places where the arguments enter the network.
#pragma once

#include "core/client/view/model/CallGraph.h"

namespace passwalk::model {

enum class ArgumentKind : uint8_t {
  Input,
  Weight,
  /// The argument is no weight, but one of so many that they cannot all have a box.
  Crowd,
};

/// Returns the kind of each argument of the function's first block.
std::vector<ArgumentKind> judgeArguments(const Snapshot& snapshot, const CallGraph& calls,
                                         const CallGraph::Function& function);

} // namespace passwalk::model
