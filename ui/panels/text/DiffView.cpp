#include "ui/panels/text/DiffView.h"

#include "core/common/diff/WordDiff.h"
#include "core/common/sharding/Decoded.h"

#include <cassert>

namespace passwalk::ui {
namespace {

constexpr uint32_t kContext = 2;
constexpr size_t kMaxDisplays = 500;
/// Words further into a line are neither compared nor highlighted.
constexpr size_t kMaxComparedLength = 4000;

/// Returns the words of `line`, which shows the op `user`, that name a value of `owner`.
std::vector<std::string_view> mentionsOf(OpId owner, const Snapshot& snapshot, OpId user,
                                         std::string_view line) {
  std::vector<std::string_view> names;
  // An island's line has its own operands, and those of the op that it wraps.
  for (const OpId id : {user, snapshot.parent(user)})
    for (const ValueRef operand :
         id == kNoOp ? std::span<const ValueRef>() : snapshot.op(id).operands.all())
      if (operand.owner == owner)
        names.push_back(snapshot.value(operand).name.view());
  std::vector<std::string_view> found;
  for (size_t at = line.find('%'); at < kMaxComparedLength && !names.empty();
       at = line.find('%', at + 1))
    if (std::ranges::count(names, wordAt(line, at)) > 0)
      found.push_back(wordAt(line, at));
  return found;
}

} // namespace

void DiffView::list(bool foldsUnchanged) {
  const std::vector<DiffRow>& rows = diff_->rows;
  isFolded_ = foldsUnchanged;
  std::vector<bool> isListed(rows.size(), !foldsUnchanged || !diff_->firstChange);
  const auto open = [&](size_t first, size_t count) {
    std::fill_n(isListed.begin() + static_cast<ptrdiff_t>(first),
                std::min(count, rows.size() - first), true);
  };
  for (const std::span<const DiffRow> hunk : hunksOf(rows, kContext))
    open(hunk.data() - rows.data(), hunk.size());
  for (const auto [row, count] : opened_)
    open(row, count);

  entries_.clear();
  for (uint32_t row = 0; row < rows.size(); ++row)
    if (row > 0 && !isListed[row] && !isListed[row - 1])
      ++entries_.back().count;
    else
      entries_.push_back({row});
  displays_.clear();
  selection_ = {};
}

size_t DiffView::entryOf(size_t row) const {
  return std::ranges::upper_bound(entries_, row, {}, &Entry::row) - entries_.begin() - 1;
}

void DiffView::show(const Frame& frame, std::shared_ptr<const IrDiff> diff) {
  const bool isSameText =
      diff_ && diff_->sides.before == diff->sides.before && diff_->sides.after == diff->sides.after;
  diff_ = std::move(diff);
  if (isSameText)
    return;
  opened_.clear();
  selected_ = frame.state.selected;
  selectedRow_ = diff_->rowOf(selected_);
  list(frame.view.settings.foldsText);
  // In a large step, the change at the selection or at the rule's op is of more interest than the
  // first one, which may be a constant that was put at the top.
  const size_t first = entryOf(diff_->opening);
  for (const std::optional<size_t> row : {selectedRow_, diff_->rowOf(diff_->focus)})
    if (row && (!diff_->firstChange || diff_->rows[*row].isChange())) {
      const bool isNearFirst =
          entryOf(*row) >= first && entryOf(*row) < first + code_.rowsPerPage();
      return code_.scrollTo(isNearFirst ? first : std::max<size_t>(entryOf(*row), 1) - 1);
    }
  code_.scrollTo(first);
}

const DiffView::Display& DiffView::displayOf(size_t entry) const {
  assert(entry < entries_.size() && "the entry is listed");
  if (displays_.size() > kMaxDisplays)
    displays_.clear();
  const auto [known, isNew] = displays_.try_emplace(entry);
  Display& display = known->second;
  const auto [row, count] = entries_[entry];
  if (!isNew)
    return display;
  display.text = count > 1 ? cat("… ", counted(count, "unchanged line"))
                           : sharding::decodedLine(diff_->textOf(row));
  if (const std::string_view other = diff_->otherVersionOf(row); !other.empty())
    display.changedWords = wordsMissingFrom(
        std::string_view(sharding::decodedLine(other)).substr(0, kMaxComparedLength),
        std::string_view(display.text).substr(0, kMaxComparedLength));
  return display;
}

CodeLine DiffView::lineAt(const Frame& frame, size_t entry) {
  const Display& display = displayOf(entry);
  const size_t index = entries_[entry].row;
  if (entries_[entry].count > 1)
    return {.text = display.text, .isGap = true};
  const DiffRow row = diff_->rows[index];
  highlightedWords_.clear();
  if (selected_ != kNoOp && !row.isRemoved() && diff_->opOf(index) != kNoOp)
    highlightedWords_ =
        mentionsOf(frame.state.selected, diff_->walk.snapshot(), diff_->opOf(index), display.text);
  return {.text = display.text,
          .number = row.isRemoved() ? 0 : row.after + 1,
          .status = row.isRemoved() ? Status::Removed
                    : row.isAdded() ? Status::Added
                                    : Status::Unchanged,
          .changedWords = display.changedWords,
          .highlightedWords = highlightedWords_,
          .isCurrent = selectedRow_ == index};
}

void DiffView::followSelection(const Frame& frame) {
  if (std::exchange(selected_, frame.state.selected) == frame.state.selected)
    return;
  // An op that changed has two rows, and the one that was clicked stays.
  if (selectedRow_ && selected_ != kNoOp && diff_->opOf(*selectedRow_) == selected_)
    return;
  selectedRow_ = diff_->rowOf(selected_);
  if (!selectedRow_)
    return;
  const auto row = static_cast<uint32_t>(*selectedRow_);
  if (entries_[entryOf(row)].count > 1) {
    opened_.push_back({row - std::min(row, kContext), 2 * kContext + 1});
    list(isFolded_);
  }
  code_.showRow(entryOf(row));
}

void DiffView::draw(const Frame& frame, bool isStale) {
  assert(diff_ && "`show` comes before `draw`");
  if (isFolded_ != frame.view.settings.foldsText) {
    opened_.clear();
    list(frame.view.settings.foldsText);
    code_.scrollTo(
        entryOf(diff_->firstChange ? diff_->opening : selectedRow_.value_or(diff_->opening)));
  }
  followSelection(frame);
  const std::optional<size_t> clicked =
      code_.draw(frame,
                 {.rowCount = entries_.size(),
                  .highestNumber = diff_->sides.after->lines.size(),
                  .lineAt = [&](size_t entry) { return lineAt(frame, entry); },
                  .isFaded = isStale},
                 selection_);
  if (!clicked)
    return;
  if (const Entry entry = entries_[*clicked]; entry.count > 1) {
    opened_.push_back(entry);
    list(isFolded_);
  } else if (diff_->opOf(entry.row) != kNoOp && diff_->walk == frame.state.walk) {
    selectedRow_ = entry.row;
    frame.reveal(diff_->opOf(entry.row));
  }
}

std::string DiffView::selectedText() const {
  const TextPosition from = selection_.from();
  const TextPosition to = selection_.to();
  if (selection_.empty())
    return "";
  const auto isRemoved = [&](const Entry& entry) { return diff_->rows[entry.row].isRemoved(); };
  const bool takesRemoved = std::ranges::all_of(
      std::span(entries_).subspan(from.row, to.row - from.row + (to.byte > 0)), isRemoved);
  std::string text;
  for (size_t index = from.row; index <= to.row; ++index) {
    const Entry& entry = entries_[index];
    const size_t start = index == from.row ? from.byte : 0;
    if (isRemoved(entry) != takesRemoved || (index == to.row && to.byte == 0))
      continue;
    if (entry.count == 1 &&
        (start > 0 || (index == to.row && to.byte < displayOf(index).text.size())))
      text += displayOf(index).text.substr(start, index == to.row ? to.byte - start : SIZE_MAX);
    else
      for (size_t row = entry.row; row < entry.row + entry.count; ++row)
        text += cat(row > entry.row ? "\n" : "", diff_->textOf(row));
    text += index < to.row ? "\n" : "";
  }
  return text;
}

size_t DiffView::currentLine(OpId selected) const {
  if (const std::optional<uint32_t> line = diff_->sides.after->lineOf(selected))
    return *line;
  if (code_.firstVisibleRow() < entries_.size())
    for (const DiffRow row : std::span(diff_->rows).subspan(entries_[code_.firstVisibleRow()].row))
      if (!row.isRemoved())
        return row.after;
  return 0;
}

} // namespace passwalk::ui
