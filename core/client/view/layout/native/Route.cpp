#include "core/client/view/layout/native/Layered.h"

#include <cassert>

namespace passwalk::layout::native {
namespace {

using Shape = Layered::Path::Shape;

/// An edge arrives vertically for this distance, which leaves room for its arrowhead.
constexpr double kApproach = 6;
constexpr double kTurnClearance = 10;
/// The edges between folded columns need some height above and below them.
constexpr double kRoomForDetours = 200;

/// An edge runs vertically through layers, within the width of its own vertices, and goes sideways
/// only in the empty bands between layers. So it never meets a box.
class Router {
public:
  Router(const FlatGraph& flat, const Layered& graph, std::span<const double> middles)
      : flat_(flat), graph_(graph), middles_(middles) {
    assert(middles.size() == graph.vertices.size() && graph.paths.size() == flat.edges.size() &&
           "the earlier phases ran on this graph");
    stackLayers();
  }

  Drawing run() {
    Drawing drawing;
    drawing.bounds = boxOf(0);
    assert(flat_.nodes.front().isBox() && "entries and exits follow the boxes");
    drawing.boxes.reserve(flat_.nodes.size());
    for (uint32_t vertex = 0; vertex < graph_.vertices.size(); ++vertex) {
      const Rect box = boxOf(vertex);
      if (graph_.vertices[vertex].layer != kNone)
        drawing.bounds = drawing.bounds.united(box);
      if (vertex < flat_.nodes.size())
        drawing.boxes.push_back(box);
    }
    drawing.routes.reserve(flat_.edges.size());
    for (uint32_t edge = 0; edge < flat_.edges.size(); ++edge)
      drawing.routes.push_back(routeOf(flat_.edges[edge], graph_.paths[edge]));
    return drawing;
  }

  std::vector<Rect> rows() const {
    std::vector<Rect> rows;
    for (uint32_t layer = 0; layer < graph_.layers.size(); ++layer) {
      Rect& row = rows.emplace_back(INFINITY, tops_[layer], 0, bottoms_[layer] - tops_[layer]);
      if (const std::span<const uint32_t> vertices = graph_.layers[layer]; !vertices.empty()) {
        row.x = boxOf(vertices.front()).x;
        row.w = boxOf(vertices.back()).right() - row.x;
      }
    }
    return rows;
  }

private:
  /// Gives each layer its y. The band below a layer is taller where links cross it at a flatter
  /// slope.
  void stackLayers() {
    constexpr double kLowestBand = 26;
    constexpr double kTallestBand = 110;
    constexpr double kLowestBorderBand = 8;
    const uint32_t count = graph_.layers.size();
    std::vector<double> widestRun(count);
    for (const Layered::Link& link : graph_.links) {
      double& run = widestRun[graph_.vertices[link.ends[kUp]].layer];
      run = std::max(run, std::abs(middles_[link.ends[kUp]] + link.offsets[kUp] -
                                   middles_[link.ends[kDown]] - link.offsets[kDown]));
    }
    double y = 0;
    for (uint32_t layer = 0; layer < count; ++layer) {
      double height = 0;
      for (const uint32_t vertex : graph_.layers[layer])
        height = std::max(height, graph_.vertices[vertex].height);
      tops_.push_back(y);
      bottoms_.push_back(y + height);
      const bool isAtBorder = layer == 0 || layer + 2 == count;
      const double band = kLowestBand + 8 * std::floor(widestRun[layer] / 130);
      y += height +
           (isAtBorder && widestRun[layer] < 1 ? kLowestBorderBand : std::min(band, kTallestBand));
    }
  }

  /// A vertex with nothing above it is aligned to the bottom of its layer, close to its users.
  Rect boxOf(uint32_t index) const {
    const Layered::Vertex& vertex = graph_.vertices[index];
    if (vertex.layer == kNone)
      return {};
    const bool standsLow =
        graph_.linksOf[kUp][index].empty() && !graph_.linksOf[kDown][index].empty();
    return {std::floor(middles_[index] - vertex.width / 2),
            standsLow ? bottoms_[vertex.layer] - vertex.height : tops_[vertex.layer], vertex.width,
            vertex.height};
  }

  // Appends a point, and merges vertical segments that continue each other.
  void lineTo(Point point) {
    const size_t size = points_.size();
    if (size > partStart_ && points_.back() == point)
      return;
    if (size >= partStart_ + 2 && points_[size - 2].x == point.x && points_.back().x == point.x &&
        (points_[size - 2].y < points_.back().y) == (points_.back().y < point.y))
      points_.back() = point;
    else
      points_.push_back(point);
  }

  /// Goes from the layer above `layer` through the band, and arrives at `x`.
  void descendTo(uint32_t layer, double x) {
    lineTo({points_.back().x, bottoms_[layer - 1]});
    lineTo({x, tops_[layer] - kApproach});
  }

  void ascendTo(uint32_t layer, double x) {
    lineTo({points_.back().x, tops_[layer + 1] - kApproach});
    lineTo({x, bottoms_[layer]});
  }

  double laneX(uint32_t vertex) const { return std::floor(middles_[vertex]); }
  uint32_t layerOf(uint32_t vertex) const { return graph_.vertices[vertex].layer; }

  /// An upward edge turns at right angles, in the bands below its source and above its target.
  /// Neighbouring turns keep to different tracks.
  void runUpward(const Layered::Path& path, double targetX) {
    const auto trackOf = [&](uint32_t turn) { return 3.0 * (graph_.position[turn] % 2); };
    const double below = bottoms_[layerOf(path.last - 1)] + kTurnClearance + trackOf(path.last);
    lineTo({points_.back().x, below});
    lineTo({laneX(path.last - 1), below});
    for (uint32_t lane = path.last - 2; lane > path.first; --lane)
      ascendTo(layerOf(lane), laneX(lane));
    const double above =
        tops_[layerOf(path.first + 1)] - kApproach - kTurnClearance - trackOf(path.first);
    lineTo({points_.back().x, above});
    lineTo({targetX, above});
  }

  /// Goes from a box to the top of a label below it.
  void leadToLabel(const Layered::Label& label) {
    const double x = laneX(label.vertex);
    const double y = boxOf(label.vertex).y + label.depth;
    descendTo(layerOf(label.vertex), x + label.passage);
    if (label.depth > 0)
      lineTo({x + label.passage, y - kApproach});
    lineTo({x + label.x, y});
  }

  /// Goes from the bottom of a label to the bottom of its block.
  void leadFromLabel(const Layered::Label& label) {
    const double x = laneX(label.vertex);
    const double y = boxOf(label.vertex).bottom() - label.depth;
    lineTo({x + label.x, y});
    if (label.depth > 0)
      lineTo({x + label.passage, y + kApproach});
  }

  /// A part of a cut edge that is not drawn here is a single point, which `layOutRegions` drops.
  Route routeOf(const FlatGraph::Edge& edge, const Layered::Path& path) {
    const Rect source = boxOf(edge.from);
    const Rect target = boxOf(edge.to);
    points_.assign(1, {source.x + edge.fromX, source.bottom()});
    partStart_ = 0;
    if (path.shape == Shape::Cut) {
      if (path.first != kNone)
        leadToLabel(graph_.labels[path.first]);
      partStart_ = points_.size();
      if (path.last == kNone) {
        points_.push_back(target.corner());
        return {points_, static_cast<uint32_t>(partStart_)};
      }
      leadFromLabel(graph_.labels[path.last]);
    } else if (path.shape == Shape::Upward) {
      runUpward(path, target.x + edge.toX);
    } else if (path.first != kNone) {
      for (uint32_t lane = path.first; lane <= path.last; ++lane)
        descendTo(layerOf(lane), laneX(lane));
    }
    if (path.shape != Shape::Upward)
      descendTo(layerOf(edge.to), target.x + edge.toX);
    lineTo({target.x + edge.toX, target.y});
    return {points_, static_cast<uint32_t>(partStart_)};
  }

  const FlatGraph& flat_;
  const Layered& graph_;
  std::span<const double> middles_;
  std::vector<double> tops_;
  std::vector<double> bottoms_;
  /// The route being made, and where its last unbroken part starts.
  std::vector<Point> points_;
  size_t partStart_ = 0;
};

} // namespace

Drawing route(const FlatGraph& flat, const Layered& graph, std::span<const double> middles) {
  Router router(flat, graph, middles);
  Drawing drawing = router.run();
  if (drawing.bounds.h > flat.mostHeight)
    foldIntoColumns(drawing, router.rows(), flat.mostHeight - kRoomForDetours);
  return drawing;
}

} // namespace passwalk::layout::native
