#pragma once

#include "core/client/view/model/Profile.h"

#include <string>

namespace passwalk::model {

struct Group;

/// One of three things that a region or a group holds: a group, an op, or a block of the owner.
struct Member {
  static constexpr uint32_t kNoBlock = UINT32_MAX;

  const Group* group = nullptr;
  OpId op = kNoOp;
  uint32_t block = kNoBlock;
};

/// Ops of one block, or blocks of one control-flow graph, that belong together.
struct Group {
  enum class Kind : uint8_t {
    /// The ops share a scope in their names.
    Scope,
    /// The members were found to belong together, and the group is named after them.
    Found,
    /// The members are groups of the same ops, on the same types unless `variesInShape` is set.
    Repeat,
    /// The members are the blocks of a loop.
    Loop,
  };

  Kind kind = Kind::Found;
  /// The op whose region holds the members.
  OpId owner = kNoOp;
  /// This is null if no group of the same owner holds it.
  const Group* parent = nullptr;
  /// Its position among the members of its parent.
  uint32_t ordinal = 0;
  uint32_t depth = 0;
  /// This is unique within the owner, and below 2^28. That of a scope follows from its path, and so
  /// is the same after a pass.
  uint32_t key = 0;
  std::string name{};
  /// The ops that say most about it, such as "Conv2D + Relu".
  std::string mainOps{};
  bool variesInShape = false;
  /// The members are in the order of the text. Prepared ops are not among them.
  std::vector<Member> members{};
  Profile profile{};

  bool isInstance() const { return parent && parent->kind == Kind::Repeat; }
};

/// Returns the innermost group that holds both, or null.
inline const Group* commonGroup(const Group* one, const Group* other) {
  while (one != other && one && other)
    if (one->depth > other->depth)
      one = one->parent;
    else
      other = other->parent;
  return one == other ? one : nullptr;
}

} // namespace passwalk::model
