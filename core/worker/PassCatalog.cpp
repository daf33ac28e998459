#include "core/worker/PassCatalog.h"

#include "core/support/Words.h"
#include "core/worker/Registry.h"

#include <llvm/ADT/StringExtras.h>
#include <mlir/Pass/PassRegistry.h>

namespace passwalk {
namespace {

std::string optionsOf(const mlir::PassRegistryEntry& info) {
  mlir::OpPassManager manager;
  if (mlir::failed(info.addToPipeline(manager, "", [](const auto&) { return mlir::failure(); })))
    return "";
  std::string text;
  llvm::raw_string_ostream out(text);
  manager.begin()->printAsTextualPipeline(out);
  const llvm::StringRef options = llvm::StringRef(text).split('{').second.drop_back(
      llvm::StringRef(text).contains('{') ? 1 : 0);
  return options.trim().empty() ? "" : "Options, with their defaults: " + options.trim().str();
}

} // namespace

std::vector<PassDescription> describePasses() {
  using Origin = PassDescription::Origin;
  std::vector<PassDescription> passes;
  for (const Shorthand& shorthand : shorthands())
    passes.push_back({shorthand.name.str(), shorthand.summary.str(),
                      cat("Runs ", llvm::join(shorthand.passes, " or "), ", after ",
                          llvm::join(shorthand.prerequisites, " and "), " where needed."),
                      Origin::Shorthand});
  for (const std::string& name : registeredPassNames()) {
    if (llvm::any_of(shorthands(), [&](const Shorthand& known) { return known.name == name; }))
      continue;
    const mlir::PassRegistryEntry* entry = mlir::PassInfo::lookup(name);
    if (!entry)
      entry = mlir::PassPipelineInfo::lookup(name);
    // Some upstream passes leave an option uninitialized, and printing that can crash.
    const bool isOwn = name.starts_with("tf-") || name.starts_with("stablehlo-");
    passes.push_back({name, std::string(trimmed(entry->getPassDescription())),
                      isOwn ? optionsOf(*entry) : "'passwalk opt --help' lists its options.",
                      isOwn ? Origin::Own : Origin::Upstream});
  }
  // The shorthands stay in the order in which they are taught.
  const auto rankOf = [](const PassDescription& pass) {
    const bool isEveryday = pass.name == "canonicalize" || pass.name == "cse";
    return std::tuple(pass.origin, !isEveryday, std::string_view(pass.name));
  };
  llvm::sort(llvm::drop_begin(passes, shorthands().size()),
             [&](const auto& a, const auto& b) { return rankOf(a) < rankOf(b); });
  return passes;
}

} // namespace passwalk
