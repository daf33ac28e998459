#include "core/commands/saving/Saving.h"

#include "core/commands/Bookmarks.h"
#include "core/commands/Branches.h"
#include "core/commands/Narration.h"
#include "core/commands/Table.h"
#include "core/commands/saving/Recovery.h"
#include "core/support/Folders.h"
#include "core/support/Status.h"

namespace passwalk {
namespace {

/// 'save model.mlir' is an easy slip, and would cost the user that file.
absl::Status checkReplaceable(const std::string& path) {
  if (path.ends_with(load::kSavedWalkSuffix) || stampOf(path) == 0)
    return absl::OkStatus();
  PASSWALK_LET(content, readFile(path));
  if (content.empty() || load::isSavedWalk(content))
    return absl::OkStatus();
  return refusal(printable(path),
                 " is no saved walk, and would be lost; choose a name that ends in ",
                 load::kSavedWalkSuffix, ", or 'export' IR to it");
}

absl::Status saveWalk(Session& session, std::string_view argument) {
  SessionState& state = session.state;
  const std::string path = argument.empty() ? state.savePath : std::string(argument);
  if (path.empty() || path == "-")
    return refusal("name the file to write, as in 'save bug.passwalk'");
  PASSWALK_TRY(checkReplaceable(path));
  PASSWALK_LET(bytes, load::encodeWalk(savedWalkOf(state), session.task));
  PASSWALK_TRY(writeFile(path, bytes, Durability::OutlastsPowerCut));
  state.savePath = absolutePath(path);
  if (state.savePath == state.path)
    state.fileStamp = stampOf(path);
  session.out(Style::Muted, "Saved ", printable(path), ", ", counted(bytes.size(), "byte"), '\n');
  return absl::OkStatus();
}

absl::Status recoverWalk(Session& session, std::string_view argument) {
  const std::vector<LostWalk> lost = lostWalks();
  if (lost.empty())
    return refusal("no walk was left behind by a crash");
  if (argument == "discard") {
    std::ranges::for_each(lost, discard);
    session.out(Style::Muted, "Discarded ", counted(lost.size(), "walk"), ".\n");
    return absl::OkStatus();
  }
  PASSWALK_LET(number, parseNumber(argument.empty() ? "1" : argument, "walk", 1, lost.size()));
  PASSWALK_TRY(session.load(lost[number - 1].path));
  session.state.path.clear();
  session.state.savePath.clear();
  session.state.fileStamp = 0;
  retire(lost[number - 1]);
  tellPosition(session.out, session.state.walk);
  session.out(Style::Muted, "'save FILE' keeps it for good.\n");
  return absl::OkStatus();
}

absl::Status writeNote(Session& session, std::string_view words) {
  const Walk& walk = session.state.walk;
  const Bookmark note{ownerOf(*walk.history, walk.branchIndex, walk.step), walk.step,
                      printable(words)};
  std::vector<Bookmark>& notes = session.state.notes;
  notes.insert(std::ranges::find_if(notes,
                                    [&](const Bookmark& other) {
                                      return std::tie(other.branchIndex, other.step) >
                                             std::tie(note.branchIndex, note.step);
                                    }),
               note);
  return absl::OkStatus();
}

absl::Status removeNotes(Session& session, std::string_view) {
  const Walk& walk = session.state.walk;
  if (std::erase_if(session.state.notes, [&](const Bookmark& note) {
        return isAt(note, *walk.history, walk.branchIndex, walk.step);
      }) == 0)
    return refusal("step ", walk.step, " has no note; 'notes' lists them");
  return absl::OkStatus();
}

absl::Status listNotes(Session& session, std::string_view) {
  const std::vector<Bookmark>& notes = session.state.notes;
  const bool hasBranches = session.state.walk.history->branches.size() > 1;
  Table table;
  for (const Bookmark& note : notes)
    table.add({{Style::Accent, cat(hasBranches ? cat(note.branchIndex + 1, ':') : "", note.step)},
               {Style::Plain, note.name}});
  table.write(session.out);
  session.out(Style::Muted, counted(notes.size(), "note"), '\n');
  return absl::OkStatus();
}

} // namespace

load::SavedWalk savedWalkOf(const SessionState& state) {
  return {state.walk, state.bookmarks, state.notes, state.rules};
}

std::vector<std::string_view> notesAt(const SessionState& state, uint32_t step) {
  std::vector<std::string_view> found;
  for (const Bookmark& note : state.notes)
    if (isAt(note, *state.walk.history, state.walk.branchIndex, step))
      found.emplace_back(note.name);
  return found;
}

CommandGroup savingCommands() {
  return {"Keeping a walk",
          {{.name = "save",
            .argument = "[FILE]",
            .summary = "Write the input, all branches, rules, bookmarks and notes into one file",
            .example = "save bug.passwalk",
            .takes = Command::Takes::File,
            .run = saveWalk},
           {.name = "recover",
            .argument = "[N|discard]",
            .summary = "Open the latest walk that a crash left behind, or the Nth, or delete them",
            .example = "recover",
            .takes = Command::Takes::Choice,
            .choices = {"discard"},
            .needsInput = false,
            .run = recoverWalk},
           {.name = "note",
            .argument = "TEXT",
            .summary = "Write a note on this step",
            .example = "note the cast is lost here",
            .run = writeNote},
           {.name = "unnote",
            .summary = "Remove the notes of this step",
            .example = "unnote",
            .run = removeNotes},
           {.name = "notes", .summary = "List the notes", .example = "notes", .run = listNotes}}};
}

} // namespace passwalk
