#include "core/cost/Predict.h"

#include "core/cost/Memory.h"
#include "core/cost/Report.h"
#include "core/dialects/chlo/Chlo.h"
#include "core/passes/annotate/Sites.h"
#include "core/sharded/OpRules.h"
#include "core/support/Status.h"
#include "core/support/Words.h"

#include <mlir/Pass/PassManager.h>
#include <mlir/Pass/PassRegistry.h>

using namespace mlir;

namespace passwalk::cost {
namespace {

using sharding::CostReport;

absl::Status runPipeline(Operation* module, std::string_view pipeline) {
  std::string complaint;
  const ScopedDiagnosticHandler handler(module->getContext(), [&](Diagnostic& diagnostic) {
    if (complaint.empty() && diagnostic.getSeverity() == DiagnosticSeverity::Error)
      complaint = diagnostic.str();
  });
  PassManager manager(module->getName());
  manager.enableVerifier(false);
  llvm::raw_string_ostream errors(complaint);
  if (failed(parsePassPipeline(pipeline, manager, errors)) || failed(manager.run(module)))
    return refusal(printable(trimmed(complaint)));
  return absl::OkStatus();
}

/// Gives `op` a rule with one factor for each dimension of its first operand.
void giveRule(Operation* op, ArrayRef<int64_t> blocked) {
  MLIRContext* context = op->getContext();
  context->loadDialect<sdy::SdyDialect>();
  const ArrayRef<int64_t> shape = sharding::shapeOf(op->getOperand(0));
  const auto factors = sdy::TensorFactorsAttr::get(
      context, llvm::map_to_vector(llvm::seq<int64_t>(shape.size()), [&](int64_t factor) {
        return sdy::DimensionFactorsAttr::get(context, factor);
      }));
  const auto each = [&](size_t count) {
    return SmallVector<sdy::TensorFactorsAttr>(count, factors);
  };
  op->setAttr(sdy::SdyDialect::kShardingRule,
              sdy::ShardingRuleAttr::get(context, shape, each(op->getNumOperands()),
                                         each(op->getNumResults()), {}, blocked, {}, blocked,
                                         /*is_custom=*/true));
}

/// Shardy has no rules for chlo ops, but XLA has lowered them by the time that it propagates.
void giveChloRules(Operation* module) {
  module->walk([](Operation* op) {
    if (!isa_and_present<chlo::ChloDialect>(op->getDialect()) || op->getNumOperands() == 0 ||
        op->getNumResults() == 0 || isa<chlo::ScanOp, chlo::RaggedDotOp>(op))
      return;
    const ArrayRef<int64_t> shape = sharding::shapeOf(op->getOperand(0));
    if (shape.empty() || ShapedType::isDynamicShape(shape))
      return;
    if (isa<chlo::TopKOp>(op))
      giveRule(op, std::ssize(shape) - 1);
    else if (llvm::all_of(op->getOperands(),
                          [&](Value each) { return sharding::shapeOf(each) == shape; }))
      giveRule(op, {});
  });
}

/// Empty unless a sharded value meets an op of which we cannot tell what XLA will be given for it.
std::string whyForeign(const Program& program) {
  const auto isSharded = [&](TensorId id) {
    return partition::tileCount(program.tensors[id].layout) > 1;
  };
  for (const Node& node : program.nodes)
    if (llvm::any_of(node.operands, isSharded) &&
        !node.op->hasAttr(sdy::SdyDialect::kShardingRule) &&
        !llvm::is_contained({"stablehlo", "chlo", "mhlo", "sdy", "func"},
                            node.op->getName().getDialectNamespace()))
      return cat("axes do not cross ", printable(node.op->getName().getStringRef()),
                 ", which is not StableHLO");
  return "";
}

void addTotals(const Program& program, absl::Span<const Transfer> transfers, CostReport& report) {
  using sharding::saturatingSum;
  for (const Transfer& transfer : transfers)
    report.bytesSent = saturatingSum(
        report.bytesSent,
        sharding::saturatingProduct(transfer.bytes, program.repeatsOf(transfer.node)));
  for (TensorId id = 0; id < program.tensors.size() && program.isArgument(id); ++id)
    report.argumentMemory = saturatingSum(report.argumentMemory, program.tensors[id].localBytes());
  for (const TensorId result : program.results)
    report.resultMemory = saturatingSum(report.resultMemory, program.tensors[result].localBytes());
  report.peakMemory = peakMemory(program, transfers);
  report.work = workOf(program, transfers);
  report.mesh = program.mesh;
}

} // namespace

absl::StatusOr<CostReport> predict(Operation* module, const sharding::CostQuestion& question,
                                   Naming& naming) {
  if (!annotate::entryOf(module))
    return refusal("the module has no function with a body, so there is nothing to predict");
  OwningOpRef<Operation*> copy = tracedCopy(module);
  if (!question.edit.empty())
    PASSWALK_TRY(runPipeline(*copy, question.edit));
  giveChloRules(*copy);
  CostReport report;
  absl::Status propagated = runPipeline(*copy, sharding::kPropagationPass);
  if (!propagated.ok() && !question.edit.empty())
    return propagated;
  if (!propagated.ok() || !annotate::entryOf(*copy)) {
    report.whyNotPropagated = propagated.ok() ? "no function is public" : messageOf(propagated);
    copy = tracedCopy(module);
  }

  sharding::ShardingReader reader(*copy);
  sharding::SdyCodec codec(*copy);
  PASSWALK_LET(program, flatten(annotate::entryOf(*copy), reader, codec));
  if (report.whyNotPropagated.empty())
    report.whyNotPropagated = whyForeign(program);
  const bool isPropagated = report.whyNotPropagated.empty();
  const std::vector<Transfer> transfers =
      isPropagated ? predictTransfers(program) : std::vector<Transfer>();
  addTotals(program, transfers, report);
  if (question.wantsTotalsOnly)
    return report;

  const Origins origins(program, naming);
  report.values = listValues(program, origins);
  if (!isPropagated)
    return report;
  const Heritage heritage(program, origins);
  sharding::ShardingReader written(module);
  const Analysis analysis{program, transfers, origins, heritage, written};
  report.collectives = listCollectives(analysis);
  report.findings = findCauses(analysis);
  report.annotations = listAnnotations(analysis);
  return report;
}

} // namespace passwalk::cost
