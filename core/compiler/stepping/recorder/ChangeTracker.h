#pragma once

#include "core/common/history/Snapshot.h"
#include "core/common/history/Step.h"
#include "core/compiler/stepping/describer/OpDescriber.h"
#include "core/compiler/stepping/recorder/PendingRewrites.h"
#include "core/compiler/stepping/recorder/WideOperands.h"

namespace passwalk {

/// Remembers how each op was last recorded, and turns hints about which ops may differ into exact
/// revisions. Its work follows the hints, not the size of the IR, and only `rescan` walks.
///
/// A hint marks an op as dirty. A commit first spreads that to every op whose record refers to a
/// dirty one in a way that may have changed, until no more are found. Then it compares each dirty
/// op with its record. Too many hints only cost time. Too few leave a change for a later rescan to
/// find, but the records always form a whole tree in which no operand names a value that its owner
/// lacks.
class ChangeTracker {
public:
  /// `isVerified` says whether the IR is known to be valid at the first commit.
  ChangeTracker(mlir::Operation* root, Identities& identities, bool isVerified)
      : root_(root), identities_(identities), describer_(root), mayBeInvalid_(!isVerified) {}

  /// Hints that the op may be new, or differ in content or place.
  OpId touch(mlir::Operation* op);
  /// Hints that the op was inserted again, perhaps under the same parent.
  void touchMoved(mlir::Operation* op);
  /// Must be called before any op is freed, since a new op may get the same address.
  void touchErased(mlir::Operation* op);

  /// Finds what changed inside `scope` with no hint given. Erasures must have been reported.
  void rescan(mlir::Operation* scope);
  void rescanAll() { rescan(root_); }

  /// The rewrites to record as done although they are not. The caller touches the ops concerned.
  PendingRewrites& pending() { return pending_; }

  /// Makes the first commit, which records the whole IR as step 0.
  Revisions recordAll();
  /// Appends what differs since the last commit to `revisions`, and returns what happened to each
  /// op.
  std::vector<Change> commit(uint32_t step, Revisions& revisions);

  /// Returns pairs of ops where a user of the first's result was found to use the second's instead.
  /// `commit` looks for them in the ops that stay, and `noteRewirings` in one that is about to go.
  std::vector<Derivation> takeRewirings() { return std::exchange(rewirings_, {}); }
  void noteRewirings(mlir::Operation* user);
  /// Returns the ops erased since the last commit by location, with `kNoOp` where several had one
  /// location.
  llvm::DenseMap<mlir::Attribute, OpId> erasedByLocation() const;

  size_t opCount() const { return opCount_; }
  /// Roughly how many ops and blocks all commits have looked at, apart from those of `rescan`.
  size_t work() const { return work_; }

  bool wasRecorded(OpId id) const { return indexOf(id) < records_.size() && record(id).exists; }
  /// Whether the op is in the IR, and not about to be erased from it.
  bool isAttached(mlir::Operation* op) const;
  bool isTouched() const { return !dirty_.empty(); }

private:
  struct Fingerprint {
    /// A hash of all that an `Op` holds.
    size_t content = 0;
    /// The same hash, but blind to the numbers of blocks and block arguments. Those shift when an
    /// earlier one comes or goes, which does not change the op.
    size_t stable = 0;
  };

  struct Record {
    Place place;
    OpId previous = kNoOp;
    Fingerprint fingerprint;
    /// Hashes of the op's blocks and of its values, by which its children's places and its users'
    /// operands are numbered.
    size_t blockLayout = 0;
    size_t valueLayout = 0;
    /// This is empty for an op with `WideOperands`.
    llvm::SmallVector<ValueRef, 2> operands;
    llvm::SmallVector<uint32_t, 0> successors;
    /// A superset of the ops whose records use this op's values. The real IR no longer shows them
    /// once they have been rewired silently.
    llvm::SmallVector<OpId, 2> users;
    mlir::LocationAttr location;
    bool exists = false;
    bool hasShardings = false;

    /// A dirty op has its links compared. Only one whose content is dirty has its fingerprint
    /// compared too.
    bool isDirty = false;
    bool isContentDirty = false;
    bool wasMoved = false;
  };

  struct BlockPosition {
    uint32_t number = 0;
    uint32_t firstValue = 0;
  };

  Record& record(OpId id);
  const Record& record(OpId id) const { return records_[indexOf(id)]; }
  void markDirty(OpId id, bool ofContent);
  void markNeighboursDirty(const Record& of);
  void markReordered(mlir::Operation* parent);
  void followBlocks(OpId id);

  mlir::Operation* firstShown(mlir::Operation* op, mlir::Operation* (*advance)(mlir::Operation*));
  mlir::Operation* firstChildOf(mlir::Operation* parent);
  mlir::Operation* nextOf(mlir::Operation* op);
  mlir::Operation* previousOf(mlir::Operation* op);

  void checkLinks(OpId id);
  void checkOperands(mlir::Operation* op);
  void markUsersDirty(Record& of);
  void propagateDirty(OpId id);
  void markShardedOpsDirty();

  Place placeOf(mlir::Operation* op);
  OpId idOrNone(mlir::Operation* op) { return op ? identities_.idOf(op) : kNoOp; }
  BlockPosition positionOf(mlir::Block* block);
  ValueRef refOf(mlir::Value value);
  void noteRewiring(ValueRef before, mlir::Value now);
  /// Returns the reference for an operand of `user` that was recorded as `before`.
  ValueRef recordUse(OpId user, ValueRef before, mlir::Value value);
  Fingerprint fingerprint(OpId id, mlir::Attribute properties, llvm::ArrayRef<ValueRef> operands);
  Op describe(OpId id, mlir::Attribute properties, Operands operands);
  /// Returns the op's new content, if it differs or is new. Sets `change.changed`.
  std::optional<Op> newContent(OpId id, Change& change);
  Change revise(OpId id, uint32_t step, Revisions& revisions);

  mlir::Operation* root_;
  Identities& identities_;
  OpDescriber describer_;
  std::deque<Record> records_;
  llvm::DenseMap<uint32_t, WideOperands> wideOperands_;
  std::vector<OpId> dirty_;
  /// The dirty ops whose neighbours, children and users are still to be looked at.
  std::vector<OpId> toPropagate_;
  /// The dirty ops that may only have new neighbours, and are still to be checked for that.
  std::vector<OpId> toCheck_;
  /// The positions of all but the first block of each op. They are renewed whenever that op's
  /// content is dirty.
  llvm::DenseMap<mlir::Block*, BlockPosition> blockPositions_;
  PendingRewrites pending_;
  std::vector<Derivation> rewirings_;
  size_t opCount_ = 0;
  size_t work_ = 0;
  bool wasRescanned_ = false;
  bool mayBeInvalid_;
};

} // namespace passwalk
