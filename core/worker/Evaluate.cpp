#include "core/worker/Evaluate.h"

#include "core/check/Tolerance.h"
#include "core/dialects/tf_type/TfType.h"
#include "core/eval/Describe.h"
#include "core/eval/Npy.h"
#include "core/support/Status.h"
#include "core/support/Words.h"
#include "core/worker/Checking.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <llvm/ADT/StringExtras.h>

namespace passwalk {
namespace {

absl::StatusOr<mlir::func::FuncOp> functionToRun(const check::Program& program,
                                                 const std::string& name) {
  if (mlir::func::FuncOp named = program.find(name.empty() ? "main" : name))
    return named;
  if (name.empty() && program.entries().size() == 1)
    return program.entries().front();
  std::vector<std::string> names;
  for (mlir::func::FuncOp entry : program.entries().take_front(8))
    names.push_back(printable(entry.getName()));
  return refusal("the module has no function '", name.empty() ? "main" : printable(name), "'",
                 names.empty() ? "" : "; --function can name ", absl::StrJoin(names, ", "));
}

absl::StatusOr<eval::Tensor> readInput(Workspace& workspace, const Source& file,
                                       mlir::Value argument) {
  try {
    eval::Tensor tensor = eval::readNpy(file.content);
    if (interpret::fits(tensor, argument.getType()))
      return tensor;
    return refusal(printable(file.name), ": it holds ", check::typeText(tensor), ", but ",
                   workspace.identities.nameOf(argument), " is ",
                   Describer().text(argument.getType()));
  } catch (const eval::KernelError& error) {
    return refusal(printable(file.name), ": ", error.what());
  }
}

/// "variable input 2, copy 1" is kept in `variable_input_2_copy_1.npy`.
std::string fileNameOf(std::string_view title) {
  std::string name;
  for (const char letter : title)
    if (llvm::isAlnum(letter) || !name.ends_with('_'))
      name += llvm::isAlnum(letter) ? letter : '_';
  return name;
}

std::vector<Source> filesOf(const interpret::RunResult& run) {
  std::vector<Source> files;
  for (auto [index, result] : llvm::enumerate(run.results))
    files.push_back({cat("out", index, ".npy"), eval::writeNpy(result.tensor)});
  llvm::StringMap<size_t> taken;
  for (const interpret::NamedTensor& variable : run.variables) {
    const std::string name = fileNameOf(variable.name);
    const size_t namesakes = taken[name]++;
    files.push_back({cat(name, namesakes > 0 ? cat('.', namesakes) : "", ".npy"),
                     eval::writeNpy(variable.tensor)});
  }
  return files;
}

std::string rangeOf(const eval::Tensor& tensor) {
  if (tensor.domain() == eval::Domain::Text || tensor.domain() == eval::Domain::Complex ||
      !describe(tensor).ends_with(')') || tensor.storedCount() < 2)
    return {};
  double least = INFINITY;
  double greatest = -least;
  double sum = 0;
  int64_t finite = 0;
  for (int64_t index = 0; index < tensor.size(); ++index)
    if (const auto number = tensor.at<double>(index); std::isfinite(number)) {
      least = std::min(least, number);
      greatest = std::max(greatest, number);
      sum += number;
      ++finite;
    }
  if (finite == 0)
    return "none finite";
  return absl::StrCat(
      "from ", least, " to ", greatest, ", mean ", sum / static_cast<double>(finite),
      finite < tensor.size() ? cat("; ", tensor.size() - finite, " not finite") : "");
}

void addEdges(EdgeValues& flow, Identities& identities, EdgeValues::Edge edge,
              const interpret::Datum& datum) {
  constexpr size_t kMostParts = 8;
  const auto parts = tensorsIn(datum);
  for (const auto& [label, tensor] : llvm::ArrayRef(parts).take_front(kMostParts))
    flow.edges.push_back({edge.isOperand, edge.name + label, check::typeText(tensor),
                          describe(tensor), rangeOf(tensor)});
  if (const auto* fault = datum.find<std::shared_ptr<const interpret::Fault>>())
    edge.elements = cat("not computed: ", describeFault(identities, **fault));
  else if (datum.find<interpret::Resource*>())
    edge.elements = "a handle";
  if (!edge.elements.empty())
    flow.edges.push_back(std::move(edge));
}

} // namespace

absl::StatusOr<Evaluated> evaluate(Workspace& workspace, const protocol::Evaluate& request) {
  PASSWALK_LET(function, functionToRun(check::Program(*workspace.module), request.function));
  const auto arguments = interpret::inputsOf(function);
  if (arguments.size() != request.inputs.size())
    return refusal('@', printable(function.getName()), " takes ",
                   counted(arguments.size(), "input"), ", but got ", request.inputs.size());
  std::vector<std::optional<eval::Tensor>> inputs;
  for (auto [file, argument] : llvm::zip(request.inputs, arguments)) {
    PASSWALK_LET(tensor, readInput(workspace, file, argument));
    inputs.emplace_back(std::move(tensor));
  }
  interpret::RunResult run = interpret::run(function, inputs, {});
  Evaluated answer{.printed = std::move(run.printed)};
  try {
    if (!run.fault)
      answer.outputs = filesOf(run);
  } catch (const eval::KernelError& error) {
    run.fault = {function, error.what(), true};
  }
  if (run.fault) {
    const OpId id = workspace.identities.idOf(run.fault->op);
    answer.faults.push_back({.message = cat(titleOf(workspace.identities, run.fault->op), ": ",
                                            printable(run.fault->cause)),
                             .position = workspace.identities[id].written,
                             .op = id});
  }
  return answer;
}

absl::StatusOr<EdgeValues> observeFlow(Workspace& workspace, const protocol::Observe& request) {
  constexpr uint32_t kSamplesTried = 5;
  constexpr size_t kMostEdges = 32;
  Identities& identities = workspace.identities;
  mlir::Operation* op =
      indexOf(request.op) < identities.idLimit() ? identities[request.op].op : nullptr;
  if (!op)
    return refusal("this step has no such op");
  mlir::Operation* user = request.wrapped == kNoOp ? op : identities[request.wrapped].op;
  auto values = llvm::to_vector(user->getOperands().take_front(kMostEdges));
  const size_t operandCount = values.size();
  llvm::append_range(values, llvm::ArrayRef<mlir::Value>(valuesOf(op)).take_front(kMostEdges));

  const check::Program program(*workspace.module);
  std::vector<check::Attempt> attempts;
  if (const Trigger& first = request.trigger; program.find(first.function))
    attempts.push_back({first.function, {first.sample, first.seed}, first.order});
  for (uint32_t number = 0; number < kSamplesTried; ++number)
    for (mlir::func::FuncOp entry : program.entries())
      attempts.push_back({entry.getName().str(), {number, request.trigger.seed}});

  absl::StatusOr<EdgeValues> best = refusal("no seeded input reaches it");
  for (const check::Attempt& attempt : attempts) {
    EdgeValues flow{.kindOfInput = attempt.sample.kind().str()};
    llvm::DenseMap<mlir::Value, interpret::Datum> seen;
    bool hasFault = false;
    const auto see = [&](mlir::ValueRange edges, interpret::Operands data) {
      for (auto [value, datum] : llvm::zip(edges, data))
        if (llvm::is_contained(values, value) && seen.try_emplace(value, datum).second)
          hasFault |= datum.find<std::shared_ptr<const interpret::Fault>>() != nullptr;
    };
    const auto watch = [&](mlir::Operation* ran, interpret::Operands operands,
                           interpret::Operands results) {
      flow.runs += ran == op;
      if (op->isAncestor(ran))
        see(ran->getOperands(), operands);
      if (ran == op)
        see(ran->getResults(), results);
    };
    const interpret::RunResult run =
        program.runWatched(attempt, program.find(attempt.function), watch, true);
    for (auto [index, value] : llvm::enumerate(values))
      if (seen.contains(value))
        addEdges(flow, identities,
                 {.isOperand = index < operandCount, .name = identities.nameOf(value).str()},
                 seen[value]);
    if (!seen.empty() && !hasFault)
      return flow;
    if (!best.ok() && !seen.empty())
      best = flow;
    else if (!best.ok() && run.fault)
      best = refusal("the run ends before it, at ", describeFault(identities, *run.fault));
    if (run.fault && run.fault->isOurs && program.entries().size() == 1)
      break;
  }
  return best;
}

} // namespace passwalk
