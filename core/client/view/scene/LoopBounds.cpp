#include "core/client/view/scene/LoopBounds.h"

#include "core/client/view/model/Role.h"
#include "core/client/view/scene/Remarks.h"
#include "core/common/support/Strings.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MathExtras.h>

namespace passwalk {
namespace {

/// The lower bounds, the upper bounds and the steps of all dimensions of a loop.
using LoopRanges = std::array<std::vector<std::string>, 3>;

const Op* definitionOf(const Snapshot& snapshot, ValueRef value) {
  const Op* op = snapshot.find(value.owner);
  return op && value.index < op->resultCount ? op : nullptr;
}

/// Returns the value of a constant that is one integer. The caption of a float is rounded, and may
/// only look like one.
std::optional<int64_t> integerAt(const Snapshot& snapshot, ValueRef value) {
  const Op* op = definitionOf(snapshot, value);
  const std::string_view type = infoOf(snapshot.value(value).type).caption.view();
  int64_t number = 0;
  if (op && op->isConstant && (type.starts_with('i') || type.starts_with("ui")) &&
      llvm::to_integer(literalOf(*op), number, 10))
    return number;
  return std::nullopt;
}

/// A constant of a signless type is printed as signed, whatever its user takes it for.
std::string boundAt(const Snapshot& snapshot, ValueRef value, bool isUnsigned = false) {
  const std::optional<int64_t> number = integerAt(snapshot, value);
  if (number && (*number >= 0 || !isUnsigned))
    return cat(*number);
  llvm::StringRef type = infoOf(snapshot.value(value).type).caption.view();
  if (unsigned bits = 0; number && !type.drop_front().getAsInteger(10, bits) && bits <= 64)
    return cat(static_cast<uint64_t>(*number) & llvm::maxUIntN(bits));
  return snapshot.value(value).name.str();
}

std::vector<std::string> itemsOfList(llvm::StringRef list) {
  std::vector<std::string> items;
  for (const llvm::StringRef item : llvm::split(list, ", "))
    if (!item.empty())
      items.push_back(item.split(" : ").first.str());
  return items;
}

/// The operands start with `rank` lower bounds, and as many upper bounds and steps.
LoopRanges rangesInOperands(const Snapshot& snapshot, const Op& op, size_t rank) {
  LoopRanges ranges;
  if (op.operands.size() >= 3 * rank)
    for (size_t at = 0; at < 3 * rank; ++at) {
      if (snapshot.value(op.operands[at]).type.text() !=
          snapshot.value(op.operands[at % rank]).type.text())
        return {};
      ranges[at / rank].push_back(
          boundAt(snapshot, op.operands[at], op.findAttribute("unsignedCmp") != nullptr));
    }
  return ranges;
}

/// Arrays hold the bounds, with a mark for each that is the next operand instead.
LoopRanges rangesInArrays(const Snapshot& snapshot, const Op& op) {
  LoopRanges ranges;
  size_t operand = 0;
  size_t part = 0;
  for (const std::string_view name : {"staticLowerBound", "staticUpperBound", "staticStep"}) {
    ranges[part] =
        itemsOfList(llvm::StringRef(op.attribute(name).view()).split(": ").second.rtrim('>'));
    for (std::string& bound : ranges[part++])
      if (bound == cat(INT64_MIN) && operand < op.operands.size())
        bound = boundAt(snapshot, op.operands[operand++]);
  }
  return ranges;
}

/// Returns the results of an affine map, with the operands from `operand` on in the place of its
/// dimensions and symbols. It moves `operand` past those.
std::vector<std::string> resultsOfMap(const Snapshot& snapshot, const Op& op, Text map,
                                      size_t& operand) {
  const auto [inputs, results] = llvm::StringRef(map.view()).split(" -> (");
  const size_t dimensions = inputs.count('d');
  const size_t first = std::exchange(operand, operand + dimensions + inputs.count('s'));
  llvm::StringRef rest = results;
  if (!rest.consume_back(")>") || operand > op.operands.size())
    return {};
  std::string text;
  while (!rest.empty()) {
    const char letter = rest.front();
    rest = rest.drop_front();
    size_t position = 0;
    if ((letter != 'd' && letter != 's') || rest.consumeInteger(10, position))
      text += letter;
    else if (position += first + (letter == 's' ? dimensions : 0); position < operand)
      text += boundAt(snapshot, op.operands[position]);
  }
  return itemsOfList(text);
}

LoopRanges rangesInMaps(const Snapshot& snapshot, const Op& op) {
  const bool isParallel = op.findAttribute("steps");
  size_t operand = 0;
  LoopRanges ranges{
      resultsOfMap(snapshot, op, op.attribute(isParallel ? "lowerBoundsMap" : "lowerBoundMap"),
                   operand),
      resultsOfMap(snapshot, op, op.attribute(isParallel ? "upperBoundsMap" : "upperBoundMap"),
                   operand),
      itemsOfList(llvm::StringRef(op.attribute(isParallel ? "steps" : "step").view()).trim("[]"))};
  for (const size_t part : {0, 1})
    if (!isParallel && ranges[part].size() > 1)
      ranges[part] = {cat(part == 0 ? "max(" : "min(", llvm::join(ranges[part], ", "), ')')};
  return ranges;
}

std::string textOfRanges(const LoopRanges& ranges) {
  const auto& [lower, upper, steps] = ranges;
  if (lower.empty() || lower.size() != upper.size() || lower.size() != steps.size())
    return "";
  const auto listed = [](const std::vector<std::string>& items) {
    return items.size() == 1 ? items.front() : cat('(', llvm::join(items, ", "), ')');
  };
  const bool hasUnitSteps = std::ranges::count(steps, "1") == std::ssize(steps);
  return cat(listed(lower), " to ", listed(upper), hasUnitSteps ? "" : " step " + listed(steps));
}

/// Finds the number of iterations of a `stablehlo.while` that adds a constant to a counter, from a
/// constant on, while it is less than a constant.
std::optional<int64_t> tripCountOf(const Snapshot& snapshot, OpId id) {
  // The terminators are at the end of a linked list, and a step's picture must stay cheap.
  constexpr size_t kMostOpsPassed = 20'000;
  const Op& loop = snapshot.op(id);
  if (loop.blocks.size() != 2)
    return std::nullopt;
  std::array<const Op*, 2> last{};
  OpId child = snapshot.place(id).firstChild;
  for (size_t passed = 0; child != kNoOp && passed < kMostOpsPassed; ++passed) {
    last[snapshot.place(child).block] = &snapshot.op(child);
    child = snapshot.place(child).next;
  }
  if (child != kNoOp || !last[0] || !last[1] || last[0]->operands.size() != 1 ||
      last[1]->operands.size() != loop.operands.size())
    return std::nullopt;
  const Op* test = definitionOf(snapshot, last[0]->operands[0]);
  const Text* direction = test ? test->attributeValue<Text>("comparison_direction") : nullptr;
  if (!direction || *direction != "LT" || test->operands.size() != 2)
    return std::nullopt;

  const auto positionOf = [&](ValueRef value) -> std::optional<uint32_t> {
    const uint32_t position = value.index - loop.blocks[0].firstArgument;
    return value.owner == id && position < loop.operands.size() ? std::optional(position)
                                                                : std::nullopt;
  };
  const auto inBody = [&](uint32_t position) {
    return ValueRef{id, loop.blocks[1].firstArgument + position};
  };
  const std::optional<uint32_t> counter = positionOf(test->operands[0]);
  const Op* sum = counter ? definitionOf(snapshot, last[1]->operands[*counter]) : nullptr;
  if (!counter || !sum || model::shortName(*sum) != "add" || sum->operands.size() != 2 ||
      (sum->operands[0] != inBody(*counter) && sum->operands[1] != inBody(*counter)))
    return std::nullopt;
  // The limit may be a constant that the loop carries round unchanged.
  const std::optional<uint32_t> carried = positionOf(test->operands[1]);
  const bool isInvariant = carried && last[1]->operands[*carried] == inBody(*carried);
  const auto limit = integerAt(snapshot, isInvariant ? loop.operands[*carried] : test->operands[1]);
  const auto start = integerAt(snapshot, loop.operands[*counter]);
  const auto step = integerAt(snapshot, sum->operands[sum->operands[0] == inBody(*counter)]);
  // A counter that wraps round does not stop where it seems to.
  llvm::StringRef type = infoOf(snapshot.value(inBody(*counter)).type).caption.view();
  unsigned bits = 0;
  if (!limit || !start || !step || *step <= 0 || *start < 0 || *limit < 0 ||
      type.ltrim("ui").getAsInteger(10, bits) || bits < 2 || bits > 64 ||
      *limit > llvm::maxIntN(bits) - *step + 1)
    return std::nullopt;
  return *limit <= *start ? 0 : (*limit - *start - 1) / *step + 1;
}

} // namespace

std::string boundsOf(const Snapshot& snapshot, OpId id) {
  const Op& op = snapshot.op(id);
  const std::string_view name = model::shortName(op);
  if (op.blocks.empty())
    return "";
  if (op.name == "stablehlo.while" || op.name == "mhlo.while") {
    const std::optional<int64_t> count = tripCountOf(snapshot, id);
    return count ? counted(*count, "iteration") : "";
  }
  if (op.dialect() == "affine")
    return textOfRanges(rangesInMaps(snapshot, op));
  if (op.findAttribute("staticUpperBound"))
    return textOfRanges(rangesInArrays(snapshot, op));
  if (name == "for" || name == "do_loop" || name == "iterate_while")
    return textOfRanges(rangesInOperands(snapshot, op, 1));
  if (op.name == "scf.parallel" || name == "loop_nest")
    return textOfRanges(rangesInOperands(snapshot, op, op.blocks.front().argumentCount));
  return "";
}

} // namespace passwalk
