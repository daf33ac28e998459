#include "ui/ProblemsPanel.h"

#include "ui/Widgets.h"

namespace passwalk::ui {

bool ProblemsPanel::update(const Walk& walk) {
  constexpr size_t kMostShown = 100;
  const Walk previous = std::exchange(shown_, walk);
  if (!walk || (previous.history == walk.history && previous.branchIndex == walk.branchIndex))
    return false;
  entries_.clear();
  count_ = 0;
  const Branch& branch = walk.branch();
  const auto add = [&](std::string_view origin, std::span<const Problem> problems, uint32_t step) {
    for (const Problem& problem : problems) {
      count_ += problem.severity != Problem::Severity::Note;
      if (entries_.size() < kMostShown)
        entries_.push_back({std::string(origin), problem.describe(*branch.input().source),
                            problem.severity, problem.op, step});
    }
  };
  add("The input", branch.input().warnings, 0);
  for (const Leg& leg : branch.legs())
    if (leg.isWhole())
      add(leg.pass->title(), leg.pass->problems, leg.end());
  // Reading more of a log makes a new history, and no new failure.
  const bool isNew = !previous || &previous.branch().input() != &branch.input() ||
                     (previous.history != walk.history && !branch.legs().empty() &&
                      !branch.legs().back().pass->dumped);
  if ((!previous || &previous.branch().input() != &branch.input()) &&
      std::ranges::count(branch.input().warnings, Problem::Severity::Error, &Problem::severity) > 0)
    return true;
  return isNew && !branch.legs().empty() && branch.legs().back().pass->failed;
}

void ProblemsPanel::draw(const Frame& frame) const {
  ImGui::BeginChild("problems");
  if (entries_.empty())
    text(frame.theme.mutedText, "No errors or warnings on this branch.");
  for (const Entry& entry : entries_) {
    const bool isError = entry.severity == Problem::Severity::Error;
    if (entry.severity != Problem::Severity::Note)
      text(isError ? frame.theme.removed : frame.theme.changed,
           cat(icon::kWarning, "  ", entry.origin));
    const WithFont font(frame.fonts.code);
    if (link(frame, frame.theme.text, entry.text)) {
      frame.commands.submit("goto", cat(entry.step));
      if (entry.op != kNoOp)
        frame.select(entry.op, /*reveals=*/true);
    }
  }
  ImGui::EndChild();
}

} // namespace passwalk::ui
