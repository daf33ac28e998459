#include "core/client/commands/summary/ChangedParts.h"

#include "core/client/view/scene/GroupFinder.h"
#include "core/common/support/Strings.h"

#include <algorithm>
#include <deque>

namespace passwalk {
namespace {

using model::Group;

/// The functions and groups that hold changes, nested as in the picture of the subject.
class PartTree {
public:
  struct Node {
    Node* parent = nullptr;
    /// This is null for a function and for the root.
    const Group* group = nullptr;
    std::string name{};
    std::vector<const Node*> children{};
    /// The first count includes the children's. The second, and the example if it can, do not.
    size_t changedOps = 0;
    size_t ownChangedOps = 0;
    OpId example = kNoOp;
  };

  explicit PartTree(const Subject& subject)
      : subject_(subject), outline_{.model = model::Model::of(subject.base)} {
    for (const Change& change : subject.changes) {
      Node* node = nodeOf(change.removed ? Side::Before : Side::After, change.op);
      ++node->changedOps;
      if (node->ownChangedOps++ == 0)
        node->example = change.op;
    }
    // A node is made after its parent.
    for (size_t index = nodes_.size() - 1; index > 0; --index) {
      const Node& node = nodes_[index];
      node.parent->changedOps += node.changedOps;
      if (node.parent->example == kNoOp)
        node.parent->example = node.example;
    }
  }

  const Node& root() const { return nodes_.front(); }

private:
  Node* add(Node* parent, const Group* group, std::string name) {
    Node* node = &nodes_.emplace_back(Node{parent, group, std::move(name)});
    parent->children.push_back(node);
    return node;
  }

  Node* nodeOf(const Group& group) {
    if (const auto known = nodeOfGroup_.find(&group); known != nodeOfGroup_.end())
      return known->second;
    Node* parent = group.parent ? nodeOf(*group.parent) : nodeOf(Side::Before, group.owner);
    return nodeOfGroup_[&group] = add(parent, &group, group.name);
  }

  /// A lowering replaces a function by one of the same name.
  Node* nodeOfFunction(std::string_view name) {
    Node*& node = nodeOfFunction_[name];
    if (!node)
      node = add(&nodes_.front(), nullptr, cat('@', printable(name)));
    return node;
  }

  /// Recurses only as deep as regions and groups nest.
  Node* nodeOf(Side side, OpId id) {
    if (id == kRootOp)
      return &nodes_.front();
    if (const auto known = nodeOfOp_.find(id); known != nodeOfOp_.end())
      return known->second;
    const Snapshot& snapshot = subject_.snapshots[side];
    const Op& op = snapshot.op(id);
    Node* node = nullptr;
    if (!op.symbolName().empty() && !op.blocks.empty())
      node = nodeOfFunction(op.symbolName());
    else if (const Group* group = groupFor(outline_, snapshot, side, id))
      node = nodeOf(*group);
    else
      node = nodeOf(side, snapshot.parent(id));
    return nodeOfOp_[id] = node;
  }

  const Subject& subject_;
  Outline outline_;
  std::deque<Node> nodes_{Node()};
  absl::flat_hash_map<const Group*, Node*> nodeOfGroup_;
  absl::flat_hash_map<std::string_view, Node*> nodeOfFunction_;
  absl::flat_hash_map<OpId, Node*> nodeOfOp_;
};

bool isRepeat(const PartTree::Node& node) {
  return node.group && node.group->kind == Group::Kind::Repeat;
}

/// A part with nearly all changes, such as the scope of the whole model, says too little. Its own
/// parts stand for it, if they hold most of those changes.
bool tellsTooLittle(const PartTree::Node& node, size_t total) {
  const bool standsForMany = isRepeat(node) && node.children.size() > 1;
  return !standsForMany && node.changedOps * 4 > total * 3 &&
         node.ownChangedOps * 2 < node.changedOps;
}

} // namespace

std::string ChangedPart::title() const {
  constexpr size_t kLongestName = 48;
  return cat(ellipsized(name, kLongestName), copies > 1 ? cat(" ×", withCommas(copies)) : "");
}

std::vector<ChangedPart> partsChangedIn(const Subject& subject) {
  if (subject.changes.empty())
    return {};
  const PartTree tree(subject);
  std::vector<const PartTree::Node*> nodes = tree.root().children;
  std::vector<ChangedPart> parts;
  absl::flat_hash_map<std::string, size_t> partOfName;
  bool hasGroup = false;
  for (size_t index = 0; index < nodes.size(); ++index) {
    const PartTree::Node* node = nodes[index];
    if (tellsTooLittle(*node, subject.changes.size())) {
      nodes.insert(nodes.end(), node->children.begin(), node->children.end());
      if (node->ownChangedOps > 0)
        parts.push_back({cat("the rest of ", node->name), 1, node->ownChangedOps, node->example});
      continue;
    }
    if (isRepeat(*node) && node->children.size() == 1)
      node = node->children.front();
    hasGroup |= node->group != nullptr;
    const auto [entry, isNew] = partOfName.try_emplace(node->name, parts.size());
    if (isNew)
      parts.push_back({.name = node->name, .copies = 0, .example = node->example});
    parts[entry->second].copies += isRepeat(*node) ? std::max<size_t>(node->children.size(), 1) : 1;
    parts[entry->second].changedOps += node->changedOps;
  }
  // The module counts as a function too.
  if (parts.size() == 1 && !hasGroup &&
      model::Model::of(subject.base)->calls().functions().size() <= 2)
    return {};
  std::ranges::sort(parts, {}, [](const ChangedPart& part) {
    return std::pair(-static_cast<int64_t>(part.changedOps), std::string_view(part.name));
  });
  return parts;
}

} // namespace passwalk
