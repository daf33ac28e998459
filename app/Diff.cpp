#include "app/Flags.h"
#include "app/Subcommands.h"
#include "app/Terminal.h"
#include "core/commands/Narration.h"
#include "core/diff/Matching.h"
#include "core/diff/OpDiff.h"
#include "core/load/Open.h"
#include "core/load/log/LogReader.h"
#include "core/support/Status.h"

#include <llvm/Support/JSON.h>

#include <future>

namespace passwalk::app {
namespace {

constexpr int kDifferent = 1;
constexpr int kTrouble = 2;

/// With its last step read, which is what stands for a log.
absl::StatusOr<Branch> read(const std::string& path, const Task& task) {
  Engine engine;
  PASSWALK_LET(branch, load::open(engine, path, task));
  PASSWALK_TRY(load::readSteps(engine, branch, branch.lastStep(), branch.lastStep(), task));
  return std::move(branch);
}

void writeParting(llvm::json::OStream& json, const load::Parting& parting) {
  for (const size_t side : {0, 1})
    json.attributeObject(side == 0 ? "before" : "after", [&] {
      const PassRun* pass = parting.passes[side].get();
      json.attribute("pass", pass ? llvm::json::Value(pass->name) : nullptr);
      json.attribute("step", parting.steps[side]);
    });
}

void writeEntry(llvm::json::OStream& json, const PerSide<Snapshot>& sides, const Change& change) {
  const Op& op = sides[change.removed ? Side::Before : Side::After].op(change.op);
  json.attribute("op", llvm::StringRef(op.name.view()));
  for (const Side side : kBothSides) {
    const Op* there = sides[side].find(change.op);
    json.attribute(side == Side::Before ? "before_line" : "after_line",
                   there && there->written ? llvm::json::Value(there->written.line) : nullptr);
  }
  json.attribute("title", op.title());
  if (!change.added && !change.removed)
    json.attribute("differences", differences(sides.before, sides.after, change.op));
}

void writeJson(const PerSide<Snapshot>& sides, std::span<const Change> changes,
               const std::optional<load::Parting>& parting) {
  llvm::json::OStream json(llvm::outs());
  json.object([&] {
    for (const auto& [key, kind] :
         {std::pair("added", &Change::added), std::pair("removed", &Change::removed),
          std::pair("changed", &Change::changed), std::pair("moved", &Change::moved)})
      json.attributeArray(key, [&] {
        for (const Change& change : changes)
          if (change.*kind)
            json.object([&] { writeEntry(json, sides, change); });
      });
    json.attribute("unchanged",
                   sides.after.opCount() - std::ranges::count(changes, false, &Change::removed));
    if (parting)
      json.attributeObject("parting", [&] { writeParting(json, *parting); });
  });
  llvm::outs() << '\n';
}

} // namespace

int runDiff(int argc, char** argv) {
  Flags flags(Flags::Input::Required);
  llvm::cl::opt<std::string> second(llvm::cl::Positional, llvm::cl::desc("OTHER"));
  llvm::cl::opt<bool> asJson("json", llvm::cl::desc("Write JSON"));
  flags.pipeline.removeArgument();
  if (!flags.parse(
          "passwalk diff", argc, argv,
          "Compare two files as graphs. Of two logs, name the first pass at which they part.\n"))
    return kTrouble;

  Terminal terminal;
  if (second.empty() || (second == "-" && flags.input == "-")) {
    terminal.complain("passwalk diff: name two files; only one of them can be '-'");
    return kTrouble;
  }
  // Only one thread may use the terminal, so the other has a task that reports to nobody.
  Task quiet;
  quiet.restart(flags.timeLimit());
  terminal.task().restart(flags.timeLimit());
  auto pending = std::async(std::launch::async, [&] { return read(second, quiet); });
  const absl::StatusOr<Branch> before = read(flags.input, terminal.task());
  do {
    if (!before.ok() || !terminal.task().check().ok())
      quiet.cancel();
  } while (pending.wait_for(std::chrono::milliseconds(30)) != std::future_status::ready);
  const absl::StatusOr<Branch> after = pending.get();
  if (!before.ok() || !after.ok()) {
    terminal.complain(messageOf(before.ok() ? after.status() : before.status()));
    return kTrouble;
  }

  absl::StatusOr<std::optional<load::Parting>> parting = std::nullopt;
  if (Engine engine; before->lastStep() > 0 && after->lastStep() > 0)
    parting = load::findParting(engine, {*before, *after}, terminal.task());
  if (!parting.ok()) {
    terminal.complain(messageOf(parting.status()));
    return kTrouble;
  }

  if (*parting && !asJson) {
    terminal.settle();
    tellParting(terminal, *parting, {printable(flags.input), printable(second)});
    return kDifferent;
  }

  const Snapshot first = before->after(before->lastStep());
  const PerSide<Snapshot> sides{first, alignedWith(first, after->after(after->lastStep()))};
  const std::vector<Change> changes = changesBetween(sides.before, sides.after);
  terminal.settle();
  if (asJson)
    writeJson(sides, changes, *parting);
  else if (!changes.empty())
    tellComparison(terminal, sides, changes, SIZE_MAX);
  return changes.empty() && !*parting ? EXIT_SUCCESS : kDifferent;
}

} // namespace passwalk::app
