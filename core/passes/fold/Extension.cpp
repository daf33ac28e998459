#include "core/passes/fold/Fold.h"
#include "core/passes/fold/Passes.h"

using namespace mlir;

namespace passwalk::fold {
namespace {

struct TfFolding : tf::FoldingInterface {
  using FoldingInterface::FoldingInterface;

  LogicalResult fold(Operation* op, ArrayRef<Attribute> operands,
                     SmallVectorImpl<OpFoldResult>& results) const override {
    std::optional<Fold> found = findFold(op, operands);
    if (!found)
      return failure();
    explain(op, found->rule, [&](Reason& why) { why << found->why; });
    llvm::append_range(results, found->results);
    return success();
  }

  void populateCanonicalizationPatterns(RewritePatternSet&) const override {}
};

} // namespace

void registerFoldingExtension(DialectRegistry& registry) {
  registry.addExtension(
      +[](MLIRContext*, tf::TfDialect* dialect) { dialect->addInterfaces<TfFolding>(); });
}

} // namespace passwalk::fold
