#include "core/client/formats/RecordText.h"

#include "core/common/history/BlockLabels.h"
#include "core/common/support/Strings.h"

#include <absl/strings/str_join.h>

namespace passwalk::formats {
namespace {

std::string joined(const auto& items, const auto& spell) {
  return absl::StrJoin(items, ", ",
                       [&](std::string* out, const auto& item) { *out += cat(spell(item)); });
}

class RecordPrinter {
public:
  explicit RecordPrinter(const Snapshot& snapshot) : snapshot_(snapshot) {}

  void line(size_t depth, std::string_view text) {
    listing.text += cat(std::string(2 * depth, ' '), text, '\n');
    ++lineCount_;
  }

  void print(OpId id, size_t depth) {
    const Op& op = snapshot_.op(id);
    listing.ops.push_back({id, lineCount_ + 1});
    const auto target = [&](uint32_t block) {
      return labelOfBlock(snapshot_.op(snapshot_.parent(id)), block);
    };
    const std::string head =
        cat(joined(op.results(), [](const Value& value) { return value.name; }),
            op.resultCount > 0 ? " = \"" : "\"", op.name, "\"(",
            joined(op.operands, [&](ValueRef operand) { return snapshot_.value(operand).name; }),
            ')', op.successors.empty() ? "" : cat('[', joined(op.successors, target), ']'));
    if (op.blocks.empty())
      return line(depth, head + tailOf(op));
    line(depth, head + " ({");
    OpId child = snapshot_.place(id).firstChild;
    for (uint32_t index = 0; index < op.blocks.size(); ++index) {
      const Block& block = op.blocks[index];
      const bool startsRegion = index == 0 || block.region != op.blocks[index - 1].region;
      if (index > 0 && startsRegion)
        line(depth, "}, {");
      if (block.argumentCount > 0 || !startsRegion)
        line(depth,
             cat(labelOfBlock(op, index), '(',
                 joined(std::span(op.values).subspan(block.firstArgument, block.argumentCount),
                        [](const Value& value) { return cat(value.name, ": ", value.type); }),
                 "):"));
      for (; child != kNoOp && snapshot_.place(child).block <= index;
           child = snapshot_.place(child).next)
        print(child, depth + 1);
    }
    line(depth, "})" + tailOf(op));
  }

  Listing listing;

private:
  std::string tailOf(const Op& op) const {
    const std::string attributes = joined(op.attributes, [](const Attribute& attribute) {
      return cat(attribute.name, " = ", attribute.text);
    });
    return cat(attributes.empty() ? "" : cat(" {", attributes, '}'), " : (",
               joined(op.operands, [&](ValueRef operand) { return snapshot_.value(operand).type; }),
               ") -> (", joined(op.results(), [](const Value& value) { return value.type; }), ')');
  }

  const Snapshot& snapshot_;
  uint32_t lineCount_ = 0;
};

} // namespace

Listing listingOfRecord(const Snapshot& snapshot, std::string_view comment) {
  RecordPrinter printer(snapshot);
  printer.line(0, cat("// ", printable(comment)));
  printer.print(kRootOp, 0);
  return std::move(printer.listing);
}

} // namespace passwalk::formats
