// Splits each edge into links between neighbouring layers, by adding the dummy vertices of a
// layered layout: lanes, stubs and turns.

#include "core/client/view/layout/native/Layered.h"

#include <cassert>

namespace passwalk::layout::native {
namespace {

using Kind = Layered::Kind;
using Shape = Layered::Path::Shape;

/// The back edge of a conditional branch has its label where it passes its source.
constexpr double kRoomForCondition = 24;
constexpr size_t kMostSeparateStubs = 5;
constexpr double kStubRowPitch = kStubHeight + 8;

/// A lane that bends is hard to follow, so only the spine is heavier. An input such as a weight can
/// stand anywhere, so its link is lightest.
constexpr float kLaneWeight = 16;
constexpr float kLaneEndWeight = 2;
constexpr float kMainWeight = 3;
constexpr float kLightWeight = 0.5;

class Divider {
public:
  Divider(const FlatGraph& flat, const Ranking& ranking, const std::vector<bool>& isCut)
      : flat_(flat), ranking_(ranking), isCut_(isCut), buses_(findBuses(flat, ranking, isCut)) {
    std::vector<bool> isOnBus(flat.edges.size());
    for (const std::vector<uint32_t>& bus : buses_)
      for (const uint32_t edge : bus)
        isOnBus[edge] = true;
    uint32_t trunkCount = 0;
    for (const FlatGraph::Edge& edge : flat.edges)
      trunkCount = std::max(trunkCount, edge.trunk + 1);
    edgesOfTrunk_ = Lists(trunkCount, flat.edges.size(), [&](uint32_t edge) {
      return isOnBus[edge] ? kNone : flat.edges[edge].trunk;
    });
  }

  Layered run() {
    graph_.vertices.reserve(flat_.nodes.size() + flat_.edges.size());
    graph_.links.reserve(2 * flat_.edges.size());
    for (uint32_t node = 0; node < flat_.nodes.size(); ++node) {
      const FlatGraph::Node& given = flat_.nodes[node];
      graph_.vertices.push_back({given.isBox() ? Kind::Box : Kind::Lane,
                                 given.isBox() ? ranking_.layerOf[node] : kNone, given.width,
                                 given.height, given.hint, 0, given.isOpen});
    }
    for (uint32_t edge = 0; edge < flat_.edges.size(); ++edge)
      if (!isCut_[edge])
        for (const uint32_t end : {flat_.edges[edge].from, flat_.edges[edge].to})
          graph_.vertices[end].layer = ranking_.layerOf[end];
    findFurthestPorts();
    graph_.paths.resize(flat_.edges.size());
    for (uint32_t trunk = 0; trunk < edgesOfTrunk_.size(); ++trunk)
      divideTrunk(edgesOfTrunk_[trunk]);
    for (const std::vector<uint32_t>& bus : buses_)
      divideBus(bus);
    for (const auto& [latch, exit] : ranking_.sequels)
      addSequel(latch, exit);
    addStubs(kDown);
    addStubs(kUp);
    index();
    findAxes();
    return std::move(graph_);
  }

private:
  struct Port {
    uint32_t vertex;
    float offset = 0;
  };

  struct Labelled {
    Port port;
    Direction side;
    float width;
  };

  int64_t spanOf(const FlatGraph::Edge& edge) const {
    return int64_t{ranking_.layerOf[edge.to]} - ranking_.layerOf[edge.from];
  }
  Port sourceOf(const FlatGraph::Edge& edge) const {
    return {edge.from, static_cast<float>(edge.fromX - flat_.nodes[edge.from].width / 2)};
  }
  Port targetOf(const FlatGraph::Edge& edge) const {
    return {edge.to, static_cast<float>(edge.toX - flat_.nodes[edge.to].width / 2)};
  }

  /// Returns the edge of a trunk that runs furthest down without being cut, or null.
  const FlatGraph::Edge* longestWhole(std::span<const uint32_t> edges) const {
    const FlatGraph::Edge* longest = nullptr;
    for (const uint32_t edge : edges)
      if (!isCut_[edge] && spanOf(flat_.edges[edge]) > (longest ? spanOf(*longest) : 0))
        longest = &flat_.edges[edge];
    return longest;
  }

  Port add(const Layered::Vertex& vertex) {
    graph_.vertices.push_back(vertex);
    return {static_cast<uint32_t>(graph_.vertices.size() - 1)};
  }

  void link(Port upper, Port lower, float weight) {
    assert(graph_.vertices[upper.vertex].layer + 1 == graph_.vertices[lower.vertex].layer &&
           "a link joins neighbouring layers");
    graph_.links.push_back({{upper.vertex, lower.vertex}, {upper.offset, lower.offset}, weight});
  }

  /// Adds lanes under `from` down to `lastLayer`, and returns the lowest end.
  Port addLanes(Port from, uint32_t lastLayer, double hint) {
    float weight = kLaneEndWeight;
    for (uint32_t layer = graph_.vertices[from.vertex].layer + 1; layer <= lastLayer; ++layer) {
      const Port lane = add({.kind = Kind::Lane, .layer = layer, .hint = hint});
      link(std::exchange(from, lane), lane, std::exchange(weight, kLaneWeight));
    }
    return from;
  }

  // All edges of a trunk share the lanes of the longest one.
  void divideTrunk(std::span<const uint32_t> edges) {
    const uint32_t firstLane = graph_.vertices.size();
    if (const FlatGraph::Edge* longest = longestWhole(edges))
      addLanes(sourceOf(*longest), ranking_.layerOf[longest->to] - 1, longest->hint);
    uint32_t sourceLabel = kNone;
    for (const uint32_t index : edges) {
      const FlatGraph::Edge& edge = flat_.edges[index];
      const int64_t span = spanOf(edge);
      Layered::Path& path = graph_.paths[index];
      if (isCut_[index]) {
        if (sourceLabel == kNone && !edge.isCutBefore)
          sourceLabel = addLabel(sourceOf(edge), kDown, edge.labelWidth);
        path = {Shape::Cut, sourceLabel,
                edge.isCutAfter ? kNone : addLabel(targetOf(edge), kUp, edge.labelWidth)};
      } else if (span <= 0) {
        path = divideUpward(edge);
      } else if (span == 1) {
        link(sourceOf(edge), targetOf(edge), directWeight(index));
      } else {
        path = {Shape::Downward, firstLane, static_cast<uint32_t>(firstLane + span - 2)};
        link({path.last}, targetOf(edge), kLaneEndWeight);
      }
    }
  }

  void divideBus(std::span<const uint32_t> edges) {
    const FlatGraph::Edge& longest = flat_.edges[edges.front()];
    const Port last = addLanes(sourceOf(longest), ranking_.layerOf[longest.to] - 1, longest.hint);
    link(last, targetOf(longest), kLaneEndWeight);
    for (const uint32_t index : edges) {
      const uint32_t first = last.vertex + 2 - spanOf(flat_.edges[index]);
      graph_.paths[index] = {Shape::Downward, first, last.vertex};
      if (index != edges.front())
        link(sourceOf(flat_.edges[index]), {first}, kLaneEndWeight);
    }
  }

  /// Returns a new label on one side of a port, or `kNone` if the port is not drawn.
  uint32_t addLabel(Port port, Direction side, float width) {
    if (graph_.vertices[port.vertex].layer == kNone)
      return kNone;
    labelled_.push_back({port, side, width});
    graph_.labels.emplace_back();
    return labelled_.size() - 1;
  }

  /// Makes the stub vertices on one side of all boxes. A few labels get a vertex each, and many
  /// share one.
  void addStubs(Direction side) {
    Lists labelsOf(flat_.nodes.size(), labelled_.size(), [&](uint32_t label) {
      return labelled_[label].side == side ? labelled_[label].port.vertex : kNone;
    });
    for (uint32_t node = 0; node < labelsOf.size(); ++node) {
      const std::span<uint32_t> labels = labelsOf[node];
      if (labels.size() > kMostSeparateStubs) {
        std::ranges::sort(labels, {}, [&](uint32_t label) {
          return std::pair(labelled_[label].port.offset, label);
        });
        addStub(labels, {node}, side);
      } else {
        for (const uint32_t& label : labels)
          addStub({&label, 1}, labelled_[label].port, side);
      }
    }
  }

  /// Arranges labels in columns, in the order of their ports. Each column has a passage on its
  /// right.
  void addStub(std::span<const uint32_t> labels, Port port, Direction side) {
    double pitch = 0;
    for (const uint32_t label : labels)
      pitch = std::max<double>(pitch, labelled_[label].width);
    pitch += labels.size() > 1 ? kLaneGap : 0;
    const size_t rows =
        std::ceil(labels.size() / std::max(1.0, std::floor(kWidestStubBlock / (pitch + 1))));
    const size_t columns = (labels.size() + rows - 1) / rows;
    const double width = pitch * columns;
    const uint32_t layer = graph_.vertices[port.vertex].layer;
    const Port stub = add({Kind::Stub, side == kDown ? layer + 1 : layer - 1, width,
                           kStubHeight + (rows - 1) * kStubRowPitch});
    link(side == kDown ? port : stub, side == kDown ? stub : port, kLightWeight);
    for (size_t i = 0; i < labels.size(); ++i) {
      const size_t column = i / rows;
      const size_t row = side == kDown ? i % rows : rows - 1 - i % rows;
      const double x = std::floor((column + 0.5) * pitch - width / 2);
      graph_.labels[labels[i]] = {stub.vertex, static_cast<float>(x),
                                  static_cast<float>(row * kStubRowPitch),
                                  static_cast<float>(row == 0 ? x : x + std::floor(pitch / 2))};
    }
  }

  /// Of several longest paths, the one through the middles of boxes is drawn straight. The measure
  /// is coarse, so that ports that mirror each other tie.
  float nearnessToMiddle(Port port) const {
    const double half = flat_.nodes[port.vertex].width / 2;
    return half > 0 ? std::max(0.0, 4 - std::round(4 * std::abs(port.offset) / half)) : 0;
  }

  float directWeight(uint32_t edge) const {
    const float importance = ranking_.importance[edge];
    if (importance == 1)
      return Layered::kSpineWeight + nearnessToMiddle(sourceOf(flat_.edges[edge])) +
             nearnessToMiddle(targetOf(flat_.edges[edge]));
    if (!ranking_.isInput[flat_.edges[edge].from])
      return kMainWeight * (1 + importance);
    // A shared input cannot stand beside all its users, and must not pull them towards itself.
    return edgesOfTrunk_[flat_.edges[edge].trunk].size() > 1 ? kLightWeight / 2 : kLightWeight;
  }

  /// An edge that runs upward is drawn as two that run down: from a turn above its target to that
  /// target, and from the same turn past both ends to a turn below its source.
  Layered::Path divideUpward(const FlatGraph::Edge& edge) {
    // It keeps to the side of its own port, or else away from the edge that leaves the loop.
    const float port = sourceOf(edge).offset;
    const int side = (port != 0 ? port > 0 : furthestPort_[edge.to] < 0) ? 1 : -1;
    // Where it shares a port, it counts as lying to that side of the other edges.
    const auto aside = [&](Port end) { return Port{end.vertex, end.offset + 0.25F * side}; };
    const Port top = add({Kind::Turn, ranking_.layerOf[edge.to] - 1});
    link(top, aside(targetOf(edge)), kLightWeight);
    const Port lane = addLanes(top, ranking_.layerOf[edge.from], edge.hint);
    graph_.vertices[lane.vertex].width = edge.closesLoop && port != 0 ? kRoomForCondition : 0;
    const Port bottom = add({Kind::Turn, ranking_.layerOf[edge.from] + 1});
    link(lane, bottom, kLaneEndWeight);
    link(aside(sourceOf(edge)), bottom, kLightWeight);
    for (uint32_t vertex = top.vertex; vertex <= bottom.vertex; ++vertex)
      graph_.vertices[vertex].lean = side * static_cast<int>(bottom.vertex - top.vertex);
    return {Shape::Upward, top.vertex, bottom.vertex};
  }

  void findFurthestPorts() {
    furthestPort_.resize(flat_.nodes.size());
    std::vector<int64_t> longest(flat_.nodes.size());
    for (const FlatGraph::Edge& edge : flat_.edges)
      if (spanOf(edge) > longest[edge.from]) {
        longest[edge.from] = spanOf(edge);
        furthestPort_[edge.from] = sourceOf(edge).offset;
      }
  }

  /// Joins two boxes by links that are never drawn.
  void addSequel(uint32_t upper, uint32_t lower) {
    Port from{upper};
    for (uint32_t layer = ranking_.layerOf[upper] + 1; layer < ranking_.layerOf[lower]; ++layer) {
      const Port lane = add({.kind = Kind::Lane, .layer = layer});
      link(std::exchange(from, lane), lane, Layered::kSpineWeight);
    }
    link(from, {lower}, Layered::kSpineWeight);
  }

  void index() {
    const size_t count = graph_.vertices.size();
    for (const Direction direction : {kUp, kDown}) {
      const Direction own = opposite(direction);
      Lists& lists = graph_.linksOf[direction];
      lists = Lists(count, graph_.links.size(),
                    [&](uint32_t link) { return graph_.links[link].ends[own]; });
      for (uint32_t vertex = 0; vertex < count; ++vertex)
        if (lists[vertex].size() > 1)
          std::ranges::sort(lists[vertex], {}, [&](uint32_t link) {
            return std::pair(graph_.links[link].offsets[own], link);
          });
    }
    graph_.layers = Lists(ranking_.layerCount, count,
                          [&](uint32_t vertex) { return graph_.vertices[vertex].layer; });
    graph_.position.resize(count);
  }

  void findAxes() {
    const auto mainPort = [&](uint32_t node, Direction direction) {
      const std::span<const uint32_t> links = graph_.linksOf[direction][node];
      const auto heaviest = std::ranges::max_element(
          links, {}, [&](uint32_t link) { return graph_.links[link].weight; });
      return links.empty() ? NAN : graph_.links[*heaviest].offsets[opposite(direction)];
    };
    for (uint32_t node = 0; node < flat_.nodes.size(); ++node)
      if (flat_.nodes[node].isOpen && mainPort(node, kUp) == mainPort(node, kDown))
        graph_.vertices[node].axis = mainPort(node, kUp);
  }

  const FlatGraph& flat_;
  const Ranking& ranking_;
  const std::vector<bool>& isCut_;
  const Buses buses_;
  /// These leave out the edges that are on a bus.
  Lists edgesOfTrunk_;
  /// The offset of the port from which each node's longest edge leaves.
  std::vector<float> furthestPort_;
  /// What each of the graph's labels is attached to.
  std::vector<Labelled> labelled_;
  Layered graph_;
};

} // namespace

Layered divideEdges(const FlatGraph& flat, const Ranking& ranking, const std::vector<bool>& isCut) {
  return Divider(flat, ranking, isCut).run();
}

} // namespace passwalk::layout::native
