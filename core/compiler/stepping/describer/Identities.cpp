#include "core/compiler/stepping/describer/Identities.h"

#include "core/common/history/BlockLabels.h"
#include "core/common/support/Strings.h"

#include <absl/container/flat_hash_set.h>
#include <llvm/ADT/StringExtras.h>
#include <mlir/IR/OpImplementation.h>

#include <cassert>

namespace passwalk {
namespace {

/// A run of results that share a name, as `%name#0`, `%name#1`, ...
struct ResultGroup {
  unsigned start;
  std::string stem;
};

std::string stemFrom(llvm::StringRef hint) {
  std::string stem;
  for (const char letter : hint)
    stem += llvm::isAlnum(letter) ? llvm::toLower(letter) : '_';
  return stem.empty() || llvm::isDigit(stem.front()) ? "v" + stem : stem;
}

/// Returns "sum" for `%sum`, `%sum.3` or `%sum#1`. Returns "v5" for `%5`, since a name with a
/// suffix must start with a letter.
std::string stemOfName(Text name) {
  const llvm::StringRef stem = llvm::StringRef(name.view()).substr(1).take_until([](char c) {
    return c == '.' || c == '#';
  });
  return (!stem.empty() && llvm::isDigit(stem.front()) ? "v" : "") + stem.str();
}

/// Returns the value that `op` yields as its first result, if an op inside it defines that value.
mlir::Value handedOutValue(mlir::Operation* op) {
  if (op->getNumRegions() != 1 || !op->getRegion(0).hasOneBlock() ||
      op->getRegion(0).front().empty())
    return {};
  mlir::Operation& last = op->getRegion(0).front().back();
  if (!last.hasTrait<mlir::OpTrait::IsTerminator>() || last.getNumOperands() == 0)
    return {};
  mlir::Operation* maker = last.getOperand(0) ? last.getOperand(0).getDefiningOp() : nullptr;
  // The body of a `linalg.generic` yields one element of the result.
  const bool isHandedOut = maker && maker->getParentOp() == op &&
                           mlir::isa<mlir::ShapedType>(last.getOperand(0).getType()) ==
                               mlir::isa<mlir::ShapedType>(op->getResult(0).getType());
  return isHandedOut ? last.getOperand(0) : mlir::Value();
}

/// Returns the groups that MLIR's printer would form. `inherited` replaces the stem of the first.
llvm::SmallVector<ResultGroup, 2> resultGroups(mlir::Operation* op, llvm::StringRef inherited) {
  llvm::SmallVector<ResultGroup, 2> groups;
  if (auto named = mlir::dyn_cast<mlir::OpAsmOpInterface>(op))
    named.getAsmResultNames([&](mlir::Value result, llvm::StringRef hint) {
      groups.push_back({mlir::cast<mlir::OpResult>(result).getResultNumber(), stemFrom(hint)});
    });
  llvm::sort(groups, [](const auto& a, const auto& b) { return a.start < b.start; });
  if (groups.empty() || groups.front().start != 0)
    groups.insert(groups.begin(), {0, stemFrom(op->getName().stripDialect())});
  if (!inherited.empty())
    groups.front().stem = inherited;
  // All groups of an op get the same suffix, so their stems must differ.
  for (size_t i = 1; i < groups.size(); ++i)
    if (llvm::any_of(llvm::ArrayRef(groups).take_front(i),
                     [&](const ResultGroup& earlier) { return earlier.stem == groups[i].stem; }))
      groups[i].stem += cat('_', i);
  return groups;
}

} // namespace

llvm::SmallVector<mlir::Value, 2> valuesOf(mlir::Operation* op) {
  llvm::SmallVector<mlir::Value, 2> values(op->getResults());
  for (mlir::Region& region : op->getRegions())
    for (mlir::Block& block : region)
      llvm::append_range(values, block.getArguments());
  return values;
}

llvm::SmallVector<mlir::Block*, 2> blocksOf(mlir::Operation* op) {
  llvm::SmallVector<mlir::Block*, 2> blocks;
  for (mlir::Region& region : op->getRegions())
    llvm::append_range(blocks, llvm::make_pointer_range(region));
  return blocks;
}

mlir::Operation* ownerOf(mlir::Value value) {
  if (auto argument = mlir::dyn_cast<mlir::BlockArgument>(value))
    return argument.getOwner()->getParentOp();
  return value.getDefiningOp();
}

OpId Identities::idOf(mlir::Operation* op) {
  assert(op && "only an op has an id");
  const auto [entry, isNew] = ids_.try_emplace(op, OpId{idLimit()});
  if (isNew)
    identities_.emplace_back().op = op;
  return entry->second;
}

std::vector<OpId> Identities::idsOf(llvm::ArrayRef<mlir::Operation*> ops) {
  std::vector<OpId> ids;
  for (mlir::Operation* op : ops)
    ids.push_back(idOf(op));
  return ids;
}

std::vector<mlir::Operation*> Identities::liveOps(llvm::ArrayRef<OpId> ids) const {
  std::vector<mlir::Operation*> ops;
  for (const OpId id : ids)
    if (mlir::Operation* op = (*this)[id].op)
      ops.push_back(op);
  return ops;
}

void Identities::forget(OpId id) {
  if (mlir::Operation* op = std::exchange((*this)[id].op, nullptr))
    ids_.erase(op);
}

void Identities::handOver(mlir::Operation* original, mlir::Operation* successor) {
  assert(original != successor && "an op cannot succeed itself");
  const OpId kept = idOf(original);
  const OpId throwaway = idOf(successor);
  (*this)[throwaway] = (*this)[kept];
  (*this)[kept].op = successor;
  ids_[original] = throwaway;
  ids_[successor] = kept;
}

Text Identities::nameOf(mlir::Value value) {
  mlir::Operation* owner = ownerOf(value);
  if (!owner)
    return Text("%arg");
  const OpId id = idOf(owner);
  const Identity& identity = (*this)[id];
  const auto argument = mlir::dyn_cast<mlir::BlockArgument>(value);
  const size_t likely = argument ? owner->getNumResults() + argument.getArgNumber()
                                 : mlir::cast<mlir::OpResult>(value).getResultNumber();
  if (likely < identity.handles.size() && identity.handles[likely] == value)
    return identity.names[likely];
  const llvm::ArrayRef<Text> names = namesOf(id);
  assert(llvm::is_contained(identity.handles, value) && "a value must be among those of its owner");
  return names[llvm::find(identity.handles, value) - identity.handles.begin()];
}

llvm::ArrayRef<Text> Identities::namesOf(OpId id) {
  assert((*this)[id].op && "the op must not have been erased");
  Identity& identity = (*this)[id];
  llvm::SmallVector<mlir::Value, 2> handles = valuesOf(identity.op);
  const unsigned resultCount = identity.op->getNumResults();
  if (handles == identity.handles && resultCount == identity.resultCount)
    return identity.names;

  // A rebuilt op keeps its result names if it has as many results. Block arguments keep theirs.
  llvm::SmallVector<Text, 2> names(handles.size());
  if (resultCount == identity.resultCount)
    std::copy_n(identity.names.begin(), resultCount, names.begin());
  llvm::SmallDenseMap<mlir::Value, Text> argumentNames;
  for (size_t i = identity.resultCount; i < identity.handles.size(); ++i)
    argumentNames[identity.handles[i]] = identity.names[i];
  for (size_t i = resultCount; i < handles.size(); ++i)
    names[i] = argumentNames.lookup(handles[i]);
  adoptNames(id, names);
  return identity.names;
}

void Identities::adoptNames(OpId id, llvm::ArrayRef<Text> names) {
  Identity& identity = (*this)[id];
  identity.handles = valuesOf(identity.op);
  identity.names.assign(names.begin(), names.end());
  identity.resultCount = identity.op->getNumResults();
  nameUnnamedValues(identity);
}

void Identities::nameUnnamedValues(Identity& identity) {
  const llvm::MutableArrayRef<Text> names = identity.names;
  if (llvm::is_contained(names.take_front(identity.resultCount), Text())) {
    std::string inherited;
    if (const mlir::Value inner = handedOutValue(identity.op))
      inherited = stemOfName(nameOf(inner));
    else if (identity.origin != kNoOp &&
             (*this)[identity.origin].resultCount == identity.resultCount)
      inherited = stemOfName((*this)[identity.origin].names.front());
    const auto groups = resultGroups(identity.op, inherited);
    const uint32_t suffix = nextSuffix_++;
    for (size_t g = 0; g < groups.size(); ++g) {
      const unsigned start = groups[g].start;
      const unsigned end = g + 1 < groups.size() ? groups[g + 1].start : identity.resultCount;
      const std::string name = cat('%', groups[g].stem, '.', suffix);
      for (unsigned i = start; i < end; ++i)
        names[i] = Text(end - start == 1 ? name : cat(name, '#', i - start));
    }
  }
  for (Text& name : names.drop_front(identity.resultCount))
    if (name.empty())
      name = Text(cat("%arg.", nextSuffix_++));
}

void Identities::avoid(Text name) {
  const llvm::StringRef suffix = llvm::StringRef(name.view()).split('#').first.rsplit('.').second;
  if (int32_t number = 0; !suffix.getAsInteger(10, number) && number > 0)
    nextSuffix_ = std::max(nextSuffix_, static_cast<uint32_t>(number) + 1);
}

void Identities::adoptLabels(OpId id, llvm::ArrayRef<Text> labels) {
  const llvm::SmallVector<mlir::Block*, 2> handles = blocksOf((*this)[id].op);
  std::vector<Block> blocks;
  for (const auto [index, handle] : llvm::enumerate(handles))
    blocks.push_back({.region = handle->getParent()->getRegionNumber(),
                      .label = index < labels.size() ? labels[index] : Text()});
  completeLabels(blocks, (*this)[id].blocks);
  for (const auto [handle, block] : llvm::zip_equal(handles, blocks))
    labels_[handle] = {id, block.region, block.label};
  (*this)[id].blocks = std::move(blocks);
}

void Identities::renewLabels(OpId id,
                             llvm::function_ref<std::optional<uint32_t>(mlir::Block*)> replaces) {
  const std::vector<Block>& former = (*this)[id].blocks;
  const llvm::SmallVector<mlir::Block*, 2> handles = blocksOf((*this)[id].op);
  const auto regionOf = [](mlir::Block* block) { return block->getParent()->getRegionNumber(); };
  llvm::SmallVector<Text, 2> labels;
  for (mlir::Block* handle : handles) {
    const auto [owner, region, label] = labels_.lookup(handle);
    labels.push_back(owner == id && region == regionOf(handle) ? label : Text());
  }
  if (llvm::is_contained(labels, Text())) {
    absl::flat_hash_set<std::pair<uint32_t, Text>> taken;
    for (const auto [handle, label] : llvm::zip_equal(handles, labels))
      taken.emplace(regionOf(handle), label);
    const auto offer = [&](const auto& labelFor) {
      for (const auto [handle, label] : llvm::zip_equal(handles, labels))
        if (const Text offered = label.empty() ? labelFor(handle) : Text();
            taken.emplace(regionOf(handle), offered).second && label.empty())
          label = offered;
    };
    offer([&](mlir::Block* handle) {
      const std::optional<uint32_t> old = replaces(handle);
      return old && *old < former.size() ? former[*old].label : Text();
    });
    for (const Block& block : former)
      taken.emplace(block.region, block.label);
    offer([&](mlir::Block* handle) { return std::get<Text>(labels_.lookup(handle)); });
  } else if (std::ranges::equal(labels, former, {}, {}, &Block::label)) {
    return;
  }
  adoptLabels(id, labels);
}

PackedIdentities Identities::pack(mlir::Operation* root) {
  PackedIdentities packed;
  root->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
    const OpId id = idOf(op);
    packed.entries.push_back({id, (*this)[id].written, namesOf(id).vec()});
    for (const Block& block : (*this)[id].blocks)
      packed.entries.back().labels.push_back(block.label);
  });
  packed.idLimit = idLimit();
  packed.nextSuffix = nextSuffix_;
  return packed;
}

void Identities::unpack(mlir::Operation* root, const PackedIdentities& packed) {
  identities_.resize(packed.idLimit);
  nextSuffix_ = packed.nextSuffix;
  auto entry = packed.entries.begin();
  root->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
    ids_[op] = entry->id;
    (*this)[entry->id].op = op;
    (*this)[entry->id].written = entry->written;
    adoptNames(entry->id, entry->names);
    adoptLabels(entry->id, entry->labels);
    ++entry;
  });
}

} // namespace passwalk
