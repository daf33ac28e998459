// `passwalk diff` compares two inputs as graphs. Its exit status follows diff(1).

#include "app/Flags.h"
#include "app/Subcommands.h"
#include "app/Terminal.h"
#include "core/client/commands/HunkVisits.h"
#include "core/client/commands/Printing.h"
#include "core/client/formats/Open.h"
#include "core/client/view/export/Picture.h"
#include "core/client/view/scene/HunkFocus.h"
#include "core/common/diff/Matching.h"
#include "core/common/diff/OpDiff.h"
#include "core/common/support/FileAccess.h"
#include "core/common/support/Status.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/JSON.h>

#include <future>

namespace passwalk::app {
namespace {

constexpr int kDifferent = 1;
constexpr int kTrouble = kBadUsage;

struct Report {
  Subject subject;
  formats::Divergence divergence;
  PerSide<std::string> whyViewOnly;
};

/// Opens an input and reads its last step, which is the IR that stands for a series of dumps.
absl::StatusOr<Branch> read(const std::string& path, const Task& task) {
  Engine engine;
  ASSIGN_OR_RETURN(auto branch, formats::open(engine, path, task));
  RETURN_IF_ERROR(branch.read(engine, branch.lastStep(), branch.lastStep(), task));
  return std::move(branch);
}

void writeDivergence(llvm::json::OStream& json, const formats::DivergencePoint& point) {
  for (const size_t side : {0, 1})
    json.attributeObject(side == 0 ? "before" : "after", [&] {
      const PassRun* pass = point.passes[side].get();
      json.attribute("pass", pass ? llvm::json::Value(pass->name) : nullptr);
      json.attribute("step", point.steps[side]);
    });
}

void writeOp(llvm::json::OStream& json, const PerSide<Snapshot>& sides, OpId id) {
  const Op& op = sides[sides.after.find(id) ? Side::After : Side::Before].op(id);
  json.attribute("op", llvm::StringRef(op.name.view()));
  for (const Side side : kBothSides) {
    const Op* there = sides[side].find(id);
    json.attribute(side == Side::Before ? "before_line" : "after_line",
                   there && there->written ? llvm::json::Value(there->written.line) : nullptr);
  }
  json.attribute("title", op.title());
}

void writeEntry(llvm::json::OStream& json, const PerSide<Snapshot>& sides, const Change& change) {
  writeOp(json, sides, change.op);
  if (!change.added && !change.removed)
    json.attribute("differences", differences(sides.before, sides.after, change));
  if (change.crossed != kNoOp)
    json.attributeObject(change.isNowFirst ? "now_before" : "now_after",
                         [&] { writeOp(json, sides, change.crossed); });
}

void writeHunks(llvm::json::OStream& json, const Subject& subject) {
  const std::shared_ptr<const Hunks> hunks = hunksOf(subject);
  for (const AlikeHunks& alike : hunks->kinds)
    json.object([&] {
      json.attribute("title", alike.title);
      json.attribute("count", alike.hunks.size());
      json.attributeArray("members", [&] {
        for (const Hunk& hunk : alike.hunks)
          json.array([&] {
            for (const Change& change : hunk.changes)
              json.object([&] {
                writeOp(json, subject.snapshots, change.op);
                json.attribute("status", llvm::StringRef(nameOf(statusOf(change))));
              });
          });
      });
    });
}

void writeJson(const Report& report) {
  const auto& [subject, divergence, whyViewOnly] = report;
  const PerSide<Snapshot>& sides = subject.snapshots;
  const std::vector<Change>& changes = subject.changes;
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
    json.attributeArray("hunks", [&] { writeHunks(json, subject); });
    if (divergence.point)
      json.attributeObject("parting", [&] { writeDivergence(json, *divergence.point); });
    json.attributeObject("view_only", [&] {
      json.attribute("before", !whyViewOnly.before.empty());
      json.attribute("after", !whyViewOnly.after.empty());
    });
    json.attribute("elided_constants", divergence.uncompared.constants);
    json.attribute("incomplete_dumps", divergence.uncompared.dumps);
  });
  llvm::outs() << '\n';
}

absl::StatusOr<Report> compare(const absl::StatusOr<Branch>& before,
                               const absl::StatusOr<Branch>& after, const Task& task) {
  RETURN_IF_ERROR(before.status());
  RETURN_IF_ERROR(after.status());
  const std::array walks{*before, *after};
  Engine engine;
  const std::array steps{walks[0].lastStep(), walks[1].lastStep()};
  const auto whyViewOnly = [&](size_t side) {
    const std::string& atEnd = walks[side].whyViewOnly(steps[side]);
    return atEnd.empty() && steps[1 - side] > 0 ? walks[side].whyViewOnly(0) : atEnd;
  };
  const auto [first, second] = formats::comparablesAt(engine, walks, steps, task);
  RETURN_IF_ERROR(task.check());
  const Snapshot aligned = alignedWith(first, second);
  Report report{.subject = {{first, aligned}, changesBetween(first, aligned)},
                .whyViewOnly = {whyViewOnly(0), whyViewOnly(1)}};
  if (steps[0] > 0 && steps[1] > 0) {
    ASSIGN_OR_RETURN(report.divergence, formats::findDivergence(engine, walks, task));
  } else {
    report.divergence.uncompared = {elidedBetween(first, aligned),
                                    walks[0].lostDumpCount() + walks[1].lostDumpCount()};
  }
  return report;
}

/// Draws one hunk if `hunk` names it. Otherwise a large diff is drawn whole, like a summary.
absl::Status draw(const Report& report, const std::string& path, std::string heading,
                  std::string_view hunk, const Task& task) {
  Subject subject = report.subject;
  ViewOptions options;
  if (!hunk.empty()) {
    ASSIGN_OR_RETURN(options.hunk, parseHunk(hunksOf(subject), hunk));
  } else {
    subject.isSummary = subject.changes.size() > kMostChangesUncut;
  }
  const formats::Uncompared& uncompared = report.divergence.uncompared;
  return writePicture(path, std::move(subject), std::move(heading), options, Theme::light(), task,
                      uncompared ? cat("; ", uncompared.str()) : "");
}

} // namespace

int runDiff(int argc, char** argv) {
  Flags flags(Flags::Input::Required);
  llvm::cl::opt<std::string> second(llvm::cl::Positional, llvm::cl::desc("OTHER"));
  llvm::cl::opt<bool> asJson("json", llvm::cl::desc("Write JSON"));
  llvm::cl::opt<bool> listsAll("all",
                               llvm::cl::desc("List each op of a large diff, not its hunks"));
  llvm::cl::opt<bool> allowsUnchecked(
      "allow-unchecked",
      llvm::cl::desc("Exit with 0, not 2, if all that could be compared is the same"));
  llvm::cl::opt<std::string> picture(
      "o", llvm::cl::value_desc("OUT"),
      llvm::cl::desc("Also draw the diff, as .svg, .png, .pdf, .dot or .json"));
  llvm::cl::opt<std::string> hunk("hunk", llvm::cl::value_desc("N[.M]"),
                                  llvm::cl::desc("With -o, draw just this hunk"));
  flags.pipeline.removeArgument();
  if (!flags.parse("passwalk diff", argc, argv,
                   "Compare two files as graphs. Of two logs, name the first pass after which they "
                   "differ.\n"))
    return kTrouble;

  Terminal terminal;
  if (second.empty() || (second == "-" && flags.input == "-"))
    return fail(terminal,
                invalidArgument("passwalk diff: name two files; only one of them can be '-'"));
  if (picture.empty() && !hunk.empty())
    return fail(terminal,
                invalidArgument("--hunk is for a picture; name one, as in '-o hunk.svg'"));
  if (!picture.empty()) {
    absl::Status usable = checkPictureFormat(picture);
    usable.Update(FileAccess{.openFiles = {flags.input, second}}.checkWriting(picture));
    if (!usable.ok()) {
      terminal.printError(messageOf(usable));
      return kTrouble;
    }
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
  const absl::StatusOr<Report> report = compare(before, after, terminal.task());
  const absl::Status status =
      report.ok() && !picture.empty()
          ? draw(*report, picture, cat(printable(flags.input), " → ", printable(second)),
                 hunk.getValue(), terminal.task())
          : report.status();
  if (!status.ok()) {
    terminal.printError(messageOf(status));
    return kTrouble;
  }

  terminal.flush();
  for (const Side side : kBothSides)
    if (!report->whyViewOnly[side].empty())
      terminal.printError(report->whyViewOnly[side]);
  const Subject& subject = report->subject;
  const auto& [point, uncompared] = report->divergence;
  if (asJson)
    writeJson(*report);
  else if (point)
    printDivergence(terminal, report->divergence, {printable(flags.input), printable(second)});
  else if (!subject.changes.empty() && listsAll)
    printComparison(terminal, subject.snapshots, subject.changes, SIZE_MAX);
  else if (!subject.changes.empty())
    printByHunks(terminal, subject, SIZE_MAX, "--all");
  else if (uncompared)
    terminal(Style::Plain, "No difference was found, but ", uncompared.str(), ".\n");

  if (point || !subject.changes.empty())
    return kDifferent;
  // Whatever a file leaves out, it is the same program as itself.
  return !uncompared || allowsUnchecked || llvm::sys::fs::equivalent(flags.input, second)
             ? EXIT_SUCCESS
             : kTrouble;
}

} // namespace passwalk::app
