#include "core/compiler/server/ir/Listing.h"

#include "core/common/support/Strings.h"
#include "core/compiler/server/ir/BooleanHex.h"
#include "core/compiler/server/ir/Diagnostics.h"
#include "core/compiler/server/ir/Printable.h"
#include "core/compiler/server/ir/Workspace.h"

#include <llvm/ADT/StringExtras.h>
#include <mlir/IR/Verifier.h>

namespace passwalk {
namespace {

/// Returns how an op with results of these names begins, as in `%a, %b:2`.
std::string resultList(llvm::ArrayRef<Text> names) {
  std::string list;
  for (size_t i = 0; i < names.size(); ++i) {
    const auto [group, member] = llvm::StringRef(names[i].view()).split('#');
    const size_t first = i;
    while (!member.empty() && i + 1 < names.size() &&
           llvm::StringRef(names[i + 1].view()).split('#').first == group)
      ++i;
    list += cat(list.empty() ? "" : ", ", group.str(), i > first ? cat(':', i - first + 1) : "");
  }
  return list;
}

/// Rewrites MLIR's text with the stable names. MLIR offers no way to choose names that does not
/// also change locations, and with them the syntax of some ops.
class Renamer {
public:
  /// `printed` maps the values of the identities to those that were printed, where they differ.
  Renamer(Identities& identities, const mlir::IRMapping& printed, mlir::AsmState& printer)
      : identities_(identities), printed_(printed), printer_(printer) {}

  std::string rename(const Listing& listing) {
    std::string renamed;
    auto next = listing.ops.begin();
    uint32_t number = 0;
    for (llvm::StringRef line : linesOf(listing.text)) {
      ++number;
      for (bool isFirst = true; next != listing.ops.end() && next->line <= number; ++next) {
        define(next->op);
        if (std::exchange(isFirst, false) && next->line == number)
          line = renameResults(line, next->op, renamed);
      }
      renameUses(line, renamed);
      renamed += '\n';
    }
    return renamed;
  }

private:
  /// Sibling regions reuse printed names, so the meaning of one is set as the text goes by: at the
  /// parent for the sake of uses that come before their definition, and again at the op.
  void define(OpId id) {
    defineValues(id);
    for (mlir::Region& region : llvm::reverse(identities_[id].op->getRegions()))
      for (mlir::Operation& child : region.getOps())
        if (child.getNumResults() > 0)
          defineValues(identities_.idOf(&child), child.getNumResults());
  }

  void defineValues(OpId id, size_t most = SIZE_MAX) {
    const llvm::ArrayRef<Text> names = identities_.namesOf(id).take_front(most);
    for (const auto [value, name] : llvm::zip(identities_[id].handles, names))
      stableNames_[printedName(printed_.lookupOrDefault(value), printer_)] = name;
  }

  llvm::StringRef renameResults(llvm::StringRef line, OpId id, std::string& out) {
    const size_t indent = line.find_first_not_of(' ');
    const size_t equals = line.find(" = ");
    const Identity& identity = identities_[id];
    if (identity.resultCount == 0 || equals == llvm::StringRef::npos || line[indent] != '%')
      return line;
    out.append(indent, ' ');
    out += resultList(llvm::ArrayRef(identity.names).take_front(identity.resultCount));
    return line.drop_front(equals);
  }

  void renameUses(llvm::StringRef line, std::string& out) const {
    bool inString = false;
    for (size_t at = 0; at < line.size();) {
      size_t length = inString && line[at] == '\\' ? 2 : 1;
      inString ^= line[at] == '"';
      if (!inString && line[at] == '%') {
        length += line.drop_front(at + 1)
                      .take_while([](char c) {
                        return llvm::isAlnum(c) || llvm::StringRef("$._-#").contains(c);
                      })
                      .size();
        if (const Text name = stableNames_.lookup(line.substr(at, length)); !name.empty()) {
          out += name.view();
          at += length;
          continue;
        }
      }
      out += line.substr(at, length);
      at += length;
    }
  }

  Identities& identities_;
  const mlir::IRMapping& printed_;
  mlir::AsmState& printer_;
  llvm::StringMap<Text> stableNames_;
};

} // namespace

std::string printedName(mlir::Value value, mlir::AsmState& printer) {
  std::string name;
  llvm::raw_string_ostream out(name);
  value.printAsOperand(out, printer);
  return name;
}

Listing printListing(Workspace& workspace, ValueNaming naming) {
  mlir::Operation* root = *workspace.module;
  const DiagnosticLog ignoredDiagnostics(workspace.context);
  const bool isStable = naming == ValueNaming::Stable;
  std::optional<PrintableCopy> copy;
  if (isStable && !workspace.isVerified && mlir::failed(mlir::verify(root)))
    copy.emplace(root);
  const mlir::IRMapping identity;
  const mlir::IRMapping& printed = copy ? copy->mapping() : identity;

  mlir::OpPrintingFlags flags;
  flags.assumeVerified(workspace.isVerified || isStable).printUniqueSSAIDs(isStable);
  mlir::AsmState::LocationMap positions;
  mlir::AsmState printer(printed.lookupOrDefault(root), flags, &positions,
                         &workspace.foreignResources);
  Listing listing;
  llvm::raw_string_ostream out(listing.text);
  printed.lookupOrDefault(root)->print(out, printer);
  root->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* original) {
    mlir::Operation* op = printed.lookupOrDefault(original);
    const auto position = positions.try_emplace(op, positions.lookup(op->getParentOp())).first;
    listing.ops.push_back({workspace.identities.idOf(original), position->second.first});
  });
  if (copy)
    listing.text = copy->withRealNames(listing.text);
  listing.text = unpackBooleanHex(std::move(listing.text));
  if (isStable)
    listing.text = Renamer(workspace.identities, printed, printer).rename(listing);
  return listing;
}

} // namespace passwalk
