#include "core/compiler/server/requests/Tidying.h"

#include "core/common/support/Fork.h"
#include "core/common/support/Strings.h"
#include "core/compiler/stepping/describer/Identities.h"
#include "core/compiler/stepping/describer/OpDescriber.h"

#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

#include <sys/time.h>

namespace passwalk {

uint64_t tidyAndHash(mlir::Operation* module) {
  std::ignore = mlir::applyPatternsGreedily(module, mlir::FrozenRewritePatternSet());

  // A constant is known by its content, and any other value or block by its position.
  Digester digester;
  llvm::DenseMap<const void*, uint64_t> names;
  std::vector<mlir::Operation*> ops;
  uint64_t hash = 0;
  uint64_t position = 0;
  module->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
    const auto values = valuesOf(op);
    Op record;
    record.values.resize(values.size());
    digester.digest(op, op->getPropertiesAsAttribute(), shownAttributes(op), values, record);
    const bool isConstant = op->hasTrait<mlir::OpTrait::ConstantLike>();
    for (const mlir::Value value : values)
      names[value.getAsOpaquePointer()] = isConstant ? record.digest : ++position;
    for (mlir::Region& region : op->getRegions())
      for (mlir::Block& block : region)
        names[&block] = ++position;
    if (isConstant)
      return;
    hash = mixed(mixed(hash, record.digest), names.lookup(op->getBlock()));
    ops.push_back(op);
  });
  for (mlir::Operation* op : ops) {
    for (const mlir::Value operand : op->getOperands())
      hash = mixed(hash, names.lookup(operand.getAsOpaquePointer()));
    for (const mlir::Block* successor : op->getSuccessors())
      hash = mixed(hash, names.lookup(successor));
  }
  return hash;
}

std::optional<uint64_t> hashIfTidied(mlir::Operation* module, double seconds) {
  const Fork fork;
  if (fork.isChild()) {
    silenceProcess();
    module->getContext()->getDiagEngine().registerHandler([](mlir::Diagnostic&) {});
    setTimer(ITIMER_PROF, seconds);
    fork.exit(cat(tidyAndHash(module)));
  }
  const std::optional<Fork::Result> end = fork.wait();
  uint64_t hash = 0;
  if (!end || llvm::StringRef(end->report).getAsInteger(10, hash))
    return std::nullopt;
  return hash;
}

} // namespace passwalk
