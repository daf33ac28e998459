#include "core/client/commands/Applicable.h"

#include "core/client/commands/Printing.h"
#include "core/common/support/Status.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>

#include <map>

namespace passwalk {
namespace {

using Outcome = Trial::Outcome;

/// Prints a line such as "Failed, 3: a, b, c", or nothing if there are no names.
void printOutcomeGroup(Output& out, std::span<const std::string> names, std::string_view what) {
  constexpr size_t kMostNamed = 6;
  if (names.empty())
    return;
  out(Style::Muted, what, ", ", withCommas(names.size()), ": ",
      absl::StrJoin(names.first(std::min(names.size(), kMostNamed)), ", "),
      names.size() > kMostNamed ? ", …\n" : "\n");
}

} // namespace

bool mentions(const PassDescription& pass, std::string_view word) {
  return absl::AsciiStrToLower(cat(pass.name, ' ', pass.summary))
             .find(absl::AsciiStrToLower(std::string(word))) != std::string::npos;
}

absl::Status tryPassesAt(Engine& engine, const Walk& walk, std::vector<std::string> pipelines,
                         double secondsInAll, const Task& task,
                         absl::FunctionRef<void(const Trial&)> onTrial) {
  constexpr double kLeastSeconds = 1;
  constexpr double kSecondsPerOp = 5e-5;
  RETURN_IF_ERROR(walk.branch().requireRealIr(walk.step, "no pass can run on"));
  const double secondsEach =
      kLeastSeconds + kSecondsPerOp * static_cast<double>(walk.snapshot().opCount());
  return engine.tryPasses(
      {walk.branch().recipe(walk.step), std::move(pipelines), secondsEach, secondsInAll}, task,
      onTrial);
}

std::string describe(const Trial& trial, size_t opCount) {
  if (trial.outcome == Outcome::Changes)
    return trial.opCount == opCount ? cat("rewrites, and leaves ", counted(opCount, "op"))
                                    : cat(withCommas(opCount), " → ", counted(trial.opCount, "op"));
  return std::array{"",
                    "only folds constants or drops dead ops",
                    "changes nothing",
                    "fails",
                    "crashes",
                    "takes too long to try",
                    "was not tried"}[static_cast<size_t>(trial.outcome)];
}

absl::Status printApplicable(Session& session, std::string_view word) {
  constexpr size_t kNameWidth = 46;
  constexpr double kSecondsInAll = 120;
  RETURN_IF_ERROR(session.ensurePasses());
  std::vector<std::string> names;
  for (const PassDescription& pass : *session.state.passes)
    if (mentions(pass, word))
      names.push_back(pass.name);
  if (names.empty())
    return invalidArgument("no pass mentions '", printable(word), "'");

  Output& out = session.out;
  const Walk& walk = session.state.walk;
  std::map<Outcome, std::vector<std::string>> byOutcome;
  const auto print = [&](const Trial& trial) {
    byOutcome[trial.outcome].push_back(names[trial.pass]);
    if (trial.outcome == Outcome::Changes)
      out(Style::Accent, padded(names[trial.pass], kNameWidth))(
          Style::Plain, describe(trial, walk.snapshot().opCount()), '\n');
  };
  RETURN_IF_ERROR(tryPassesAt(session.engine, walk, names, kSecondsInAll, session.task, print));
  out(Style::Plain, withCommas(byOutcome[Outcome::Changes].size()), " of ",
      counted(names.size(), "pass", "passes"), " would change this IR.\n");
  printOutcomeGroup(out, byOutcome[Outcome::Tidies], "Would only fold constants or drop dead ops");
  printOutcomeGroup(out, byOutcome[Outcome::Fails], "Failed");
  printOutcomeGroup(out, byOutcome[Outcome::Crashes], "Crashed");
  printOutcomeGroup(out, byOutcome[Outcome::TakesTooLong], "Took too long");
  printOutcomeGroup(out, byOutcome[Outcome::NotTried], "Not tried for lack of time");
  return absl::OkStatus();
}

} // namespace passwalk
