#include "core/client/view/scene/OpLine.h"

#include "core/common/history/BlockLabels.h"
#include "core/common/support/Strings.h"

#include <absl/strings/str_join.h>
#include <llvm/ADT/StringRef.h>

#include <array>

namespace passwalk {
namespace {

constexpr size_t kLongestBlockLine = 56;
constexpr size_t kLongestNameInLine = 16;
constexpr size_t kLongestTypeInLine = 18;

/// Returns "fmul" for `llvm.fmul`, and "constant" for `llvm.mlir.constant`.
std::string_view mnemonicOf(const Op& op) {
  return op.name.view().substr(op.name.view().rfind('.') + 1);
}

/// Returns the value of a constant that is short enough to stand for its name, or an empty text.
Text literalOf(const Op* op) {
  const Text* value = op && op->isConstant ? op->attributeValue<Text>("value") : nullptr;
  return value ? *value : Text();
}

/// `arith` and `llvm` hold a predicate as a number, and number them alike.
std::string_view predicateOf(const Op& op) {
  static constexpr auto kOfIntegers = std::to_array<std::string_view>(
      {"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"});
  static constexpr auto kOfFloats =
      std::to_array<std::string_view>({"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                       "ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true"});
  if (const auto* direction = op.attributeValue<Text>("comparison_direction"))
    return direction->view();
  if (op.name == "index.cmp")
    return llvm::StringRef(op.attribute("pred").view()).rsplit(' ').second.rtrim('>');
  std::span<const std::string_view> names;
  if (op.name == "arith.cmpi" || op.name == "llvm.icmp")
    names = kOfIntegers;
  else if (op.name == "arith.cmpf" || op.name == "llvm.fcmp")
    names = kOfFloats;
  llvm::StringRef text = op.attribute("predicate").view();
  size_t number = 0;
  return !text.consumeInteger(10, number) && number < names.size() ? names[number] : "";
}

/// Returns the symbol that the op calls, refers to or defines.
std::string symbolIn(const Op& op) {
  if (!op.symbolName().empty())
    return cat('@', op.symbolName());
  for (const Attribute& attribute : op.attributes)
    if (attribute.text.view().starts_with('@'))
      return attribute.text.str();
  return "";
}

std::string operandInLine(const Snapshot& snapshot, ValueRef operand) {
  const Text literal = literalOf(snapshot.find(operand.owner));
  const bool isScalar = !literal.empty() && characterCount(literal.view()) <= kLongestNameInLine;
  return ellipsized((isScalar ? literal : snapshot.value(operand).name).view(), kLongestNameInLine);
}

} // namespace

std::string lineOf(const Snapshot& snapshot, OpId id) {
  const Op& op = snapshot.op(id);
  std::string line(mnemonicOf(op));
  if (op.resultCount > 0)
    line = cat(ellipsized(groupOf(op.values.front().name.view()), kLongestNameInLine),
               op.resultCount > 1 ? cat(':', op.resultCount) : "", " = ", line);
  for (const std::string& word : {std::string(predicateOf(op)), symbolIn(op), literalOf(&op).str()})
    if (!word.empty())
      line += cat(' ', word);

  // No more than these can fit, however many the op has.
  constexpr size_t kMostListed = kLongestBlockLine / 3;
  std::vector<std::string> listed;
  for (size_t index = 0; index < std::min(op.operands.size(), kMostListed); ++index)
    listed.push_back(operandInLine(snapshot, op.operands[index]));
  for (size_t index = 0; index < std::min(op.successors.size(), kMostListed); ++index)
    listed.push_back(labelOfBlock(snapshot.op(snapshot.parent(id)), op.successors[index]).str());
  if (!listed.empty())
    line += cat(' ', absl::StrJoin(listed, ", "));
  if (!op.blocks.empty())
    line += " {…}";

  const std::string type =
      op.resultCount == 1 ? cat(" : ", ellipsized(infoOf(op.values.front().type).caption.view(),
                                                  kLongestTypeInLine))
                          : "";
  return ellipsized(line, kLongestBlockLine - characterCount(type)) + type;
}

} // namespace passwalk
