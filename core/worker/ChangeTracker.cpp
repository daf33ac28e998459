#include "core/worker/ChangeTracker.h"

#include "core/support/Sequences.h"

#include <llvm/ADT/ScopeExit.h>

namespace passwalk {
namespace {

/// The blocks of all regions of an op are treated as one sequence.
mlir::Block* blockAfter(mlir::Operation* parent, mlir::Block* block) {
  if (block && block->getNextNode())
    return block->getNextNode();
  for (unsigned i = block ? block->getParent()->getRegionNumber() + 1 : 0;
       i < parent->getNumRegions(); ++i)
    if (!parent->getRegion(i).empty())
      return &parent->getRegion(i).front();
  return nullptr;
}

mlir::Block* blockBefore(mlir::Operation* parent, mlir::Block* block) {
  if (block->getPrevNode())
    return block->getPrevNode();
  for (unsigned i = block->getParent()->getRegionNumber(); i > 0; --i)
    if (!parent->getRegion(i - 1).empty())
      return &parent->getRegion(i - 1).back();
  return nullptr;
}

/// The first op of `parent` in a block after `block`, or in any block if that is null.
mlir::Operation* firstOpAfter(mlir::Operation* parent, mlir::Block* block) {
  while ((block = blockAfter(parent, block)))
    if (!block->empty())
      return &block->front();
  return nullptr;
}

mlir::Operation* nextSibling(mlir::Operation* op) {
  mlir::Operation* next = op->getNextNode();
  return next ? next : firstOpAfter(op->getParentOp(), op->getBlock());
}

mlir::Operation* previousSibling(mlir::Operation* op) {
  if (mlir::Operation* previous = op->getPrevNode())
    return previous;
  for (mlir::Block* block = op->getBlock(); (block = blockBefore(op->getParentOp(), block));)
    if (!block->empty())
      return &block->back();
  return nullptr;
}

void forEachChild(mlir::Operation* parent, llvm::function_ref<void(mlir::Operation*)> visit) {
  for (mlir::Operation* op = firstOpAfter(parent, nullptr); op; op = nextSibling(op))
    visit(op);
}

/// Folds pointers and numbers into a hash, several times faster than `llvm::hash_combine`.
class Digest {
public:
  void add(uint64_t word) {
    const __uint128_t product = static_cast<__uint128_t>(state_ ^ word) * 0x9E3779B97F4A7C15U;
    state_ = static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
  }
  void add(const void* pointer) { add(reinterpret_cast<uintptr_t>(pointer)); }
  size_t value() const { return state_; }

private:
  uint64_t state_ = 0x2545F4914F6CDD1DU;
};

} // namespace

ChangeTracker::Record& ChangeTracker::record(OpId id) {
  if (indexOf(id) >= records_.size())
    records_.resize(identities_.idLimit());
  return records_[indexOf(id)];
}

void ChangeTracker::suspect(OpId id, bool ofContent) {
  if (id == kNoOp)
    return;
  Record& known = record(id);
  if (!std::exchange(known.isSuspect, true))
    suspects_.push_back(id);
  if (ofContent && !std::exchange(known.contentIsSuspect, true))
    unspread_.push_back(id);
}

OpId ChangeTracker::touch(mlir::Operation* op) {
  const OpId id = identities_.idOf(op);
  suspect(id, true);
  return id;
}

void ChangeTracker::touchMoved(mlir::Operation* op) { record(touch(op)).wasMoved = true; }

void ChangeTracker::touchErased(mlir::Operation* op) {
  if (identities_.find(op) != kNoOp)
    identities_.forget(touch(op));
}

void ChangeTracker::rescan(mlir::Operation* scope) {
  scope->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
    touch(op);
    if (op->getNumRegions() > 0)
      markReordered(op);
  });
}

void ChangeTracker::rescanAll() {
  std::vector<bool> isPresent(identities_.idLimit());
  root_->walk([&](mlir::Operation* op) {
    const OpId id = identities_.find(op);
    if (id == kNoOp)
      return;
    const Record& known = record(id);
    const bool keptLocation = known.location == mlir::LocationAttr(op->getLoc()) ||
                              mlir::isa<mlir::UnknownLoc>(op->getLoc());
    isPresent[indexOf(id)] =
        op == root_ || !known.exists || (known.name == op->getName() && keptLocation);
  });
  for (uint32_t index = 0; index < isPresent.size(); ++index)
    if (!isPresent[index] && identities_[OpId{index}].op) {
      suspect(OpId{index}, true);
      identities_.forget(OpId{index});
    }
  rescan(root_);
}

/// The fewest children whose moving explains the new order are the ones that moved.
void ChangeTracker::markReordered(mlir::Operation* parent) {
  const OpId parentId = identities_.idOf(parent);
  std::vector<OpId> survivors;
  bool keptOrder = true;
  forEachChild(parent, [&](mlir::Operation* child) {
    const OpId id = identities_.find(child);
    if (id == kNoOp || !record(id).exists || record(id).place.parent != parentId)
      return;
    keptOrder &= survivors.empty() || record(id).previous == survivors.back();
    survivors.push_back(id);
  });
  if (keptOrder)
    return;

  llvm::DenseMap<uint32_t, uint32_t> oldRank;
  for (OpId id = record(parentId).place.firstChild; id != kNoOp; id = record(id).place.next)
    oldRank.try_emplace(indexOf(id), oldRank.size());
  std::vector<uint32_t> ranks;
  for (const OpId id : survivors) {
    ranks.push_back(oldRank.lookup(indexOf(id)));
    record(id).wasMoved = true;
  }
  for (const uint32_t position : longestIncreasingSubsequence(ranks))
    record(survivors[position]).wasMoved = false;
}

bool ChangeTracker::isAttached(mlir::Operation* op) const {
  return op != nullptr && root_->isAncestor(op);
}

void ChangeTracker::suspectNeighbours(const Record& of) {
  suspect(of.previous != kNoOp ? of.previous : of.place.parent, false);
  suspect(of.place.next, false);
}

/// Suspects the ops whose records mention this one in a way that may no longer hold.
void ChangeTracker::spreadSuspicion(OpId id) {
  Record& known = record(id);
  mlir::Operation* op = identities_[id].op;
  if (known.exists)
    suspectNeighbours(known);
  if (!isAttached(op)) {
    if (known.exists)
      for (OpId child = known.place.firstChild; child != kNoOp; child = record(child).place.next)
        suspect(child, true);
    return;
  }
  if (op != root_) {
    mlir::Operation* previous = previousSibling(op);
    suspect(identities_.idOf(previous ? previous : op->getParentOp()), false);
    suspect(idOrNone(nextSibling(op)), false);
  }

  Digest blocks;
  Digest values;
  values.add(op->getNumResults());
  for (mlir::Block* block = nullptr; (block = blockAfter(op, block));) {
    blocks.add(block);
    for (const mlir::BlockArgument argument : block->getArguments())
      values.add(argument.getAsOpaquePointer());
  }
  if (std::exchange(known.blockLayout, blocks.value()) != blocks.value() || !known.exists) {
    for (OpId child = known.place.firstChild; child != kNoOp; child = record(child).place.next)
      suspect(child, true);
    forEachChild(op, [&](mlir::Operation* child) { touch(child); });
  }
  if (std::exchange(known.valueLayout, values.value()) != values.value())
    for (const mlir::Value value : valuesOf(op))
      for (mlir::OpOperand& use : value.getUses())
        if (isAttached(use.getOwner()))
          if (const OpId user = touch(use.getOwner()); WideOperands::suits(use.getOwner()))
            wideOperands_[indexOf(user)].doubt(use.getOperandNumber());
}

ChangeTracker::BlockPosition ChangeTracker::positionOf(mlir::Block* block) {
  mlir::Operation* parent = block->getParentOp();
  BlockPosition position{0, parent->getNumResults()};
  if (block == blockAfter(parent, nullptr))
    return position;
  if (!blockPositions_.contains(block))
    for (mlir::Block* each = nullptr; (each = blockAfter(parent, each));) {
      blockPositions_[each] = position;
      position = {position.number + 1, position.firstValue + each->getNumArguments()};
    }
  return blockPositions_.lookup(block);
}

Place ChangeTracker::placeOf(mlir::Operation* op) {
  const OpId firstChild = idOrNone(firstOpAfter(op, nullptr));
  if (op == root_)
    return {.firstChild = firstChild};
  return {identities_.idOf(op->getParentOp()), positionOf(op->getBlock()).number,
          idOrNone(nextSibling(op)), firstChild};
}

ValueRef ChangeTracker::refOf(mlir::Value value) {
  // A pass that fails can leave operands null or dangling in a loose block.
  mlir::Operation* owner = value ? ownerOf(value) : nullptr;
  if (!owner)
    return {};
  if (const auto argument = mlir::dyn_cast<mlir::BlockArgument>(value))
    return {identities_.idOf(owner),
            positionOf(argument.getOwner()).firstValue + argument.getArgNumber()};
  return {identities_.idOf(owner), mlir::cast<mlir::OpResult>(value).getResultNumber()};
}

size_t ChangeTracker::fingerprint(OpId id, mlir::Attribute properties,
                                  llvm::ArrayRef<ValueRef> operands) {
  mlir::Operation* op = identities_[id].op;
  Digest digest;
  digest.add(op->getName().getAsOpaquePointer());
  digest.add(op->getLoc().getAsOpaquePointer());
  digest.add(properties.getAsOpaquePointer());
  digest.add(op->getRawDictionaryAttrs().getAsOpaquePointer());
  for (const ValueRef operand : operands)
    digest.add(uint64_t{indexOf(operand.owner)} << 32 | operand.index);
  for (const Text name : identities_.namesOf(id))
    digest.add(name.view().data());
  for (const mlir::Value value : identities_[id].handles)
    digest.add(value.getType().getAsOpaquePointer());
  for (mlir::Block* block = nullptr; (block = blockAfter(op, block));)
    digest.add(uint64_t{block->getParent()->getRegionNumber()} << 32 | block->getNumArguments());
  for (mlir::Block* successor : op->getSuccessors())
    digest.add(positionOf(successor).number);
  return digest.value();
}

Op ChangeTracker::describe(OpId id, mlir::Attribute properties, Operands operands) {
  const Identity& identity = identities_[id];
  mlir::Operation* op = identity.op;
  const Describer::Origin origin = describer_.origin(op->getLoc());
  Op described{.name = describer_.text(op->getName()),
               .operands = std::move(operands),
               .resultCount = op->getNumResults(),
               .attributes = describer_.attributes(properties, op->getRawDictionaryAttrs()),
               .source = origin.position,
               .sourceName = origin.name,
               .written = identity.written,
               .isConstant = op->hasTrait<mlir::OpTrait::ConstantLike>(),
               .isTerminator = op->hasTrait<mlir::OpTrait::IsTerminator>()};
  for (const auto [value, name] : llvm::zip_equal(identity.handles, identity.names))
    described.values.push_back({name, describer_.text(value.getType())});
  for (mlir::Block* block = nullptr; (block = blockAfter(op, block));)
    described.blocks.push_back({block->getParent()->getRegionNumber(), positionOf(block).firstValue,
                                block->getNumArguments()});
  for (mlir::Block* successor : op->getSuccessors())
    described.successors.push_back(positionOf(successor).number);
  return described;
}

std::optional<Op> ChangeTracker::newContent(OpId id) {
  mlir::Operation* op = identities_[id].op;
  const bool isWide = WideOperands::suits(op);
  llvm::SmallVector<ValueRef, 4> operands;
  std::optional<Operands> spliced;
  if (isWide) {
    spliced =
        wideOperands_[indexOf(id)].update(op, [&](mlir::Value value) { return refOf(value); });
  } else {
    wideOperands_.erase(indexOf(id));
    for (const mlir::Value operand : op->getOperands())
      operands.push_back(refOf(operand));
  }
  const mlir::Attribute properties = op->getPropertiesAsAttribute();
  const size_t now = fingerprint(id, properties, operands) + isWide;
  if (std::exchange(record(id).fingerprint, now) == now && record(id).exists && !spliced)
    return std::nullopt;
  if (isWide && !spliced)
    spliced = wideOperands_[indexOf(id)].unchanged();
  return describe(id, properties, spliced ? *std::move(spliced) : Operands(operands));
}

Change ChangeTracker::revise(OpId id, uint32_t step, Revisions& revisions) {
  Record& known = record(id);
  mlir::Operation* op = identities_[id].op;
  known.isSuspect = false;
  const bool contentIsSuspect = std::exchange(known.contentIsSuspect, false);
  const bool wasMoved = std::exchange(known.wasMoved, false);
  if (!isAttached(op)) {
    const bool existed = std::exchange(known, {}).exists;
    wideOperands_.erase(indexOf(id));
    if (existed)
      revisions.entries.push_back({id, step, {}, Revision::kErased});
    return {.op = id, .removed = existed};
  }

  Revision revision{id, step, placeOf(op), Revision::kSameContent};
  Change change{.op = id, .added = !known.exists};
  if (contentIsSuspect || change.added)
    if (std::optional<Op> content = newContent(id)) {
      change.changed = !change.added;
      revision.content = revisions.contents.size();
      revisions.contents.push_back(*std::move(content));
    }
  change.moved = known.exists && (wasMoved || revision.place.parent != known.place.parent);
  if (change.added || change.changed || revision.place != known.place)
    revisions.entries.push_back(revision);

  known.place = revision.place;
  known.previous = op == root_ ? kNoOp : idOrNone(previousSibling(op));
  known.name = op->getName();
  known.location = op->getLoc();
  known.exists = true;
  return change;
}

std::vector<Change> ChangeTracker::commit(uint32_t step, Revisions& revisions,
                                          mlir::Operation* doomed) {
  // The op is unlinked meanwhile, so that its neighbours are seen as they will be.
  mlir::Block* doomedBlock = doomed ? doomed->getBlock() : nullptr;
  const auto doomedPlace = doomedBlock ? std::next(doomed->getIterator()) : mlir::Block::iterator();
  if (doomedBlock)
    doomed->remove();
  const llvm::scope_exit relink([&] {
    if (doomedBlock)
      doomedBlock->getOperations().insert(doomedPlace, doomed);
  });

  while (!unspread_.empty())
    for (const OpId id : std::exchange(unspread_, {}))
      spreadSuspicion(id);

  const size_t earlierRevisions = revisions.entries.size();
  std::vector<Change> changes;
  for (const OpId id : suspects_)
    if (const Change change = revise(id, step, revisions);
        change.added || change.removed || change.changed || change.moved)
      changes.push_back(change);
  suspects_.clear();
  blockPositions_.shrink_and_clear();

  if (revisions.entries.size() == earlierRevisions)
    return {};         // Ops that were "moved" to where they already stood.
  if (changes.empty()) // Only blocks changed places.
    changes.push_back({.op = revisions.entries.back().op, .moved = true});
  return changes;
}

} // namespace passwalk
