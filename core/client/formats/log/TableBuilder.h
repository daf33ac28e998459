#pragma once

#include "core/common/diff/Counterparts.h"
#include "core/common/history/Snapshot.h"
#include "core/common/history/Step.h"

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <optional>

namespace passwalk::formats {

/// Turns snapshots that were parsed one by one into the steps of one table, in which an op keeps
/// its id and the names of its values, and a step takes memory only for what it changed.
class TableBuilder {
public:
  /// New ops get ids from `firstUnusedId` up.
  TableBuilder(const Snapshot& base, uint32_t firstUnusedId);

  /// Starts the next step of the table, and returns its number.
  uint32_t beginStep() { return ++step_; }

  /// Fills an empty table.
  void start(const Snapshot& whole);
  /// Puts the root of `fresh` in the place of `old`, working out which ops are the same.
  Step replace(OpId old, const Snapshot& fresh);
  /// Adds the root of `fresh` at the end of the module.
  Step add(const Snapshot& fresh);
  /// Switches to another reader's snapshot of the same text. `from` is the one that the table holds
  /// now.
  void restate(const Snapshot& from, const Snapshot& to);

  /// Returns the function, module or other such op whose latest dump has it at `position`, or
  /// `kNoOp`.
  OpId sectionAt(const SourcePosition& position) const;
  /// Records that the op is now shown by a dump that cannot be read.
  void relocate(OpId section, const SourcePosition& position);

  /// Returns step 0 of the table.
  Snapshot finish() &&;

private:
  struct Current {
    const Op* op = nullptr;
    Place place;
  };

  Current& operator[](OpId id) { return ops_[indexOf(id)]; }
  OpId newId();
  void set(OpId id, const Place& place, std::optional<Op> content);
  void erase(OpId id);
  /// Writes `fresh` over the ops `old`, the first of which holds the others. `ids` gives each op of
  /// `fresh` its id here, and is filled in where that is `kNoOp`. Without `counterparts`, values
  /// and blocks keep their names by position.
  void write(std::span<const OpId> old, const Snapshot& fresh, std::vector<OpId>& ids,
             const Counterparts* counterparts = nullptr);

  Snapshot base_;
  uint32_t step_ = 0;
  std::vector<Current> ops_;
  std::vector<Revision> entries_;
  std::deque<Op> contents_;
  absl::flat_hash_map<std::pair<Text, uint32_t>, OpId> sections_;
};

} // namespace passwalk::formats
