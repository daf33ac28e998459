#include "core/client/view/scene/Slots.h"

#include "core/client/view/layout/Cache.h"
#include "core/client/view/scene/Pairing.h"
#include "core/common/support/Status.h"

#include <cmath>

namespace passwalk {
namespace {

using layout::kNone;

/// The graph in which each pair of nodes is one slot, and the edges that then coincide are one.
class SlotGraph {
public:
  SlotGraph(const Scene& scene, const layout::Graph& graph, std::vector<uint32_t> partners)
      : scene_(scene), graph_(graph), partners_(std::move(partners)), slots_(partners_.size()),
        hasChildren_(partners_.size()) {
    for (const layout::Node& node : graph.nodes)
      if (node.parent != kNone)
        hasChildren_[node.parent] = true;
    mergeNodes();
    mergeEdges();
  }

  const layout::Graph& merged() const { return merged_; }

  /// Lets a slot start where the previous drawing had its other box.
  void passHintsOn(layout::Cache& memory) const {
    for (uint32_t index = 0; index < slots_.size(); ++index)
      if (const auto hint = memory.nodes.find(graph_.nodes[index].key);
          partners_[index] != kNone && hint != memory.nodes.end()) {
        const auto place = hint->second;
        memory.nodes.try_emplace(merged_.nodes[slots_[index]].key, place);
      }
  }

  /// Turns a drawing of the slots into one of the scene's nodes.
  layout::Drawing unpack(const layout::Drawing& drawing) const {
    layout::Drawing whole{.bounds = drawing.bounds};
    for (uint32_t index = 0; index < slots_.size(); ++index) {
      Rect& box = whole.boxes.emplace_back(drawing.boxes[slots_[index]]);
      if (isInOpenSlot(index)) {
        box.x += std::round((box.w - graph_.nodes[index].width) / 2);
        box.w = graph_.nodes[index].width;
      }
      if (partners_[index] != kNone && !hasChildren_[index])
        box.h = graph_.nodes[index].height;
    }
    for (uint32_t index = 0; index < graph_.edges.size(); ++index) {
      layout::Route& route = whole.routes.emplace_back(drawing.routes[mergedEdges_[index]]);
      const uint32_t from = graph_.edges[index].from;
      if (const double room = drawing.boxes[slots_[from]].h - whole.boxes[from].h; room > 0) {
        route.points.insert(route.points.begin(), route.points.front() - Point{0, room});
        route.gap += route.gap > 0;
      }
    }
    return whole;
  }

private:
  /// Such a box keeps its own size, at the top of the slot.
  bool isInOpenSlot(uint32_t index) const {
    return partners_[index] != kNone && !hasChildren_[index] && hasChildren_[partners_[index]];
  }

  void mergeNodes() {
    for (uint32_t index = 0; index < slots_.size(); ++index) {
      const uint32_t partner = partners_[index];
      if (partner < index) {
        slots_[index] = slots_[partner];
        continue;
      }
      // The next step has only the later box, so the slot is known by that.
      const bool isLater = partner == kNone || scene_.nodes[index].shown.after;
      slots_[index] = merged_.nodes.size();
      layout::Node& slot = merged_.nodes.emplace_back(graph_.nodes[isLater ? index : partner]);
      const uint32_t parent = graph_.nodes[index].parent;
      slot.parent = parent == kNone ? kNone : slots_[parent];
      if (partner != kNone) {
        slot.width = std::max(graph_.nodes[index].width, graph_.nodes[partner].width);
        slot.height = std::max(graph_.nodes[index].height, graph_.nodes[partner].height);
      }
    }
  }

  layout::Port portInSlot(uint32_t index, layout::Port port) const {
    const double width = graph_.nodes[index].width;
    return isInOpenSlot(index)
               ? layout::Port{.offset = static_cast<float>(port.along(width) - width / 2)}
               : port;
  }

  void mergeEdges() {
    using Spot = std::tuple<uint32_t, float, float>;
    // A port of a slot has the trunk of the first of its two boxes that uses it.
    absl::flat_hash_map<Spot, const layout::Edge*> firstAtPort;
    absl::flat_hash_map<std::tuple<uint32_t, Spot, bool>, uint32_t> known;
    for (const layout::Edge& given : graph_.edges) {
      layout::Edge edge = given;
      edge.from = slots_[given.from];
      edge.to = slots_[given.to];
      edge.fromPort = portInSlot(given.from, given.fromPort);
      edge.toPort = portInSlot(given.to, given.toPort);
      const layout::Edge& first =
          *firstAtPort.try_emplace({edge.from, edge.fromPort.share, edge.fromPort.offset}, &given)
               .first->second;
      if (first.from != given.from)
        edge.trunk = first.trunk;
      const auto [entry, isNew] = known.try_emplace(
          {edge.trunk, {edge.to, edge.toPort.share, edge.toPort.offset}, edge.closesLoop},
          merged_.edges.size());
      if (isNew)
        merged_.edges.push_back(edge);
      layout::Edge& kept = merged_.edges[entry->second];
      kept.labelWidth = std::max(kept.labelWidth, edge.labelWidth);
      kept.prefersStubs &= edge.prefersStubs;
      mergedEdges_.push_back(entry->second);
    }
  }

  const Scene& scene_;
  const layout::Graph& graph_;
  std::vector<uint32_t> partners_;
  std::vector<uint32_t> slots_;
  std::vector<bool> hasChildren_;
  std::vector<uint32_t> mergedEdges_;
  layout::Graph merged_;
};

} // namespace

absl::StatusOr<layout::Drawing> layOutInSlots(const Scene& scene, const layout::Graph& graph,
                                              const ViewOptions& options, const Task& task,
                                              layout::Cache* memory) {
  if (options.overlay || !hasGhosts(scene))
    return layout::layOut(graph, options.layout, task, memory);
  layout::Graph nested = graph;
  std::vector<uint32_t> partners = pairReplacedNodes(scene, nested);
  if (enterNewRegions(scene, partners, nested))
    partners = pairReplacedNodes(scene, nested);
  const SlotGraph slots(scene, nested, std::move(partners));
  if (memory)
    slots.passHintsOn(*memory);
  ASSIGN_OR_RETURN(auto drawing, layout::layOut(slots.merged(), options.layout, task, memory));
  return slots.unpack(drawing);
}

bool hasGhosts(const Scene& scene) {
  return std::ranges::any_of(
      scene.nodes, [](const SceneNode& node) { return node.shown.before && !node.shown.after; });
}

} // namespace passwalk
