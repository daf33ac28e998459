#include "core/worker/Pipeline.h"

#include "core/support/Limits.h"
#include "core/support/Status.h"
#include "core/support/Words.h"
#include "core/worker/Registry.h"

#include <mlir/Pass/PassRegistry.h>

namespace passwalk {
namespace {

constexpr llvm::StringLiteral kModule = "builtin.module";
constexpr llvm::StringLiteral kFunction = "func.func";

/// `Pass::canScheduleOn` is protected, and the only way to learn what an interface pass runs on.
struct SchedulingProbe : mlir::Pass {
  static bool accepts(const mlir::Pass& pass, llvm::StringRef opName) {
    static mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
    context.loadDialect<mlir::func::FuncDialect>();
    bool (mlir::Pass::*canScheduleOn)(mlir::RegisteredOperationName) const =
        &SchedulingProbe::canScheduleOn;
    return (pass.*canScheduleOn)(*mlir::RegisteredOperationName::lookup(opName, &context));
  }
};

/// The op to nest a pass in when it is asked for on a module; nothing if it runs there.
std::optional<std::string> anchorBelowModule(const mlir::Pass& pass) {
  if (SchedulingProbe::accepts(pass, kModule))
    return std::nullopt;
  return pass.getOpName().value_or(kFunction).str();
}

class Scheduler {
public:
  Scheduler(llvm::StringRef text, bool expandPipelines, std::vector<ScheduledPass>& passes)
      : text_(text), rest_(text), expandPipelines_(expandPipelines), passes_(passes) {}

  absl::Status parseAll(const std::vector<std::string>& anchors, bool isOutermost) {
    PASSWALK_TRY(parseList(anchors, isOutermost));
    return rest_.empty() ? absl::OkStatus() : malformed("expected ',' between passes");
  }

private:
  absl::Status malformed(std::string_view expectation) const {
    return refusal("in the pipeline '", printable(text_), "', column ",
                   text_.size() - rest_.size() + 1, ": ", expectation);
  }

  bool consume(llvm::StringRef token) {
    rest_ = rest_.ltrim();
    const bool found = rest_.consume_front(token);
    rest_ = rest_.ltrim();
    return found;
  }

  absl::Status parseList(const std::vector<std::string>& anchors, bool isOutermost) {
    rest_ = rest_.ltrim();
    if (rest_.empty() || rest_.starts_with(")"))
      return absl::OkStatus();
    do
      PASSWALK_TRY(parseElement(anchors, isOutermost));
    while (consume(","));
    return absl::OkStatus();
  }

  absl::Status parseElement(std::vector<std::string> anchors, bool isOutermost) {
    const llvm::StringRef name = rest_.take_front(rest_.find_first_of("(){}, \t\r\n"));
    if (name.empty())
      return malformed("expected the name of a pass");
    rest_ = rest_.drop_front(name.size());
    if (!consume("(")) {
      PASSWALK_LET(options, parseOptions());
      // People copy pass names from command lines, dashes and all.
      return add({std::move(anchors), name.ltrim('-').str(), std::move(options)});
    }
    if (!isOutermost || (name != kModule && name != "any"))
      anchors.push_back(name.str());
    if (anchors.size() > limits::kNesting)
      return malformed(cat("nested deeper than the limit of ", limits::kNesting));
    PASSWALK_TRY(parseList(anchors, false));
    return consume(")") ? absl::OkStatus() : malformed("expected ')'");
  }

  absl::StatusOr<std::string> parseOptions() {
    if (!rest_.starts_with("{"))
      return "";
    size_t depth = 0;
    for (size_t at = 0; at < rest_.size(); ++at) {
      depth += (rest_[at] == '{') - (rest_[at] == '}');
      if (depth == 0) {
        std::string options = rest_.slice(1, at).str();
        rest_ = rest_.drop_front(at + 1);
        return options;
      }
    }
    return malformed("expected '}' to close the options");
  }

  absl::Status add(ScheduledPass pass) {
    for (const Shorthand& shorthand : shorthands())
      if (shorthand.name == pass.name)
        return addShorthand(shorthand, pass);

    const mlir::PassRegistryEntry* entry = mlir::PassPipelineInfo::lookup(pass.name);
    const bool isPipeline = entry != nullptr;
    if (!isPipeline)
      entry = mlir::PassInfo::lookup(pass.name);
    if (!entry)
      return refusal("'", printable(pass.name), "' does not refer to a registered pass or pipeline",
                     didYouMean(pass.name, registeredPassNames()));

    mlir::OpPassManager manager;
    std::string complaint;
    if (mlir::failed(entry->addToPipeline(manager, pass.options, [&](const llvm::Twine& message) {
          complaint = message.str();
          return mlir::failure();
        })))
      return refusal(pass.name, " does not take the options {", printable(pass.options), "}",
                     complaint.empty() ? "" : ": ", std::string_view(trimmed(complaint)));
    if (isPipeline && expandPipelines_ && addContents(manager, pass.anchors))
      return absl::OkStatus();
    if (!isPipeline && (pass.anchors.empty() || pass.anchors.back() == kModule))
      if (std::optional<std::string> anchor = anchorBelowModule(*manager.begin()))
        pass.anchors.push_back(*std::move(anchor));
    passes_.push_back(std::move(pass));
    return absl::OkStatus();
  }

  absl::Status addShorthand(const Shorthand& shorthand, const ScheduledPass& request) {
    if (!request.options.empty())
      return refusal(request.name, " takes no options");
    for (const llvm::StringRef name : shorthand.prerequisites)
      PASSWALK_TRY(add({request.anchors, name.str(), "", /*isPrerequisite=*/true}));
    for (const llvm::StringRef name : shorthand.passes)
      PASSWALK_TRY(
          add({request.anchors, name.str(), "", /*isPrerequisite=*/false, shorthand.isCalledFor}));
    return absl::OkStatus();
  }

  /// Fails for a pipeline that holds a pass with no name of its own, which then runs as a whole.
  bool addContents(const mlir::OpPassManager& manager, const std::vector<std::string>& anchors) {
    std::string text;
    llvm::raw_string_ostream out(text);
    manager.printAsTextualPipeline(out);
    std::vector<ScheduledPass> contents;
    if (!Scheduler(text, true, contents).parseAll(anchors, true).ok())
      return false;
    llvm::append_range(passes_, contents);
    return true;
  }

  llvm::StringRef text_;
  llvm::StringRef rest_;
  bool expandPipelines_;
  std::vector<ScheduledPass>& passes_;
};

std::string nestedText(const ScheduledPass& pass) {
  std::string text;
  for (const std::string& anchor : pass.anchors)
    text += anchor + "(";
  text += pass.options.empty() ? pass.name : cat(pass.name, '{', pass.options, '}');
  return text.append(pass.anchors.size(), ')');
}

} // namespace

std::string ScheduledPass::pipeline() const { return joinPipeline({*this}); }

absl::StatusOr<std::vector<ScheduledPass>> schedule(llvm::StringRef text, bool expandPipelines) {
  std::vector<ScheduledPass> passes;
  PASSWALK_TRY(Scheduler(text, expandPipelines, passes).parseAll({}, true));
  return passes;
}

std::string joinPipeline(const std::vector<ScheduledPass>& passes) {
  std::string list;
  for (const ScheduledPass& pass : passes)
    list += cat(list.empty() ? "" : ",", nestedText(pass));
  return cat(kModule.str(), '(', list, ')');
}

} // namespace passwalk
