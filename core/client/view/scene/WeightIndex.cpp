#include "core/client/view/scene/WeightIndex.h"

#include "core/client/view/model/Regions.h"
#include "core/client/view/model/Role.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <ranges>

namespace passwalk {

bool hasStaticShape(const Value& value) {
  const auto& tensor = infoOf(value.type).tensor;
  // Where the type of a variable is not given, the shape is only that of its handle.
  if (const llvm::StringRef type = value.type.text().view();
      infoOf(value.type).caption == "resource" &&
      (!type.contains("resource<") || type.contains("resource<tensor<*")))
    return false;
  return tensor && std::ranges::all_of(tensor->shape, [](int64_t size) { return size >= 0; });
}

WeightIndex::WeightIndex(const model::Model& model)
    : model_(model), isFromWeight_(model.snapshot().idLimit()) {
  const Snapshot& snapshot = model.snapshot();
  for (const auto& function : model.calls().functions())
    for (const OpId id : function.ops)
      if (model.weights().isPrepared(id) && snapshot.op(id).resultCount > 0)
        isFromWeight_[indexOf(id)] =
            model.weights().isWeight({id, 0}) ||
            std::ranges::any_of(snapshot.op(model::unwrapped(snapshot, id)).operands,
                                [&](ValueRef operand) { return isFromWeight(operand); });
  for (const auto& function : std::views::reverse(model.calls().functions())) {
    for (const OpId id : function.ops)
      noteReads(id);
    if (!function.calls.empty())
      noteHoldings(function);
  }
}

void WeightIndex::noteReads(OpId id) {
  const Snapshot& snapshot = model_.snapshot();
  const Op& op = snapshot.op(id);
  const auto note = [&](ValueRef variable, const Value* read) {
    if (read && hasStaticShape(*read))
      reads_.try_emplace(model_.weights().outermost(variable), read);
  };
  if (model::shortName(op) == "ReadVariableOp" && op.resultCount > 0 && !op.operands.empty())
    note(op.operands[0], &op.values.front());
  // A callee's arguments stand for the last operands of its call, as a condition comes first.
  for (const OpId callee : model_.calls().calleesOf(id)) {
    const Block& entry = snapshot.op(callee).blocks.front();
    if (entry.argumentCount > op.operands.size())
      continue;
    for (uint32_t i = 0; i < entry.argumentCount; ++i)
      if (const auto read = reads_.find({callee, entry.firstArgument + i}); read != reads_.end())
        note(op.operands[op.operands.size() - entry.argumentCount + i], read->second);
  }
}

void WeightIndex::noteHoldings(const model::CallGraph::Function& function) {
  const Snapshot& snapshot = model_.snapshot();
  Holdings holdings;
  for (const OpId id : function.ops) {
    // An island's result stands for that of the op which it wraps.
    if (isFromWeight_[indexOf(id)] && model_.weights().isWeight({id, 0}) &&
        model::wrappedOp(snapshot, snapshot.parent(id)) == kNoOp)
      holdings.weights.push_back({id, 0});
    for (const OpId callee : model_.calls().calleesOf(id))
      if (holdings_.contains(callee))
        holdings.callees.push_back(callee);
  }
  if (!holdings.weights.empty() || !holdings.callees.empty())
    holdings_[function.id] = std::move(holdings);
}

const Value* WeightIndex::shaped(ValueRef weight) const {
  if (const Value& own = model_.snapshot().value(weight); hasStaticShape(own))
    return &own;
  const auto read = reads_.find(weight);
  return read == reads_.end() ? nullptr : read->second;
}

bool WeightIndex::isFromWeight(ValueRef value) const {
  if (!model_.weights().isPrepared(value))
    return false;
  value = model_.weights().outermost(value);
  return value.index < model_.snapshot().op(value.owner).resultCount
             ? isFromWeight_[indexOf(value.owner)]
             : model_.weights().isWeight(value);
}

const WeightIndex::Holdings* WeightIndex::holdingsOf(OpId function) const {
  const auto found = holdings_.find(function);
  return found == holdings_.end() ? nullptr : &found->second;
}

} // namespace passwalk
