#include "core/worker/Registry.h"

#include "core/dialects/Register.h"
#include "core/passes/Register.h"

#include <mlir/InitAllDialects.h>
#include <mlir/InitAllExtensions.h>
#include <mlir/InitAllPasses.h>
#include <mlir/Pass/PassRegistry.h>

namespace passwalk {
namespace {

bool holdsOpOf(mlir::Operation* module, llvm::ArrayRef<llvm::StringRef> dialects) {
  const auto stopAtOne = [&](mlir::Operation* op) {
    return llvm::is_contained(dialects, op->getName().getDialectNamespace())
               ? mlir::WalkResult::interrupt()
               : mlir::WalkResult::advance();
  };
  return module->walk(stopAtOne).wasInterrupted();
}

/// At least one of the passes runs, so that the walk shows that nothing was there to fold.
bool isFoldingCalledFor(llvm::StringRef pass, mlir::Operation* module) {
  const bool hasStablehlo = holdsOpOf(module, {"chlo", "stablehlo"});
  return pass.starts_with("tf-") ? !hasStablehlo || holdsOpOf(module, {"tf"}) : hasStablehlo;
}

void registerShorthand(const Shorthand& shorthand) {
  mlir::PassPipelineRegistration<>(
      shorthand.name, shorthand.summary, [&shorthand](mlir::OpPassManager& manager) {
        const auto nesting = manager.getNesting();
        manager.setNesting(mlir::OpPassManager::Nesting::Implicit);
        for (const auto* names : {&shorthand.prerequisites, &shorthand.passes})
          for (const llvm::StringRef name : *names)
            // Parsing the name instead would switch the implicit nesting off.
            std::ignore = mlir::PassInfo::lookup(name)->addToPipeline(
                manager, "", [](const llvm::Twine&) { return mlir::failure(); });
        manager.setNesting(nesting);
      });
}

} // namespace

mlir::DialectRegistry& dialectRegistry() {
  // Never destroyed: it holds functions of plugins, which are unloaded first.
  static mlir::DialectRegistry& registry = *new mlir::DialectRegistry([] {
    mlir::DialectRegistry all;
    mlir::registerAllDialects(all);
    mlir::registerAllExtensions(all);
    registerOwnDialects(all);
    registerPassExtensions(all);
    return all;
  }());
  return registry;
}

llvm::ArrayRef<Shorthand> shorthands() {
  using Names = std::vector<llvm::StringRef>;
  static const Names toFunctional{"tf-executor-island-coarsening",
                                  "tf-executor-to-functional-conversion",
                                  "tf-canonicalize-compile-and-replicate-attributes"};
  static const Names untilShardings{
      "tf-tpu-cluster-formation",       "tf-device-decompose-resource-ops",
      "tf-resource-op-lifting",         "tf-extract-head-tail-outside-compilation",
      "tf-extract-outside-compilation", "tf-device-constant-sinking",
      "tf-device-cluster-outlining",    "tf-tpu-sharding-identification"};
  static const Names wholeBridge = [] {
    Names names = untilShardings;
    // Each pass that copies a region leaves islands of several ops, which are then broken up.
    names.insert(names.end(),
                 {"tf-tpu-resource-partition", "tf-annotate-parameter-replication",
                  "tf-tpu-rewrite", "symbol-dce", "tf-functional-to-executor-conversion",
                  "tf-executor-break-up-islands", "tf-replicate-to-island",
                  "tf-executor-break-up-islands", "tf-parallel-execute-to-islands",
                  "tf-executor-break-up-islands", "tf-launch-to-device-attribute",
                  "tf-executor-break-up-islands"});
    return names;
  }();
  static const std::vector<Shorthand> all{
      {"fold",
       "Compute the ops whose operands are all constants, merging islands first if there are any",
       {"tf-executor-island-coarsening"},
       {"tf-constant-fold", "stablehlo-constant-fold"},
       isFoldingCalledFor},
      {"wrap-islands",
       "Give each op an island of its own, ordered by control edges",
       {"tf-functional-to-executor-conversion"},
       {"tf-executor-break-up-islands"}},
      {"clone-replicas",
       "Copy the body of each replicate once per replica, wrapping islands first if need be",
       {"tf-functional-to-executor-conversion", "tf-executor-break-up-islands"},
       {"tf-replicate-to-island"}},
      {"propagate",
       "Spread the shardings that are annotated to all values",
       {},
       {"sdy-propagation-pipeline"}},
      {"tpu-shardings",
       "Run TensorFlow's TPU bridge until the shardings of arguments and results are chosen",
       toFunctional, untilShardings},
      {"tpu-bridge",
       "Run TensorFlow's TPU bridge, from marked ops to islands for each core and replica",
       toFunctional, wholeBridge},
  };
  return all;
}

void registerPasses() {
  mlir::registerAllPasses();
  registerOwnPasses();
  for (const Shorthand& shorthand : shorthands())
    registerShorthand(shorthand);
}

const std::vector<std::string>& registeredPassNames() {
  // MLIR shows its registry only to the parser that makes a command-line flag of each entry.
  static const std::vector<std::string> names = [] {
    static std::optional<mlir::PassPipelineCLParser> flags;
    if (!llvm::cl::getRegisteredOptions().contains("pass-pipeline"))
      flags.emplace("", "");
    std::vector<std::string> found;
    for (const auto& [name, option] : llvm::cl::getRegisteredOptions())
      if (mlir::PassInfo::lookup(name) || mlir::PassPipelineInfo::lookup(name))
        found.push_back(name.str());
    llvm::sort(found);
    return found;
  }();
  return names;
}

} // namespace passwalk
