#include "core/commands/Narration.h"

#include "core/scene/Theme.h"
#include "core/support/Files.h"

namespace passwalk {
namespace {

void tellCounts(Output& out, const ChangeCounts& counts) {
  for (const auto& [status, text] : signedCounts(counts))
    out(styleOf(status), ' ', text);
}

} // namespace

std::string padded(std::string_view text, size_t width) {
  return cat(text, std::string(width - std::min(characterCount(text), width - 1), ' '));
}

Style styleOf(Status status) {
  return std::array{Style::Plain, Style::Added, Style::Removed, Style::Changed,
                    Style::Moved}[static_cast<size_t>(status)];
}

std::vector<std::pair<Status, std::string>> signedCounts(const ChangeCounts& counts) {
  std::vector<std::pair<Status, std::string>> found;
  for (const auto& [status, count] :
       {std::pair(Status::Added, counts.added), std::pair(Status::Removed, counts.removed),
        std::pair(Status::Changed, counts.changed), std::pair(Status::Moved, counts.moved)})
    if (count > 0)
      found.emplace_back(status, cat(signOf(status), withCommas(count)));
  return found;
}

void tellPass(Output& out, const Leg& leg) {
  const PassRun& pass = *leg.pass;
  out(Style::Strong, pass.name, "  ");
  if (pass.steps.empty())
    out(Style::Muted, pass.failed ? "no step" : "no change");
  else
    out(Style::Plain, leg.isWhole() ? "" : cat(withCommas(leg.stepCount), " of "),
        counted(pass.steps.size(), "step"), ", ", withCommas(pass.input.opCount()), " → ",
        counted(pass.after(leg.stepCount).opCount(), "op"));
  if (leg.isWhole())
    tellCounts(out, pass.totals);
  if (pass.failed && leg.isWhole())
    out(Style::Error, "  failed");
  out(Style::Plain, '\n');
}

void tellStepBriefly(Output& out, const Branch& branch, uint32_t step, bool isCurrent) {
  const Step& taken = branch.step(step);
  const std::string number = cat(step);
  out(isCurrent ? Style::Accent : Style::Muted, isCurrent ? "▸" : " ",
      std::string(cat(branch.lastStep()).size() - number.size() + 1, ' '), number, "  ");
  out(Style::Accent, taken.rule);
  tellCounts(out, taken.counts());
  out(Style::Plain, "  ", taken.why, '\n');
}

void tellNotes(Output& out, const PassRun& pass, size_t most) {
  const Snapshot end = pass.after(pass.steps.size());
  for (const Note& note : std::span(pass.notes).first(std::min(pass.notes.size(), most)))
    if (const Op* op = end.find(note.op))
      out(Style::Muted, "  left alone  ", op->title(), ": ", note.why, '\n');
  if (pass.notes.size() > most)
    out(Style::Muted, "  … and ", counted(pass.notes.size() - most, "more op"), '\n');
}

void tellPosition(Output& out, const Walk& walk) {
  const Branch& branch = walk.branch();
  out(Style::Strong, "step ", walk.step, " of ", branch.lastStep(), "  ");
  if (walk.step == 0) {
    out(Style::Plain, "the input, ", printable(baseName(branch.input().source->name)), ", ",
        counted(walk.snapshot().opCount(), "op"), '\n');
    return;
  }
  const Step& step = branch.step(walk.step);
  out(Style::Accent, step.rule)(Style::Muted, " in ", branch.legOf(walk.step).pass->name, ' ');
  tellCounts(out, step.counts());
  out(Style::Plain, "\n  ", step.why, '\n');
  if (step.isMidConversion)
    out(Style::Muted, "  Inside a conversion: view-only wherever the IR is not yet valid.\n");
}

} // namespace passwalk
