#include "core/client/view/scene/BlockMarks.h"

#include "core/common/diff/BlockMatching.h"
#include "core/common/history/BlockLabels.h"
#include "core/common/support/Strings.h"

namespace passwalk {
namespace {

/// Returns for each block of `owner` on each side that the other side lacks what to say about it.
PerSide<absl::flat_hash_map<uint32_t, std::string>> remarksOnBlocks(const Subject& subject,
                                                                    OpId owner) {
  const auto& [before, after] = subject.snapshots;
  PerSide<absl::flat_hash_map<uint32_t, std::string>> remarks;
  const Op* old = before.find(owner);
  const Op* now = after.find(owner);
  if (!old || !now ||
      std::ranges::equal(old->blocks, now->blocks, {}, &Block::label, &Block::label))
    return remarks;
  const std::vector<Passage> passages = passagesOf(before, after, owner);
  const BlockMatching matching = BlockMatching::byLabels(old->blocks, now->blocks, passages);
  for (uint32_t block = 0; block < old->blocks.size(); ++block)
    if (matching.laterOf(block) == BlockMatching::kGone)
      remarks.before[block];
  for (uint32_t block = 0; block < now->blocks.size(); ++block)
    if (matching.isNew(block))
      remarks.after[block];
  for (const auto [from, to, isSplit] : matching.regroupings(passages))
    if (isSplit)
      remarks.after[to] = cat("split off ", labelOfBlock(*old, from));
    else if (remarks.before.contains(from))
      remarks.before[from] = cat("merged into ", labelOfBlock(*now, to));
  return remarks;
}

} // namespace

void markBlocks(Outline& outline, const Subject& subject) {
  absl::flat_hash_map<OpId, PerSide<absl::flat_hash_map<uint32_t, std::string>>> remarks;
  for (SceneNode& node : outline.nodes) {
    if (node.kind != SceneNode::Kind::Block || node.shown.before == node.shown.after)
      continue;
    const auto [entry, isNew] = remarks.try_emplace(node.op);
    if (isNew)
      entry->second = remarksOnBlocks(subject, node.op);
    const Side side = node.latestSide();
    const auto remark = entry->second[side].find(node.positions[side]);
    if (remark == entry->second[side].end())
      continue;
    node.status = side == Side::After ? Status::Added : Status::Removed;
    if (!remark->second.empty())
      node.captions[side].remark = remark->second;
  }
}

} // namespace passwalk
