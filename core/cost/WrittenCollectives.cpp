#include "core/cost/Site.h"
#include "core/dialects/stablehlo/Stablehlo.h"

#include <llvm/ADT/TypeSwitch.h>

using namespace mlir;

namespace passwalk::cost {
namespace {

using namespace stablehlo;

std::optional<Kind> kindOf(Operation* op) {
  return llvm::TypeSwitch<Operation*, std::optional<Kind>>(op)
      .Case([](AllGatherOp) { return Kind::AllGather; })
      .Case<AllReduceOp, CrossReplicaSumOp>([](auto) { return Kind::AllReduce; })
      .Case([](AllToAllOp) { return Kind::AllToAll; })
      .Case([](ReduceScatterOp) { return Kind::ReduceScatter; })
      .Case([](CollectivePermuteOp) { return Kind::Permute; })
      .Case([](CollectiveBroadcastOp) { return Kind::Broadcast; })
      .Default(std::nullopt);
}

/// The axes along which the devices of some row differ. A collective counts devices by their
/// place in the mesh, whatever their ids.
Axes axesAcross(const Mesh& mesh, DenseIntElementsAttr rows) {
  Axes axes;
  const int64_t width = rows.getType().getShape().back();
  const auto devices = rows.getValues<int64_t>();
  int64_t stride = mesh.deviceCount();
  for (uint32_t index = 0; index < mesh.axes.size(); ++index) {
    const int64_t size = mesh.axes[index].size;
    stride = std::max<int64_t>(stride / size, 1);
    for (int64_t at = 0; at < rows.getNumElements(); ++at)
      if (devices[at] >= 0 &&
          devices[at] / stride % size != devices[at - at % width] / stride % size) {
        axes.push_back(mesh.whole(index));
        break;
      }
  }
  return axes;
}

Axes axesNamed(const Mesh& mesh, MeshGroupsAttr groups) {
  Axes axes;
  for (const auto named : groups.getAxes().getAsRange<stablehlo::AxisRefAttr>())
    if (const std::optional<Axis> axis = mesh.find(named.getName()))
      axes.push_back(*axis);
  return axes;
}

} // namespace

bool isWrittenCollective(Operation* op) { return kindOf(op).has_value(); }

bool partitionWritten(Site& site) {
  const std::optional<Kind> kind = kindOf(site.op());
  if (!kind)
    return false;
  const Attribute groups =
      site.op()->getAttr(kind == Kind::Permute ? "source_target_pairs" : "replica_groups");
  const auto rows = dyn_cast_if_present<DenseIntElementsAttr>(groups);
  const bool listsDevices = rows && !rows.empty() && rows.getType().getRank() == 2;
  Axes axes;
  if (const auto named = dyn_cast_if_present<MeshGroupsAttr>(groups); named && site.mesh())
    axes = axesNamed(*site.mesh(), named);
  else if (site.mesh())
    axes = listsDevices ? axesAcross(*site.mesh(), rows)
                        : site.program().scopes[site.node().scope].manualAxes;

  for (size_t index = site.operandCount(); index < site.tensorCount(); ++index) {
    Transfer& transfer =
        site.add(Site::Cause::Written, *kind, index, axes,
                 partition::localShape(site.tensor(index).shape, site.layout(index)));
    if (listsDevices && (kind != Kind::Permute || axes.empty()))
      transfer.groupSize = rows.getType().getDimSize(kind == Kind::Permute ? 0 : 1);
  }
  return true;
}

} // namespace passwalk::cost
