#include "ui/IrText.h"

#include "core/load/StepText.h"
#include "core/support/Status.h"
#include "core/support/Words.h"

#include <sys/resource.h>

namespace passwalk::ui {

std::optional<size_t> IrDiff::rowOf(OpId op) const {
  for (const Side side : {Side::After, Side::Before}) {
    const std::vector<Listing::OpLine>& ops = sides[side]->listing.ops;
    if (const auto found = std::ranges::find(ops, op, &Listing::OpLine::op); found != ops.end())
      return std::ranges::find(rows, found->line - 1,
                               side == Side::After ? &DiffRow::after : &DiffRow::before) -
             rows.begin();
  }
  return std::nullopt;
}

absl::StatusOr<std::shared_ptr<const PrintedIr>> IrPrinter::print(const Branch& branch,
                                                                  uint32_t step, const Task& task) {
  constexpr size_t kMostKept = 3;
  const Snapshot snapshot = branch.after(step);
  for (const auto& [known, printed] : recent_)
    if (known == snapshot)
      return printed;

  PASSWALK_LET(listing, load::listingOf(engine_, branch, step, ValueNaming::Stable, task));
  auto printed = std::make_shared<PrintedIr>(PrintedIr{.listing = std::move(listing)});
  printed->lines = linesOf(printed->listing.text);
  printed->opOfLine.assign(printed->lines.size(), kNoOp);
  for (const auto& [op, line] : printed->listing.ops)
    if (const Op* known = snapshot.find(op);
        known && line - 1 < printed->lines.size() &&
        (printed->opOfLine[line - 1] == kNoOp || !known->isTerminator))
      printed->opOfLine[line - 1] = op;
  for (const std::string_view line : printed->lines)
    printed->longestLine = std::max(printed->longestLine, line.size());
  recent_.emplace_front(snapshot, printed);
  recent_.resize(std::min(recent_.size(), kMostKept));
  return printed;
}

absl::StatusOr<std::shared_ptr<const IrDiff>> IrPrinter::diffAt(const Walk& walk,
                                                                const Task& task) {
  // Text can wait, and must not take the processor from the picture. On Linux this sets the calling
  // thread's priority, which the worker inherits.
  constexpr int kNiceness = 10;
  setpriority(PRIO_PROCESS, 0, kNiceness);
  PASSWALK_LET(before, print(walk.branch(), walk.step - (walk.step > 0), task));
  PASSWALK_LET(after, print(walk.branch(), walk.step, task));
  IrDiff diff{{before, after}, diffLines(before->lines, after->lines)};
  const auto change = std::ranges::find_if(diff.rows, &DiffRow::isChange);
  diff.firstChange = change == diff.rows.end() ? 0 : change - diff.rows.begin();
  return std::make_shared<const IrDiff>(std::move(diff));
}

} // namespace passwalk::ui
