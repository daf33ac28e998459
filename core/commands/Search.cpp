#include "core/commands/Search.h"

#include "core/support/Words.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

namespace passwalk {
namespace {

bool contains(std::string_view text, std::string_view word) {
  return !std::ranges::search(text, word, {}, absl::ascii_tolower, absl::ascii_tolower).empty();
}

/// `name=value` must be found in an attribute's name and in its value; anything else in either.
bool attributeHas(const Attribute& attribute, std::string_view word) {
  const size_t equals = word.find('=');
  if (equals == std::string_view::npos)
    return contains(attribute.name.view(), word) || contains(attribute.text.view(), word);
  const std::string_view value = word.substr(equals + 1);
  return attribute.name == word.substr(0, equals) &&
         (value.empty() || contains(attribute.text.view(), value));
}

} // namespace

OpQuery::OpQuery(std::string_view words) {
  constexpr std::array<std::pair<std::string_view, Field>, 4> kPrefixes{
      {{"op:", Field::Name},
       {"type:", Field::Type},
       {"attr:", Field::Attribute},
       {"loc:", Field::Location}}};
  const std::string text(words);
  for (const absl::string_view piece : absl::StrSplit(text, ' ', absl::SkipEmpty())) {
    auto& [field, word] = terms_.emplace_back(Field::Any, std::string(piece));
    for (const auto& [prefix, meaning] : kPrefixes)
      if (field == Field::Any && word.starts_with(prefix)) {
        field = meaning;
        word.erase(0, prefix.size());
      }
  }
}

bool OpQuery::has(const Op& op, Field field, std::string_view word) {
  switch (field) {
  case Field::Name:
    return contains(op.name.view(), word);
  case Field::Type:
    return std::ranges::any_of(
        op.values, [&](const Value& value) { return contains(value.type.view(), word); });
  case Field::Attribute:
    return std::ranges::any_of(
        op.attributes, [&](const Attribute& attribute) { return attributeHas(attribute, word); });
  case Field::Location:
    return contains(op.sourceName.view(), word) || (op.source && contains(op.source.str(), word));
  case Field::Any:
    break;
  }
  // Every op of a file without locations is located in that file, whose name would match them all.
  return has(op, Field::Name, word) || has(op, Field::Type, word) ||
         has(op, Field::Attribute, word) || contains(op.sourceName.view(), word) ||
         (op.hasOwnSource() && has(op, Field::Location, word)) ||
         std::ranges::any_of(op.values,
                             [&](const Value& value) { return contains(value.name.view(), word); });
}

bool OpQuery::matches(const Op& op) const {
  return std::ranges::all_of(terms_,
                             [&](const auto& term) { return has(op, term.first, term.second); });
}

bool Breakpoint::stopsAt(const Branch& branch, uint32_t step) const {
  const Step& taken = branch.step(step);
  if (kind == Kind::Rule)
    return taken.rule == name;
  return std::ranges::any_of(taken.changes, [&](const Change& change) {
    if (kind == Kind::Op)
      return change.op == op;
    return (!change.added && branch.before(step).op(change.op).name == name) ||
           (!change.removed && branch.after(step).op(change.op).name == name);
  });
}

std::string Breakpoint::str() const {
  return cat(std::array{"rule ", "any ", ""}[static_cast<size_t>(kind)], printable(name));
}

} // namespace passwalk
