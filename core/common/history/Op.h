// The record of one op: plain, immutable data that the worker or a format reader fills in and the
// client only reads. Each struct's `fields` lists what crosses between the processes.
#pragma once

#include "core/common/history/AttributeValue.h"
#include "core/common/history/Effect.h"
#include "core/common/history/Operands.h"
#include "core/common/history/ValueType.h"

#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

namespace passwalk {

namespace sharding {
struct Sharding;
} // namespace sharding

/// The text of a value's sharding is sdy's, with the mesh written in place.
using ValueSharding = WithText<sharding::Sharding>;

struct Value {
  /// The name includes its `%`. It comes from the input or is generated with the value, and it is
  /// unique in its function. Unlike MLIR's numbering it does not shift from step to step.
  Text name;
  ValueType type;
  /// This is empty if the value has no sharding, or an invalid one.
  ValueSharding sharding{};
  /// For an argument of a function, this is the name in its location, such as "weights".
  Text label{};

  /// Returns whether the value only orders ops, and carries no data.
  bool isControl() const;
  /// Returns whether it is the token of a `tf_executor` loop. That runs from the loop's source to
  /// its sink, against the value that goes round.
  bool isLoopToken() const;
  static auto fields(auto& self) {
    return std::tie(self.name, self.type, self.sharding, self.label);
  }
};

/// Returns the name of a result's group: "%pair" for "%pair#1".
inline std::string_view groupOf(std::string_view valueName) {
  return valueName.substr(0, valueName.find('#'));
}

struct Attribute {
  Text name;
  /// The attribute as MLIR prints it. A long one is cut short.
  Text text;
  /// If the text hides part of it, this is a hash of the whole attribute, so that two long ones can
  /// still be told apart. Otherwise it is 0.
  uint64_t digest = 0;
  /// This is null unless `attributeKindOf` knows the name. Equal attributes share one.
  std::shared_ptr<const AttributeValue> value{};

  friend bool operator==(const Attribute& one, const Attribute& other) {
    return one.name == other.name && one.text == other.text && one.digest == other.digest;
  }
  static auto fields(auto& self) { return std::tie(self.name, self.text, self.digest, self.value); }
};

struct Block {
  uint32_t region = 0;
  /// The block's arguments are this range of the owner's `values`.
  uint32_t firstArgument = 0;
  uint32_t argumentCount = 0;
  /// The label includes its `^`, and is unique in its owner. Unlike MLIR's numbering it does not
  /// shift from step to step. It is empty in a record from an older saved walk.
  Text label{};

  static auto fields(auto& self) {
    return std::tie(self.region, self.firstArgument, self.argumentCount, self.label);
  }
};

/// A position in a file. Lines and columns count from 1, and line 0 means that it is unknown.
struct SourcePosition {
  Text file;
  uint32_t line = 0;
  uint32_t column = 0;

  explicit operator bool() const { return line != 0; }
  friend bool operator==(const SourcePosition&, const SourcePosition&) = default;
  /// Returns "model.py:12:4".
  std::string str() const;
  static auto fields(auto& self) { return std::tie(self.file, self.line, self.column); }
};

struct CallFrame;
/// The frames of a chain of call sites, in the order in which the location has them. That is the
/// callee first, except in some of TensorFlow's. Stacks that end alike share those frames.
using CallStack = std::shared_ptr<const CallFrame>;
using CallStacks = absl::InlinedVector<CallStack, 1>;

struct CallFrame {
  /// No stack has more frames, so code may recurse along one.
  static constexpr uint32_t kDeepest = 256;

  SourcePosition position;
  /// The name around the position. JAX puts the function's there.
  Text name;
  CallStack next;
  /// The number of frames from this one to the last.
  uint32_t depth = 1;

  static CallStack make(const SourcePosition& position, Text name, const CallStack& next);
  static auto fields(auto& self) {
    return std::tie(self.position, self.name, self.next, self.depth);
  }
};

/// Continues a hash with a word. Unlike Abseil's hashes it is the same in every process.
inline uint64_t mixed(uint64_t hash, uint64_t word) {
  const auto scrambled = [](uint64_t bits) {
    const __uint128_t product = static_cast<__uint128_t>(bits) * 0x9E3779B97F4A7C15U;
    return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
  };
  return scrambled(scrambled(hash + 0x2545F4914F6CDD1DU) + word);
}

/// One version of an op, without its place among other ops.
struct Op {
  Text name;
  Operands operands;
  /// The results come first, then the arguments of each block.
  absl::InlinedVector<Value, 1> values;
  uint32_t resultCount = 0;
  /// These are the results that a function declares, named "result0" and so on. The list is empty
  /// unless one of them has a sharding.
  std::vector<Value> returned;
  std::vector<Attribute> attributes;
  /// The blocks of all regions, in order.
  std::vector<Block> blocks;
  /// The successors are positions in the parent's `blocks`.
  std::vector<uint32_t> successors;
  /// The op's location gives its position in the user's program, and its name there, such as
  /// "dense_1/MatMul".
  SourcePosition source;
  Text sourceName;
  /// The location's call stack, or one for each part of a fused location. The list is empty if it
  /// would say no more than `source`.
  CallStacks stacks{};
  /// The position in the input file of this op, or of the op that it was made from.
  SourcePosition written;
  bool isConstant = false;
  bool isTerminator = false;

  /// This is set if the order of the ops in its regions has no meaning.
  bool hasGraphRegions = false;
  /// The number of its constants whose contents are elided.
  uint32_t elidedCount = 0;
  /// A hash of its name, attributes, types, regions and blocks. It does not depend on their syntax,
  /// nor on how much of them the record shows.
  uint64_t digest = 0;
  /// The ids of the op's `distinct` attributes. They say only which are the same within a snapshot.
  std::vector<uint32_t> distinctIds;
  /// In view-only text this holds the `#dialect.name` before each `<`, each followed by that `<`.
  /// The digest leaves them out, since MLIR prints one within an alias that it omits where the kind
  /// is fixed.
  Text qualifiers{};
  std::vector<Effect> effects;

  /// Returns false for a record from an older saved walk, which lacks the six fields above.
  bool isComplete() const { return digest != 0; }
  std::span<const Value> results() const { return {values.data(), resultCount}; }
  std::string_view dialect() const;
  /// Returns whether `source` adds anything. MLIR gives an op with no location the position where
  /// it is written.
  bool hasOwnSource() const { return source.file != written.file; }
  const Attribute* findAttribute(std::string_view attributeName) const;
  /// Returns the attribute's text, empty if there is none.
  Text attribute(std::string_view attributeName) const;
  /// Returns a string attribute without its quotes.
  std::string_view stringAttribute(std::string_view attributeName) const;
  /// Returns the attribute's value, or null if there is no such attribute or it is not a `T`.
  template <typename T>
  const T* attributeValue(std::string_view attributeName) const {
    const Attribute* found = findAttribute(attributeName);
    return found ? std::get_if<T>(found->value.get()) : nullptr;
  }
  /// Returns the value of an attribute of the kind `Integers`, if it is one integer.
  std::optional<int64_t> integerAttribute(std::string_view attributeName) const;
  /// Returns the symbol that the op defines, or an empty string.
  std::string_view symbolName() const { return stringAttribute("sym_name"); }
  /// Returns "tf.AddV2 %sum", "func.func @main", "tf.NoOp".
  std::string title() const;

  static auto fields(auto& self) {
    return std::tie(self.name, self.operands, self.values, self.resultCount, self.returned,
                    self.attributes, self.blocks, self.successors, self.source, self.sourceName,
                    self.stacks, self.written, self.isConstant, self.isTerminator,
                    self.hasGraphRegions, self.elidedCount, self.digest, self.distinctIds,
                    self.qualifiers, self.effects);
  }
};

/// Where an op stands. The ops of all blocks of a parent form one linked list, so that an
/// insertion changes two places however long the block is.
struct Place {
  OpId parent = kNoOp;
  /// This is a position in the parent's `blocks`.
  uint32_t block = 0;
  OpId next = kNoOp;
  OpId firstChild = kNoOp;

  friend bool operator==(const Place&, const Place&) = default;
  static auto fields(auto& self) {
    return std::tie(self.parent, self.block, self.next, self.firstChild);
  }
};

} // namespace passwalk
