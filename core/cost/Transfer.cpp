#include "core/cost/Site.h"
#include "core/sharded/OpRules.h"

namespace passwalk::cost {
namespace {

using namespace partition;

/// Most ops are told to need nothing here, without a look at their rule.
bool isPlainlyLocal(const Program& program, const Node& node) {
  if (node.results.empty() || node.operands.empty())
    return true;
  const Tensor& result = program.tensors[node.results.front()];
  const bool keepsPlaces = node.isHandover || sharding::isElementwise(node.op);
  return !isWrittenCollective(node.op) && llvm::all_of(node.operands, [&](TensorId id) {
    const Tensor& operand = program.tensors[id];
    if (operand.sharding && !operand.sharding->unreduced.empty())
      return false;
    if (tileCount(operand.layout) == 1)
      return keepsPlaces || operand.shape.empty() || tileCount(result.layout) == 1;
    return keepsPlaces && operand.layout == result.layout &&
           operand.sharding->mesh == result.sharding->mesh;
  });
}

void partitionHandover(Site& site) {
  if (site.tensor(0).shape.size() != site.tensor(1).shape.size())
    return;
  Route route{.at = site.layout(0)};
  if (const sharding::Sharding* before = site.tensor(0).sharding) {
    const sharding::Sharding* after = site.tensor(1).sharding;
    route.reduce(without(before->unreduced, after ? after->unreduced : Axes()));
  }
  route.reshard(site.layout(1), site.pool());
  site.follow(0, site.layout(0), route, Site::Cause::Handover);
}

/// With ring algorithms.
int64_t bytesSent(Kind kind, int64_t resultBytes, int64_t groupSize) {
  const int64_t others = resultBytes - resultBytes / std::max<int64_t>(groupSize, 1);
  switch (kind) {
  case Kind::AllGather:
  case Kind::AllToAll:
    return others;
  case Kind::AllReduce:
    return sharding::saturatingProduct(others, 2);
  case Kind::ReduceScatter:
    return sharding::saturatingProduct(resultBytes, std::max<int64_t>(groupSize - 1, 0));
  default:
    return resultBytes;
  }
}

} // namespace

std::vector<Transfer> predictTransfers(const Program& program) {
  Ledger ledger;
  for (NodeId id = 0; id < program.nodes.size(); ++id) {
    const Node& node = program.nodes[id];
    if (isPlainlyLocal(program, node))
      continue;
    Site site(program, id, ledger);
    if (node.isHandover)
      partitionHandover(site);
    else if (!partitionWritten(site) && !partitionContraction(site) && !partitionResizing(site))
      partitionByRule(site);
  }
  for (Transfer& transfer : ledger.transfers)
    transfer.bytes =
        bytesSent(transfer.kind, program.tensors[transfer.tensor].bytesOf(transfer.shape),
                  transfer.groupSize);
  return std::move(ledger.transfers);
}

} // namespace passwalk::cost
