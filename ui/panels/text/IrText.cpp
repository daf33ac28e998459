#include "ui/panels/text/IrText.h"

#include "core/client/formats/StepText.h"
#include "core/common/support/Status.h"

#include <absl/container/flat_hash_set.h>

namespace passwalk::ui {
namespace {

/// A new alias renumbers the others, so the lines of ops that the step left alone may differ too.
size_t rowOfFirstChangedOp(const IrDiff& diff, std::span<const Change> changes) {
  absl::flat_hash_set<OpId> changed;
  for (const Change& change : changes)
    changed.insert(change.op);
  for (size_t row = *diff.firstChange; row < diff.rows.size(); ++row)
    if (diff.rows[row].isChange() && changed.contains(diff.opOf(row)))
      return row;
  return *diff.firstChange;
}

/// Returns the row of `@main`, or else of the first op that is no module and holds others.
size_t rowOfMainFunction(const IrDiff& diff, const Snapshot& snapshot) {
  std::optional<size_t> first;
  for (size_t row = 0; row < diff.rows.size(); ++row) {
    const Op* op = snapshot.find(diff.opOf(row));
    if (!op || op->blocks.empty() || op->name == "builtin.module")
      continue;
    if (op->symbolName() == "main")
      return row;
    first = first.value_or(row);
  }
  return first.value_or(0);
}

} // namespace

PrintedIr::PrintedIr(Listing printed, const Snapshot& snapshot)
    : listing(std::move(printed)), lines(linesOf(listing.text)), opOfLine(lines.size(), kNoOp),
      lineOfOp_(snapshot.idLimit(), DiffRow::kAbsent) {
  for (const auto& [op, line] : listing.ops)
    if (const Op* known = snapshot.find(op); known && line - 1 < lines.size()) {
      lineOfOp_[indexOf(op)] = line - 1;
      if (opOfLine[line - 1] == kNoOp || !known->isTerminator)
        opOfLine[line - 1] = op;
    }
}

std::optional<uint32_t> PrintedIr::lineOf(OpId op) const {
  if (indexOf(op) >= lineOfOp_.size() || lineOfOp_[indexOf(op)] == DiffRow::kAbsent)
    return std::nullopt;
  return lineOfOp_[indexOf(op)];
}

std::optional<size_t> IrDiff::rowOf(OpId op) const {
  for (const Side side : {Side::After, Side::Before})
    if (const std::optional<uint32_t> line = sides[side]->lineOf(op))
      return std::ranges::find(rows, *line,
                               side == Side::After ? &DiffRow::after : &DiffRow::before) -
             rows.begin();
  return std::nullopt;
}

std::string_view IrDiff::textOf(size_t row) const {
  return rows[row].isRemoved() ? sides.before->lines[rows[row].before]
                               : sides.after->lines[rows[row].after];
}

OpId IrDiff::opOf(size_t row) const {
  return rows[row].isRemoved() ? sides.before->opOfLine[rows[row].before]
                               : sides.after->opOfLine[rows[row].after];
}

std::string_view IrDiff::otherVersionOf(size_t row) const {
  const PrintedIr& other = *sides[rows[row].isRemoved() ? Side::After : Side::Before];
  const std::optional<uint32_t> line = other.lineOf(opOf(row));
  return line && rows[row].isChange() ? other.lines[*line] : "";
}

IrPrinter::Printed IrPrinter::print(const Branch& branch, uint32_t step, const Task& task) {
  constexpr size_t kMaxKept = 3;
  const Snapshot snapshot = branch.after(step);
  if (const auto known =
          std::ranges::find(recent_, snapshot, [](auto& each) { return each.first; });
      known != recent_.end()) {
    std::rotate(recent_.begin(), known, known + 1);
  } else {
    ASSIGN_OR_RETURN(auto listing,
                     formats::listingOf(engine_, branch, step, ValueNaming::Stable, task));
    recent_.emplace_front(snapshot, std::make_shared<PrintedIr>(std::move(listing), snapshot));
    recent_.resize(std::min(recent_.size(), kMaxKept));
  }
  return recent_.front().second;
}

IrPrinter::Printed IrPrinter::printBase(const Comparison& comparison, const Task& task) {
  const Walk& base = comparison.base;
  const PerSide<Snapshot>& sides = comparison.subject.snapshots;
  ASSIGN_OR_RETURN(auto own, print(base.branch(), base.step, task));
  if (sides.before == base.snapshot())
    return own;
  return std::make_shared<const PrintedIr>(
      formats::relabelled(own->listing, base.snapshot(), sides.before, sides.after), sides.before);
}

IrPrinter::Answer IrPrinter::diffAt(const Request& request, const Task& task) {
  const auto& [walk, comparison] = request;
  ASSIGN_OR_RETURN(auto before, comparison
                                    ? printBase(*comparison, task)
                                    : print(walk.branch(), walk.step - (walk.step > 0), task));
  ASSIGN_OR_RETURN(auto after, print(walk.branch(), walk.step, task));
  IrDiff diff{walk, {before, after}, diffLines(before->lines, after->lines)};
  if (const auto change = std::ranges::find_if(diff.rows, &DiffRow::isChange);
      change != diff.rows.end())
    diff.firstChange = change - diff.rows.begin();
  if (!diff.firstChange) {
    diff.opening = rowOfMainFunction(diff, walk.snapshot());
  } else if (comparison) {
    diff.opening = rowOfFirstChangedOp(diff, comparison->subject.changes);
  } else {
    diff.opening = rowOfFirstChangedOp(diff, walk.branch().step(walk.step).changes);
    diff.focus = walk.branch().step(walk.step).subject;
  }
  return std::make_shared<const IrDiff>(std::move(diff));
}

} // namespace passwalk::ui
