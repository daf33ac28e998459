#include "Checks.h"

#include <set>

namespace passwalk::layout {
namespace {

double fillOf(const Graph& graph, const Drawing& drawing) {
  double area = 0;
  for (uint32_t node = 0; node < graph.nodes.size(); ++node)
    if (drawing.boxes[node].h == graph.nodes[node].height)
      area += drawing.boxes[node].w * drawing.boxes[node].h;
  return area / drawing.bounds.w / drawing.bounds.h;
}

/// Adds an op on the given operands.
uint32_t addOp(Graph& graph, std::vector<uint32_t> operands, uint32_t parent = kNone) {
  const uint32_t op = addNode(graph, parent);
  for (size_t slot = 0; slot < operands.size(); ++slot)
    addEdge(graph, operands[slot], op, slot, operands.size());
  return op;
}

TEST_CASE("a batch norm's arithmetic sinks whole to its users, though it shares a constant") {
  Graph graph = chain(200);
  const uint32_t epsilon = addNode(graph);
  std::vector<std::pair<uint32_t, uint32_t>> variances;
  for (uint32_t user = 10; user < 198; user += 8) {
    const uint32_t variance = addOp(graph, {addNode(graph)});
    const uint32_t scale = addOp(graph, {addOp(graph, {addOp(graph, {variance, epsilon})})});
    addEdge(graph, scale, user, 1, 2);
    addEdge(graph, addOp(graph, {addOp(graph, {addNode(graph), scale})}), user + 1, 1, 2);
    variances.emplace_back(variance, user);
  }
  const Drawing drawing = drawn(graph);
  for (const auto& [variance, user] : variances)
    CHECK(drawing.boxes[variance].y == drawing.boxes[user - 5].y);
  for (uint32_t node = 0; node < 200; ++node)
    CHECK(drawing.boxes[node].center().x == drawing.boxes[0].center().x);
  CHECK(fillOf(graph, drawing) > 0.15);
}

TEST_CASE("updates rise to their gradients, though one op waits for them all") {
  Graph graph = chain(300);
  const uint32_t rate = addNode(graph);
  std::vector<uint32_t> updates;
  for (uint32_t gradient = 2; gradient < 300; gradient += 3)
    updates.push_back(addOp(graph, {addNode(graph), addOp(graph, {gradient, rate})}));
  addOp(graph, updates);
  const Drawing drawing = drawn(graph);
  for (uint32_t i = 0; i + 1 < updates.size(); ++i)
    CHECK(drawing.boxes[updates[i]].y == drawing.boxes[3 * i + 4].y);
  CHECK(drawing.bounds.w < 1000);
  checkAll(graph, drawing);
}

TEST_CASE("parallel chains wrap into rows, and each stays in one piece") {
  Graph graph = chain(200);
  std::vector<uint32_t> ends;
  ends.reserve(150);
  for (int i = 0; i < 150; ++i)
    ends.push_back(addOp(graph, {addOp(graph, {addNode(graph), addOp(graph, {199})})}));
  addOp(graph, ends);
  const Drawing drawing = drawn(graph);
  CHECK(drawing.bounds.w < 1800);
  for (const uint32_t end : ends)
    CHECK(drawing.boxes[end].y - drawing.boxes[end - 1].bottom() < 150);
  checkAll(graph, drawing);
}

TEST_CASE("hundreds of values pass the borders of nested boxes without widening them") {
  Graph graph;
  std::array<std::vector<uint32_t>, 2> ops;
  for (std::vector<uint32_t>& half : ops) {
    const uint32_t box = addNode(graph, addNode(graph));
    half.push_back(addNode(graph, box));
    for (uint32_t i = 1; i < 300; ++i)
      half.push_back(addOp(graph, {half.back()}, box));
  }
  for (uint32_t i = 0; i < 300; ++i)
    addEdge(graph, ops[0][i], ops[1][299 - i], 1, 2);
  const Drawing drawing = drawn(graph);
  CHECK(drawing.bounds.w < 1000);
  checkAll(graph, drawing);
}

TEST_CASE("the labels of stubs overlap neither each other nor a box") {
  for (uint32_t seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    Graph graph = randomGraph(seed, {.nodes = 150, .nests = seed % 2 == 1});
    std::vector<uint32_t> operands;
    for (uint32_t node = 0; node + 1 < graph.nodes.size(); ++node)
      if (graph.nodes[node + 1].parent != node)
        operands.push_back(node);
    addOp(graph, operands);
    const Drawing drawing = drawn(graph);
    checkAll(graph, drawing);
    std::vector<Rect> taken;
    taken.reserve(operands.size());
    for (const uint32_t node : operands)
      taken.push_back(drawing.boxes[node]);
    size_t overlaps = 0;
    for (const Route& route : drawing.routes)
      if (route.gap != 0)
        for (const Point top :
             {route.points[route.gap - 1], route.points[route.gap] - Point{0, 14}}) {
          const Rect label{top.x - 15, top.y, 30, 14};
          overlaps += std::ranges::count_if(
              taken, [&](const Rect& other) { return other != label && overlap(label, other); });
          taken.push_back(label);
        }
    CHECK(taken.size() > operands.size());
    CHECK(overlaps == 0);
  }
}

TEST_CASE("values that leave a box for one port share a lane, and those for two ports do not") {
  for (const int ports : {1, 2}) {
    Graph graph;
    const uint32_t box = addNode(graph);
    std::vector<uint32_t> ops{addNode(graph, box)};
    while (ops.size() < 10)
      ops.push_back(addOp(graph, {ops.back()}, box));
    const uint32_t backward = addOp(graph, {ops.back()});
    for (int i = 0; i < 6; ++i)
      addEdge(graph, ops[i], backward, 2 + i % ports, 4);
    const Drawing drawing = drawn(graph);
    std::set<double> lanes;
    for (const Route& route : std::span(drawing.routes).last(6))
      lanes.insert(std::ranges::find_if(route.points, [&](Point point) {
                     return point.y > drawing.boxes[ops.back()].y;
                   })->x);
    CHECK(lanes.size() == ports);
    checkAll(graph, drawing);
  }
}

TEST_CASE("the main path runs straight through an open box, past a side path of as many boxes") {
  Graph graph;
  const uint32_t input = addNode(graph);
  const uint32_t box = addNode(graph);
  std::vector<uint32_t> path{input, addOp(graph, {input}, box)};
  while (path.size() < 8)
    path.push_back(addOp(graph, {path.back()}, box));
  path.push_back(addOp(graph, {path.back()}, box));
  addEdge(graph, path[1], path.back());
  path.push_back(addOp(graph, {path.back(), addOp(graph, {addNode(graph)})}));
  const Drawing drawing = drawn(graph);
  for (const uint32_t node : path)
    CHECK(drawing.boxes[node].center().x == drawing.boxes[input].center().x);
}

/// Up to 120 large boxes, up to six deep. The seed picks a chain, a fan, a mesh or loose boxes.
Graph firstPicture(uint32_t seed) {
  std::mt19937 random(seed);
  Graph graph;
  std::vector<uint32_t> open{kNone};
  std::vector<uint32_t> leaves;
  const uint32_t count = seed % 3 == 0 ? 120 : 8 + random() % 113;
  const bool nests = random() % 3 != 0;
  while (leaves.size() < count) {
    if (open.size() > 1 && random() % 9 == 0)
      open.pop_back();
    while (nests && open.size() <= 6 && random() % 9 == 0)
      open.push_back(addNode(graph, open.back()));
    const uint32_t node = addNode(graph, open.back(), 260 - 2 * (random() % 60));
    graph.nodes[node].height = 110 - random() % 60;
    if (!leaves.empty() && seed % 5 <= 1)
      addEdge(graph, leaves.back(), node);
    if (!leaves.empty() && seed % 5 == 2)
      addEdge(graph, leaves.front(), node);
    if (!leaves.empty() && seed % 5 != 0 && seed % 5 != 2 && random() % 3 <= seed % 5 / 3)
      addEdge(graph, leaves[random() % leaves.size()], node, 1, 2);
    leaves.push_back(node);
  }
  for (size_t i = 1; seed % 10 == 2 && i + 1 < leaves.size(); ++i)
    addEdge(graph, leaves[i], leaves.back(), i, leaves.size());
  for (uint32_t i = 0; i < seed % 4; ++i)
    addEdge(graph, leaves[random() % count], leaves[random() % count]);
  return graph;
}

TEST_CASE("120 boxes fit a page, whatever joins them") {
  for (uint32_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    const Graph graph = firstPicture(seed);
    const Drawing drawing = drawn(graph);
    CHECK(drawing.bounds.w <= 2400);
    CHECK(drawing.bounds.h <= 8000);
    checkAll(graph, drawing);
  }
}

TEST_CASE("a chain that is too tall for a page goes on in a second column") {
  Graph graph = chain(100);
  for (Node& node : graph.nodes)
    node.height = 100;
  const Drawing drawing = drawn(graph);
  CHECK(drawing.boxes[49].center().x == drawing.boxes[0].center().x);
  CHECK(drawing.boxes[50].x > drawing.boxes[49].right());
  CHECK(drawing.boxes[50].y < drawing.boxes[1].y);
  checkAll(graph, drawing);
}

} // namespace
} // namespace passwalk::layout
