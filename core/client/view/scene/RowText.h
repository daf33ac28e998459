// Says in a few words what a weight, a constant, or a value prepared from them is.
#pragma once

#include "core/client/view/model/Model.h"
#include "core/client/view/scene/Caption.h"

namespace passwalk {

/// Sets the text, the shape and the chips of a row that stands for an operand.
void describeOperand(Row& row, const model::Model& model);

/// Returns "3x3x32x64" for a tensor of that shape, and an empty string for a scalar or for what is
/// not a ranked tensor.
std::string shapeOf(const Value& value);

/// Returns the number of elements of a ranked tensor, in which a dynamic size counts as 1, and 0
/// for any other value. It saturates.
uint64_t elementsOf(const Value& value);

} // namespace passwalk
