#include "core/client/view/model/Weights.h"

#include "core/client/view/model/Arguments.h"
#include "core/client/view/model/Regions.h"
#include "core/client/view/model/Role.h"
#include "core/client/view/model/Types.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <ranges>

namespace passwalk::model {
namespace {

/// A region or a callee with more ops than this does real work, whatever its operands are.
constexpr size_t kMostOpsOfHelper = 24;
/// A recurrent cell carries up to this many tensors from one step to the next.
constexpr size_t kMostStates = 3;
/// If prepared ops outnumber the others by this factor, they are what the function is about.
constexpr size_t kMostPreparedPerOp = 16;

bool holdsWeight(const Op& op) {
  if (op.resultCount != 1 || !op.operands.empty())
    return false;
  if (!op.isConstant)
    return isVariable(op.values.front()) || shortName(op).find("global") != std::string::npos;
  // A splat, such as a tensor of zeros, starts its number straight after the bracket.
  return isFloatTensor(op.values.front()) &&
         std::ranges::any_of(op.attributes, [](const Attribute& attribute) {
           const std::string_view text = attribute.text.view();
           return text.starts_with("dense<[") || text.starts_with("dense<\"") ||
                  text.starts_with("dense_resource");
         });
}

} // namespace

class Weights::Finder {
public:
  Finder(Weights& weights, const CallGraph& calls)
      : weights_(weights), snapshot_(weights.snapshot_), calls_(calls),
        isUsed_(snapshot_.idLimit()) {}

  void run() {
    for (const CallGraph::Function& function : std::views::reverse(calls_.functions()))
      if (isHelper(function.ops))
        helpers_.insert(function.id);
    for (const CallGraph::Function& function : calls_.functions()) {
      if (function.calls.empty())
        findWeightArguments(function);
      else
        inheritFromCalls(function);
      const size_t chained = classify(function, /*followsChains=*/true);
      const auto others =
          std::ranges::count_if(function.ops, [&](OpId id) { return !weights_.isPrepared(id); });
      if (chained > kMostPreparedPerOp * others || (chained > 0 && others == 1))
        classify(function, /*followsChains=*/false);
      keepEnds(function);
    }
  }

private:
  Origin& originOfOp(OpId id) { return weights_.ops_[indexOf(id)]; }

  /// Returns whether the op has no effect that a row would hide.
  bool isQuiet(OpId id) const {
    const Op& op = snapshot_.op(id);
    return op.isComplete() && roleOf(op) != Role::Contraction && roleOf(op) != Role::Collective &&
           std::ranges::all_of(op.effects, [&](const Effect& effect) {
             if (effect.kind == Effect::Kind::Call) {
               const auto callees = calls_.calleesOf(id);
               return callees.size() == 1 && helpers_.contains(callees.front());
             }
             // The order of a read matters once the variable has been written.
             if (effect.kind == Effect::Kind::Read && effect.operand < op.operands.size()) {
               const ValueRef read = op.operands[effect.operand];
               return isVariable(snapshot_.value(read)) && !written_.contains(read);
             }
             return !effect.acts() && effect.kind != Effect::Kind::Allocate;
           });
  }

  bool isHelper(std::span<const OpId> ops) const {
    return ops.size() <= kMostOpsOfHelper &&
           std::ranges::all_of(ops, [&](OpId id) { return isQuiet(id); });
  }

  /// Returns whether the op's regions are small and quiet, and use no data from outside.
  bool hasHelperBody(OpId id) const {
    std::vector<OpId> body;
    for (OpId child = snapshot_.place(id).firstChild; child != kNoOp;
         child = snapshot_.place(child).next) {
      body.push_back(child);
      if (body.size() > kMostOpsOfHelper || !snapshot_.op(child).blocks.empty())
        return false;
      for (const ValueRef operand : snapshot_.op(child).operands)
        if (operand.owner != id && weights_.originOf(operand) > Origin::Weight &&
            std::ranges::count(body, operand.owner) == 0)
          return false;
    }
    return isHelper(body);
  }

  Origin originFromOperands(OpId id, bool followsChains) const {
    const Op& op = snapshot_.op(id);
    if (holdsWeight(op))
      return Origin::Weight;
    if (op.isConstant || op.name == "sdy.constant")
      return Origin::Constant;
    if (!followsChains || op.resultCount == 0 || op.isTerminator)
      return Origin::Data;
    Origin origin = Origin::Constant;
    bool isIndexed = false;
    for (const ValueRef operand : op.operands)
      if (const Origin each = weights_.originOf(operand); each <= Origin::Weight)
        origin = std::max(origin, each);
      else if (isIndex(snapshot_.value(operand)))
        isIndexed = true;
      else
        return Origin::Data;
    // One layer's slice of a stack of weights is as good as a weight.
    if ((isIndexed && origin != Origin::Weight) || !isQuiet(id) || !hasHelperBody(id))
      return Origin::Data;
    return origin;
  }

  /// Returns the number of prepared ops that have operands.
  size_t classify(const CallGraph::Function& function, bool followsChains) {
    written_.clear();
    size_t chained = 0;
    for (const OpId id : function.ops) {
      const OpId parent = snapshot_.parent(id);
      const Op& op = snapshot_.op(id);
      const OpId inner = unwrapped(snapshot_, id);
      // The ops of a control-flow graph are lines already, and an island must show its waits.
      if (hasControlFlowGraph(snapshot_.op(parent)) || (inner != id && !op.operands.empty()))
        originOfOp(id) = Origin::Data;
      else if (wrappedOp(snapshot_, parent) != kNoOp)
        originOfOp(id) = originOfOp(parent);
      else
        originOfOp(id) = originFromOperands(inner, followsChains);
      chained += weights_.isPrepared(id) && !op.operands.empty();
      for (const Effect& effect : op.effects)
        if (effect.kind != Effect::Kind::Read && effect.acts() &&
            effect.operand < op.operands.size())
          written_.insert(op.operands[effect.operand]);
      if (!op.blocks.empty() && !op.operands.empty())
        inheritFromOperands(id);
    }
    return chained;
  }

  /// An op that nothing uses has no box to be a row in, and a computed result deserves its own.
  void keepEnds(const CallGraph::Function& function) {
    for (const OpId id : function.ops) {
      const Op& op = snapshot_.op(id);
      for (const ValueRef operand : op.operands)
        if (const Op* owner = snapshot_.find(operand.owner);
            owner && operand.index < owner->resultCount &&
            !owner->values[operand.index].isControl())
          isUsed_[indexOf(operand.owner)] = true;
      if (op.isTerminator && snapshot_.parent(id) == function.id)
        for (const ValueRef operand : op.operands)
          if (weights_.isPrepared(operand.owner) && !snapshot_.op(operand.owner).operands.empty())
            originOfOp(operand.owner) = Origin::Data;
    }
    for (const OpId id : function.ops)
      if (const OpId parent = snapshot_.parent(id); wrappedOp(snapshot_, parent) != kNoOp)
        originOfOp(id) = originOfOp(parent);
      else if (!isUsed_[indexOf(id)])
        originOfOp(id) = Origin::Data;
  }

  void inherit(ValueRef argument, Origin origin, ValueRef passed) {
    if (origin != Origin::Data)
      weights_.arguments_[argument] = {origin, passed};
    else
      weights_.arguments_.erase(argument);
  }

  /// A region's variables are weights. Another argument stands for an operand if the region runs
  /// once, or hands it back unchanged. A loop that carries many tensors of one length has them only
  /// to collect results in.
  void inheritFromOperands(OpId id) {
    const Op& op = snapshot_.op(id);
    for (uint32_t index = op.resultCount; index < op.values.size(); ++index)
      if (isVariable(op.values[index]))
        inherit({id, index}, Origin::Weight, {});
    const size_t count = op.operands.size();
    if (!std::ranges::all_of(op.blocks, [&](const Block& b) { return b.argumentCount == count; }))
      return;
    const std::vector<OpId> body = snapshot_.children(id);
    if (body.empty())
      return;
    const Operands& yielded = snapshot_.op(body.back()).operands;
    const bool runsOnce = op.name.view().ends_with("_computation");
    absl::flat_hash_map<int64_t, std::vector<uint32_t>> carriedByFirstSize;
    for (uint32_t i = 0; i < count; ++i) {
      const Origin start = weights_.originOf(op.operands[i]);
      const bool isInvariant =
          runsOnce || (yielded.size() == count &&
                       yielded[i] == ValueRef{id, op.blocks.back().firstArgument + i});
      const Value& carried = op.values[op.blocks.back().firstArgument + i];
      if (isInvariant)
        for (const Block& block : op.blocks)
          inherit({id, block.firstArgument + i}, start, op.operands[i]);
      else if (start != Origin::Data && isFloatTensor(carried))
        carriedByFirstSize[shapeOf(carried).front()].push_back(i);
    }
    for (const auto& [size, carried] : carriedByFirstSize)
      if (carried.size() > kMostStates)
        for (const Block& block : op.blocks)
          for (const uint32_t i : carried)
            inherit({id, block.firstArgument + i}, Origin::Crowd, {});
  }

  void inheritFromCalls(const CallGraph::Function& function) {
    const Block& entry = snapshot_.op(function.id).blocks.front();
    for (const OpId call : function.calls)
      if (calls_.calleesOf(call).size() != 1 ||
          snapshot_.op(call).operands.size() != entry.argumentCount)
        return findWeightArguments(function);
    for (uint32_t i = 0; i < entry.argumentCount; ++i) {
      Origin origin = Origin::Constant;
      for (const OpId call : function.calls)
        origin = std::max(origin, weights_.originOf(snapshot_.op(call).operands[i]));
      inherit({function.id, entry.firstArgument + i}, origin,
              snapshot_.op(function.calls.front()).operands[i]);
    }
  }

  void findWeightArguments(const CallGraph::Function& function) {
    const Op& op = snapshot_.op(function.id);
    if (op.blocks.empty())
      return;
    const std::vector<ArgumentKind> kinds = judgeArguments(snapshot_, calls_, function);
    for (uint32_t i = 0; i < kinds.size(); ++i)
      if (kinds[i] != ArgumentKind::Input)
        weights_.arguments_[{function.id, op.blocks.front().firstArgument + i}] = {
            kinds[i] == ArgumentKind::Weight ? Origin::Weight : Origin::Crowd};
  }

  Weights& weights_;
  const Snapshot& snapshot_;
  const CallGraph& calls_;
  /// These functions are small, and have no effects.
  absl::flat_hash_set<OpId> helpers_;
  absl::flat_hash_set<ValueRef> written_;
  std::vector<bool> isUsed_;
};

Weights::Weights(const Snapshot& snapshot, const CallGraph& calls)
    : snapshot_(snapshot), ops_(snapshot.idLimit(), Origin::Data) {
  Finder(*this, calls).run();
}

Weights::Origin Weights::originOf(ValueRef value) const {
  const Op* owner = snapshot_.find(value.owner);
  if (!owner)
    return Origin::Data;
  if (value.index < owner->resultCount)
    return ops_[indexOf(value.owner)];
  const auto found = arguments_.find(value);
  return found == arguments_.end() ? Origin::Data : found->second.origin;
}

bool Weights::isWeight(ValueRef value) const {
  value = outermost(value);
  return originOf(value) == Origin::Weight && !snapshot_.value(value).isControl() &&
         (arguments_.contains(value) ||
          holdsWeight(snapshot_.op(unwrapped(snapshot_, value.owner))));
}

ValueRef Weights::outermost(ValueRef value) const {
  // An argument inherits only from a value that was judged before it, so this ends.
  for (auto found = arguments_.find(value);
       found != arguments_.end() && found->second.passed.owner != kNoOp;
       found = arguments_.find(value))
    value = found->second.passed;
  return value;
}

} // namespace passwalk::model
