#include "core/common/diff/Accesses.h"

#include <algorithm>

namespace passwalk {
namespace {

using Kind = Effect::Kind;

/// Each allocation is a part of this resource.
Text allocations() {
  static const Text resource(Effect::kAllocations);
  return resource;
}

uint64_t partFor(ValueRef value) { return absl::HashOf(value) | 1; }

Extent extentNamed(const Effect& effect) {
  return {effect.resource, effect.part.empty() ? 0 : absl::HashOf(effect.part) | 1};
}

bool startsWith(const Op& op, Kind kind) {
  return !op.effects.empty() && op.effects.front().kind == kind;
}

/// A record that lacks its effects stands for an op that may do anything.
std::span<const Effect> effectsOf(const Op& op) {
  static const Effect anything;
  return op.isComplete() || op.isConstant ? std::span(op.effects) : std::span(&anything, 1);
}

} // namespace

std::vector<OpId> Accesses::childrenOf(OpId id) {
  std::vector<OpId> children;
  for (OpId child = snapshot_.place(id).firstChild; child != kNoOp && opsLeft_ > 0;
       child = snapshot_.place(child).next, --opsLeft_)
    children.push_back(child);
  return children;
}

std::vector<OpId> Accesses::opsIn(OpId id) {
  std::vector<OpId> ops{id};
  for (size_t next = 0; next < ops.size(); ++next)
    for (const OpId child : childrenOf(ops[next]))
      if (!startsWith(snapshot_.op(child), Kind::Define))
        ops.push_back(child);
  return ops;
}

Accesses::Symbol Accesses::symbolIn(OpId scope, Text name) {
  if (notedScopes_.insert(scope).second)
    for (const OpId id : childrenOf(scope))
      if (const Op& op = snapshot_.op(id); startsWith(op, Kind::Define)) {
        Symbol& symbol = symbols_[{scope, op.effects.front().resource}];
        ++symbol.claims;
        if (!op.blocks.empty())
          symbol.body = id;
      }
  const auto found = symbols_.find(std::pair(scope, name));
  return found == symbols_.end() ? Symbol() : found->second;
}

OpId Accesses::calleeOf(OpId call, Text symbol) {
  for (OpId scope = snapshot_.parent(call); scope != kNoOp; scope = snapshot_.parent(scope)) {
    if (const OpId body = symbolIn(scope, symbol).body; body != kNoOp)
      return body;
    if (snapshot_.op(scope).name.view().ends_with("module"))
      break;
  }
  return kNoOp;
}

Accesses::Use Accesses::useOf(OpId function) {
  if (const auto known = uses_.find(function); known != uses_.end())
    return known->second;
  absl::flat_hash_map<OpId, std::vector<OpId>> callers;
  std::vector<std::pair<OpId, Use>> raised;
  uses_[function] = Use::None;
  for (std::vector waiting{function}; !waiting.empty();) {
    const OpId caller = waiting.back();
    waiting.pop_back();
    std::vector<Access> accesses;
    std::vector<OpId> callees;
    for (const OpId id : opsIn(caller))
      collect(id, accesses, callees);
    for (const Access& access : accesses)
      if (access.extent.resource != allocations())
        raised.emplace_back(caller, access.isWrite ? Use::Write : Use::Read);
    for (const OpId callee : callees) {
      const auto [known, isNew] = uses_.try_emplace(callee, Use::None);
      if (isNew)
        waiting.push_back(callee);
      callers[callee].push_back(caller);
      raised.emplace_back(caller, known->second);
    }
  }
  // A function's use only rises, and at most twice, so this ends even for recursive calls.
  while (!raised.empty()) {
    const auto [callee, use] = raised.back();
    raised.pop_back();
    if (uses_[callee] >= use)
      continue;
    uses_[callee] = use;
    for (const OpId caller : callers[callee])
      raised.emplace_back(caller, use);
  }
  return uses_[function];
}

bool Accesses::namesVariables(OpId function) {
  const auto namesOne = [](const Effect& effect) {
    return effect.kind == Kind::Name && effect.resource.view() == Effect::kVariables &&
           !effect.part.empty();
  };
  return std::ranges::any_of(opsIn(function), [&](OpId id) {
    return id != function && std::ranges::any_of(snapshot_.op(id).effects, namesOne);
  });
}

void Accesses::noteValues(OpId id) {
  if (!snapshot_.find(id) || !notedOwners_.insert(id).second)
    return;
  const Op& op = snapshot_.op(id);
  // A function's arguments may be known to differ from each other, but any of them may be a
  // variable that the function also gets by name.
  const bool blursParts =
      startsWith(op, Kind::Define) && op.effects.size() > 1 && namesVariables(id);
  for (const Effect& effect : op.effects)
    if (const ValueRef value{id, effect.value}; effect.kind == Kind::Allocate)
      extents_[value] = {allocations(), partFor(value)};
    else if (effect.kind == Kind::Name)
      extents_[value] = blursParts ? Extent{effect.resource} : extentNamed(effect);
    else if (effect.kind == Kind::View && effect.operand < op.operands.size())
      viewed_[value] = op.operands[effect.operand];
  if (!startsWith(op, Kind::Yield))
    return;
  for (const OpId child : childrenOf(id))
    if (const Op& last = snapshot_.op(child); last.isTerminator)
      for (uint32_t index = 0; index < std::min<size_t>(last.operands.size(), op.resultCount);
           ++index)
        viewed_[{id, index}] = last.operands[index];
}

// Buffers that a function is given may overlap each other and any global, but nothing that it
// allocates. So may variables: TensorFlow's passes assume otherwise, but a caller can give one
// twice.
Extent Accesses::extentOfArgument(ValueRef value) const {
  static const Text memory(Effect::kMemory);
  static const Text variables(Effect::kVariables);
  const Op* owner = snapshot_.find(value.owner);
  if (!owner || !startsWith(*owner, Kind::Define) || owner->blocks.empty() ||
      value.index >= owner->blocks.front().argumentCount)
    return {};
  return {snapshot_.value(value).type.view().find("!tf_type.resource") == std::string_view::npos
              ? memory
              : variables};
}

Extent Accesses::extentOf(ValueRef value) {
  // Each value in the chain of views counts as anything until its source is found, which ends a
  // cycle.
  std::vector<ValueRef> chain;
  for (noteValues(value.owner); extents_.try_emplace(value).second; noteValues(value.owner)) {
    chain.push_back(value);
    if (const auto source = viewed_.find(value); source != viewed_.end())
      value = source->second;
    else
      extents_[value] = extentOfArgument(value);
  }
  const Extent found = extents_[value];
  for (const ValueRef view : chain)
    extents_[view] = found;
  return found;
}

void Accesses::collect(OpId id, std::vector<Access>& accesses, std::vector<OpId>& callees) {
  const Op& op = snapshot_.op(id);
  for (const Effect& recorded : effectsOf(op))
    if (recorded.kind == Kind::Call)
      callees.push_back(calleeOf(id, recorded.resource));
    else if (recorded.acts())
      if (const std::optional<Effect> effect = filter_ ? filter_(op, recorded) : recorded)
        accesses.push_back({effect->operand < op.operands.size()
                                ? extentOf(op.operands[effect->operand])
                                : extentNamed(*effect),
                            effect->kind == Kind::Write, effect->frees});
}

std::vector<Access> Accesses::of(OpId id) {
  const Op& op = snapshot_.op(id);
  if (startsWith(op, Kind::Define))
    return {
        Access{.isWrite = op.blocks.empty() && id != kRootOp &&
                          symbolIn(snapshot_.parent(id), op.effects.front().resource).claims > 1}};
  if (op.name == "builtin.module")
    return {Access()};
  std::vector<Access> accesses;
  std::vector<OpId> callees;
  for (const OpId inner : opsIn(id))
    collect(inner, accesses, callees);
  for (const OpId callee : callees)
    if (const Use use = useOf(callee); use != Use::None)
      accesses.push_back({.isWrite = use == Use::Write});
  return accesses;
}

} // namespace passwalk
