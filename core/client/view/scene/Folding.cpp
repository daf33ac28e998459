// A box is open if the user opened it, if it holds what the step or the user points at, or if the
// page has room for it. The page is filled first and without regard to the step, so that it looks
// the same from step to step.

#include "core/client/view/scene/Folding.h"

#include "core/client/view/model/Regions.h"
#include "core/client/view/model/ScopePath.h"
#include "core/client/view/scene/Focus.h"
#include "core/client/view/scene/Remarks.h"
#include "core/common/support/Strings.h"

#include <cassert>
#include <queue>

namespace passwalk {
namespace {

using Kind = SceneNode::Kind;
using layout::kNone;

/// A graph of up to this many boxes is drawn in full, and a still smaller one even with its calls
/// open.
constexpr size_t kMostBoxesInFull = 80;
constexpr size_t kMostBoxesWithOpenCalls = 30;
/// A larger one opens its main boxes up to this many, and further only while it shows little, or
/// one box hides most of it.
constexpr size_t kBoxesOnPage = 36;
constexpr size_t kFewestBoxes = 9;
constexpr size_t kMostBoxes = 110;
/// A box is one of the main ones if it holds this share of the work.
constexpr double kShareOfMainBox = 0.15;
/// A backward pass has twice the work of the forward pass, and only mirrors it.
constexpr double kWeightOfBackwardPass = 0.2;
/// A block with more ops than this starts folded, unless the whole graph is small.
constexpr size_t kLongestOpenListing = 14;

struct Contents {
  /// All ops that the node stands for, with its own.
  PerSide<uint32_t> ops;
  std::vector<uint32_t> children;
  /// These count the closed boxes inside if all were open, and the contractions among them.
  uint32_t boxes = 0;
  uint32_t contractions = 0;
  uint32_t companion = kNone;
  bool holdsRevealed = false;
  bool holdsKept = false;
};

bool isRepeat(const SceneNode& node) {
  return node.group && node.group->kind == model::Group::Kind::Repeat;
}

bool isBackwardPass(const SceneNode& node) {
  return node.group && (node.group->name.starts_with(model::kBackward) ||
                        node.group->name.starts_with("gradient"));
}

class Folder {
public:
  Folder(Outline& outline, const Subject& subject, const ViewOptions& options)
      : outline_(outline), nodes_(outline.nodes), subject_(subject), options_(options),
        contents_(nodes_.size()), isOnPage_(nodes_.size()), mergedInto_(nodes_.size(), kNone) {}

  std::vector<PerSide<uint32_t>> run() {
    sumUp();
    if (!nodes_.empty() && !options_.expandAll && !outline_.isPartial)
      fillPage();
    for (uint32_t index = 0; index < nodes_.size(); ++index)
      decide(index);
    for (uint32_t index = 0; index < nodes_.size(); ++index)
      if (nodes_[index].isOpen && isRepeat(nodes_[index]))
        mergeClosedInstances(index);
    return dropHidden();
  }

private:
  const Op& opOf(const SceneNode& node) const {
    return subject_.snapshots[node.latestSide()].op(node.op);
  }

  /// Returns whether the caption of the closed box says all that is inside.
  bool isCoveredByCaption(const SceneNode& node) const {
    return node.kind == Kind::Region && std::ranges::all_of(kBothSides, [&](Side side) {
             return !node.shown[side] || !combinerOf(subject_.snapshots[side], node.op).empty();
           });
  }

  void markHolders(std::span<const OpId> ops, bool Contents::* flag) {
    for (const OpId id : ops)
      for (const Side side : kBothSides)
        if (const auto found = outline_.nodeOfOp[side].find(id);
            found != outline_.nodeOfOp[side].end()) {
          const SceneNode& node = nodes_[found->second];
          for (uint32_t index = node.isListed ? found->second : node.parent;
               index != kNone && !std::exchange(contents_[index].*flag, true);)
            index = nodes_[index].parent;
        }
  }

  void sumUp() {
    markHolders(options_.lit, &Contents::holdsRevealed);
    markHolders({&options_.revealed, 1}, &Contents::holdsRevealed);
    markHolders(keptOps(options_), &Contents::holdsKept);
    for (const Side side : kBothSides)
      for (const auto& [op, node] : outline_.nodeOfOp[side])
        ++contents_[node].ops[side];
    for (uint32_t index = 0; index < nodes_.size(); ++index)
      if (const uint32_t parent = nodes_[index].parent; parent != kNone) {
        assert(parent < index && "a parent must come before its children");
        contents_[parent].children.push_back(index);
      }
    for (uint32_t index = nodes_.size(); index-- > 0;) {
      SceneNode& node = nodes_[index];
      Contents& own = contents_[index];
      if (!options_.expandAll && !outline_.isPartial) {
        if (own.children.empty() || isCoveredByCaption(node))
          own.boxes = 1 + node.captions[node.latestSide()].rows.size() / 8;
        else
          own.boxes += argumentBoxesOf(node);
        own.contractions +=
            node.standsForOp() && model::roleOf(opOf(node)) == model::Role::Contraction;
        node.holdsChanges |= callsChangedFunction(node);
      }
      own.companion = companionOf(index);
      if (node.parent == kNone)
        continue;
      Contents& holder = contents_[node.parent];
      holder.boxes += own.boxes;
      holder.contractions += own.contractions;
      for (const Side side : kBothSides)
        holder.ops[side] += own.ops[side];
      nodes_[node.parent].holdsChanges |= node.holdsChanges || node.status != Status::Unchanged ||
                                          node.frameStatus != Status::Unchanged;
    }
  }

  std::span<const OpId> calleesOf(const SceneNode& node, Side side) const {
    return node.kind == Kind::Region && outline_.models[side]
               ? outline_.models[side]->calls().calleesOf(node.op)
               : std::span<const OpId>();
  }

  /// A call that is not the host of its function must still show that the function changed.
  bool callsChangedFunction(const SceneNode& node) {
    const std::span callees = calleesOf(node, node.latestSide());
    if (callees.empty())
      return false;
    if (!changedFunctions_) {
      changedFunctions_.emplace();
      for (const Change& change : subject_.changes)
        for (const Side side : kBothSides)
          if (subject_.snapshots[side].find(change.op))
            changedFunctions_->insert(
                {change.op, outline_.models[side]->calls().functionOf(change.op)});
    }
    return std::ranges::any_of(callees, [&](OpId id) { return changedFunctions_->contains(id); });
  }

  uint32_t argumentBoxesOf(const SceneNode& node) const {
    uint32_t count = 0;
    if (node.kind == Kind::Region || node.kind == Kind::Block) {
      const Op& op = opOf(node);
      if ((node.kind == Kind::Block) != (op.blocks.size() > 1) || node.index >= op.blocks.size())
        return 0;
      const Block& block = op.blocks[node.index];
      for (uint32_t i = 0; i < block.argumentCount; ++i)
        count += !outline_.rowArguments.contains({node.op, block.firstArgument + i});
    }
    return count;
  }

  std::optional<bool> choiceFor(uint32_t index) const {
    const auto choice = options_.folds.find(nodes_[index].key);
    return choice == options_.folds.end() ? std::nullopt : std::optional(!choice->second);
  }

  /// Returns the child that opens with its parent: the only one, the first of a repeat, or the
  /// largest of the bodies of a loop or a conditional.
  uint32_t companionOf(uint32_t index) const {
    const std::vector<uint32_t>& children = contents_[index].children;
    const SceneNode& node = nodes_[index];
    auto found = children.size() == 1 ? children.begin() : children.end();
    if (isRepeat(node))
      found = std::ranges::find_if(children, [&](uint32_t child) { return nodes_[child].group; });
    else if (node.kind == Kind::Region &&
             (isCall(node) ||
              (opOf(node).blocks.size() > 1 && !model::hasControlFlowGraph(opOf(node)))))
      found = std::ranges::max_element(children, {},
                                       [&](uint32_t child) { return contents_[child].boxes; });
    return found == children.end() || contents_[*found].children.empty() ||
                   isCoveredByCaption(nodes_[*found])
               ? kNone
               : *found;
  }

  bool isCall(const SceneNode& node) const {
    return node.kind == Kind::Region && opOf(node).blocks.empty();
  }

  /// Returns whether a box with that share of the work opens, if the page then has `more` boxes.
  bool fits(const SceneNode& node, double share, size_t boxes, size_t more) const {
    if (node.parent == kNone || (more <= kMostBoxes && (boxes < kFewestBoxes || share > 0.85)))
      return true;
    const bool hasLittle = boxes < 2 * kFewestBoxes;
    if (subject_.isSummary && node.kind == Kind::Region && node.shown.before != node.shown.after &&
        share >= kShareOfMainBox)
      return more <= kMostBoxes;
    // Where most ops are replaced, a summary's open boxes would show two graphs on top of each
    // other.
    if (subject_.isSummary && node.group && node.group->kind != model::Group::Kind::Scope)
      return false;
    // A found group is there only because its ops would be too many.
    if (node.group && node.group->kind == model::Group::Kind::Found)
      return hasLittle && share >= kShareOfMainBox && more <= kBoxesOnPage;
    if (contents_.front().boxes <= (isCall(node) ? kMostBoxesWithOpenCalls : kMostBoxesInFull))
      return true;
    return share >= kShareOfMainBox &&
           more <= (hasLittle && share > 2 * kShareOfMainBox ? kMostBoxesInFull : kBoxesOnPage);
  }

  /// Opens the heaviest boxes first. Work is measured in contractions where there are any, so that
  /// an optimizer's many small ops do not pass for the model.
  void fillPage() {
    const Contents& all = contents_.front();
    const auto shareOf = [&](uint32_t index) {
      const Contents& own = contents_[index];
      const double ofBoxes = static_cast<double>(own.boxes) / all.boxes;
      const double ofWork =
          all.contractions > 0 ? (own.contractions + ofBoxes) / (all.contractions + 1) : ofBoxes;
      // A region that a pass has made may be all that one side of its summary has.
      return subject_.isSummary && nodes_[index].kind == Kind::Region ? std::max(ofWork, ofBoxes)
                                                                      : ofWork;
    };
    std::priority_queue<std::pair<double, uint32_t>> waiting;
    waiting.emplace(1, ~0U);
    for (size_t boxes = 1; !waiting.empty();) {
      const auto [share, inverse] = waiting.top();
      waiting.pop();
      std::vector<uint32_t> chain{~inverse};
      size_t more = boxes;
      for (uint32_t index = ~inverse; index != kNone;) {
        more += (isRepeat(nodes_[index]) ? 2 : contents_[index].children.size()) - 1 +
                argumentBoxesOf(nodes_[index]);
        if (index = contents_[index].companion; index != kNone)
          chain.push_back(index);
      }
      if (!fits(nodes_[~inverse], share, boxes, more))
        continue;
      boxes = more;
      for (const uint32_t index : chain) {
        isOnPage_[index] = true;
        if (!isRepeat(nodes_[index]))
          for (const uint32_t child : contents_[index].children)
            if (child != contents_[index].companion && !contents_[child].children.empty() &&
                !isCoveredByCaption(nodes_[child]))
              waiting.emplace(share / shareOf(~inverse) * shareOf(child) *
                                  (isBackwardPass(nodes_[child]) ? kWeightOfBackwardPass : 1),
                              ~child);
      }
    }
  }

  bool isPointedAt(uint32_t index) const {
    const SceneNode& node = nodes_[index];
    // The body of an op that comes or goes as a whole has nothing to add to its caption.
    const bool isWholeChange = node.status == Status::Added || node.status == Status::Removed;
    return contents_[index].holdsKept || (node.holdsChanges && !subject_.isSummary &&
                                          !(isWholeChange && isCoveredByCaption(node)));
  }

  /// An instance that is opened for a reason of its own takes the place of the first.
  bool opensWithParent(uint32_t index) const {
    const uint32_t parent = nodes_[index].parent;
    return parent != kNone && contents_[parent].companion == index &&
           std::ranges::none_of(contents_[parent].children, [&](uint32_t other) {
             return other != index && nodes_[other].group &&
                    (contents_[other].holdsRevealed ||
                     choiceFor(other).value_or(isPointedAt(other)));
           });
  }

  void decide(uint32_t index) {
    SceneNode& node = nodes_[index];
    const Contents& own = contents_[index];
    if (node.isListed) {
      const bool isShort = node.captions[node.latestSide()].rows.size() <= kLongestOpenListing ||
                           contents_.front().boxes <= kBoxesOnPage;
      node.isListed = own.holdsRevealed || choiceFor(index).value_or(
                                               isShort || outline_.isPartial || isPointedAt(index));
      node.isFolded = !node.isListed;
      if (node.isFolded)
        for (const Side side : kBothSides)
          node.captions[side].rows.clear();
    } else if (own.children.empty()) {
      node.isFolded = node.kind == Kind::Region &&
                      (outline_.isPartial || !calleesOf(node, node.latestSide()).empty());
    } else {
      const bool isInstance = node.parent != kNone && isRepeat(nodes_[node.parent]);
      node.isOpen = options_.expandAll || own.holdsRevealed ||
                    choiceFor(index).value_or(
                        (outline_.isPartial && !isCoveredByCaption(node)) || isPointedAt(index) ||
                        (isOnPage_[index] && !isInstance) || opensWithParent(index));
      node.isFolded = !node.isOpen;
    }
  }

  /// The instances between two open ones are one box, which opens to the first of them.
  void mergeClosedInstances(uint32_t repeat) {
    std::vector<uint32_t> instances = contents_[repeat].children;
    std::erase_if(instances, [&](uint32_t index) { return !nodes_[index].group; });
    std::ranges::sort(instances, {}, [&](uint32_t index) { return nodes_[index].group->ordinal; });
    auto from = instances.begin();
    if (std::ranges::none_of(instances, [&](uint32_t index) { return nodes_[index].isOpen; }))
      from += !instances.empty();
    for (auto to = from; from != instances.end(); from = std::max(to, from + 1)) {
      SceneNode& first = nodes_[*from];
      to = std::find_if(from, instances.end(), [&](uint32_t index) {
        return nodes_[index].isOpen || nodes_[index].shown != first.shown;
      });
      if (to - from < 2)
        continue;
      first.repeats = to - from;
      for (const Side side : kBothSides)
        first.captions[side].title = nodes_[repeat].captions[side].title;
      for (const uint32_t index : std::span(from + 1, to)) {
        mergedInto_[index] = *from;
        first.holdsChanges |= nodes_[index].holdsChanges;
        for (const Side side : kBothSides)
          contents_[*from].ops[side] += contents_[index].ops[side];
      }
    }
  }

  PerSide<uint32_t> heldOpsOf(uint32_t index) const {
    const SceneNode& node = nodes_[index];
    PerSide<uint32_t> held;
    for (const Side side : kBothSides) {
      if (!node.shown[side])
        continue;
      // An island and its yield are counted with the op that they frame.
      const uint32_t own = node.frame != kNoOp ? 3 : node.standsForOp();
      held[side] = contents_[index].ops[side] - std::min(own, contents_[index].ops[side]);
      if (const std::span callees = calleesOf(node, side); !callees.empty()) {
        held[side] = 0;
        for (const OpId callee : callees)
          held[side] += outline_.models[side]->calls().opsOf(callee).size();
      }
    }
    return held;
  }

  std::vector<PerSide<uint32_t>> dropHidden() {
    // This maps each node to its new number, or to that of the folded box that hides it.
    std::vector<uint32_t> representative(nodes_.size(), kNone);
    std::vector<bool> isKept(nodes_.size());
    std::vector<PerSide<uint32_t>> heldOps;
    for (uint32_t index = 0; index < nodes_.size(); ++index)
      if (const uint32_t parent = nodes_[index].parent;
          (parent == kNone || (isKept[parent] && nodes_[parent].isOpen)) &&
          mergedInto_[index] == kNone) {
        isKept[index] = true;
        representative[index] = heldOps.size();
        heldOps.push_back(heldOpsOf(index));
      }
    if (heldOps.size() == nodes_.size())
      return heldOps;

    for (const Side side : kBothSides)
      absl::erase_if(outline_.blocks[side], [&](const auto& entry) {
        return !isKept[entry.first.first] || !nodes_[entry.first.first].isOpen;
      });
    for (uint32_t index = 0; index < nodes_.size(); ++index) {
      SceneNode& node = nodes_[index];
      if (!isKept[index]) {
        const uint32_t merged = mergedInto_[index];
        representative[index] =
            representative[merged != kNone && isKept[merged] ? merged : node.parent];
        continue;
      }
      if (node.parent != kNone)
        node.parent = representative[node.parent];
      if (representative[index] != index)
        nodes_[representative[index]] = std::move(node);
    }
    nodes_.resize(heldOps.size());
    for (const Side side : kBothSides) {
      for (auto& [op, node] : outline_.nodeOfOp[side])
        node = representative[node];
      for (const auto& [place, node] : std::exchange(outline_.blocks[side], {}))
        outline_.blocks[side][{representative[place.first], place.second}] = representative[node];
    }
    return heldOps;
  }

  Outline& outline_;
  std::vector<SceneNode>& nodes_;
  const Subject& subject_;
  const ViewOptions& options_;
  std::vector<Contents> contents_;
  std::vector<bool> isOnPage_;
  /// This has for a closed instance of a repeat the one whose box it shares.
  std::vector<uint32_t> mergedInto_;
  std::optional<absl::flat_hash_set<OpId>> changedFunctions_;
};

} // namespace

std::vector<PerSide<uint32_t>> foldBoxes(Outline& outline, const Subject& subject,
                                         const ViewOptions& options) {
  return Folder(outline, subject, options).run();
}

} // namespace passwalk
