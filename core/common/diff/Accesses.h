// An alias and side-effect analysis on snapshots, by which a diff decides whether two ops may
// change places, and a picture which ops to draw in their order.
#pragma once

#include "core/common/history/Snapshot.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

namespace passwalk {

/// A piece of the state that ops can touch. With no resource it is all state, and with no part it
/// is all of a resource.
struct Extent {
  Text resource{};
  uint64_t part = 0;

  /// Returns the next larger extent that holds this one. All state encloses itself.
  Extent enclosing() const { return {part == 0 ? Text() : resource}; }
  bool isEverything() const { return resource.empty(); }

  friend bool operator==(const Extent&, const Extent&) = default;
  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const Extent& extent) {
    return Hash::combine(std::move(hash), extent.resource, extent.part);
  }
};

struct Access {
  Extent extent;
  bool isWrite = false;
  /// Freeing is a kind of writing.
  bool frees = false;
};

/// Finds what the ops of a snapshot touch, through views, regions and calls. Whatever cannot be
/// traced is taken to be anything. It looks only at the ops that its answers depend on, and at each
/// function once.
class Accesses {
public:
  /// Returns what to take a recorded read or write for, or nothing if it does not count.
  using Filter = std::optional<Effect> (*)(const Op&, const Effect&);

  /// Once it has looked into regions at `mostOps` ops, it takes all further regions to be empty.
  explicit Accesses(const Snapshot& snapshot, Filter filter = nullptr, size_t mostOps = SIZE_MAX)
      : snapshot_(snapshot), filter_(filter), opsLeft_(mostOps) {}

  /// Returns the accesses of the op and of all that it runs. A definition counts as a read of
  /// everything: it keeps its place against an op such as an include, but not against other
  /// definitions.
  std::vector<Access> of(OpId id);

private:
  enum class Use : uint8_t { None, Read, Write };

  struct Symbol {
    /// This is the definition that has a body.
    OpId body = kNoOp;
    /// How many ops claim to define the symbol. In view-only text, an op that runs a symbol looks
    /// like its definition.
    uint32_t claims = 0;
  };

  std::vector<OpId> childrenOf(OpId id);
  /// Returns the op and all that it holds, but no other definition.
  std::vector<OpId> opsIn(OpId id);
  Symbol symbolIn(OpId scope, Text name);
  /// Returns `kNoOp` if the snapshot has no body for the symbol.
  OpId calleeOf(OpId call, Text symbol);
  /// Returns what a call of the function does to state that outlives the call.
  Use useOf(OpId function);
  bool namesVariables(OpId function);
  void noteValues(OpId id);
  Extent extentOfArgument(ValueRef value) const;
  Extent extentOf(ValueRef value);
  /// Adds the op's own reads and writes to `accesses`, and the functions that it calls to
  /// `callees`.
  void collect(OpId id, std::vector<Access>& accesses, std::vector<OpId>& callees);

  const Snapshot& snapshot_;
  Filter filter_;
  size_t opsLeft_;
  /// The ops whose values are in `extents_` and `viewed_`, and those whose symbols are in
  /// `symbols_`.
  absl::flat_hash_set<OpId> notedOwners_;
  absl::flat_hash_set<OpId> notedScopes_;
  absl::flat_hash_map<ValueRef, Extent> extents_;
  absl::flat_hash_map<ValueRef, ValueRef> viewed_;
  absl::flat_hash_map<std::pair<OpId, Text>, Symbol> symbols_;
  absl::flat_hash_map<OpId, Use> uses_{{kNoOp, Use::Write}};
};

} // namespace passwalk
