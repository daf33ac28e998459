// Names for the groups that were found, which have none of their own.
#pragma once

#include "core/client/view/model/Unit.h"

namespace passwalk::model {

/// Returns whether the character stands between the words of a name.
bool isSeparator(char letter);

/// Returns the whole words with which all labels start, if most units have a label or just the
/// main one has.
std::string_view commonLabel(const Units& units);

/// Returns the names of up to three ops that say most, in their order: "Conv2D + Relu".
std::string nameAfterOps(const Snapshot& snapshot, const Units& units);

/// Returns "5 loop nests" for a part of a control-flow graph.
std::string nameAfterLoops(const Units& units);

/// Returns "layers" for the instances from "layers_0" to "layers_31".
std::string nameOfRepeat(const std::string& first, const std::string& last);

} // namespace passwalk::model
