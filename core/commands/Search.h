#pragma once

#include "core/graph/History.h"

#include <absl/status/statusor.h>

namespace passwalk {

/// What `find` looks for: words that an op must all have. A word is looked for in the op's name,
/// values, types, attributes and location, or in one of them after `op:`, `type:`, `attr:` or
/// `loc:`.
class OpQuery {
public:
  explicit OpQuery(std::string_view words);

  bool matches(const Op& op) const;

private:
  enum class Field : uint8_t { Any, Name, Type, Attribute, Location };
  static bool has(const Op& op, Field field, std::string_view word);

  std::vector<std::pair<Field, std::string>> terms_;
};

/// Where `continue` stops.
struct Breakpoint {
  enum class Kind : uint8_t { Rule, OpName, Op };

  Kind kind = Kind::Rule;
  /// The rule, the op's name, or the one op's title.
  std::string name;
  OpId op = kNoOp;

  /// Whether `step` uses the rule, or adds, removes, changes or moves such an op.
  bool stopsAt(const Branch& branch, uint32_t step) const;
  /// "rule wrap-op"
  std::string str() const;
};

} // namespace passwalk
