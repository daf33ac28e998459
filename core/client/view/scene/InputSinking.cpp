#include "core/client/view/scene/InputSinking.h"

#include <cassert>

namespace passwalk {
namespace {

using Kind = SceneNode::Kind;
using layout::kNone;

/// In a smaller island, arguments drawn inside would read as its own.
constexpr uint32_t kLargeIslandNodes = 24;

class InputSinker {
public:
  InputSinker(Outline& outline, const Subject& subject)
      : nodes_(outline.nodes), subject_(subject), depth_(nodes_.size()),
        childCount_(nodes_.size()) {
    for (uint32_t index = 0; index < nodes_.size(); ++index)
      if (const uint32_t parent = nodes_[index].parent; parent != kNone) {
        depth_[index] = depth_[parent] + 1;
        ++childCount_[parent];
      }
  }

  /// Arguments are the last nodes, so any box may become their parent.
  void run(std::span<const SceneEdge> edges) {
    std::vector<uint32_t> holder(nodes_.size(), kNone);
    for (const SceneEdge& edge : edges)
      if (nodes_[edge.from].kind == Kind::Argument)
        holder[edge.from] =
            holder[edge.from] == kNone ? edge.to : commonAncestor(holder[edge.from], edge.to);
    for (uint32_t index = 0; index < nodes_.size(); ++index)
      if (holder[index] != kNone)
        nodes_[index].parent = deepestParent(nodes_[index], holder[index]);
  }

private:
  uint32_t commonAncestor(uint32_t one, uint32_t other) const {
    while (one != other) {
      assert(one != kNone && other != kNone && "all nodes must lie in one tree");
      uint32_t& deeper = depth_[one] > depth_[other] ? one : other;
      deeper = nodes_[deeper].parent;
    }
    return one;
  }

  bool admits(uint32_t index, const SceneNode& argument) const {
    const SceneNode& box = nodes_[index];
    if (box.shown != argument.shown || box.kind != Kind::Region || !box.isOpen)
      return false;
    const Text name = subject_.snapshots[box.latestSide()].op(box.op).name;
    return name == "tf_executor.graph" ||
           (name == "tf_executor.island" && childCount_[index] > kLargeIslandNodes);
  }

  /// Returns the deepest box at or above `holder` that admits `argument`, as do all between the
  /// two.
  uint32_t deepestParent(const SceneNode& argument, uint32_t holder) const {
    uint32_t target = holder;
    for (uint32_t box = holder; box != argument.parent; box = nodes_[box].parent) {
      if (box == kNone)
        return argument.parent;
      if (!admits(box, argument))
        target = nodes_[box].parent;
    }
    return target;
  }

  std::vector<SceneNode>& nodes_;
  const Subject& subject_;
  std::vector<uint32_t> depth_;
  std::vector<uint32_t> childCount_;
};

} // namespace

void sinkInputs(Outline& outline, const Wiring& wiring, const Subject& subject) {
  InputSinker(outline, subject).run(wiring.edges);
}

} // namespace passwalk
