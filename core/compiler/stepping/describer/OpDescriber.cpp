#include "core/compiler/stepping/describer/OpDescriber.h"

#include "core/compiler/stepping/describer/OpEffects.h"

#include <mlir/Interfaces/FunctionInterfaces.h>

namespace passwalk {

mlir::DictionaryAttr shownAttributes(mlir::Operation* op) {
  constexpr llvm::StringLiteral kCache = "linalg.memoized_indexing_maps";
  const mlir::DictionaryAttr all = op->getRawDictionaryAttrs();
  if (all.empty() || !all.contains(kCache))
    return all;
  mlir::NamedAttrList shown(all);
  shown.erase(kCache);
  return shown.getDictionary(op->getContext());
}

void OpDescriber::describe(const Identity& identity, mlir::Attribute properties, bool mayBeInvalid,
                           Op& record) {
  mlir::Operation* op = identity.op;
  const Describer::Origin origin = describer_.origin(op->getLoc());
  const mlir::DictionaryAttr discardable = shownAttributes(op);
  record.name = describer_.text(op->getName());
  record.resultCount = op->getNumResults();
  record.attributes = describer_.attributes(op->getName(), properties, discardable);
  record.source = origin.position;
  record.sourceName = origin.name;
  record.stacks = describer_.stacks(op->getLoc(), origin.name);
  record.written = identity.written;
  record.isConstant = op->hasTrait<mlir::OpTrait::ConstantLike>();
  record.isTerminator = op->hasTrait<mlir::OpTrait::IsTerminator>();
  for (const auto [value, name] : llvm::zip_equal(identity.handles, identity.names))
    record.values.push_back(
        {.name = name,
         .type = describer_.text(value.getType()),
         .label = mlir::isa<mlir::BlockArgument>(value) && mlir::isa<mlir::FunctionOpInterface>(op)
                      ? describer_.origin(value.getLoc()).name
                      : Text()});
  shardings_.addShardings(op, identity.handles, describer_, record);
  digester_.digest(op, properties, discardable, identity.handles, record);
  record.hasGraphRegions = hasGraphRegions(op);
  // Asking a broken op for its effects could crash, so it gets the one effect that means anything.
  const bool lacksOperand = llvm::is_contained(record.operands.introduced(), ValueRef());
  record.effects = lacksOperand || (mayBeInvalid && !canQueryEffects(op)) ? std::vector<Effect>(1)
                                                                          : effectsOf(op);
}

} // namespace passwalk
