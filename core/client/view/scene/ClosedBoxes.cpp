#include "core/client/view/scene/ClosedBoxes.h"

#include "core/client/view/scene/Remarks.h"
#include "core/common/support/Strings.h"

namespace passwalk {

void describeClosedBoxes(Outline& outline, const Subject& subject) {
  absl::flat_hash_map<uint32_t, std::shared_ptr<Inside>> insides;
  for (uint32_t index = 0; index < outline.nodes.size(); ++index)
    if (SceneNode& node = outline.nodes[index];
        node.isFolded && (node.kind != SceneNode::Kind::Region || node.holdsChanges ||
                          combinerOf(subject.snapshots[node.latestSide()], node.op).empty()))
      node.captions.before.inside = node.captions.after.inside = insides[index] =
          std::make_shared<Inside>();
  for (const Change& change : subject.changes) {
    const Side side = change.removed ? Side::Before : Side::After;
    if (const auto node = outline.nodeOfOp[side].find(change.op);
        node != outline.nodeOfOp[side].end() && insides.contains(node->second))
      insides[node->second]->changes.add(change);
  }
}

} // namespace passwalk
