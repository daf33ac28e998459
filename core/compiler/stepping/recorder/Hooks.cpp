// A pass builds its own driver and rewriter, and MLIR has no way to add a listener to them from
// outside. But libMLIR calls its exported functions through the dynamic linker, and so do plugins.
// This file therefore defines some of those functions again. Each tells the current `PassWatcher`,
// if there is one, and calls MLIR's. None changes what MLIR does.
//
// A call within one source file of MLIR does not come here.

#include "core/compiler/stepping/recorder/Hooks.h"

#include "core/common/support/Strings.h"
#include "core/compiler/stepping/recorder/PassWatcher.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <mlir/Rewrite/PatternApplicator.h>
#include <mlir/Transforms/DialectConversion.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

#include <cassert>
#include <dlfcn.h>

/// Begins the definition of the function with the linker name `symbol`. MLIR's is `<name>InMlir`.
/// A method takes its object as the first parameter.
// NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot be put in parentheses.
#define PASSWALK_HOOK(symbol, Result, name, ...)                                                   \
  Result name(__VA_ARGS__) __asm__(symbol);                                                        \
  const auto name##InMlir = reinterpret_cast<decltype(&name)>(findInMlir(symbol));                 \
  Result name(__VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)

namespace passwalk {
namespace {

thread_local PassWatcher* watcher = nullptr;
/// This is filled while the program starts, as each hook below looks for its original.
std::vector<std::string> missingFunctions;

void* findInMlir(const char* symbol) {
  void* function = dlsym(RTLD_NEXT, symbol);
  if (!function)
    missingFunctions.push_back(llvm::demangle(symbol));
  return function;
}

} // namespace

absl::Status requireHookedFunctions() {
  if (missingFunctions.empty())
    return absl::OkStatus();
  return invalidArgument("the libMLIR that was loaded lacks ",
                         llvm::join(missingFunctions, ", and "),
                         "; passwalk needs the shared library of MLIR 22 that it was built with");
}

// These are defined here so that whatever uses a watcher also links the hooks.
PassWatcher* PassWatcher::current() { return watcher; }

void PassWatcher::stopAll() { watcher = nullptr; }

PassWatcher::PassWatcher(Recorder& recorder, DryRun& dryRun)
    : recorder_(recorder), dryRun_(dryRun), outer_(std::exchange(watcher, this)) {}

PassWatcher::~PassWatcher() {
  assert(watcher == this && "watchers end in the reverse order of their start");
  watcher = outer_;
}

namespace hooks {

using namespace mlir;
using mlir::Block;
using mlir::Value;
using OpList = llvm::ilist_traits<Operation>;
using BlockList = llvm::ilist_traits<Block>;

namespace {

/// Calls a method of the watcher that takes `proceed` last, or just `proceed` if nobody watches.
template <typename Method, typename... Arguments>
void around(PassWatcher::Proceed proceed, Method method, Arguments... arguments) {
  if (watcher)
    (watcher->*method)(arguments..., proceed);
  else
    proceed();
}

LogicalResult resultAround(PassWatcher::RunDriver run,
                           void (PassWatcher::*method)(PassWatcher::Proceed)) {
  LogicalResult result = failure();
  around([&] { result = run(); }, method);
  return result;
}

/// Runs one of the functions that start a conversion of `scope`, which is an op or a list of them.
LogicalResult convert(auto function, const auto& scope, const ConversionTarget& target,
                      const FrozenRewritePatternSet& patterns, const ConversionConfig& config) {
  const auto run = [&] { return function(scope, target, patterns, config); };
  return watcher ? watcher->runConversion(scope, config, run) : run();
}

} // namespace

//===-- The structure of the IR -------------------------------------------------------------===//

PASSWALK_HOOK("_ZN4llvm12ilist_traitsIN4mlir9OperationEE13addNodeToListEPS2_", void, addOp,
              OpList* list, Operation* op) {
  addOpInMlir(list, op);
  if (watcher)
    watcher->opPlaced(op);
}

PASSWALK_HOOK("_ZN4llvm12ilist_traitsIN4mlir9OperationEE21transferNodesFromListERS3_NS_14ilist_"
              "iteratorINS_12ilist_detail12node_optionsIS2_Lb0ELb0EvLb0EvEELb0ELb0EEES9_",
              void, spliceOps, OpList* list, OpList& from, Block::iterator first,
              Block::iterator last) {
  spliceOpsInMlir(list, from, first, last);
  if (watcher)
    for (Operation& op : llvm::make_range(first, last))
      watcher->opPlaced(&op);
}

PASSWALK_HOOK("_ZN4mlir9Operation6removeEv", void, removeOp, Operation* op) {
  if (watcher)
    watcher->opPlaced(op);
  removeOpInMlir(op);
}

PASSWALK_HOOK("_ZN4mlir9Operation10moveBeforeEPS0_", void, moveBeforeOp, Operation* op,
              Operation* other) {
  around([&] { moveBeforeOpInMlir(op, other); }, &PassWatcher::moveOp, op);
}

PASSWALK_HOOK("_ZN4mlir9Operation9moveAfterEPS0_", void, moveAfterOp, Operation* op,
              Operation* other) {
  around([&] { moveAfterOpInMlir(op, other); }, &PassWatcher::moveOp, op);
}

PASSWALK_HOOK("_ZN4mlir9Operation10moveBeforeEPNS_5BlockEN4llvm14ilist_iteratorINS3_12ilist_"
              "detail12node_optionsIS0_Lb0ELb0EvLb0EvEELb0ELb0EEE",
              void, moveInto, Operation* op, Block* block, Block::iterator place) {
  around([&] { moveIntoInMlir(op, block, place); }, &PassWatcher::moveOp, op);
}

PASSWALK_HOOK("_ZN4mlir9Operation5cloneERNS_9IRMappingENS0_12CloneOptionsE", Operation*, clone,
              Operation* op, IRMapping& mapping, Operation::CloneOptions options) {
  Operation* copy = cloneInMlir(op, mapping, options);
  if (watcher)
    watcher->opCloned(copy, op);
  return copy;
}

PASSWALK_HOOK("_ZN4mlir9Operation5cloneENS0_12CloneOptionsE", Operation*, cloneUnmapped,
              Operation* op, Operation::CloneOptions options) {
  IRMapping mapping;
  return clone(op, mapping, options);
}

PASSWALK_HOOK("_ZN4mlir9Operation5eraseEv", void, erase, Operation* op) {
  if (watcher)
    watcher->opErasing(op);
  eraseInMlir(op);
}

PASSWALK_HOOK("_ZN4mlir9OperationD1Ev", void, destroy, Operation* op) {
  if (watcher)
    watcher->opDestroying(op);
  destroyInMlir(op);
}

PASSWALK_HOOK("_ZN4llvm12ilist_traitsIN4mlir5BlockEE13addNodeToListEPS2_", void, addBlock,
              BlockList* list, Block* block) {
  addBlockInMlir(list, block);
  if (watcher)
    watcher->blockAdded(block);
}

PASSWALK_HOOK("_ZN4llvm12ilist_traitsIN4mlir5BlockEE18removeNodeFromListEPS2_", void, removeBlock,
              BlockList* list, Block* block) {
  if (watcher) {
    watcher->blockRemoving(block);
    watcher->blockDetaching(block);
  }
  removeBlockInMlir(list, block);
}

PASSWALK_HOOK("_ZN4llvm12ilist_traitsIN4mlir5BlockEE21transferNodesFromListERS3_NS_14ilist_"
              "iteratorINS_12ilist_detail12node_optionsIS2_Lb0ELb0EvLb0EvEELb0ELb0EEES9_",
              void, spliceBlocks, BlockList* list, BlockList& from, Region::iterator first,
              Region::iterator last) {
  const bool isWatched = watcher && first != last;
  if (isWatched)
    watcher->PassWatcher::blockRemoving(&*first);
  spliceBlocksInMlir(list, from, first, last);
  if (isWatched)
    watcher->PassWatcher::blockAdded(&*first);
}

//===-- Patterns and rewriters --------------------------------------------------------------===//

PASSWALK_HOOK("_ZN4mlir17PatternApplicator15matchAndRewriteEPNS_9OperationERNS_15PatternRewriterEN4"
              "llvm12function_refIFbRKNS_7PatternEEEENS6_IFvS9_EEENS6_IFNS5_13LogicalResultES9_EEE",
              LogicalResult, tryPatterns, PatternApplicator* patterns, Operation* op,
              PatternRewriter& rewriter, function_ref<bool(const Pattern&)> canApply,
              function_ref<void(const Pattern&)> onFailure,
              function_ref<LogicalResult(const Pattern&)> onSuccess) {
  const auto run = [&](const PassWatcher::PatternCallbacks& with) {
    return tryPatternsInMlir(patterns, op, rewriter, with.canApply, with.onFailure, with.onSuccess);
  };
  const PassWatcher::PatternCallbacks callbacks{canApply, onFailure, onSuccess};
  return watcher ? watcher->tryPatterns(op, rewriter, callbacks, run) : run(callbacks);
}

PASSWALK_HOOK("_ZN4mlir12RewriterBase9replaceOpEPNS_9OperationENS_10ValueRangeE", void, replaceOp,
              RewriterBase* rewriter, Operation* op, ValueRange values) {
  around([&] { replaceOpInMlir(rewriter, op, values); }, &PassWatcher::replaceOp, op, values);
}

PASSWALK_HOOK("_ZN4mlir12RewriterBase9replaceOpEPNS_9OperationES2_", void, replaceWithOp,
              RewriterBase* rewriter, Operation* op, Operation* replacement) {
  around([&] { replaceWithOpInMlir(rewriter, op, replacement); }, &PassWatcher::replaceOp, op,
         ValueRange(replacement->getResults()));
}

PASSWALK_HOOK("_ZN4mlir12RewriterBase7eraseOpEPNS_9OperationE", void, eraseOp,
              RewriterBase* rewriter, Operation* op) {
  around([&] { eraseOpInMlir(rewriter, op); }, &PassWatcher::eraseOp, op);
}

PASSWALK_HOOK("_ZN4mlir20walkAndApplyPatternsEPNS_9OperationERKNS_23FrozenRewritePatternSetEPNS_"
              "12RewriterBase8ListenerE",
              void, walk, Operation* op, const FrozenRewritePatternSet& patterns,
              RewriterBase::Listener* listener) {
  around([&] { walkInMlir(op, patterns, listener); }, &PassWatcher::runWalkDriver, op);
}

//===-- The greedy driver -------------------------------------------------------------------===//

PASSWALK_HOOK("_ZN4mlir21applyPatternsGreedilyERNS_6RegionERKNS_23FrozenRewritePatternSetENS_"
              "19GreedyRewriteConfigEPb",
              LogicalResult, rewriteRegion, Region& region, const FrozenRewritePatternSet& patterns,
              GreedyRewriteConfig config, bool* changed) {
  const auto run = [&](const GreedyRewriteConfig& with) {
    return rewriteRegionInMlir(region, patterns, with, changed);
  };
  Operation* parent = region.getParentOp();
  return watcher && parent ? watcher->runGreedyDriver(parent, config, run) : run(config);
}

PASSWALK_HOOK("_ZN4mlir23applyOpPatternsGreedilyEN4llvm8ArrayRefIPNS_9OperationEEERKNS_"
              "23FrozenRewritePatternSetENS_19GreedyRewriteConfigEPbS9_",
              LogicalResult, rewriteOps, ArrayRef<Operation*> ops,
              const FrozenRewritePatternSet& patterns, GreedyRewriteConfig config, bool* changed,
              bool* allErased) {
  // This driver has one iteration, and marks it with no action.
  const auto run = [&](const GreedyRewriteConfig& with) {
    return resultAround([&] { return rewriteOpsInMlir(ops, patterns, with, changed, allErased); },
                        &PassWatcher::iterate);
  };
  return watcher ? watcher->runGreedyDriver(ops, config, run) : run(config);
}

PASSWALK_HOOK("_ZN4mlir22eraseUnreachableBlocksERNS_12RewriterBaseEN4llvm15MutableArrayRefINS_"
              "6RegionEEE",
              LogicalResult, pruneBlocks, RewriterBase& rewriter, MutableArrayRef<Region> regions) {
  return resultAround([&] { return pruneBlocksInMlir(rewriter, regions); },
                      &PassWatcher::eraseUnreachableBlocks);
}

PASSWALK_HOOK("_ZN4mlir15simplifyRegionsERNS_12RewriterBaseEN4llvm15MutableArrayRefINS_6RegionEEEb",
              LogicalResult, simplify, RewriterBase& rewriter, MutableArrayRef<Region> regions,
              bool mergeBlocks) {
  return resultAround([&] { return simplifyInMlir(rewriter, regions, mergeBlocks); },
                      &PassWatcher::simplifyRegions);
}

//===-- Dialect conversion ------------------------------------------------------------------===//

PASSWALK_HOOK("_ZN4mlir22applyPartialConversionEN4llvm8ArrayRefIPNS_9OperationEEERKNS_"
              "16ConversionTargetERKNS_23FrozenRewritePatternSetENS_16ConversionConfigE",
              LogicalResult, convertPartly, ArrayRef<Operation*> ops,
              const ConversionTarget& target, const FrozenRewritePatternSet& patterns,
              ConversionConfig config) {
  return convert(convertPartlyInMlir, ops, target, patterns, config);
}

PASSWALK_HOOK("_ZN4mlir19applyFullConversionEN4llvm8ArrayRefIPNS_9OperationEEERKNS_"
              "16ConversionTargetERKNS_23FrozenRewritePatternSetENS_16ConversionConfigE",
              LogicalResult, convertFully, ArrayRef<Operation*> ops, const ConversionTarget& target,
              const FrozenRewritePatternSet& patterns, ConversionConfig config) {
  return convert(convertFullyInMlir, ops, target, patterns, config);
}

PASSWALK_HOOK("_ZN4mlir22applyPartialConversionEPNS_9OperationERKNS_16ConversionTargetERKNS_"
              "23FrozenRewritePatternSetENS_16ConversionConfigE",
              LogicalResult, convertOpPartly, Operation* op, const ConversionTarget& target,
              const FrozenRewritePatternSet& patterns, ConversionConfig config) {
  return convert(convertOpPartlyInMlir, op, target, patterns, config);
}

PASSWALK_HOOK("_ZN4mlir19applyFullConversionEPNS_9OperationERKNS_16ConversionTargetERKNS_"
              "23FrozenRewritePatternSetENS_16ConversionConfigE",
              LogicalResult, convertOpFully, Operation* op, const ConversionTarget& target,
              const FrozenRewritePatternSet& patterns, ConversionConfig config) {
  return convert(convertOpFullyInMlir, op, target, patterns, config);
}

PASSWALK_HOOK("_ZN4mlir9OpBuilder7tryFoldEPNS_9OperationERN4llvm15SmallVectorImplINS_5ValueEEEPNS4_"
              "IS2_EE",
              LogicalResult, tryFold, OpBuilder* builder, Operation* op,
              SmallVectorImpl<Value>& results, SmallVectorImpl<Operation*>* constants) {
  const LogicalResult result = tryFoldInMlir(builder, op, results, constants);
  // Only the driver asks which constants were made; `createOrFold` does not.
  if (watcher && constants && succeeded(result))
    watcher->opFolded(op, results, *constants);
  return result;
}

PASSWALK_HOOK("_ZN4mlir25ConversionPatternRewriter9replaceOpEPNS_9OperationENS_10ValueRangeE", void,
              replaceOpLater, ConversionPatternRewriter* rewriter, Operation* op,
              ValueRange values) {
  if (watcher)
    watcher->replaceOpLater(op, values);
  replaceOpLaterInMlir(rewriter, op, values);
}

PASSWALK_HOOK("_ZN4mlir25ConversionPatternRewriter9replaceOpEPNS_9OperationES2_", void,
              replaceWithOpLater, ConversionPatternRewriter* rewriter, Operation* op,
              Operation* replacement) {
  if (watcher)
    watcher->replaceOpLater(op, replacement->getResults());
  replaceWithOpLaterInMlir(rewriter, op, replacement);
}

PASSWALK_HOOK("_ZN4mlir25ConversionPatternRewriter21replaceOpWithMultipleEPNS_9OperationEON4llvm11"
              "SmallVectorINS4_INS_5ValueELj6EEELj1EEE",
              void, replaceWithSeveralLater, ConversionPatternRewriter* rewriter, Operation* op,
              SmallVector<SmallVector<Value>>&& values) {
  if (watcher)
    watcher->replaceOpLater(op, llvm::map_to_vector(values, [](ArrayRef<Value> parts) {
                              return parts.empty() ? Value() : parts.front();
                            }));
  replaceWithSeveralLaterInMlir(rewriter, op, std::move(values));
}

PASSWALK_HOOK("_ZN4mlir25ConversionPatternRewriter7eraseOpEPNS_9OperationE", void, eraseOpLater,
              ConversionPatternRewriter* rewriter, Operation* op) {
  if (watcher)
    watcher->replaceOpLater(op, {});
  eraseOpLaterInMlir(rewriter, op);
}

PASSWALK_HOOK("_ZN4mlir25ConversionPatternRewriter18replaceAllUsesWithENS_5ValueENS_10ValueRangeE",
              void, replaceUsesLater, ConversionPatternRewriter* rewriter, Value from,
              ValueRange to) {
  if (watcher)
    watcher->replaceValuesLater(from, to);
  replaceUsesLaterInMlir(rewriter, from, to);
}

PASSWALK_HOOK("_ZN4mlir25ConversionPatternRewriter17inlineBlockBeforeEPNS_5BlockES2_N4llvm14ilist_"
              "iteratorINS3_12ilist_detail12node_optionsINS_9OperationELb0ELb0EvLb0EvEELb0ELb0EEENS"
              "_10ValueRangeE",
              void, inlineBlock, ConversionPatternRewriter* rewriter, Block* source, Block* target,
              Block::iterator place, ValueRange arguments) {
  if (watcher)
    watcher->replaceValuesLater(source->getArguments(), arguments);
  inlineBlockInMlir(rewriter, source, target, place, arguments);
}

} // namespace hooks
} // namespace passwalk
