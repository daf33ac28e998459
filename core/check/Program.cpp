#include "core/check/Program.h"

#include "core/dialects/tf_type/TfType.h"
#include "core/support/Words.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

using namespace mlir;

namespace passwalk::check {
namespace {

/// Tighter than for `eval`: an edge value may well keep a loop from ending.
constexpr interpret::Limits kLimits{.iterations = 20'000, .work = int64_t{1} << 31};

/// A kernel runs such a body itself, unheard.
bool runsWithoutWatch(Operation* op) {
  const StringRef name = op->getName().getStringRef();
  return name.starts_with("stablehlo.") &&
         !llvm::is_contained({"stablehlo.if", "stablehlo.case", "stablehlo.while"}, name);
}

} // namespace

Program::Program(Operation* module) {
  llvm::StringSet<> referred;
  SmallVector<func::FuncOp> all;
  module->walk([&](Operation* op) {
    op->getAttrDictionary().walk(
        [&](SymbolRefAttr symbol) { referred.insert(symbol.getLeafReference()); });
    if (auto function = dyn_cast<func::FuncOp>(op);
        function && !function.isExternal() &&
        functions_.try_emplace(function.getName(), function).second)
      all.push_back(function);
  });
  for (const bool needsPublic : {true, false})
    if (entries_.empty())
      llvm::copy_if(all, std::back_inserter(entries_), [&](func::FuncOp function) {
        return function.getName() == "main" ||
               (!referred.contains(function.getName()) && (function.isPublic() || !needsPublic));
      });
}

absl::StatusOr<func::FuncOp> Program::entryNamed(const std::string& name,
                                                 std::string_view option) const {
  if (func::FuncOp named = find(name.empty() ? "main" : name))
    return named;
  if (name.empty() && entries_.size() == 1)
    return entries_.front();
  std::vector<std::string> names;
  for (func::FuncOp entry : entries().take_front(8))
    names.push_back(printable(entry.getName()));
  return refusal("the module has no function '", name.empty() ? "main" : printable(name), "'",
                 names.empty() ? "" : cat("; ", option, " can name "), llvm::join(names, ", "));
}

std::vector<std::optional<eval::Tensor>> inputsFor(func::FuncOp signature, const Sample& sample) {
  std::vector<std::optional<eval::Tensor>> inputs;
  for (BlockArgument argument : interpret::inputsOf(signature)) {
    const std::string name = "input " + std::to_string(inputs.size());
    const ArrayRef<TensorType> held = tf_type::subtypesOf(argument.getType());
    if (!tf_type::isResource(argument.getType()))
      inputs.emplace_back(sample.valueFor(name, argument.getType(), false));
    else if (!held.empty() && held.front().hasRank())
      inputs.emplace_back(sample.valueFor(name, held.front(), true));
    else
      inputs.emplace_back();
  }
  return inputs;
}

interpret::RunResult Program::runWatched(const Attempt& attempt, func::FuncOp signature,
                                         Watch watch, bool runsUnusedOps) const {
  func::FuncOp function = find(attempt.function);
  std::vector<std::optional<eval::Tensor>> inputs;
  try {
    inputs = inputsFor(signature, attempt.sample);
    const auto arguments = interpret::inputsOf(function);
    if (arguments.size() != inputs.size())
      eval::giveUp("its arguments have changed");
    for (auto [input, argument] : llvm::zip(inputs, arguments))
      if (input && !interpret::fits(*input, argument.getType()))
        eval::giveUp("the types of its arguments have changed");
  } catch (const eval::KernelError& error) {
    return {.fault = interpret::Fault{function, error.what(), true}};
  }
  const auto supply = [&](StringRef name, Type type) {
    return attempt.sample.valueFor(name, type, true);
  };
  return interpret::run(function, inputs,
                        {.limits = kLimits,
                         .order = attempt.order,
                         .repeatsRandomNumbers = true,
                         .refusesUndefinedCasts = true,
                         .runsUnusedOps = runsUnusedOps,
                         .supply = supply,
                         .watch = std::move(watch)});
}

const interpret::RunResult& Program::run(const Attempt& attempt, func::FuncOp signature) {
  std::string key;
  llvm::raw_string_ostream out(key);
  out << attempt.sample.number << ' ' << attempt.sample.seed << ' ' << attempt.sample.isNudged
      << attempt.order << ' ' << attempt.function;
  for (BlockArgument argument : interpret::inputsOf(signature))
    out << ' ' << argument.getType();
  const auto [entry, isNew] = runs_.try_emplace(key);
  if (!isNew)
    return entry->second;

  DenseSet<Operation*> ran;
  entry->second =
      runWatched(attempt, signature, [&](Operation* op, auto, interpret::Operands results) {
        if (results.empty() || !results.front().find<std::shared_ptr<const interpret::Fault>>())
          ran.insert(op);
      });
  if (entry->second.fault)
    return entry->second;
  for (Operation* op : ran) {
    if (runsWithoutWatch(op))
      op->walk([&](Operation* inner) { ran_.insert(inner); });
    for (Operation* around = op; around; around = around->getParentOp())
      ran_.insert(around);
  }
  return entry->second;
}

} // namespace passwalk::check
