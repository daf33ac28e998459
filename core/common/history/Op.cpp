#include "core/common/history/Op.h"

#include "core/common/support/Escapes.h"
#include "core/common/support/Strings.h"

#include <cassert>

namespace passwalk {

bool Value::isControl() const {
  static const Text kControl("!tf_executor.control");
  return type.text() == kControl || isLoopToken();
}

bool Value::isLoopToken() const {
  static const Text kToken("!tf_executor.token");
  return type.text() == kToken;
}

std::string SourcePosition::str() const { return cat(file, ':', line, ':', column); }

CallStack CallFrame::make(const SourcePosition& position, Text name, const CallStack& next) {
  const uint32_t depth = next ? next->depth + 1 : 1;
  assert(depth <= kDeepest && "whoever builds a stack bounds its depth");
  return std::make_shared<const CallFrame>(CallFrame{position, name, next, depth});
}

std::string_view Op::dialect() const { return name.view().substr(0, name.view().find('.')); }

const Attribute* Op::findAttribute(std::string_view attributeName) const {
  for (const Attribute& candidate : attributes)
    if (candidate.name == attributeName)
      return &candidate;
  return nullptr;
}

Text Op::attribute(std::string_view attributeName) const {
  const Attribute* found = findAttribute(attributeName);
  return found ? found->text : Text();
}

std::optional<int64_t> Op::integerAttribute(std::string_view attributeName) const {
  const auto* integers = attributeValue<std::vector<int64_t>>(attributeName);
  return integers && integers->size() == 1 ? std::optional(integers->front()) : std::nullopt;
}

std::string_view Op::stringAttribute(std::string_view attributeName) const {
  const std::string_view text = attribute(attributeName).view();
  const bool isQuoted = text.size() >= 2 && text.front() == '"' && text.back() == '"';
  return isQuoted ? text.substr(1, text.size() - 2) : text;
}

std::string Op::title() const {
  if (resultCount > 0)
    return cat(name, ' ', groupOf(values.front().name.view()));
  return symbolName().empty() ? name.str() : cat(name, " @", withoutEscapes(symbolName()));
}

} // namespace passwalk
