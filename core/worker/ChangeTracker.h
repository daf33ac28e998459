#pragma once

#include "core/graph/Snapshot.h"
#include "core/graph/Step.h"
#include "core/worker/Describer.h"
#include "core/worker/Identities.h"
#include "core/worker/WideOperands.h"

namespace passwalk {

/// Remembers how each op was last recorded, and turns hints about which ops may differ into exact
/// revisions. Its work follows the hints, not the size of the IR; only `rescan` walks.
class ChangeTracker {
public:
  ChangeTracker(mlir::Operation* root, Identities& identities)
      : root_(root), identities_(identities) {}

  /// The op may be new, or differ in content or place.
  OpId touch(mlir::Operation* op);
  /// The op was inserted again, perhaps under the same parent.
  void touchMoved(mlir::Operation* op);
  /// The op is about to be freed.
  void touchErased(mlir::Operation* op);

  /// Finds what changed inside `scope` with no hint given. Erasures must have been reported.
  void rescan(mlir::Operation* scope);
  /// Also finds unreported erasures, anywhere. An op at the address of an earlier one is taken to
  /// be that op only if it has its name and location.
  void rescanAll();

  /// Appends what differs since the last commit to `revisions`, and says what that amounts to.
  /// `doomed` is an op that was reported as erased and still stands in its block.
  std::vector<Change> commit(uint32_t step, Revisions& revisions,
                             mlir::Operation* doomed = nullptr);

  bool wasRecorded(OpId id) const { return indexOf(id) < records_.size() && record(id).exists; }
  bool isTouched() const { return !suspects_.empty(); }

private:
  struct Record {
    Place place;
    OpId previous = kNoOp;
    size_t fingerprint = 0;
    /// Of the op's blocks and of its values: what its children's places and its users' operands
    /// are numbered by.
    size_t blockLayout = 0;
    size_t valueLayout = 0;
    mlir::OperationName name = mlir::OperationName::getFromOpaquePointer(nullptr);
    mlir::LocationAttr location;
    bool exists = false;

    bool isSuspect = false;
    bool contentIsSuspect = false;
    bool wasMoved = false;
  };

  struct BlockPosition {
    uint32_t number = 0;
    uint32_t firstValue = 0;
  };

  Record& record(OpId id);
  const Record& record(OpId id) const { return records_[indexOf(id)]; }
  void suspect(OpId id, bool ofContent);
  void suspectNeighbours(const Record& of);
  void markReordered(mlir::Operation* parent);

  void spreadSuspicion(OpId id);
  bool isAttached(mlir::Operation* op) const;
  Place placeOf(mlir::Operation* op);
  OpId idOrNone(mlir::Operation* op) { return op ? identities_.idOf(op) : kNoOp; }
  BlockPosition positionOf(mlir::Block* block);
  ValueRef refOf(mlir::Value value);
  size_t fingerprint(OpId id, mlir::Attribute properties, llvm::ArrayRef<ValueRef> operands);
  Op describe(OpId id, mlir::Attribute properties, Operands operands);
  /// The op's new content, if it has changed or is new.
  std::optional<Op> newContent(OpId id);
  Change revise(OpId id, uint32_t step, Revisions& revisions);

  mlir::Operation* root_;
  Identities& identities_;
  Describer describer_;
  std::deque<Record> records_;
  llvm::DenseMap<uint32_t, WideOperands> wideOperands_;
  std::vector<OpId> suspects_;
  /// Suspects whose neighbours, children and users are still to be looked at.
  std::vector<OpId> unspread_;
  /// Valid during one commit.
  llvm::DenseMap<mlir::Block*, BlockPosition> blockPositions_;
};

} // namespace passwalk
