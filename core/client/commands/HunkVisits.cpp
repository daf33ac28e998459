#include "core/client/commands/HunkVisits.h"

#include "core/client/commands/Command.h"
#include "core/client/commands/Comparison.h"
#include "core/client/commands/Navigation.h"
#include "core/client/commands/Printing.h"
#include "core/client/commands/StepDiff.h"
#include "core/client/view/scene/HunkFocus.h"
#include "core/client/view/scene/Theme.h"
#include "core/common/diff/OpDiff.h"
#include "core/common/support/Files.h"
#include "core/common/support/Status.h"

#include <absl/strings/ascii.h>

namespace passwalk {
namespace {

/// Returns "model.mlir:12, 30, 48, …", the lines of the first few hunks.
std::string linesOfHunks(const Hunks& hunks, const AlikeHunks& alike) {
  constexpr size_t kMostLines = 3;
  std::string text;
  SourcePosition last;
  size_t told = 0;
  for (const Hunk& hunk : alike.hunks) {
    const Change& lead = hunk.changes.front();
    const SourcePosition written = (lead.removed ? hunks.before : hunks.after).op(lead.op).written;
    if (!written || written == last)
      continue;
    if (told++ == kMostLines)
      return text + ", …";
    text +=
        cat(last ? ", " : "  ",
            written.file == last.file ? "" : cat(baseName(written.file.view()), ':'), written.line);
    last = written;
  }
  return text;
}

void printKind(Output& out, const Hunks& hunks, size_t kind) {
  const AlikeHunks& alike = hunks.kinds[kind];
  out(Style::Muted, std::string(cat(hunks.kinds.size()).size() - cat(kind + 1).size() + 2, ' '),
      kind + 1, "  ")(Style::Plain, alike.title);
  if (alike.hunks.size() > 1)
    out(Style::Accent, "  ×", withCommas(alike.hunks.size()));
  out(Style::Muted, linesOfHunks(hunks, alike), '\n');
}

absl::StatusOr<std::shared_ptr<const Hunks>> currentHunks(const SessionState& state) {
  if (state.view.hunk)
    return state.view.hunk.all;
  const Subject subject = subjectOf(state);
  if (subject.changes.empty())
    return invalidArgument("nothing has changed ",
                           state.comparison ? "in this comparison" : "at this step");
  return hunksOf(subject);
}

absl::Status stayOnHunk(Session& session, std::string reason) {
  session.out(Style::Muted, reason, ".\n");
  session.state.get<NavigationStatus>().notice = std::move(reason);
  return absl::OkStatus();
}

absl::Status arriveAtHunk(Session& session, const HunkRef& hunk) {
  SessionState& state = session.state;
  state.view.hunk = hunk;
  state.view.lit.clear();
  state.selected = state.view.revealed = kNoOp;
  state.selectedValue = {};
  const size_t alike = hunk.alike().hunks.size();
  const std::string place =
      cat("Hunk ", hunk.kind + 1, " of ", withCommas(hunk.all->kinds.size()),
          alike == 1 ? "" : cat(", ", withCommas(hunk.member + 1), " of ×", withCommas(alike)));
  session.out(Style::Strong, place, "  ")(Style::Accent, hunk->title, '\n');
  printOps(session.out, {hunk.all->before, hunk.all->after}, hunk->changes);
  state.get<NavigationStatus>().notice = place;
  return absl::OkStatus();
}

} // namespace

void printHunks(Output& out, const Hunks& hunks, size_t most) {
  for (size_t kind = 0; kind < std::min(hunks.kinds.size(), most); ++kind)
    printKind(out, hunks, kind);
  if (hunks.kinds.size() > most)
    out(Style::Muted, "  … and ", counted(hunks.kinds.size() - most, "more kind"), " of hunk\n");
}

void printByHunks(Output& out, const Subject& subject, size_t most, std::string_view howToListAll) {
  constexpr size_t kLinesOnAScreen = 60;
  const std::shared_ptr<const Hunks> hunks =
      subject.changes.size() > kLinesOnAScreen ? hunksToList(subject) : nullptr;
  if (!hunks)
    return printComparison(out, subject.snapshots, subject.changes, most);
  out(Style::Muted, counted(hunks->count(), "hunk"), " of ", counted(hunks->kinds.size(), "kind"),
      "; ", howToListAll, " lists each op.\n");
  printHunks(out, *hunks, most);
  printComparison(out, subject.snapshots, subject.changes, 0);
}

absl::StatusOr<HunkRef> parseHunk(std::shared_ptr<const Hunks> hunks, std::string_view number) {
  if (hunks->kinds.empty())
    return invalidArgument("there is no hunk, since nothing has changed");
  const size_t dot = number.find('.');
  ASSIGN_OR_RETURN(auto kind, parseNumber(number.substr(0, dot), "hunk", 1, hunks->kinds.size()));
  HunkRef hunk{std::move(hunks), kind - 1};
  ASSIGN_OR_RETURN(auto member,
                   parseNumber(dot == number.npos ? "1" : number.substr(dot + 1),
                               cat("member of hunk ", kind), 1, hunk.alike().hunks.size()));
  hunk.member = member - 1;
  return hunk;
}

absl::Status goToHunk(Session& session, std::string_view which) {
  HunkRef hunk = session.state.view.hunk;
  if (which == "off") {
    session.state.view.hunk = {};
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(auto hunks, currentHunks(session.state));
  if (absl::ascii_isdigit(which.front())) {
    ASSIGN_OR_RETURN(hunk, parseHunk(hunks, which));
    return arriveAtHunk(session, hunk);
  }
  ASSIGN_OR_RETURN(auto direction,
                   parseChoice(takeWord(which), std::array<std::string, 2>{"next", "prev"}));
  ASSIGN_OR_RETURN(auto staysAlike, parseOptionalWord(which, "alike"));
  const bool isForward = direction == 0;
  if (!hunk)
    hunk = {hunks, isForward || staysAlike ? 0 : static_cast<uint32_t>(hunks->kinds.size() - 1)};
  else if (staysAlike)
    hunk.member += isForward ? 1 : -1;
  else
    hunk = {hunks, hunk.kind + (isForward ? 1 : -1)};
  if (hunk.kind >= hunks->kinds.size() || hunk.member >= hunk.alike().hunks.size())
    return stayOnHunk(session, cat("There is no ", isForward ? "later" : "earlier", " hunk",
                                   staysAlike ? " like this one" : ""));
  return arriveAtHunk(session, hunk);
}

absl::Status listHunks(Session& session, std::string_view word) {
  ASSIGN_OR_RETURN(auto listsOps, parseOptionalWord(word, "all"));
  ASSIGN_OR_RETURN(auto hunks, currentHunks(session.state));
  for (uint32_t kind = 0; kind < hunks->kinds.size(); ++kind) {
    printKind(session.out, *hunks, kind);
    for (HunkRef hunk{hunks, kind}; listsOps && hunk.member < hunk.alike().hunks.size();
         ++hunk.member)
      for (const Change& change : hunk->changes)
        session.out(Style::Muted, "    ", hunk.number(),
                    "  ")(styleOf(statusOf(change)), signOf(statusOf(change)), ' ',
                          describe(change, hunks->before, hunks->after), '\n');
  }
  return absl::OkStatus();
}

} // namespace passwalk
