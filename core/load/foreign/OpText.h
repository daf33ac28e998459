#pragma once

#include "core/load/foreign/Sketch.h"

namespace passwalk::load {

/// What the text of an op says besides its values and regions: types, attributes and location.
class OpText {
public:
  OpText(std::span<const Token> tokens, const FileSketch& file) : tokens_(tokens), file_(file) {}

  /// Fills in attributes, location and, as far as the usual syntax shows them, result types.
  /// Whatever is in no dictionary becomes one attribute, `syntax`.
  void describe(const OpSketch& sketch, Op& op) const;

  /// The type that follows the value at `index` after a colon, or "?".
  Text typeAfter(uint32_t index) const;
  /// The `spelledSharding` of the argument at `index`, in a header that ends at `end`.
  Text shardingAfter(uint32_t index, uint32_t end) const;
  /// The results that a function declares, if one has a sharding, with their `spelledSharding`.
  std::vector<Value> returnedBy(const OpSketch& sketch) const;

private:
  /// With every value as a bare `%`, so that names make no difference.
  std::string spell(TokenRange range) const;
  /// The first position in `range`, outside all brackets, of one of `marks`; else its end.
  uint32_t find(TokenRange range, std::initializer_list<std::string_view> marks) const;
  std::vector<TokenRange> splitAtCommas(TokenRange range) const;
  bool isDictionary(uint32_t brace) const;
  void readDictionary(uint32_t brace, std::vector<Attribute>& attributes) const;
  /// Of `type {attributes}` at the start of `range`.
  Text shardingIn(TokenRange range) const;
  void readResultTypes(TokenRange range, Op& op) const;
  void readLocation(TokenRange range, Op& op) const;

  std::span<const Token> tokens_;
  const FileSketch& file_;
};

/// A string or a symbol without its `@` and quotes.
std::string_view bare(std::string_view token);

} // namespace passwalk::load
