// The commands that go from an op to the user's source, and back.

#include "core/client/commands/source/SourceCommands.h"

#include "core/client/commands/Comparison.h"
#include "core/client/commands/Navigation.h"
#include "core/client/commands/Printing.h"
#include "core/client/commands/Selection.h"
#include "core/client/commands/Table.h"
#include "core/client/commands/source/SourceView.h"
#include "core/client/view/model/Role.h"
#include "core/common/support/Status.h"

#include <absl/container/flat_hash_set.h>

#include <filesystem>

namespace passwalk {
namespace {

void printSourceLines(Output& out, const SourceView& view) {
  constexpr size_t kContext = 3;
  const size_t marked = view.frames[view.current].position.line;
  const size_t last = std::min(marked + kContext, view.text->lineCount());
  for (size_t number = marked - std::min(marked - 1, kContext); number <= last; ++number) {
    out(number == marked ? Style::Accent : Style::Muted, number == marked ? "> " : "  ",
        std::string(cat(last).size() - cat(number).size(), ' '), number, "  ");
    out(number == marked ? Style::Strong : Style::Plain, view.text->line(number));
    if (const auto ops = view.lines.find(number); ops != view.lines.end())
      out(ops->second.status() == Status::Unchanged ? Style::Muted : styleOf(ops->second.status()),
          "  ‹", ops->second.str(), "›");
    out(Style::Plain, '\n');
  }
}

void printFrames(Output& out, const SourceView& view) {
  Table table;
  for (size_t index = 0; index < view.frames.size(); ++index) {
    const SourceFrame& frame = view.frames[index];
    const std::string_view role = frame.kind == SourceFrame::Kind::Input    ? "in the input"
                                  : frame.kind == SourceFrame::Kind::Caller ? "called from"
                                  : index == 0                              ? "made at"
                                                                            : "fused with";
    table.add({{index == view.current ? Style::Accent : Style::Muted,
                cat(index == view.current ? "> " : "", index + 1), true},
               {Style::Muted, std::string(role)},
               {isLibraryFile(frame.position.file.view()) ? Style::Muted : Style::Plain,
                cat(frame.position.file, ':', frame.position.line)},
               {Style::Muted, frame.function.str()}});
  }
  table.write(out);
}

/// A file that is missing is no error, since the frames are still an answer.
absl::Status printSource(Session& session, std::string_view reference) {
  if (!reference.empty())
    RETURN_IF_ERROR(select(session, reference));
  const SourceView view = SourceViewer().view(SourceRequest::of(session.state));
  if (view.frames.empty())
    return view.problem;
  Output& out = session.out;
  out(Style::Accent, view.title);
  out(Style::Muted, view.text ? cat("  ", printable(view.text->path())) : "", '\n');
  if (view.problem.ok())
    printSourceLines(out, view);
  else
    out(Style::Plain, messageOf(view.problem),
        absl::IsNotFound(view.problem) ? "; 'sources FOLDER' says where to look" : "", ".\n");
  printFrames(out, view);
  return absl::OkStatus();
}

absl::Status chooseFrame(Session& session, std::string_view argument) {
  const SourceView view = SourceViewer().view(SourceRequest::of(session.state));
  if (view.frames.empty())
    return view.problem;
  ASSIGN_OR_RETURN(auto number, parseNumber(argument, "frame", 1, view.frames.size()));
  auto& choices = session.state.get<SourceChoices>();
  choices.op = view.op;
  choices.frame = view.frames[number - 1].position;
  session.out(Style::Muted, "Frame ", number, ": ", view.frames[number - 1].place(), '\n');
  return absl::OkStatus();
}

struct OpAtLine {
  OpId op;
  SourcePosition position;
};

/// Returns the ops of a line in the order of the text, and then those that the step removed. `file`
/// may be a tail of the path, unless some op has it as its whole path.
std::vector<OpAtLine> opsAtLine(const Subject& subject, std::string_view file, uint32_t line) {
  std::vector<OpAtLine> found;
  const std::string tail = cat('/', file);
  const auto consider = [&](const Snapshot& snapshot, OpId id) {
    SourcePosition match;
    forEachPosition(snapshot.op(id), [&](const SourcePosition& position) {
      if (position.line == line &&
          (position.file == file || (!match && position.file.view().ends_with(tail))))
        match = position;
    });
    if (match)
      found.push_back({id, match});
  };
  for (const OpId id : subject.snapshots.after.preorder())
    consider(subject.snapshots.after, id);
  for (const Change& change : subject.changes)
    if (change.removed)
      consider(subject.snapshots.before, change.op);
  const auto isOtherFile = [&](const OpAtLine& each) { return each.position.file != file; };
  if (!std::ranges::all_of(found, isOtherFile))
    std::erase_if(found, isOtherFile);
  return found;
}

absl::Status selectLine(Session& session, std::string_view argument) {
  // Lit ops are all drawn, so a line that makes a whole model is only stepped through.
  constexpr size_t kMostLit = 24;
  SessionState& state = session.state;
  const size_t colon = argument.rfind(':');
  if (colon == argument.npos)
    return invalidArgument("name a file and a line, as in 'line model.py:12'");
  ASSIGN_OR_RETURN(auto line, parseNumber(argument.substr(colon + 1), "line", 1));
  const Subject subject = subjectOf(state);
  const std::vector<OpAtLine> ops = opsAtLine(subject, argument.substr(0, colon), line);
  if (ops.empty())
    return invalidArgument("no op at this step comes from ", printable(argument));

  auto next = std::ranges::find(ops, state.selected, &OpAtLine::op);
  if (next != ops.end()) {
    ++next;
  } else {
    absl::flat_hash_set<OpId> changed;
    for (const Change& change : subject.changes)
      changed.insert(change.op);
    // The first op shown is one that the step changed, and of those the one that says most.
    next = std::ranges::max_element(ops, {}, [&](const OpAtLine& each) {
      const Op* op = subject.snapshots.after.find(each.op);
      return std::pair(changed.contains(each.op), op ? model::roleOf(*op) : model::Role::Plumbing);
    });
  }
  if (next == ops.end())
    next = ops.begin();
  state.view.lit.clear();
  state.view.litValues.clear();
  if (ops.size() > 1 && ops.size() <= kMostLit)
    for (const OpAtLine& each : ops)
      state.view.lit.push_back(each.op);
  show(state, {next->op});
  state.get<SourceChoices>().op = next->op;
  state.get<SourceChoices>().frame = next->position;
  std::string& notice = state.get<NavigationStatus>().notice;
  notice = cat(titleOf(sideOfSelection(state), {next->op}), ", op ",
               withCommas(next - ops.begin() + 1), " of ", withCommas(ops.size()), " from ",
               baseName(next->position.file.view()), ':', line);
  session.out(Style::Muted, notice, '\n');
  return absl::OkStatus();
}

absl::Status nameSourceFolder(Session& session, std::string_view folder) {
  std::vector<std::string>& folders = session.state.get<SourceChoices>().folders;
  if (folder.empty()) {
    for (const std::string& each : folders)
      session.out(Style::Plain, "  ", printable(each), '\n');
    session.out(Style::Muted, counted(folders.size(), "folder"), ", besides that of the input\n");
    return absl::OkStatus();
  }
  std::error_code error;
  RETURN_IF_ERROR(FileAccess::current().checkReading(parsePath(folder)));
  const std::string path = std::filesystem::canonical(parsePath(folder), error);
  if (!std::filesystem::is_directory(path, error))
    return invalidArgument("'", printable(folder), "' is no folder");
  std::erase(folders, path);
  folders.insert(folders.begin(), path);
  return absl::OkStatus();
}

} // namespace

CommandGroup sourceCommands() {
  return {
      "Your source",
      {{.name = "source",
        .argument = "[VALUE]",
        .summary = "Print the source line that made an op, or the selected one, and its callers",
        .example = "source %sum",
        .run = printSource},
       {.name = "frame",
        .argument = "N",
        .summary = "Choose which of the op's frames 'source' and the Source tab show",
        .example = "source; frame 2",
        .run = chooseFrame},
       {.name = "line",
        .argument = "NAME:LINE",
        .summary = "Select an op that a source line made; again for the next",
        .example = "line model.py:12",
        .run = selectLine},
       {.name = "sources",
        .argument = "[FOLDER]",
        .summary = "Look for source files in this folder too; or list the folders",
        .example = "sources ~/project",
        .takes = Command::Takes::File,
        .needsInput = false,
        .run = nameSourceFolder}}};
}

} // namespace passwalk
