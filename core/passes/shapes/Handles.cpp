#include "core/passes/shapes/Handles.h"

#include "core/passes/bridge/Build.h"
#include "core/passes/fold/Operands.h"

#include <llvm/ADT/SetVector.h>
#include <mlir/IR/TypeUtilities.h>

using namespace mlir;
using passwalk::bridge::heldTypeOf;

namespace passwalk::shapes {
namespace {

bool isOneOf(Operation* op, ArrayRef<StringRef> names) {
  return tf::isTfOp(op) && llvm::is_contained(names, op->getName().stripDialect());
}

bool changesList(Operation* op) {
  return isOneOf(
      op, {"TensorListPushBack", "TensorListSetItem", "TensorListPopBack", "TensorListResize"});
}

Type variableTypeOf(Value handle) {
  Type type = handle.getType();
  for (Operation* user : handle.getUsers()) {
    if (!isOneOf(user, {"ReadVariableOp", "AssignVariableOp"}))
      return nullptr;
    const Value value = user->getNumResults() > 0 ? user->getResult(0) : user->getOperand(1);
    type = tf_type::refined(type, UnrankedTensorType::get(tf_type::ResourceType::get(
                                      handle.getContext(), cast<TensorType>(value.getType()))));
  }
  return type;
}

/// The one static type of all that is put into a list, starting from `known`, which may be null.
Type commonElementOf(Value list, Type known) {
  SetVector<Value> versions;
  versions.insert(list);
  for (size_t next = 0; next < versions.size(); ++next)
    for (OpOperand& use : versions[next].getUses()) {
      Operation* user = use.getOwner();
      if (isOneOf(user, {"TensorListPushBack", "TensorListSetItem"})) {
        const Type item = user->getOperands().back().getType();
        if (!fold::asStatic(item) || (known && known != item))
          return nullptr;
        known = item;
      }
      if (changesList(user)) {
        versions.insert(user->getResult(0));
      } else if (isa<tf::WhileRegionOp>(user)) {
        for (Region& region : user->getRegions())
          versions.insert(region.getArgument(use.getOperandNumber()));
      } else if (isa<tf::YieldOp>(user)) {
        if (user->getNumOperands() == user->getParentOp()->getNumResults())
          versions.insert(user->getParentOp()->getResult(use.getOperandNumber()));
      } else if (!isOneOf(user, {"TensorListStack", "TensorListGather", "TensorListConcatV2",
                                 "TensorListLength", "TensorListGetItem"})) {
        return nullptr;
      }
    }
  return known;
}

Type newListTypeOf(Operation* op, Facts& facts) {
  const bool isFromTensor = tf::isOp(op, "tf.TensorListFromTensor");
  const TensorType declared = heldTypeOf(op->getResult(0));
  Type element;
  if (const auto whole = dyn_cast<RankedTensorType>(op->getOperand(0).getType());
      isFromTensor && whole && whole.getRank() > 0)
    element = whole.clone(whole.getShape().drop_front());
  if (!isFromTensor || (element && fold::asStatic(element)))
    if (const Type common = commonElementOf(op->getResult(0), element))
      element = common;
  if (!element && declared && fold::rankOf(op->getOperand(isFromTensor)) == 1 &&
      facts.integersOf(op->getOperand(isFromTensor)))
    element = declared.clone(Query(op, facts).listedShape(isFromTensor));
  if (!element)
    return nullptr;
  return RankedTensorType::get(
      {}, tf_type::VariantType::get(op->getContext(), cast<TensorType>(element)));
}

} // namespace

Type typeFromHandles(OpResult result, Facts& facts) {
  Operation* op = result.getOwner();
  if (tf::isOp(op, "tf.VarHandleOp"))
    return variableTypeOf(result);
  if (isOneOf(op, {"EmptyTensorList", "TensorListReserve", "TensorListFromTensor"}))
    return newListTypeOf(op, facts);
  if (changesList(op) && result.getResultNumber() == 0)
    return op->getOperand(0).getType();
  if (isOneOf(op, {"Restore", "RestoreV2"}))
    for (Operation* user : result.getUsers()) {
      if (tf::isOp(user, "tf.Identity") && user->hasOneUse())
        user = *user->user_begin();
      if (tf::isOp(user, "tf.AssignVariableOp") && heldTypeOf(user->getOperand(0)))
        return heldTypeOf(user->getOperand(0));
    }
  return nullptr;
}

} // namespace passwalk::shapes
