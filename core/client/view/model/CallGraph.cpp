#include "core/client/view/model/CallGraph.h"

#include <algorithm>

namespace passwalk::model {

CallGraph::CallGraph(const Snapshot& snapshot, std::span<const OpId> ops)
    : functionOf_(snapshot.idLimit(), kNoOp) {
  absl::flat_hash_map<std::pair<OpId, Text>, OpId> symbols;
  std::vector<std::pair<OpId, Text>> references;
  const auto define = [&](OpId id) {
    if (positions_.try_emplace(id, functions_.size()).second)
      functions_.push_back({id});
  };
  std::vector<uint32_t> positionInside(snapshot.idLimit());
  for (const OpId id : ops) {
    if (id == kRootOp) {
      define(id);
      continue;
    }
    const OpId parent = snapshot.parent(id);
    const uint32_t around = positionInside[indexOf(id)] = positionInside[indexOf(parent)];
    functionOf_[indexOf(id)] = functions_[around].id;
    functions_[around].ops.push_back(id);
    const Op& op = snapshot.op(id);
    for (const Effect& effect : op.effects)
      if (effect.kind == Effect::Kind::Call) {
        references.emplace_back(id, effect.resource);
      } else if (effect.kind == Effect::Kind::Define && snapshot.place(id).firstChild != kNoOp) {
        symbols.try_emplace({parent, effect.resource}, id);
        define(id);
        positionInside[indexOf(id)] = positions_[id];
      }
  }
  for (const auto& [call, symbol] : references)
    for (OpId table = functionOf(call); table != kNoOp; table = functionOf(table))
      if (const auto found = symbols.find({table, symbol}); found != symbols.end()) {
        if (auto& callees = callees_[call]; std::ranges::count(callees, found->second) == 0) {
          callees.push_back(found->second);
          functions_[positions_[found->second]].calls.push_back(call);
        }
        break;
      }
  sortCallersFirst();
}

void CallGraph::sortCallersFirst() {
  std::vector<size_t> waitingCalls;
  std::vector<std::vector<uint32_t>> called(functions_.size());
  std::vector<uint32_t> order;
  for (uint32_t index = 0; index < functions_.size(); ++index) {
    waitingCalls.push_back(functions_[index].calls.size());
    for (const OpId call : functions_[index].calls)
      called[positions_[functionOf(call)]].push_back(index);
    if (waitingCalls.back() == 0)
      order.push_back(index);
  }
  for (size_t done = 0; done < order.size();)
    for (const uint32_t callee : called[order[done++]])
      if (--waitingCalls[callee] == 0)
        order.push_back(callee);
  for (uint32_t index = 0; index < functions_.size(); ++index)
    if (waitingCalls[index] > 0)
      order.push_back(index);

  std::vector<Function> sorted;
  for (const uint32_t index : order) {
    positions_[functions_[index].id] = sorted.size();
    sorted.push_back(std::move(functions_[index]));
  }
  functions_ = std::move(sorted);
}

std::span<const OpId> CallGraph::calleesOf(OpId call) const {
  const auto found = callees_.find(call);
  return found == callees_.end() ? std::span<const OpId>() : found->second;
}

std::span<const OpId> CallGraph::callsOf(OpId function) const {
  const auto found = positions_.find(function);
  return found == positions_.end() ? std::span<const OpId>() : functions_[found->second].calls;
}

} // namespace passwalk::model
