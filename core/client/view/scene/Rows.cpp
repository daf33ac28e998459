#include "core/client/view/scene/Rows.h"

#include "core/client/view/scene/Captions.h"
#include "core/client/view/scene/Focus.h"
#include "core/client/view/scene/OpLine.h"
#include "core/client/view/scene/Paint.h"
#include "core/client/view/scene/RowText.h"
#include "core/client/view/scene/TextColumns.h"
#include "core/common/support/Strings.h"

#include <cassert>

namespace passwalk {
namespace {

constexpr size_t kLongestOpLine = 64;

/// Of too many rows, these many at the start, at the end and around each that must show are kept.
struct RowCap {
  size_t most;
  size_t first;
  size_t last;
  size_t context;
};
constexpr RowCap kCapOfOperands{5, 4, 0, 0};
constexpr RowCap kCapOfBlocks{60, 24, 12, 2};

using RowLine = PerSide<const Row*>;

ValueRef valueOfRow(const Row& row) { return {row.op, row.index}; }

/// Merges the rows of both sides, so that a row which keeps its order has one line. A value that is
/// used twice gets one row.
std::vector<RowLine> linesOfRows(const SceneNode& node) {
  PerSide<std::vector<const Row*>> rows;
  PerSide<absl::flat_hash_set<ValueRef>> waiting;
  for (const Side side : kBothSides)
    for (const Row& row : node.captions[side].rows)
      if (waiting[side].insert(valueOfRow(row)).second)
        rows[side].push_back(&row);
  std::vector<RowLine> lines;
  PerSide<size_t> next;
  while (next.before < rows.before.size() || next.after < rows.after.size()) {
    RowLine line;
    for (const Side side : kBothSides)
      line[side] = next[side] < rows[side].size() ? rows[side][next[side]] : nullptr;
    if (line.before && line.after && valueOfRow(*line.before) != valueOfRow(*line.after)) {
      const bool beforeGoesFirst =
          !waiting.after.contains(valueOfRow(*line.before)) ||
          (waiting.before.contains(valueOfRow(*line.after)) && line.after->status != Status::Moved);
      (beforeGoesFirst ? line.after : line.before) = nullptr;
    }
    for (const Side side : kBothSides)
      if (line[side]) {
        waiting[side].erase(valueOfRow(*line[side]));
        ++next[side];
      }
    lines.push_back(line);
  }
  return lines;
}

void measureRows(SceneNode& node) {
  using namespace metrics;
  Point size;
  bool hasSigns = false;
  for (const Side side : kBothSides)
    for (const Row& row : node.captions[side].rows) {
      const size_t columns = columnsOf(row.text) + (row.shape.empty() ? 0 : 2 + row.shape.size());
      const double chips = row.chips.width > 0 ? row.chips.width + 3 : 0;
      size = {std::max(size.x, columns * kRowSize * kAdvance + chips),
              std::max(size.y, (row.line + 1) * kRowHeight)};
      hasSigns |= row.status != Status::Unchanged;
    }
  for (const Side side : kBothSides) {
    node.captions[side].hasSignedRows = hasSigns;
    node.captions[side].sizeOfRows =
        size + Point{2 * (kRowInset + kRowPadding) + (hasSigns ? kRowSign : 0), kRowInset + 4};
  }
}

} // namespace

RowWriter::RowWriter(const Subject& subject, const Outline& outline, const ViewOptions& options)
    : subject_(subject), outline_(outline), options_(options),
      wanted_(options.lit.begin(), options.lit.end()), lit_(wanted_) {
  wanted_.insert(options.revealed);
  for (const OpId op : keptOps(options))
    wanted_.insert(op);
}

bool RowWriter::mustShow(const Row* row) const {
  if (!row)
    return false;
  // An argument's row has the function as its op, and is not wanted just because that is.
  const Op* op = subject_.snapshots.after.find(row->op);
  const bool isArgument = op && row->index >= op->resultCount && row->index < op->values.size();
  return row->status != Status::Unchanged || (!isArgument && wanted_.contains(row->op));
}

void RowWriter::write(SceneNode& node) const {
  if (node.captions.before.rows.empty() && node.captions.after.rows.empty())
    return;
  const std::vector<RowLine> lines = linesOfRows(node);
  const RowCap cap = node.isListed ? kCapOfBlocks : kCapOfOperands;
  std::vector<bool> isKept(lines.size(), lines.size() <= cap.most || options_.expandAll);
  for (size_t at = 0; at < lines.size(); ++at) {
    if (at < cap.first || at + cap.last >= lines.size())
      isKept[at] = true;
    if (mustShow(lines[at].before) || mustShow(lines[at].after))
      std::fill(isKept.begin() + (at - std::min(at, cap.context)),
                isKept.begin() + std::min(at + cap.context + 1, lines.size()), true);
  }

  PerSide<std::vector<Row>> written;
  uint32_t line = 0;
  for (size_t at = 0, end = 0; at < lines.size(); at = end, ++line) {
    for (end = at + 1; !isKept[at] && end < lines.size() && !isKept[end];)
      ++end;
    for (const Side side : kBothSides) {
      const auto count = std::count_if(lines.begin() + at, lines.begin() + end,
                                       [&](const RowLine& each) { return each[side] != nullptr; });
      if (count == 0)
        continue;
      if (end - at > 1) {
        written[side].push_back({.text = cat(withCommas(count), " more"), .line = line});
        continue;
      }
      Row& row = written[side].emplace_back(*lines[at][side]);
      const Snapshot& snapshot = subject_.snapshots[side];
      row.line = line;
      row.isLit = spotOf(row, snapshot).value.empty()
                      ? lit_.contains(row.op)
                      : std::ranges::count(options_.litValues, valueOfRow(row)) > 0;
      if (node.isListed) {
        row.text = cutToFit(lineOf(snapshot, row.op), kLongestOpLine);
      } else {
        assert(outline_.models[side] && "it is a model that makes operands rows");
        describeOperand(row, *outline_.models[side]);
      }
    }
  }
  for (const Side side : kBothSides)
    node.captions[side].rows = std::move(written[side]);
  measureRows(node);
}

Rect panelOfRows(const SceneNode& node) {
  using namespace metrics;
  const Rect box = innerBox(node);
  const Point size = node.captions.after.sizeOfRows;
  if (node.isOpen)
    return {box.x + 6, box.y + kHeader - 3, size.x - 2 * kRowInset, size.y - kRowInset};
  return {box.x + kRowInset, box.bottom() - size.y, box.w - 2 * kRowInset, size.y - kRowInset};
}

Rect boxOfRow(const Rect& panel, const Row& row) {
  return {panel.x, panel.y + 2 + row.line * metrics::kRowHeight, panel.w, metrics::kRowHeight};
}

std::vector<std::pair<const Row*, Side>> rowsShown(const SceneNode& node, Side side, bool overlay) {
  std::vector<std::pair<const Row*, Side>> rows;
  const std::vector<Row>& own = node.captions[side].rows;
  rows.reserve(own.size());
  for (const Row& row : own)
    rows.emplace_back(&row, side);
  if (overlay && side == Side::After)
    for (const Row& row : node.captions.before.rows)
      if (!std::ranges::binary_search(own, row.line, {}, &Row::line))
        rows.emplace_back(&row, Side::Before);
  return rows;
}

OpOrArgument spotOf(const Row& row, const Snapshot& snapshot) {
  const Op* op = row.op == kNoOp ? nullptr : snapshot.find(row.op);
  if (!op)
    return {};
  const bool isArgument = row.index >= op->resultCount && row.index < op->values.size();
  return {row.op, isArgument ? op->values[row.index].name : Text()};
}

} // namespace passwalk
