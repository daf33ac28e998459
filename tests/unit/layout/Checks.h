// What must hold of every drawing.
#pragma once

#include "Graphs.h"

namespace passwalk::layout {

inline bool overlap(const Rect& one, const Rect& other) { return one.grown(-0.01).touches(other); }

inline bool holds(const Graph& graph, uint32_t box, uint32_t node) {
  while (node != kNone && node != box)
    node = graph.nodes[node].parent;
  return node == box;
}

inline void checkBoxes(const Graph& graph, const Drawing& drawing) {
  REQUIRE(drawing.boxes.size() == graph.nodes.size());
  size_t overlaps = 0;
  for (uint32_t node = 0; node < graph.nodes.size(); ++node) {
    const Rect& box = drawing.boxes[node];
    const uint32_t parent = graph.nodes[node].parent;
    CHECK(box.w >= graph.nodes[node].width);
    CHECK((parent == kNone ? drawing.bounds : drawing.boxes[parent]).contains(box));
    if (parent != kNone)
      CHECK(box.y >= drawing.boxes[parent].y + graph.nodes[parent].height);
    for (uint32_t other = 0; other < node; ++other)
      overlaps += graph.nodes[other].parent == parent && overlap(box, drawing.boxes[other]);
  }
  CHECK(overlaps == 0);
}

inline void checkPorts(const Graph& graph, const Drawing& drawing) {
  for (size_t index = 0; index < graph.edges.size(); ++index) {
    const Edge& edge = graph.edges[index];
    const Rect& from = drawing.boxes[edge.from];
    const Rect& to = drawing.boxes[edge.to];
    const std::vector<Point>& points = drawing.routes[index].points;
    CHECK(std::abs(points.front().x - from.x - edge.fromPort.along(from.w)) <= 1);
    CHECK(std::abs(points.front().y - from.bottom()) < 1e-6);
    CHECK(std::abs(points.back().x - to.x - edge.toPort.along(to.w)) <= 1);
    CHECK(std::abs(points.back().y - to.y) < 1e-6);
  }
}

/// A segment is drawn as a curve within its bounding box, so all of that must be free.
inline void checkEdgesAvoidBoxes(const Graph& graph, const Drawing& drawing) {
  size_t collisions = 0;
  for (size_t index = 0; index < graph.edges.size(); ++index) {
    const Edge& edge = graph.edges[index];
    const Route& route = drawing.routes[index];
    for (uint32_t node = 0; node < graph.nodes.size(); ++node) {
      if (holds(graph, node, graph.nodes[edge.from].parent) ||
          holds(graph, node, graph.nodes[edge.to].parent))
        continue;
      for (size_t i = 1; i < route.points.size(); ++i) {
        const Point start = route.points[i - 1];
        const Point end = route.points[i];
        collisions +=
            i != route.gap &&
            overlap(drawing.boxes[node], Rect{start.x, start.y, 0, 0}.united({end.x, end.y, 0, 0}));
      }
    }
  }
  CHECK(collisions == 0);
}

inline void checkAll(const Graph& graph, const Drawing& drawing) {
  checkBoxes(graph, drawing);
  checkPorts(graph, drawing);
  checkEdgesAvoidBoxes(graph, drawing);
}

} // namespace passwalk::layout
