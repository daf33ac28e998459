#include "core/client/view/scene/RowPainter.h"

#include "core/client/view/scene/Captions.h"
#include "core/client/view/scene/Rows.h"

namespace passwalk {
namespace {

/// In the line of an op, the op's name stands out in `tint`.
void drawLineOfOp(Canvas& canvas, const Theme& theme, const Row& row, Color tint, Point start) {
  using metrics::kRowSize;
  const std::string_view text = row.text;
  const size_t sign = text.starts_with('%') ? text.find(" = ") : text.npos;
  const size_t at = sign == text.npos ? 0 : sign + 3;
  const size_t end = std::min(text.find(' ', at), text.size());
  const auto write = [&](size_t from, size_t to, Color color, bool isBold) {
    from = std::min(text.find_first_not_of(' ', from), to);
    if (from < to)
      canvas.text(start + Point{textWidth(text.substr(0, from), kRowSize), 0},
                  text.substr(from, to - from), {kRowSize, color, isBold});
  };
  write(0, at, theme.mutedText, false);
  write(at, end, tint.blended(theme.text, 0.25), true);
  write(end, text.size(), theme.mutedText.blended(theme.text, 0.5), false);
}

} // namespace

void drawRows(Canvas& canvas, const AxisColors& colors, const Subject& subject,
              const SceneNode& node, Side side, const PaintOptions& options, RowOwner owner) {
  using namespace metrics;
  constexpr double kSmallestLegibleRow = 5;
  const Theme& theme = colors.theme();
  const Rect panel = panelOfRows(node);
  if (panel.h <= 0)
    return;
  canvas.box(panel, 4, theme.canvas.faded(node.isOpen ? 0.92 : 0.72),
             node.isOpen ? Stroke{theme.border} : Stroke{});
  const double indent = kRowPadding + (node.captions.after.hasSignedRows ? kRowSign : 0);
  for (const auto& [row, sideOfRow] : rowsShown(node, side, options.overlay)) {
    const Snapshot& snapshot = subject.snapshots[sideOfRow];
    const Rect box = boxOfRow(panel, *row);
    const Op* op = row->op == kNoOp ? nullptr : &snapshot.op(row->op);
    const OpOrArgument spot = spotOf(*row, snapshot);
    const Color signColor = theme.of(row->status, kTransparent);
    if (row->status != Status::Unchanged)
      canvas.box(box, 2, signColor.faded(0.2), {});
    if (op && owner.isHit && spot.value.empty() && options.isHit && options.isHit(*op))
      canvas.box(box, 2, theme.text.faded(0.16), {theme.text, 1});
    const bool isSelected = op && spot.op == options.selectedSpot.op &&
                            (spot.value.empty() || spot.value == options.selectedSpot.value);
    if (isSelected || row->isLit)
      canvas.box(box, 2, theme.accent.faded(0.22), {theme.accent, isSelected ? 1.5 : 0.75});
    else if (op && owner.isHovered && options.pointer && box.contains(*options.pointer))
      canvas.box(box, 2, theme.accent.faded(0.22), {});

    const Point start{box.x + indent, box.center().y};
    if (kRowSize * options.scale < kSmallestLegibleRow) {
      canvas.box({start.x, start.y - 2, textWidth(row->text, kRowSize), 4}, 0,
                 theme.of(row->status, theme.edge.faded(0.6)), {});
      continue;
    }
    if (row->status != Status::Unchanged)
      canvas.text({box.x + kRowPadding - 1, start.y}, signOf(row->status),
                  {kRowSize, signColor, true});
    if (op && node.isListed)
      drawLineOfOp(canvas, theme, *row,
                   owner.isColouredByDialect ? theme.hues[row->hue] : theme.text, start);
    else
      canvas.text(start, row->text, {kRowSize, theme.mutedText.blended(theme.text, op ? 0.7 : 0)});
    double right = box.right() - kRowPadding;
    if (const sharding::Sharding* sharding = row->chips.sharding.data()) {
      drawChips(canvas, colors, *sharding, {right - row->chips.width + 3, start.y}, options.scale);
      right -= row->chips.width + 3;
    }
    if (!row->shape.empty())
      canvas.text({right - textWidth(row->shape, kRowSize), start.y}, row->shape,
                  {kRowSize, theme.mutedText});
  }
}

} // namespace passwalk
