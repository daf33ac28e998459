#include "app/Flags.h"
#include "app/Subcommands.h"
#include "app/Terminal.h"
#include "core/commands/Command.h"
#include "core/commands/sharding/CostNarration.h"
#include "core/commands/sharding/Prediction.h"
#include "core/commands/sharding/TpuShardings.h"
#include "core/support/Status.h"

#include <llvm/Support/JSON.h>

namespace passwalk::app {
namespace {

using llvm::json::Object;
using sharding::Collective;
using sharding::CostReport;
using sharding::ValueCost;

constexpr std::string_view kWarning = "warning";

std::string fileAndLine(const SourcePosition& position) {
  return position ? cat(printable(position.file.view()), ':', position.line) : "";
}

Object toJson(const Collective& each) {
  llvm::json::Array axes;
  for (const std::string& axis : each.axes)
    axes.push_back(printable(axis));
  return Object{{"op", std::string(nameOf(each.kind))},
                {"shape", each.shape},
                {"group_size", each.groupSize},
                {"axes", std::move(axes)},
                {"bytes", each.bytes},
                {"in_loop", each.isInLoop},
                {"repeats", each.repeats},
                {"from", each.from},
                {"to", each.to},
                {"cause", printable(each.cause)},
                {"location", fileAndLine(each.location)}};
}

Object toJson(const sharding::Finding& finding) {
  return Object{{"level", finding.isWarning ? "warning" : "note"},
                {"rule", finding.rule},
                {"message", printable(finding.message)},
                {"location", fileAndLine(finding.location)}};
}

Object toJson(const ValueCost& value) {
  constexpr std::array kRoles{"argument", "value", "result"};
  return Object{{"role", kRoles.at(static_cast<size_t>(value.role))},
                {"name", value.name.str()},
                {"user_name", value.userName.str()},
                {"shape", value.shape.str()},
                {"sharding", value.sharding.str()},
                {"local_shape", value.localShape.str()},
                {"bytes", value.bytes},
                {"location", fileAndLine(value.location)}};
}

Object toJson(const Suggestion& suggestion) {
  return Object{{"command", printable(suggestion.command)},
                {"changes", printable(suggestion.subject)},
                {"bytes_sent", suggestion.bytesSent},
                {"peak_memory", suggestion.peakMemory},
                {"gives_up_sharding", suggestion.givesUpSharding}};
}

Object toJson(const sharding::Verdict& verdict) {
  constexpr std::array kBases{"partitioned", "annotation", "core", "alias", "default"};
  return Object{{"function", printable(verdict.function.view())},
                {"role", verdict.isResult ? "result" : "argument"},
                {"name", verdict.name.str()},
                {"user_name", printable(verdict.label.view())},
                {"type", printable(verdict.type.view())},
                {"sharding", printable(verdict.sharding)},
                {"local_type", printable(verdict.localType.view())},
                {"basis", kBases.at(static_cast<size_t>(verdict.basis))},
                {"cause", printable(verdict.cause)},
                {"warning", printable(verdict.warning)}};
}

void writeJson(const CostReport& report, const std::optional<Suggestions>& suggestions,
               std::span<const sharding::Verdict> verdicts) {
  llvm::json::OStream json(llvm::outs());
  const auto list = [&](llvm::StringRef key, const auto& items) {
    json.attributeArray(key, [&] {
      for (const auto& item : items)
        json.value(toJson(item));
    });
  };
  json.object([&] {
    json.attribute("mesh", report.mesh ? llvm::json::Value(report.mesh->str()) : nullptr);
    json.attribute("propagated", report.whyNotPropagated.empty());
    json.attribute("bytes_sent", report.bytesSent);
    json.attribute("memory", Object{{"arguments", report.argumentMemory},
                                    {"results", report.resultMemory},
                                    {"peak", report.peakMemory}});
    list("collectives", report.collectives);
    list("findings", report.findings);
    list("values", report.values);
    if (!verdicts.empty())
      list("tpu", verdicts);
    if (suggestions)
      list("suggestions", suggestions->ranked);
  });
  llvm::outs() << '\n';
}

std::vector<std::string> checkNames() {
  std::vector<std::string> names{std::string(kWarning)};
  for (uint8_t kind = 0; kind <= static_cast<uint8_t>(Collective::Kind::Broadcast); ++kind)
    names.emplace_back(nameOf(static_cast<Collective::Kind>(kind)));
  return names;
}

/// A line for each check that fails.
std::vector<std::string> failedChecks(const CostReport& report, std::span<const std::string> banned,
                                      std::optional<uint64_t> mostBytes) {
  if (!report.whyNotPropagated.empty() && (!banned.empty() || mostBytes))
    return {"check failed: without propagation, there is no prediction to check"};
  std::vector<std::string> failures;
  const auto forbid = [&](const std::string& name, const auto& items, const auto& isBanned) {
    const auto first = std::ranges::find_if(items, isBanned);
    if (first != items.end())
      failures.push_back(cat(fileAndLine(first->location), first->location ? ": " : "",
                             "check failed: --fail-on ", name, " found ",
                             withCommas(std::ranges::count_if(items, isBanned))));
  };
  for (const std::string& name : banned)
    if (name == kWarning)
      forbid(name, report.findings, std::mem_fn(&sharding::Finding::isWarning));
    else
      forbid(name, report.collectives,
             [&](const Collective& each) { return nameOf(each.kind) == name; });
  if (mostBytes && std::cmp_greater(report.bytesSent, *mostBytes))
    failures.push_back(cat("check failed: each device sends ", counted(report.bytesSent, "byte"),
                           ", and --max-bytes allows ", withCommas(*mostBytes)));
  return failures;
}

/// XLA's last dumps are often in a dialect that we lack, and the one before has the same shardings.
absl::Status goToLastReadable(Session& session) {
  const Walk& walk = session.state.walk;
  PASSWALK_TRY(session.goTo(walk.branch().lastStep()));
  while (walk.step > 0 && !walk.branch().whyViewOnly(walk.step).empty())
    PASSWALK_TRY(session.goTo(walk.step - 1));
  if (walk.step < walk.branch().lastStep() && walk.branch().whyViewOnly(walk.step).empty())
    session.out.complain(
        cat("note: this is about step ", walk.step, ", since the later dumps are view-only"));
  return absl::OkStatus();
}

absl::StatusOr<Suggestions> suggestFor(Session& session) {
  const uint32_t step = stepBeforePropagation(session.state.walk);
  if (step == session.state.walk.step)
    return suggest(session, step, *session.state.cost);
  PASSWALK_LET(report, predictAt(session, step, {}));
  return suggest(session, step, report);
}

} // namespace

int runShard(int argc, char** argv) {
  namespace cl = llvm::cl;
  Flags flags(Flags::Input::Required);
  cl::opt<bool> asJson("json", cl::desc("Write JSON"));
  cl::opt<bool> isWhole("all", cl::desc("List every value and collective"));
  cl::opt<bool> suggests("suggest", cl::desc("Rank single changes that cut communication"));
  cl::list<std::string> banned("fail-on", cl::value_desc("KIND"), cl::CommaSeparated,
                               cl::desc("Fail on a collective of this kind, or on any 'warning'"));
  cl::opt<uint64_t> mostBytes("max-bytes", cl::value_desc("N"),
                              cl::desc("Fail if one device sends more in one run"));
  if (!flags.parse("passwalk shard", argc, argv,
                   "Shardings, memory per device and predicted collectives, after propagation.\n"))
    return kBadUsage;

  Terminal terminal;
  const auto fail = [&](const absl::Status& status) {
    terminal.complain(messageOf(status));
    return isBadRequest(status) ? kBadUsage : kFailed;
  };
  for (const std::string& name : banned)
    if (const auto known = parseChoice(name, checkNames()); !known.ok())
      return fail(refusal("--fail-on: ", messageOf(known.status())));
  Session session(terminal, terminal.task());
  if (const int status = loadAndRun(session, flags, /*keepCheckpoints=*/true);
      status != EXIT_SUCCESS)
    return status;
  absl::Status status = goToLastReadable(session);
  if (status.ok())
    status = updateCost(session);
  if (!status.ok())
    return fail(status);
  const CostReport report = *session.state.cost;
  std::optional<Suggestions> suggestions;
  if (suggests) {
    absl::StatusOr<Suggestions> found = suggestFor(session);
    if (!found.ok())
      return fail(found.status());
    suggestions = *std::move(found);
  }

  std::vector<sharding::Verdict> verdicts;
  if (const Walk& walk = session.state.walk;
      latestIdentification(walk) || hasTpuProgram(walk.snapshot())) {
    absl::StatusOr<std::vector<sharding::Verdict>> found = tpuVerdicts(session);
    if (found.ok())
      verdicts = *std::move(found);
    else
      terminal.complain(
          cat("warning: the TPU bridge chose no shardings: ", messageOf(found.status())));
  }

  terminal.settle();
  if (asJson) {
    writeJson(report, suggestions, verdicts);
    if (!report.whyNotPropagated.empty())
      terminal.complain(cat("warning: no collectives are predicted: ", report.whyNotPropagated));
  } else if (!verdicts.empty()) {
    tellVerdicts(terminal, verdicts);
  } else {
    tellCost(terminal, report, isWhole);
    if (suggestions)
      tellSuggestions(terminal(Style::Strong, "\nSuggestions\n"), report, *suggestions);
  }
  const std::vector<std::string> failures = failedChecks(
      report, std::vector<std::string>(banned.begin(), banned.end()),
      mostBytes.getNumOccurrences() > 0 ? std::optional<uint64_t>(mostBytes) : std::nullopt);
  for (const std::string& failure : failures)
    terminal.complain(failure);
  return failures.empty() ? EXIT_SUCCESS : kFailed;
}

} // namespace passwalk::app
