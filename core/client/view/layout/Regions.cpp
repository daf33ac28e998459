// Turns a nested graph into one flat graph for each box, has an engine lay those out from the
// innermost to the outermost, and joins the drawings.

#include "core/client/view/layout/Cache.h"
#include "core/common/support/Status.h"

#include <absl/container/flat_hash_map.h>

#include <cassert>
#include <cmath>

namespace passwalk::layout {
namespace {

constexpr double kPadding = 14;
constexpr double kPaddingBelowExits = 8;
constexpr size_t kMostLeavesOnPage = 128;
constexpr Rect kLargestPage{0, 0, 2400, 8000};
/// The part of a page's height that is kept for each enclosing box, with its title and a few ops.
/// If the first is too little, a tall drawing is folded again at every level, and gets too wide.
constexpr std::array kHeightsOfLevel{250.0, 600.0, 1200.0};
/// The eye cannot follow more edges than this into one box, so their labels tell more than they do.
constexpr uint32_t kMostTraceableEdges = 32;

/// An edge that crosses the borders of boxes is cut at each border, into one piece for each flat
/// graph. All edges of a trunk cross a border at the same point.
class RegionLayout {
public:
  RegionLayout(const Graph& graph, Cache* cache, double heightOfLevel)
      : graph_(graph), cache_(cache), heightOfLevel_(heightOfLevel), top_(graph.nodes.size()),
        regionOf_(graph.nodes.size() + 1, kNone), localIndex_(graph.nodes.size()),
        depth_(graph.nodes.size() + 1) {
    regionFor(top_);
    for (uint32_t node = 0; node < top_; ++node) {
      assert((parentOf(node) < node || parentOf(node) == top_) && "a box precedes its children");
      depth_[node] = depth_[parentOf(node)] + 1;
      Region& region = regionFor(parentOf(node));
      localIndex_[node] = region.flat.nodes.size();
      region.members.push_back(node);
      const Node& given = graph.nodes[node];
      region.flat.nodes.push_back(
          {given.width, given.height, given.key, FlatGraph::Role::Box, given.isLast});
    }
    isOnPage_ = top_ + 1 - regions_.size() <= kMostLeavesOnPage;
    if (isOnPage_)
      for (const Edge& edge : graph.edges)
        noteDestination(edge);
    for (const Edge& edge : graph.edges) {
      cut(edge);
      firstPiece_.push_back(pieces_.size());
    }
  }

  absl::StatusOr<Drawing> run(FlatEngine engine, const Task& task) {
    // A box comes before its children, so this order settles every size before it is needed.
    for (uint32_t node = top_; node-- > 0;)
      if (regionOf_[node] != kNone) {
        RETURN_IF_ERROR(task.check());
        RETURN_IF_ERROR(layOutInside(node, engine));
      }
    RETURN_IF_ERROR(layOutInside(top_, engine));
    Drawing whole = assemble();
    if (cache_)
      store(whole);
    return whole;
  }

  bool isOnPage() const { return isOnPage_; }

private:
  /// One end of a piece: a port of a child, or the point where the piece crosses a child's border.
  struct End {
    uint32_t local = 0;
    Port port{};
    /// An entry or exit node of the child's own flat graph, or `kNone` for a port.
    uint32_t crossing = kNone;
  };

  struct Region {
    /// The graph's nodes in this region. They are parallel to the start of `flat.nodes`, where
    /// entries and exits follow them.
    std::vector<uint32_t> members;
    FlatGraph flat;
    std::vector<std::pair<End, End>> ends;
    uint32_t trunkCount = 0;
    /// Once the region is laid out, `flat` has been moved into this.
    std::shared_ptr<const Cache::Region> solved;
    /// Marks the nodes at which some edge is drawn whole.
    std::vector<bool> hasWholeEdge;
    /// The origin of the region's drawing. It is relative to the box until `assemble` makes it
    /// absolute.
    Point origin;
  };

  struct Piece {
    uint32_t region;
    uint32_t edge;
  };

  uint32_t parentOf(uint32_t node) const {
    return graph_.nodes[node].parent == kNone ? top_ : graph_.nodes[node].parent;
  }

  Region& regionFor(uint32_t box) {
    if (regionOf_[box] == kNone) {
      regionOf_[box] = regions_.size();
      regions_.emplace_back();
    }
    return regions_[regionOf_[box]];
  }

  /// Records where the edge goes, for each box that it leaves.
  void noteDestination(const Edge& edge) {
    const uint32_t port =
        ports_.try_emplace({edge.to, edge.toPort.share, edge.toPort.offset}, ports_.size())
            .first->second;
    for (uint32_t source = edge.from, target = edge.to; parentOf(source) != parentOf(target);)
      if (depth_[source] >= depth_[target]) {
        source = parentOf(source);
        uint32_t& sole = destinations_.try_emplace({source, edge.trunk}, port).first->second;
        sole = sole == port ? port : kNone;
      } else {
        target = parentOf(target);
      }
  }

  /// Trunks that leave a box for just one port, and the same one, share an exit.
  int64_t crossingNameOf(uint32_t box, const Edge& edge, FlatGraph::Role role) const {
    if (const auto found = destinations_.find({box, edge.trunk});
        role == FlatGraph::Role::Exit && found != destinations_.end() && found->second != kNone)
      return -1 - int64_t{found->second};
    return edge.trunk;
  }

  // Returns the entry or exit node at which the edge's trunk crosses the border of `box`.
  uint32_t crossingOf(uint32_t box, const Edge& edge, FlatGraph::Role role) {
    std::vector<FlatGraph::Node>& nodes = regions_[regionOf_[box]].flat.nodes;
    const auto [entry, isNew] =
        crossings_.try_emplace({box, crossingNameOf(box, edge, role), role}, nodes.size());
    if (isNew) {
      const uint64_t key = graph_.nodes[edge.from].key * 31 + std::lround(edge.fromPort.share * 29);
      nodes.push_back({.key = key ^ (uint64_t{1} << 63), .role = role});
    }
    return entry->second;
  }

  void addPiece(uint32_t box, const Edge& edge, End from, End to) {
    const uint32_t index = regionOf_[box];
    Region& region = regions_[index];
    uint32_t piece = region.ends.size();
    const bool isShared = to.crossing != kNone || to.local >= region.members.size();
    if (isShared)
      piece = sharedPieces_.try_emplace({box, edge.trunk, to.local}, piece).first->second;
    if (piece == region.ends.size()) {
      const auto [trunk, isNew] =
          localTrunks_.try_emplace({box, edge.trunk, from.local}, region.trunkCount);
      region.trunkCount += isNew;
      region.ends.emplace_back(from, to);
      region.flat.edges.push_back({.from = from.local,
                                   .to = to.local,
                                   .trunk = trunk->second,
                                   .closesLoop = edge.closesLoop &&
                                                 to.local < region.members.size() &&
                                                 from.local < region.members.size(),
                                   .labelWidth = edge.labelWidth,
                                   .prefersStubs = edge.prefersStubs});
    }
    pieces_.push_back({index, piece});
  }

  // Climbs from both ends to the innermost box that holds them both, adding a piece for each box on
  // the way.
  void cut(const Edge& edge) {
    assert(edge.from < top_ && edge.to < top_ && "an edge joins nodes of the graph");
    uint32_t source = edge.from;
    uint32_t target = edge.to;
    End from{localIndex_[source], edge.fromPort};
    End to{localIndex_[target], edge.toPort};
    inward_.clear();
    while (parentOf(source) != parentOf(target)) {
      if (depth_[source] >= depth_[target]) {
        source = parentOf(source);
        const uint32_t exit = crossingOf(source, edge, FlatGraph::Role::Exit);
        addPiece(source, edge, from, {exit});
        from = {.local = localIndex_[source], .crossing = exit};
      } else {
        target = parentOf(target);
        const uint32_t entry = crossingOf(target, edge, FlatGraph::Role::Entry);
        inward_.emplace_back(target, End{entry}, to);
        to = {.local = localIndex_[target], .crossing = entry};
      }
    }
    addPiece(parentOf(source), edge, from, to);
    for (const auto& [box, entry, end] : std::views::reverse(inward_))
      addPiece(box, edge, entry, end);
  }

  double offsetOf(const Region& region, const End& end) const {
    if (end.crossing == kNone)
      return std::round(end.port.along(region.flat.nodes[end.local].width));
    const Region& inside = regions_[regionOf_[region.members[end.local]]];
    assert(inside.solved && "a box is laid out before the box around it");
    return inside.origin.x + inside.solved->drawing.boxes[end.crossing].x;
  }

  /// A trunk that is cut inside a box does not cross its border, so it takes no room there.
  bool isCutInside(const Region& region, const End& end) const {
    return end.crossing != kNone &&
           !regions_[regionOf_[region.members[end.local]]].hasWholeEdge[end.crossing];
  }

  uint64_t keyOf(uint32_t box) const { return box == top_ ? UINT64_MAX : graph_.nodes[box].key; }

  /// Returns the cached layout of a region that has not changed. Otherwise it returns null, and
  /// gives `flat` the previous positions as hints.
  std::shared_ptr<const Cache::Region> lookUp(uint64_t key, FlatGraph& flat) const {
    if (!cache_ || cache_->regions.empty())
      return nullptr;
    if (const auto known = cache_->regions.find(key);
        known != cache_->regions.end() && known->second->flat.isLike(flat))
      return known->second;
    const auto hintFrom = [](const auto& hints, const auto& name) {
      const auto found = hints.find(name);
      return found == hints.end() ? kNoHint : found->second;
    };
    for (FlatGraph::Node& node : flat.nodes)
      node.hint = hintFrom(cache_->nodes, node.key);
    for (FlatGraph::Edge& edge : flat.edges)
      edge.hint =
          hintFrom(cache_->edges, std::pair(flat.nodes[edge.from].key, flat.nodes[edge.to].key));
    return nullptr;
  }

  void store(const Drawing& whole) {
    Cache next{.options = cache_->options, .regionsLaidOut = regionsLaidOut_};
    next.nodes.reserve(top_);
    for (uint32_t node = 0; node < top_; ++node)
      next.nodes.try_emplace(graph_.nodes[node].key, whole.boxes[node].center().x);
    for (uint32_t box = 0; box <= top_; ++box) {
      if (regionOf_[box] == kNone)
        continue;
      const Region& region = regions_[regionOf_[box]];
      const auto& [flat, drawing] = *region.solved;
      next.regions.try_emplace(keyOf(box), region.solved);
      for (size_t edge = 0; edge < flat.edges.size(); ++edge)
        if (const Route& route = drawing.routes[edge]; route.gap == 0)
          next.edges.try_emplace(
              {flat.nodes[flat.edges[edge].from].key, flat.nodes[flat.edges[edge].to].key},
              region.origin.x + laneOf(route));
    }
    *cache_ = std::move(next);
  }

  /// Returns the x of a route's longest vertical segment.
  static double laneOf(const Route& route) {
    std::pair<double, double> longest;
    for (size_t i = 1; i < route.points.size(); ++i)
      if (route.points[i].x == route.points[i - 1].x)
        longest = std::max(
            longest, {std::abs(route.points[i].y - route.points[i - 1].y), route.points[i].x});
    return longest.second;
  }

  absl::Status layOutInside(uint32_t box, FlatEngine engine) {
    Region& region = regions_[regionOf_[box]];
    std::vector<uint32_t> edgesInto(region.flat.nodes.size());
    for (const FlatGraph::Edge& edge : region.flat.edges)
      ++edgesInto[edge.to];
    for (size_t i = 0; i < region.ends.size(); ++i) {
      const auto& [from, to] = region.ends[i];
      FlatGraph::Edge& edge = region.flat.edges[i];
      edge.fromX = offsetOf(region, from);
      edge.toX = offsetOf(region, to);
      edge.isCutBefore = isCutInside(region, from);
      edge.isCutAfter = isCutInside(region, to);
      edge.prefersStubs |= edgesInto[edge.to] > kMostTraceableEdges;
    }
    if (isOnPage_)
      region.flat.mostHeight = std::max(
          kLargestPage.h - 2 * kPadding - heightOfLevel_ * depth_[box], kLargestPage.h / 3);
    region.ends = {};
    region.solved = lookUp(keyOf(box), region.flat);
    if (!region.solved) {
      ASSIGN_OR_RETURN(auto drawing, engine(region.flat));
      assert(drawing.boxes.size() == region.flat.nodes.size() &&
             drawing.routes.size() == region.flat.edges.size() &&
             "an engine draws every node and edge");
      region.solved = std::make_shared<const Cache::Region>(
          Cache::Region{std::move(region.flat), std::move(drawing)});
      ++regionsLaidOut_;
    }
    const Rect& content = region.solved->drawing.bounds;
    region.origin = Point{kPadding, kPadding} - content.corner();
    if (box == top_)
      return absl::OkStatus();

    const auto& [flat, drawing] = *region.solved;
    region.hasWholeEdge.resize(flat.nodes.size());
    for (size_t i = 0; i < flat.edges.size(); ++i)
      if (drawing.routes[i].gap == 0)
        region.hasWholeEdge[flat.edges[i].from] = region.hasWholeEdge[flat.edges[i].to] = true;

    FlatGraph::Node& outside = regions_[regionOf_[parentOf(box)]].flat.nodes[localIndex_[box]];
    outside.isOpen = true;
    // An even width puts the box's middle on a whole coordinate, so that edges stay vertical.
    outside.width = std::max(outside.width, 2 * std::ceil(content.w / 2 + kPadding));
    region.origin =
        Point{std::floor((outside.width - content.w) / 2), outside.height} - content.corner();
    // The band that leads to the exits is padding enough.
    const bool hasExit = std::ranges::any_of(flat.edges, [&](const FlatGraph::Edge& edge) {
      return !flat.nodes[edge.to].isBox() && region.hasWholeEdge[edge.to];
    });
    outside.height += content.h + (hasExit ? kPaddingBelowExits : kPadding);
    return absl::OkStatus();
  }

  Drawing assemble() {
    Drawing whole;
    const Rect& content = regions_.front().solved->drawing.bounds;
    whole.bounds = {0, 0, content.w + 2 * kPadding, content.h + 2 * kPadding};
    whole.boxes.reserve(top_);
    for (uint32_t node = 0; node < top_; ++node) {
      const Region& around = regions_[regionOf_[parentOf(node)]];
      const Rect& local = around.solved->drawing.boxes[localIndex_[node]];
      whole.boxes.push_back(
          {local.x + around.origin.x, local.y + around.origin.y, local.w, local.h});
      if (regionOf_[node] != kNone) {
        Point& origin = regions_[regionOf_[node]].origin;
        origin = origin + whole.boxes.back().corner();
      }
    }
    whole.routes.resize(graph_.edges.size());
    for (size_t edge = 0; edge < graph_.edges.size(); ++edge)
      for (uint32_t piece = firstPiece_[edge]; piece < firstPiece_[edge + 1]; ++piece) {
        const Region& region = regions_[pieces_[piece].region];
        extend(whole.routes[edge], region.solved->drawing.routes[pieces_[piece].edge],
               region.origin);
      }
    return whole;
  }

  /// Appends a piece to a route. A route has only one gap, so several are merged into one, from the
  /// start of the first to the end of the last.
  static void extend(Route& route, const Route& piece, Point origin) {
    size_t first = 0;
    if (piece.gap != 0 && route.gap != 0) {
      route.points.resize(route.gap);
      first = piece.gap;
    } else if (piece.gap != 0) {
      route.gap = route.points.size() + piece.gap;
    }
    route.points.reserve(route.points.size() + piece.points.size());
    for (size_t i = first; i < piece.points.size(); ++i)
      route.points.push_back(piece.points[i] + origin);
  }

  const Graph& graph_;
  Cache* cache_;
  double heightOfLevel_;
  size_t regionsLaidOut_ = 0;
  /// The number that stands for the top level wherever a box is expected.
  uint32_t top_;
  std::vector<uint32_t> regionOf_;
  std::vector<uint32_t> localIndex_;
  std::vector<uint32_t> depth_;
  std::vector<Region> regions_;
  std::vector<Piece> pieces_;
  std::vector<uint32_t> firstPiece_{0};
  bool isOnPage_ = false;
  /// Numbers the ports at which edges end.
  absl::flat_hash_map<std::tuple<uint32_t, float, float>, uint32_t> ports_;
  /// Each key starts with a box and a trunk. A destination is `kNone` if the trunk has several.
  absl::flat_hash_map<std::pair<uint32_t, uint32_t>, uint32_t> destinations_;
  absl::flat_hash_map<std::tuple<uint32_t, int64_t, FlatGraph::Role>, uint32_t> crossings_;
  absl::flat_hash_map<std::tuple<uint32_t, uint32_t, uint32_t>, uint32_t> sharedPieces_;
  absl::flat_hash_map<std::tuple<uint32_t, uint32_t, uint32_t>, uint32_t> localTrunks_;
  std::vector<std::tuple<uint32_t, End, End>> inward_;
};

} // namespace

absl::StatusOr<Drawing> layOutRegions(const Graph& graph, FlatEngine engine, const Task& task,
                                      Cache* cache) {
  const auto excessOf = [](const Drawing& drawing) {
    return std::max(drawing.bounds.w / kLargestPage.w, drawing.bounds.h / kLargestPage.h);
  };
  std::optional<Drawing> best;
  for (const double heightOfLevel : kHeightsOfLevel) {
    RegionLayout layout(graph, cache, heightOfLevel);
    ASSIGN_OR_RETURN(auto drawing, layout.run(engine, task));
    if (!best || excessOf(drawing) < excessOf(*best))
      best = std::move(drawing);
    if (!layout.isOnPage() || excessOf(*best) <= 1 || best->bounds.h < kLargestPage.h / 3)
      break;
  }
  return *std::move(best);
}

} // namespace passwalk::layout
