#include "core/client/view/scene/Captions.h"

#include "core/client/view/scene/Chips.h"
#include "core/client/view/scene/LoopBounds.h"
#include "core/client/view/scene/Names.h"
#include "core/client/view/scene/Remarks.h"
#include "core/common/history/BlockLabels.h"
#include "core/common/support/Strings.h"

#include <cmath>

namespace passwalk {
namespace {

using Kind = SceneNode::Kind;

constexpr size_t kLongestCallee = 28;
constexpr size_t kLongestStub = 14;

/// Returns "%sum 2x3xf32", with the types of further results as far as there is room.
std::string resultsOf(const Op& op, bool withTypes = true) {
  if (op.resultCount == 0)
    return "";
  std::string text = cutToFit(groupOf(op.values.front().name.view()), kLongestDetail / 2);
  std::string_view separator = " ";
  for (const Value& result : op.results()) {
    if (!withTypes || text.size() > kLongestDetail)
      break;
    if (!result.isControl())
      text += cat(std::exchange(separator, ", "), infoOf(result.type).caption);
  }
  return cutToFit(text, kLongestDetail);
}

std::string regionTitle(const Op& op) {
  std::string_view name = op.name.view();
  for (const std::string_view dialect : {"tf_executor", "tf_device", "func", "builtin"})
    if (op.dialect() == dialect && name.size() > dialect.size())
      name.remove_prefix(dialect.size() + 1);
  if (!op.symbolName().empty())
    return cat(name, ' ', shortSymbol(readableAttribute(op, "sym_name"), kLongestCallee + 4));
  if (const auto replicas = op.integerAttribute("n"); replicas && op.name == "tf_device.replicate")
    return cat(name, " ×", *replicas);
  return std::string(name);
}

std::string blockTitle(const Op& op, uint32_t index) {
  const uint32_t region = op.blocks[index].region;
  const auto inRegion = std::ranges::equal_range(op.blocks, region, {}, &Block::region);
  if (inRegion.size() == op.blocks.size())
    return labelOfBlock(op, index).str();
  return cat(regionName(op, region), inRegion.size() > 1 ? cat(' ', labelOfBlock(op, index)) : "");
}

/// Returns "(%i: i64)", or an empty string for a block with no arguments.
std::string argumentsOfBlock(const Op& op, uint32_t index) {
  constexpr size_t kLongestList = 48;
  const Block& block = op.blocks[index];
  std::string text;
  for (const Value& value : std::span(op.values).subspan(block.firstArgument, block.argumentCount))
    if (text.size() <= kLongestList)
      text += cat(text.empty() ? "" : ", ", value.name, ": ", infoOf(value.type).caption);
  return text.empty() ? "" : cat('(', cutToFit(text, kLongestList), ')');
}

/// Returns how many ops a region holds. It counts only so far that a step's picture stays cheap.
std::string countInside(const Snapshot& snapshot, OpId id) {
  constexpr size_t kMostCounted = 200;
  size_t count = 0;
  for (OpId child = snapshot.place(id).firstChild; child != kNoOp && count <= kMostCounted;
       child = snapshot.place(child).next)
    ++count;
  return count > kMostCounted ? cat("over ", kMostCounted, " ops") : counted(count, "op");
}

} // namespace

double textWidth(std::string_view text, double size) {
  return columnsOf(text) * size * metrics::kAdvance;
}

std::string stubLabel(Text valueName) { return cutToFit(valueName.view(), kLongestStub); }

float stubLabelWidth(Text valueName) {
  const size_t columns = std::min(columnsOf(valueName.view()), kLongestStub);
  return std::ceil(columns * metrics::kStubSize * metrics::kAdvance) + 8;
}

Caption captionOfArgument(const Snapshot& snapshot, ValueRef argument) {
  const Value& value = snapshot.value(argument);
  return {.title = cutToFit(trimmed(cat(value.name, ' ', value.label)), kLongestDetail),
          .detail = cutToFit(infoOf(value.type).caption.view(), kLongestDetail)};
}

Caption captionOf(const SceneNode& node, Side side, const Snapshot& snapshot, uint32_t heldOps) {
  const Op& op = snapshot.op(node.op);
  // The users of a framed op know its values by the island's names.
  const Op& named = node.frame == kNoOp ? op : snapshot.op(node.frame);
  Caption caption;
  switch (node.kind) {
  case Kind::Op:
    caption = {op.name.str(), resultsOf(named), remarkOn(op)};
    if (!op.symbolName().empty())
      caption.detail = shortSymbol(readableAttribute(op, "sym_name"), kLongestDetail);
    break;
  case Kind::Constant:
    caption = {.title = std::string(literalOf(op).empty() ? op.name.view() : literalOf(op)),
               .detail = resultsOf(named)};
    break;
  case Kind::Terminator:
    caption.title = op.successors.empty() ? op.name.view().substr(op.name.view().find('.') + 1)
                                          : op.name.view();
    break;
  case Kind::Region:
    caption = {regionTitle(op), resultsOf(named, /*withTypes=*/false), remarkOn(op)};
    if (const std::string bounds = boundsOf(snapshot, node.op); !bounds.empty())
      caption.remark = bounds;
    break;
  case Kind::Block:
    caption.title = blockTitle(op, node.positions[side]);
    if (node.isListed)
      caption.detail = argumentsOfBlock(op, node.positions[side]);
    break;
  case Kind::Scope:
  case Kind::Argument:
    caption = node.captions[side];
    break;
  }
  if (const std::string callee = node.standsForOp() ? calleeNameOf(op) : ""; !callee.empty())
    caption.title = shortSymbol(callee, kLongestCallee);
  // The name of a scope is shortened later, once its siblings are known.
  if (node.kind != Kind::Scope)
    caption.title = cutToFit(caption.title, kLongestTitle);
  if (node.isFolded) {
    const std::string combiner = node.kind == Kind::Region ? combinerOf(snapshot, node.op) : "";
    if (combiner.empty()) {
      caption.detail = heldOps > 0 ? counted(heldOps, "op") : countInside(snapshot, node.op);
    } else {
      caption.detail = resultsOf(named);
      if (combiner != model::shortName(op))
        caption.remark = cat(combiner, caption.remark.empty() ? "" : ", ", caption.remark);
    }
  }
  if (!node.label.empty() && !node.isSmall())
    caption.remark = cat(endOfPath(printable(node.label.view()), kLongestCallee),
                         caption.remark.empty() ? "" : " · ", caption.remark);
  if (node.isOpen && node.repeats > 1 && node.group->variesInShape)
    caption.remark = "shapes differ";
  caption.remark = cutToFit(caption.remark, node.isOpen ? 2 * kLongestDetail : kLongestDetail);
  caption.rows = node.captions[side].rows;
  return caption;
}

std::string repeatsLabel(const Caption& caption) {
  return caption.repeats > 1 ? cat("×", caption.repeats) : "";
}

double widthOfRepeats(const Caption& caption) {
  return caption.repeats > 1 ? textWidth(repeatsLabel(caption), metrics::kRepeatsSize) + 18 : 0;
}

bool hasHeader(const SceneNode& node) { return node.isOpen || node.isListed; }

std::string restOfHeader(const Caption& caption) {
  return std::string(trimmed(cat(caption.remark, ' ', caption.detail)));
}

layout::Node measure(const SceneNode& node) {
  using namespace metrics;
  if (node.isBare())
    return {.parent = node.parent, .width = 4, .key = static_cast<uint64_t>(node.key)};
  double width = node.isSmall() ? 24 : 56;
  double height = 0;
  for (const Side side : kBothSides) {
    const Caption& caption = node.captions[side];
    const double title = textWidth(caption.title, node.isSmall() ? kDetailSize : kTitleSize) +
                         widthOfRepeats(caption);
    if (hasHeader(node)) {
      width = std::max(width, title + textWidth(restOfHeader(caption), kDetailSize) +
                                  (node.isOpen ? 3 : 1) * kPaddingX);
      height = node.isOpen ? kHeader : kLineHeight + 2 * kPaddingY;
      continue;
    }
    width = std::max(width, title + (caption.inside ? kPaddingX * 2 : 0));
    size_t lines = 1;
    for (const std::string* line : {&caption.detail, &caption.remark, &caption.note}) {
      width = std::max(width, textWidth(*line, kDetailSize));
      lines += !line->empty();
    }
    height = std::max(height, 2 * kPaddingY + kLineHeight * lines +
                                  kChipRow * caption.chips.size() + (caption.repeats > 1 ? 4 : 0));
    for (const ChipRow& row : caption.chips)
      width = std::max<double>(width, row.width - kPaddingX / 2);
  }
  const Point rows = node.captions.after.sizeOfRows;
  width = std::max(width, rows.x - (node.isOpen ? 1 : 2) * kPaddingX);
  height += rows.y;
  width += 2 * kPaddingX;
  if (node.frame != kNoOp) {
    width = std::max(width, 60.0) + 2 * kFrame;
    height += kFrameBand + (node.isOpen ? 0 : kFrame);
  }
  // An even width puts the middle port on a whole coordinate.
  return {node.parent, 2 * std::ceil(width / 2), height, static_cast<uint64_t>(node.key),
          node.kind == Kind::Terminator};
}

} // namespace passwalk
