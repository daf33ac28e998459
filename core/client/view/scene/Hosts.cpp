#include "core/client/view/scene/Hosts.h"

#include "core/client/view/model/Regions.h"

#include <algorithm>
#include <ranges>

namespace passwalk {
namespace {

/// A function further down a chain of calls is drawn on its own, which bounds the nesting.
constexpr uint32_t kDeepestCall = 100;

bool canHost(const Outline& outline, const Subject& subject, OpId call, OpId function) {
  return std::ranges::all_of(kBothSides, [&](Side side) {
    const Snapshot& snapshot = subject.snapshots[side];
    // A call in a control-flow graph is only a line.
    return !snapshot.find(function) ||
           (std::ranges::count(outline.models[side]->calls().calleesOf(call), function) > 0 &&
            !model::hasControlFlowGraph(snapshot.op(snapshot.parent(call))));
  });
}

} // namespace

OpId Hosts::holderOf(const Snapshot& snapshot, OpId id) const {
  const auto found = callOfFunction.find(id);
  return found == callOfFunction.end() ? snapshot.parent(id) : found->second;
}

std::vector<OpId> Hosts::preorder(const Snapshot& snapshot) const {
  std::vector<OpId> ops;
  ops.reserve(snapshot.opCount());
  // Each entry has an op, and whether its turn has come among its siblings and not as a callee.
  std::vector<std::pair<OpId, bool>> waiting;
  if (snapshot.find(kRootOp))
    waiting.emplace_back(kRootOp, false);
  while (!waiting.empty()) {
    const auto [id, isInTurn] = waiting.back();
    waiting.pop_back();
    const Place& place = snapshot.place(id);
    if (isInTurn && place.next != kNoOp)
      waiting.emplace_back(place.next, true);
    if (isInTurn && place.firstChild != kNoOp && callOfFunction.contains(id))
      continue;
    ops.push_back(id);
    if (const auto hosted = functionsOfCall.find(id); hosted != functionsOfCall.end())
      for (const OpId function : std::views::reverse(hosted->second))
        if (snapshot.find(function))
          waiting.emplace_back(function, false);
    if (place.firstChild != kNoOp)
      waiting.emplace_back(place.firstChild, true);
  }
  return ops;
}

Hosts chooseHosts(const Outline& outline, const Subject& subject, const ViewOptions& options) {
  Hosts hosts;
  // A function is settled after its callers, but for those that it calls in turn. Only a settled
  // function can hold a host, so no box comes to hold itself.
  // Each has the number of calls that it is drawn inside.
  absl::flat_hash_map<OpId, uint32_t> settled;
  for (const Side side : {Side::After, Side::Before}) {
    if (!outline.models[side])
      continue;
    const model::Model& model = *outline.models[side];
    for (const auto& function : model.calls().functions()) {
      if (settled.contains(function.id))
        continue;
      OpId host = kNoOp;
      int best = 0;
      for (const OpId call : function.calls) {
        const auto choice = options.folds.find(keyOf(SceneNode::Kind::Op, call));
        const int merit = choice != options.folds.end() && !choice->second ? 3
                          : model.weights().isPrepared(call)               ? 1
                                                                           : 2;
        const auto caller = settled.find(model.calls().functionOf(call));
        if (merit > best && caller != settled.end() && caller->second < kDeepestCall &&
            model.snapshot().parent(function.id) ==
                model.snapshot().parent(model.calls().functionOf(call)) &&
            canHost(outline, subject, call, function.id))
          std::tie(host, best) = std::pair(call, merit);
      }
      const uint32_t depth = host == kNoOp ? 0 : settled[model.calls().functionOf(host)] + 1;
      settled[function.id] = depth;
      if (host != kNoOp) {
        hosts.callOfFunction[function.id] = host;
        hosts.functionsOfCall[host].push_back(function.id);
      }
    }
  }
  return hosts;
}

} // namespace passwalk
