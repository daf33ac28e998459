#include "core/client/view/layout/native/NativeEngine.h"

#include "core/client/view/layout/native/Layered.h"
#include "core/client/view/layout/native/Pack.h"
#include "core/common/support/Limits.h"
#include "core/common/support/Status.h"
#include "core/common/support/Strings.h"

namespace passwalk::layout {
namespace {

using native::Lists;

/// A page is never wider than 2,400. This leaves room for the boxes around a drawing.
constexpr double kWidestOnPage = 2200;

/// How much of a layer its boxes and its lanes may take.
struct RowLimits {
  double width;
  uint32_t lanes;
};

/// A graph on a page tries these in turn, until its drawing is narrow enough.
constexpr std::array<RowLimits, 4> kPageRows{
    {{native::kRowWidth, 32}, {900, 16}, {600, 8}, {0, 3}}};

absl::Status checkTotalSpan(const FlatGraph& flat, const native::Ranking& ranking) {
  size_t total = 0;
  for (const FlatGraph::Edge& edge : flat.edges)
    total += std::abs(int64_t{ranking.layerOf[edge.to]} - ranking.layerOf[edge.from]);
  if (total <= limits::kUncutEdgeLayers)
    return absl::OkStatus();
  return invalidArgument("without stubs, edges may cross ", withCommas(limits::kUncutEdgeLayers),
                         " layers in all, and these cross ", withCommas(total));
}

absl::StatusOr<Drawing> runPhases(const FlatGraph& flat, RowLimits row, const Options& options,
                                  const Task& task) {
  const native::Ranking ranking = native::rank(flat, row.width);
  std::vector<bool> isCut(flat.edges.size());
  if (options.cutsLongEdges)
    isCut = native::chooseCuts(flat, ranking, row.lanes);
  else
    RETURN_IF_ERROR(checkTotalSpan(flat, ranking));
  native::Layered graph = native::divideEdges(flat, ranking, isCut);
  RETURN_IF_ERROR(native::orderLayers(graph, task));
  RETURN_IF_ERROR(task.checkDuring("placing boxes"));
  const std::vector<double> middles = native::placeColumns(graph, flat.isOnPage() ? 0.02 : 0.15);
  RETURN_IF_ERROR(task.checkDuring("routing edges"));
  return native::route(flat, graph, middles);
}

/// Returns the width that a drawing on a page may have.
double widthOnPage(const FlatGraph& flat) {
  return std::max(native::kPageWidth + 160,
                  std::ranges::max(flat.nodes, {}, &FlatGraph::Node::width).width +
                      native::kMarginOfOpenBox);
}

absl::StatusOr<Drawing> layOutTogether(const FlatGraph& flat, const Options& options,
                                       const Task& task) {
  if (flat.nodes.size() == 1 && flat.edges.empty()) {
    const Rect box{0, 0, flat.nodes.front().width, flat.nodes.front().height};
    return Drawing{{box}, {}, box};
  }
  if (!flat.isOnPage()) {
    double area = 0;
    for (const FlatGraph::Node& node : flat.nodes)
      area += (node.width + native::kBoxGap) * (node.height + native::kBoxGap);
    // Without stubs, wrapping would only trade a row of boxes for as many long lanes.
    const double width =
        options.cutsLongEdges ? std::max(native::kRowWidth, native::widthForArea(area)) : INFINITY;
    return runPhases(flat, {width, kPageRows.front().lanes}, options, task);
  }
  const auto costOf = [&](const Rect& size) {
    return std::pair(std::max({1.0, size.w / kWidestOnPage, size.h / flat.mostHeight}),
                     size.w + size.h / 8);
  };
  std::optional<Drawing> best;
  for (const RowLimits& row : kPageRows) {
    ASSIGN_OR_RETURN(auto drawing, runPhases(flat, row, options, task));
    if (!best || costOf(drawing.bounds) < costOf(best->bounds))
      best = std::move(drawing);
    if (best->bounds.w <= widthOnPage(flat))
      break;
  }
  return *std::move(best);
}

struct Components {
  uint32_t count = 0;
  std::vector<uint32_t> componentOf;
  /// Whether the first component holds the entries and exits, which all count as connected.
  bool hasBorder = false;
};

/// Finds the connected components by union-find. One extra node stands for the border.
Components findComponents(const FlatGraph& flat) {
  const uint32_t border = flat.nodes.size();
  std::vector<uint32_t> leader(border + 1);
  std::iota(leader.begin(), leader.end(), 0);
  const auto find = [&](uint32_t node) {
    while (leader[node] != node)
      node = leader[node] = leader[leader[node]];
    return node;
  };
  Components components;
  for (const FlatGraph::Edge& edge : flat.edges)
    leader[find(edge.from)] = find(edge.to);
  for (uint32_t node = 0; node < border; ++node)
    if (flat.nodes[node].role != FlatGraph::Role::Box) {
      leader[find(node)] = find(border);
      components.hasBorder = true;
    }
  std::vector<uint32_t> number(border + 1, kNone);
  if (components.hasBorder)
    number[find(border)] = components.count++;
  for (uint32_t node = 0; node < border; ++node) {
    uint32_t& part = number[find(node)];
    components.componentOf.push_back(part == kNone ? part = components.count++ : part);
  }
  return components;
}

/// Returns the given nodes and edges as a graph of their own. `localNode` and `localTrunk` receive
/// the new number of each node and trunk.
FlatGraph subgraph(const FlatGraph& flat, std::span<const uint32_t> nodes,
                   std::span<const uint32_t> edges, std::vector<uint32_t>& localNode,
                   std::vector<uint32_t>& localTrunk) {
  FlatGraph part{.mostHeight = flat.mostHeight};
  for (const uint32_t node : nodes) {
    localNode[node] = part.nodes.size();
    part.nodes.push_back(flat.nodes[node]);
  }
  uint32_t trunkCount = 0;
  for (const uint32_t index : edges) {
    FlatGraph::Edge& edge = part.edges.emplace_back(flat.edges[index]);
    edge.from = localNode[edge.from];
    edge.to = localNode[edge.to];
    uint32_t& trunk = localTrunk[edge.trunk];
    edge.trunk = trunk == kNone ? trunk = trunkCount++ : trunk;
  }
  return part;
}

} // namespace

absl::StatusOr<Drawing> layOutInLayers(const FlatGraph& flat, const Options& options,
                                       const Task& task) {
  const Components components = findComponents(flat);
  if (components.count <= 1)
    return components.count == 0 ? Drawing() : layOutTogether(flat, options, task);

  const Lists nodesOf(components.count, flat.nodes.size(),
                      [&](uint32_t node) { return components.componentOf[node]; });
  const Lists edgesOf(components.count, flat.edges.size(),
                      [&](uint32_t edge) { return components.componentOf[flat.edges[edge].from]; });
  std::vector<uint32_t> localNode(flat.nodes.size());
  std::vector<uint32_t> localTrunk(flat.edges.size(), kNone);
  std::vector<Drawing> drawings;
  std::vector<Rect> sizes;
  for (uint32_t part = 0; part < components.count; ++part) {
    ASSIGN_OR_RETURN(auto drawing, layOutTogether(subgraph(flat, nodesOf[part], edgesOf[part],
                                                           localNode, localTrunk),
                                                  options, task));
    sizes.push_back(drawing.bounds);
    drawings.push_back(std::move(drawing));
  }

  const std::vector<Point> corners = native::pack(sizes, components.hasBorder);
  Drawing whole{std::vector<Rect>(flat.nodes.size()), std::vector<Route>(flat.edges.size()), {}};
  for (uint32_t part = 0; part < components.count; ++part) {
    Drawing& drawing = drawings[part];
    const Point shift = corners[part] - drawing.bounds.corner();
    whole.bounds = whole.bounds.united(drawing.bounds + shift);
    for (size_t i = 0; i < drawing.boxes.size(); ++i)
      whole.boxes[nodesOf[part][i]] = drawing.boxes[i] + shift;
    for (size_t i = 0; i < drawing.routes.size(); ++i) {
      for (Point& point : drawing.routes[i].points)
        point = point + shift;
      whole.routes[edgesOf[part][i]] = std::move(drawing.routes[i]);
    }
  }
  // Nothing can be packed above or below the component that meets the border, but its lanes can
  // lead around the others if they all share their layers.
  if (components.hasBorder && flat.isOnPage() && whole.bounds.w > widthOnPage(flat))
    return layOutTogether(flat, options, task);
  return whole;
}

} // namespace passwalk::layout
