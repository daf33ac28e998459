#include "core/client/view/scene/Labelling.h"

#include "core/client/view/scene/Captions.h"
#include "core/client/view/scene/ClosedBoxes.h"
#include "core/client/view/scene/Hues.h"
#include "core/client/view/scene/Names.h"
#include "core/client/view/scene/OpCensus.h"
#include "core/client/view/scene/Rows.h"
#include "core/common/support/Strings.h"

namespace passwalk {
namespace {

using Kind = SceneNode::Kind;

constexpr size_t kLongestScopeName = 29;

SiblingNames labelsOfArguments(const Op& op) {
  // An even sample shows what is common, and keeps the picture of a step cheap.
  constexpr size_t kMostSampled = 1000;
  SiblingNames names;
  for (size_t at = op.resultCount; at < op.values.size(); at += 1 + op.values.size() / kMostSampled)
    names.add(dottedPath(op.values[at].label.view()));
  return names;
}

/// An argument whose name and label are too long for one line has its label alone as its title.
void shortenArguments(std::span<SceneNode> nodes, const Subject& subject) {
  absl::flat_hash_map<const Op*, SiblingNames> siblings;
  for (SceneNode& node : nodes) {
    if (node.kind != Kind::Argument)
      continue;
    // The node's index is that of its latest side.
    const Snapshot& snapshot = subject.snapshots[node.latestSide()];
    const Value& value = snapshot.value({node.op, node.index});
    if (value.label.empty() || columnsOf(cat(value.name, ' ', value.label)) <= kLongestDetail)
      continue;
    const Op& owner = snapshot.op(node.op);
    const auto [entry, isNew] = siblings.try_emplace(&owner);
    if (isNew)
      entry->second = labelsOfArguments(owner);
    for (const Side side : kBothSides)
      if (Caption& caption = node.captions[side]; node.shown[side]) {
        caption.title =
            entry->second.shortened(dottedPath(printable(value.label.view())), kLongestDetail);
        caption.detail = cutToFit(cat(value.name, ' ', caption.detail), kLongestDetail);
      }
  }
}

void shortenScopes(std::span<SceneNode> nodes) {
  absl::flat_hash_map<uint32_t, SiblingNames> siblings;
  for (const SceneNode& node : nodes)
    if (node.kind == Kind::Scope)
      siblings[node.parent].add(node.captions[node.latestSide()].title);
  for (SceneNode& node : nodes)
    if (node.kind == Kind::Scope)
      for (const Side side : kBothSides) {
        std::string& title = node.captions[side].title;
        const size_t columns = node.isOpen ? 2 * kLongestScopeName : kLongestScopeName;
        // A title that lists ops starts with the one that says most.
        title = title.find(" + ") != title.npos ? cutToFit(title, columns)
                                                : siblings[node.parent].shortened(title, columns);
      }
}

/// A closed box counts its parameters instead, an open call shows them where they are used, and
/// what a loop only hands back to itself is no news.
void dropIdleRows(SceneNode& node, Side side, const Snapshot& snapshot) {
  Caption& caption = node.captions[side];
  if (node.isListed || caption.rows.empty())
    return;
  const bool dropsAll = caption.inside || (node.isOpen && snapshot.op(node.op).blocks.empty());
  const OpId holder = snapshot.parent(node.op);
  const bool handsBack = node.kind == Kind::Terminator && snapshot.op(holder).symbolName().empty();
  std::erase_if(caption.rows, [&](const Row& row) {
    return row.status == Status::Unchanged && (dropsAll || (handsBack && row.op == holder));
  });
}

} // namespace

void finishCaptions(Outline& outline, const Subject& subject, const ViewOptions& options) {
  const RowWriter rows(subject, outline, options);
  for (SceneNode& node : outline.nodes)
    for (const Side side : kBothSides) {
      Caption& caption = node.captions[side];
      caption.repeats = node.repeats;
      if (node.shown[side] && node.standsForOp() && !node.isSmall() && !node.isBare()) {
        caption.mainOp = node.op;
        caption.role =
            node.isOpen ? model::Role::Plumbing : ownRoleOf(subject.snapshots[side].op(node.op));
      }
    }
  describeClosedBoxes(outline, subject);
  for (SceneNode& node : outline.nodes) {
    for (const Side side : kBothSides)
      dropIdleRows(node, side, subject.snapshots[side]);
    rows.write(node);
  }
  shortenArguments(outline.nodes, subject);
  shortenScopes(outline.nodes);
  chooseHues(outline.nodes, subject);
}

} // namespace passwalk
