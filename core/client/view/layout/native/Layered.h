#pragma once

#include "core/client/view/layout/Flat.h"

#include <numeric>
#include <span>

/// The phases of a layered (Sugiyama) layout of one connected graph, in the order in which they
/// run. None recurses, and each takes time nearly in proportion to the vertices and links.
namespace passwalk::layout::native {

/// A drawing is at most this wide where it can be, so that a window shows it at a readable scale.
constexpr double kPageWidth = 1340;
/// The part of a page's width that the boxes of one layer may take. The rest is for lanes.
constexpr double kRowWidth = 1200;
/// A box that is as wide as a page still gets this much room beside it. It adds up over the levels
/// of a nested drawing.
constexpr double kMarginOfOpenBox = 130;
/// In a drawing with more layers, any width that only a few of them use is much waste.
constexpr uint32_t kFewestLayersOfTallDrawing = 40;
constexpr double kBoxGap = 18;
constexpr double kLaneGap = 9;
constexpr double kWidestStubBlock = 480;
constexpr double kStubHeight = 14;

/// Returns the width at which boxes of a total `area` form an upright sheet.
inline double widthForArea(double area) { return 0.55 * std::sqrt(area); }

/// An edge that spans more layers than this is cut into stubs.
constexpr uint32_t kLongestWholeSpan = 32;
constexpr uint32_t kShortestCutSpan = 4;
inline uint32_t longestWholeSpan(const FlatGraph::Edge& edge) {
  return edge.prefersStubs ? kShortestCutSpan : kLongestWholeSpan;
}

/// One list of numbers for each owner, stored end to end in compressed sparse row form.
class Lists {
public:
  Lists() = default;
  /// Puts each of `itemCount` items into the list that `ownerOf` names, or none for `kNone`.
  Lists(size_t ownerCount, size_t itemCount, const auto& ownerOf) : starts_(ownerCount + 2) {
    for (uint32_t item = 0; item < itemCount; ++item)
      if (const uint32_t owner = ownerOf(item); owner != kNone)
        ++starts_[owner + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    items_.resize(starts_.back());
    for (uint32_t item = 0; item < itemCount; ++item)
      if (const uint32_t owner = ownerOf(item); owner != kNone)
        items_[starts_[owner + 1]++] = item;
    starts_.pop_back();
  }

  uint32_t size() const { return starts_.size() - 1; }
  std::span<uint32_t> operator[](size_t owner) {
    return {items_.data() + starts_[owner], items_.data() + starts_[owner + 1]};
  }
  std::span<const uint32_t> operator[](size_t owner) const {
    return {items_.data() + starts_[owner], items_.data() + starts_[owner + 1]};
  }

private:
  std::vector<uint32_t> starts_;
  std::vector<uint32_t> items_;
};

/// Which layer each node is in. The first and last layers are kept for entries, exits and turns.
struct Ranking {
  std::vector<uint32_t> layerOf;
  uint32_t layerCount = 0;
  /// Marks the nodes that only feed another, as a weight does with its read and its cast.
  std::vector<bool> isInput;
  /// Marks the nodes of one longest path.
  std::vector<bool> isOnSpine;
  /// Pairs of a loop's last block and the block after the loop. No edge joins them, but one should
  /// stand below the other.
  std::vector<std::pair<uint32_t, uint32_t>> sequels;
  /// For each edge, the length of the longest path through it, as a fraction of the longest of all.
  std::vector<float> importance;
};

/// The boxes of a layer take at most `rowWidth`, or are one box.
Ranking rank(const FlatGraph& flat, double rowWidth);

struct Precedence;

/// The last part of `rank`, which moves nodes down until each layer fits.
void wrapLayers(const FlatGraph& flat, const Precedence& precedence, double rowWidth,
                Ranking& ranking);

/// Marks the edges to cut, so that about `mostLanes` at most pass through any layer.
std::vector<bool> chooseCuts(const FlatGraph& flat, const Ranking& ranking, uint32_t mostLanes);

/// A bus is a list of edges that run to one port in one lane. The longest comes first.
using Buses = std::vector<std::vector<uint32_t>>;

Buses findBuses(const FlatGraph& flat, const Ranking& ranking, const std::vector<bool>& isCut);

enum Direction : uint8_t { kUp, kDown };
constexpr Direction opposite(Direction direction) { return direction == kUp ? kDown : kUp; }

/// The graph with every edge split into links between neighbouring layers.
struct Layered {
  enum class Kind : uint8_t {
    Box,
    /// A dummy vertex where a trunk passes through a layer, or through the border of the enclosing
    /// box.
    Lane,
    /// The label at one end of a cut edge, or a block of many such labels.
    Stub,
    /// A dummy vertex where an edge that runs upward turns round.
    Turn,
  };

  struct Vertex {
    Kind kind = Kind::Box;
    /// It is `kNone` for an entry or exit that is not drawn.
    uint32_t layer = 0;
    double width = 0;
    double height = 0;
    /// The x of the vertex's centre in the previous drawing, if it was there.
    double hint = kNoHint;
    /// An upward edge starts out on the left if this is negative, and on the right if it is
    /// positive. The larger it is, the further out.
    int lean = 0;
    bool isOpen = false;
    /// The offset at which the main path runs straight through an open box, or else 0.
    float axis = 0;
  };

  /// The arrays hold the upper end, then the lower, so that a `Direction` picks the far end.
  struct Link {
    std::array<uint32_t, 2> ends{};
    /// The distance of each port from the centre of its vertex.
    std::array<float, 2> offsets{};
    /// How much it matters that the link is short and vertical.
    float weight = 1;
  };

  /// The links of the longest paths weigh at least this, and no others do.
  static constexpr float kSpineWeight = 40;

  /// The place of one label within a stub vertex.
  struct Label {
    uint32_t vertex = 0;
    /// The offset of the label's centre from that of the vertex.
    float x = 0;
    /// The distance between the label and the side of the vertex that faces its box.
    float depth = 0;
    /// The offset at which its edge passes the labels that are nearer to the box.
    float passage = 0;
  };

  /// The vertices that stand for an edge besides its two boxes.
  struct Path {
    enum class Shape : uint8_t { Downward, Cut, Upward };
    Shape shape = Shape::Downward;
    /// For a downward edge these are its first and last lane, which are numbered consecutively. For
    /// a cut edge they are the two labels, or `kNone` where a label is in another flat graph. For
    /// an upward edge they are the upper and the lower turn, and its lanes are numbered between
    /// them.
    uint32_t first = kNone;
    uint32_t last = kNone;
  };

  /// The flat graph's nodes come first, and keep their numbers.
  std::vector<Vertex> vertices;
  std::vector<Link> links;
  std::vector<Path> paths;
  std::vector<Label> labels;
  /// Each vertex's links in each direction, by port from left to right.
  std::array<Lists, 2> linksOf;
  /// The vertices of each layer, from left to right once they are ordered.
  Lists layers;
  /// The index of each vertex within its layer.
  std::vector<uint32_t> position;
};

/// Adds the dummy vertices.
Layered divideEdges(const FlatGraph& flat, const Ranking& ranking, const std::vector<bool>& isCut);

/// Orders each layer so that few links cross. Boxes that have hints stay in the order of their
/// hints.
absl::Status orderLayers(Layered& graph, const Task& task);

/// Returns the x of each vertex's centre. To keep edges straight, the drawing may be as wide as a
/// page, or wider than its widest layer by the share `leeway`, and by twice that for the spine.
std::vector<double> placeColumns(const Layered& graph, double leeway);

/// Gives each layer its y, and each edge its points. What is taller than the graph allows is
/// folded.
Drawing route(const FlatGraph& flat, const Layered& graph, std::span<const double> middles);

/// The last part of `route`. `rows` has the bounds of each layer, with an infinite x if it is
/// empty.
void foldIntoColumns(Drawing& drawing, std::span<const Rect> rows, double height);

} // namespace passwalk::layout::native
