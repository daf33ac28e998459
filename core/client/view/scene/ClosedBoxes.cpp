#include "core/client/view/scene/ClosedBoxes.h"

#include "core/client/view/model/Regions.h"
#include "core/client/view/scene/Captions.h"
#include "core/client/view/scene/Crossing.h"
#include "core/client/view/scene/OpCensus.h"
#include "core/client/view/scene/Parameters.h"
#include "core/client/view/scene/Remarks.h"
#include "core/client/view/scene/RowText.h"
#include "core/client/view/scene/TextColumns.h"
#include "core/common/support/Strings.h"

#include <llvm/Support/MathExtras.h>

#include <ranges>

namespace passwalk {
namespace {

using Kind = SceneNode::Kind;
using model::Role;

/// What one closed box hides on one side.
struct Findings {
  OpCensus census;
  uint64_t ops = 0;
  WeightTally weights;
  /// This has the shape of the main op's weight.
  const Value* kernel = nullptr;
  Crossing in;
  Crossing out;
  bool isComplete = true;
  /// A glance does not look for weights.
  bool hasWeights = true;

  void add(const Findings& callee) {
    census.add(callee.census);
    ops = llvm::SaturatingAdd(ops, callee.ops);
  }
};

/// A node with repeats is a whole repeat, or a run of its instances.
const model::Group* repeatOf(const SceneNode& node) {
  return node.group->kind == model::Group::Kind::Repeat ? node.group : node.group->parent;
}

using FindingsOfNodes = absl::flat_hash_map<uint32_t, Findings>;

/// Looks into the closed boxes of an outline that has all ops.
class WholeSurvey {
public:
  WholeSurvey(const Outline& outline, const model::Model& model, Side side, FindingsOfNodes& boxes)
      : outline_(outline), model_(model), snapshot_(model.snapshot()), side_(side), boxes_(boxes),
        positions_(snapshot_.idLimit()), index_(model) {}

  void run() {
    countCallees();
    for (uint32_t position = 0; const OpId id : outline_.ops[side_])
      positions_[indexOf(id)] = position++;
    for (const OpId id : outline_.ops[side_])
      if (const uint32_t node = nodeOf(id); node != layout::kNone)
        visit(id, node);
    // A single layer is known by the shape of its kernel.
    for (auto& [node, findings] : boxes_)
      if (const std::vector kinds = findings.census.kinds();
          !kinds.empty() && kinds[0].role == Role::Contraction && kinds[0].count == 1)
        findings.kernel = findings.weights.kernelOf(index_, kinds[0].example);
  }

private:
  uint32_t nodeOf(OpId id) const {
    const auto found = outline_.nodeOfOp[side_].find(id);
    return found == outline_.nodeOfOp[side_].end() ? layout::kNone : found->second;
  }

  Findings* findingsAt(uint32_t node) {
    const auto found = boxes_.find(node);
    return found == boxes_.end() ? nullptr : &found->second;
  }

  void addCalleesOf(OpId id, Findings& findings) const {
    for (const OpId callee : model_.calls().calleesOf(id))
      if (const auto found = callees_.find(callee); found != callees_.end())
        findings.add(found->second);
  }

  /// An island around one op, and the terminator of any region, are only syntax.
  void count(OpId id, Findings& findings) const {
    const Op& op = snapshot_.op(id);
    if (op.isTerminator || model::wrappedOp(snapshot_, id) != kNoOp)
      return;
    ++findings.ops;
    if (!model_.weights().isPrepared(id))
      findings.census.add(id, op);
    addCalleesOf(id, findings);
  }

  void countCallees() {
    for (const auto& function : std::views::reverse(model_.calls().functions())) {
      if (function.calls.empty())
        continue;
      Findings findings;
      for (const OpId id : function.ops)
        count(id, findings);
      callees_[function.id] = std::move(findings);
    }
  }

  void visit(OpId id, uint32_t index) {
    const SceneNode& node = outline_.nodes[index];
    const Op& op = snapshot_.op(id);
    Findings* findings = findingsAt(index);
    const auto isHidden = [&](OpId holder) {
      return nodeOf(holder) == index && (holder != node.op || !callees_.contains(holder));
    };
    // A callee inside the box is counted at each of its calls.
    const auto isHiddenCallee = [&](OpId each) {
      return callees_.contains(each) && isHidden(each);
    };
    const bool isOwnOp = node.standsForOp() && (id == node.op || id == node.frame);
    if (findings &&
        (isOwnOp || (!isHiddenCallee(id) && !isHiddenCallee(model_.calls().functionOf(id))))) {
      if (isOwnOp)
        visitOwnOp(id, *findings);
      else
        count(id, *findings);
      findings->weights.add(index_, id, instanceAround(id, node), isHidden);
    }
    if (model_.weights().isPrepared(id))
      return;

    const int64_t position = positions_[indexOf(id)];
    const bool returns = op.isTerminator && snapshot_.parent(id) == model_.calls().functionOf(id);
    for (const ValueRef operand : op.operands) {
      if (!snapshot_.find(operand.owner) || model_.weights().isPrepared(operand))
        continue;
      const Value& value = snapshot_.value(operand);
      const uint32_t source = nodeOf(operand.owner);
      if (source == index) {
        if (findings && returns && node.standsForOp() && snapshot_.parent(id) == node.op)
          findings->out.offer(value, {}, returns);
        continue;
      }
      if (findings)
        findings->in.offer(value, {-position});
      // The main output goes to a neighbour, while what a backward pass needs goes far away. Among
      // equals it is the one that is made last, and then the one that is used first.
      if (Findings* producer = findingsAt(source))
        producer->out.offer(
            value, {boxAround(source, index), positions_[indexOf(operand.owner)], -position},
            returns);
    }
  }

  /// Returns the innermost node that holds both, which is the greater the deeper it lies, or -1 if
  /// they are far apart.
  int64_t boxAround(uint32_t one, uint32_t other) const {
    constexpr int kMostLevels = 32;
    for (int level = 0; level < kMostLevels && std::max(one, other) != layout::kNone; ++level) {
      if (one == other)
        return one;
      uint32_t& later = one > other ? one : other;
      later = outline_.nodes[later].parent;
    }
    return -1;
  }

  const model::Group* instanceAround(OpId id, const SceneNode& node) const {
    if (node.repeats <= 1)
      return nullptr;
    const model::Group* repeat = repeatOf(node);
    for (; id != kRootOp; id = snapshot_.parent(id))
      for (const model::Group* group = outline_.model->grouping().groupOf(id); group;
           group = group->parent)
        if (group->parent == repeat)
          return group;
    return nullptr;
  }

  void visitOwnOp(OpId id, Findings& findings) const {
    addCalleesOf(id, findings);
    const Op& op = snapshot_.op(id);
    if (!op.symbolName().empty())
      for (uint32_t argument = op.resultCount; argument < op.values.size(); ++argument)
        if (!model_.weights().isPrepared(ValueRef{id, argument}))
          findings.in.offer(op.values[argument]);
  }

  const Outline& outline_;
  const model::Model& model_;
  const Snapshot& snapshot_;
  Side side_;
  FindingsOfNodes& boxes_;
  std::vector<uint32_t> positions_;
  WeightIndex index_;
  absl::flat_hash_map<OpId, Findings> callees_;
};

/// Looks at the first ops of a region, so that the picture of a step costs what it shows.
void glanceInto(const Snapshot& snapshot, const SceneNode& node, Findings& findings) {
  constexpr size_t kMostOpsSeen = 200;
  findings.isComplete = node.standsForOp();
  findings.hasWeights = false;
  if (!node.standsForOp())
    return;
  const Op& own = snapshot.op(node.op);
  for (const ValueRef operand : own.operands)
    findings.in.offer(snapshot.value(operand));
  for (const Value& result : own.results())
    findings.out.offer(result);
  std::vector<OpId> waiting{snapshot.place(node.op).firstChild};
  for (size_t seen = 0; !waiting.empty();) {
    const OpId id = waiting.back();
    waiting.pop_back();
    if (id == kNoOp)
      continue;
    if (++seen > kMostOpsSeen) {
      findings.isComplete = false;
      return;
    }
    if (const Op& op = snapshot.op(id);
        !op.isTerminator && model::wrappedOp(snapshot, id) == kNoOp) {
      ++findings.ops;
      findings.census.add(id, op);
    }
    waiting.insert(waiting.end(), {snapshot.place(id).next, snapshot.place(id).firstChild});
  }
}

/// Returns the first of the texts that fits in a line, or else the last, cut short.
std::string firstFitting(std::initializer_list<std::string> texts) {
  for (const std::string& text : texts)
    if (columnsOf(text) <= kLongestDetail)
      return text;
  return cutToFit(std::data(texts)[texts.size() - 1], kLongestDetail);
}

std::string lineOfShapes(const Findings& findings, uint32_t repeats) {
  // Where so many tensors pass, as in an optimizer's update, no one of them is the main one.
  constexpr size_t kMostWithMainOne = 8;
  if (std::min(findings.in.size(), findings.out.size()) > kMostWithMainOne * repeats)
    return cat(withCommas(findings.in.size()), " → ", counted(findings.out.size(), "tensor"));
  const std::string in = findings.in.text();
  const std::string out = findings.out.text();
  if (in.empty() || out.empty())
    return firstFitting({!in.empty() ? in + " in" : !out.empty() ? out + " out" : ""});
  return firstFitting({cat(in, " → ", out), in == out ? cat(in, " → same") : cat("… → ", out)});
}

std::string joinedByDot(std::string_view one, std::string_view other) {
  return cat(one, one.empty() || other.empty() ? "" : " · ", other);
}

/// Returns "7 dot_general · 218M parameters". Failing that, weights or ops give the size.
std::string lineOfWork(const Caption& caption, const Findings& findings, const OpCensus::Kind* main,
                       const Snapshot& snapshot) {
  std::string name(main ? model::shortName(snapshot.op(main->example)) : "");
  const WeightCount count = findings.weights.count();
  const uint64_t parameters = count.parameters.value_or(0);
  constexpr size_t kTellingLetters = 12;
  // A title that was made from the ops has said the name already, perhaps cut short, and a little
  // arithmetic on integers says nothing about the rest.
  if (caption.title.find(name.substr(0, kTellingLetters)) != std::string::npos ||
      (main && main->role <= Role::Arithmetic && !main->isOnFloats &&
       main->count < findings.ops / 3))
    name.clear();
  const std::string work =
      !name.empty() && findings.isComplete && caption.repeats == 1 && main->count > 1
          ? cat(roundedCount(main->count), ' ', name)
          : name;
  if (parameters == 0) {
    const std::string size = !count.weights.empty() ? counted(count.weights.size(), "weight")
                             : findings.isComplete  ? counted(findings.ops, "op")
                                                    : "";
    return firstFitting({joinedByDot(work, size), joinedByDot(name, size), name});
  }
  const std::string size =
      caption.repeats > 1 && findings.weights.splitsInto(caption.repeats)
          ? cat(caption.repeats, " × ", roundedCount(parameters / caption.repeats))
          : roundedCount(parameters);
  const std::string brief = size + " params";
  const std::string layer =
      findings.kernel ? std::string(trimmed(cat(name, ' ', shapeOf(*findings.kernel)))) : work;
  return firstFitting({joinedByDot(layer, size + " parameters"), joinedByDot(layer, brief),
                       joinedByDot(work, size + " parameters"), joinedByDot(work, brief),
                       joinedByDot(cutToFit(name, kLongestDetail - 3 - columnsOf(brief)), brief)});
}

void writeFindings(Caption& caption, const Findings& findings, const ChangeCounts& changes,
                   const Snapshot& snapshot) {
  const std::vector<OpCensus::Kind> kinds = findings.census.kinds();
  const OpCensus::Kind* main =
      !kinds.empty() && kinds.front().role > Role::Plumbing ? &kinds.front() : nullptr;
  Inside inside{.changes = changes};
  const OpCensus::Kind* collective = nullptr;
  if (findings.isComplete) {
    inside.ops = findings.ops;
    if (findings.hasWeights)
      inside.parameters = findings.weights.count().parameters;
    for (const OpCensus::Kind& kind : kinds) {
      inside.kinds.emplace_back(kind.name, kind.count);
      if (kind.role == Role::Collective) {
        inside.collectives += kind.count;
        collective = &kind;
      }
    }
  }
  if (main && (caption.role == Role::Plumbing || main->role >= Role::Collective))
    std::tie(caption.mainOp, caption.role) = std::pair(main->example, main->role);

  // What the box said of its own op, such as the bounds of a loop, stays as its first line.
  std::vector<std::string> lines{caption.remark, lineOfShapes(findings, caption.repeats),
                                 lineOfWork(caption, findings, main, snapshot), ""};
  if (collective && (collective != main || collective->count < inside.collectives))
    lines.back() = collective->count < inside.collectives
                       ? counted(inside.collectives, "collective")
                       : cat(withCommas(collective->count), ' ',
                             model::shortName(snapshot.op(collective->example)));
  std::erase(lines, "");
  if (lines.size() > 3)
    lines = {lines[1], lines[2], firstFitting({joinedByDot(lines[0], lines[3])})};
  if (!lines.empty()) {
    lines.resize(3);
    std::tie(caption.detail, caption.remark, caption.note) = std::tie(lines[0], lines[1], lines[2]);
  }
  caption.inside = std::make_shared<const Inside>(std::move(inside));
}

/// A box whose caption says all that its region does is drawn as a plain op.
bool hidesOps(const SceneNode& node, const Subject& subject) {
  return node.isFolded &&
         (node.kind != Kind::Region || (node.holdsChanges && node.status == Status::Unchanged) ||
          combinerOf(subject.snapshots[node.latestSide()], node.op).empty());
}

} // namespace

void describeClosedBoxes(Outline& outline, const Subject& subject) {
  absl::flat_hash_map<uint32_t, ChangeCounts> changes;
  for (uint32_t index = 0; index < outline.nodes.size(); ++index)
    if (hidesOps(outline.nodes[index], subject))
      changes[index];
  if (changes.empty())
    return;
  for (const Change& change : subject.changes) {
    const Side side = change.removed ? Side::Before : Side::After;
    if (const auto node = outline.nodeOfOp[side].find(change.op);
        node != outline.nodeOfOp[side].end() && changes.contains(node->second))
      changes[node->second].add(change);
  }

  for (const Side side : kBothSides) {
    FindingsOfNodes boxes;
    for (const auto& [index, counts] : changes)
      if (outline.nodes[index].shown[side])
        boxes[index];
    if (outline.models[side] && !boxes.empty())
      WholeSurvey(outline, *outline.models[side], side, boxes).run();
    for (auto& [index, findings] : boxes) {
      SceneNode& node = outline.nodes[index];
      if (!outline.models[side])
        glanceInto(subject.snapshots[side], node, findings);
      if (node.repeats > 1 && repeatOf(node)->variesInShape)
        node.captions[side].remark = "shapes differ";
      writeFindings(node.captions[side], findings, changes[index], subject.snapshots[side]);
    }
  }
}

} // namespace passwalk
