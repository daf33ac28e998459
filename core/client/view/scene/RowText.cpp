#include "core/client/view/scene/RowText.h"

#include "core/client/view/model/Regions.h"
#include "core/client/view/scene/Names.h"
#include "core/client/view/scene/Remarks.h"
#include "core/common/support/Strings.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>

namespace passwalk {
namespace {

constexpr size_t kLongestOperand = 32;
constexpr size_t kLongestWeightName = 20;
/// A chain is followed through this many values, so that a row takes constant time.
constexpr size_t kMostValuesFollowed = 24;

/// What a value is made from.
struct Origins {
  struct Origin {
    ValueRef value;
    std::string text;
    /// The text is a constant's value, and not a name.
    bool isLiteral = false;
  };

  std::vector<Origin> found;
  /// The last op of the chain that does more than move or convert elements.
  const Op* computation = nullptr;
  bool isComplete = true;
};

bool isResult(const Snapshot& snapshot, ValueRef value) {
  return value.index < snapshot.op(value.owner).resultCount;
}

/// Returns the op that computes a result, which may be inside an island.
const Op& producerOf(const Snapshot& snapshot, ValueRef value) {
  const OpId wrapped = model::wrappedOp(snapshot, value.owner);
  return snapshot.op(wrapped == kNoOp ? value.owner : wrapped);
}

Origins::Origin originAt(const Snapshot& snapshot, ValueRef ref) {
  const Value& value = snapshot.value(ref);
  if (!isResult(snapshot, ref))
    return {ref, endOfPath(printable((value.label.empty() ? value.name : value.label).view()),
                           kLongestWeightName)};
  const Op& op = producerOf(snapshot, ref);
  for (const std::string_view name : {"shared_name", "name", "global_name"})
    if (const std::string text = readableAttribute(op, name); !text.empty())
      return {ref, endOfPath(text, kLongestWeightName)};
  const std::string_view literal = literalOf(op);
  if (literal.empty() && !op.isConstant)
    return {ref, std::string(model::shortName(op))};
  // The first few of many numbers say less than a name does.
  constexpr uint64_t kMostElementsBegun = 8;
  const bool isWhole = !literal.ends_with("…") || elementsOf(value) <= kMostElementsBegun;
  if (literal.empty() || !isWhole || op.elidedCount > 0 || literal.starts_with("dense_resource"))
    return {ref, cutToFit(value.name.view(), kLongestWeightName)};
  return {ref, std::string(literal), true};
}

Origins originsOf(const Snapshot& snapshot, ValueRef start) {
  Origins origins;
  std::vector<ValueRef> seen{start};
  for (size_t next = 0; next < seen.size(); ++next) {
    const ValueRef value = seen[next];
    size_t followed = 0;
    if (isResult(snapshot, value)) {
      const Op& op = producerOf(snapshot, value);
      const bool computes = model::roleOf(op) > model::Role::Layout;
      if (computes && !origins.computation && !op.operands.empty())
        origins.computation = &op;
      for (const ValueRef operand : op.operands) {
        if (!snapshot.find(operand.owner) || snapshot.value(operand).isControl())
          continue;
        if (++followed > kMostValuesFollowed || seen.size() == kMostValuesFollowed) {
          origins.isComplete = false;
          break;
        }
        if (std::ranges::find(seen, operand) == seen.end())
          seen.push_back(operand);
      }
    }
    if (followed == 0)
      origins.found.push_back(originAt(snapshot, value));
  }
  return origins;
}

} // namespace

std::string shapeOf(const Value& value) {
  std::string text;
  if (const std::optional<TensorInfo>& tensor = infoOf(value.type).tensor)
    for (const int64_t size : tensor->shape)
      text += cat(text.empty() ? "" : "x", size < 0 ? "?" : cat(size));
  return text;
}

uint64_t elementsOf(const Value& value) {
  const std::optional<TensorInfo>& tensor = infoOf(value.type).tensor;
  if (!tensor)
    return 0;
  uint64_t count = 1;
  for (const int64_t size : tensor->shape)
    count = llvm::SaturatingMultiply<uint64_t>(count, size < 0 ? 1 : size);
  return count;
}

void describeOperand(Row& row, const Snapshot& snapshot) {
  const ValueRef value{row.op, row.index};
  if (row.index >= snapshot.op(row.op).values.size()) {
    row.text = cutToFit(snapshot.op(row.op).title(), kLongestOperand);
    return;
  }
  auto [found, computation, isComplete] = originsOf(snapshot, value);
  // Beside a weight, a literal is only a detail of how that is prepared.
  if (!std::ranges::all_of(found, &Origins::Origin::isLiteral))
    std::erase_if(found, [](const Origins::Origin& origin) { return origin.isLiteral; });
  const bool isPlain = !computation && isComplete && found.size() == 1;
  const bool isLiteral = isPlain && found.front().isLiteral;
  // A weight that is only read, converted or broadcast is known by its own shape.
  if (!isLiteral || (!found.front().text.starts_with('[') && elementsOf(snapshot.value(value)) > 1))
    row.shape = shapeOf(snapshot.value(isPlain && !isLiteral ? found.front().value : value));
  if (row.shape.empty() && !isLiteral)
    row.shape = shapeOf(snapshot.value(value));
  row.shape = cutToFit(row.shape, kLongestWeightName);
  const size_t room = kLongestOperand - columnsOf(row.shape);
  if (isPlain) {
    row.text = isLiteral ? cutToFit(found.front().text, room) : endOfPath(found.front().text, room);
    return;
  }
  const std::string_view name =
      model::shortName(computation ? *computation : producerOf(snapshot, value));
  std::string list;
  for (const Origins::Origin& origin : found) {
    if (columnsOf(cat(name, "(", list, ", ", origin.text, ", …)")) > room) {
      isComplete = false;
      break;
    }
    list += cat(list.empty() ? "" : ", ", origin.text);
  }
  if (!isComplete)
    list += list.empty() ? "…" : ", …";
  row.text = cutToFit(cat(name, '(', list, ')'), room);
}

} // namespace passwalk
