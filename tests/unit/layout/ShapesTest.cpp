#include "Graphs.h"

namespace passwalk::layout {
namespace {

TEST_CASE("a chain of 200,000 is one straight column") {
  const Drawing drawing = drawn(chain(200'000));
  CHECK(std::ranges::all_of(drawing.boxes, [&](const Rect& box) {
    return box.center().x == drawing.boxes.front().center().x;
  }));
  CHECK(std::ranges::is_sorted(drawing.boxes, {}, &Rect::y));
}

TEST_CASE("a value with 50,000 users is drawn") {
  Graph graph;
  addNode(graph);
  for (int i = 0; i < 50'000; ++i)
    addEdge(graph, 0, addNode(graph));
  std::vector<Rect> users = drawn(graph).boxes;
  users.erase(users.begin());
  std::ranges::sort(users, {}, [](const Rect& box) { return std::pair(box.y, box.x); });
  CHECK(std::ranges::adjacent_find(users, &Rect::touches) == users.end());
}

TEST_CASE("the operands of a tree stand in their order") {
  std::mt19937 random(3);
  Graph graph;
  addNode(graph);
  for (uint32_t user = 0; user < 40; ++user) {
    const int operands = 1 + static_cast<int>(random() % 3);
    for (int slot = 0; slot < operands; ++slot)
      addEdge(graph, addNode(graph), user, slot, operands);
  }
  const Drawing drawing = drawn(graph);
  for (size_t i = 1; i < graph.edges.size(); ++i)
    if (graph.edges[i].to == graph.edges[i - 1].to)
      CHECK(drawing.boxes[graph.edges[i - 1].from].x < drawing.boxes[graph.edges[i].from].x);
}

TEST_CASE("a weight and its read stand beside their user, not at the top") {
  Graph graph = chain(30);
  const uint32_t weight = addNode(graph);
  const uint32_t read = addNode(graph);
  addEdge(graph, weight, read);
  addEdge(graph, read, 20, 1, 2);
  const Drawing drawing = drawn(graph);
  CHECK(drawing.boxes[read].y == drawing.boxes[19].y);
  CHECK(drawing.boxes[weight].y == drawing.boxes[18].y);
  CHECK(drawing.boxes[read].x - drawing.boxes[19].right() < 60);
}

TEST_CASE("the users of a value branch off one trunk") {
  Graph graph = chain(12);
  addEdge(graph, 0, 6, 1, 2);
  addEdge(graph, 0, 11, 1, 2);
  const Drawing drawing = drawn(graph);
  const double height = drawing.boxes[3].center().y;
  const auto passes = [&](const Route& route) {
    return std::ranges::find_if(route.points, [&](Point point) { return point.y > height; })->x;
  };
  CHECK(passes(drawing.routes.rbegin()[0]) == passes(drawing.routes.rbegin()[1]));
}

TEST_CASE("a very long edge is cut into stubs, unless those are turned off") {
  Graph graph = chain(100);
  addEdge(graph, 0, 99, 1, 2);
  const Drawing drawing = drawn(graph);
  const Route& route = drawing.routes.back();
  REQUIRE(route.gap > 0);
  CHECK(route.points[route.gap - 1].y < drawing.boxes[2].y);
  CHECK(route.points[route.gap].y > drawing.boxes[97].bottom());
  CHECK(drawn(graph, {.cutsLongEdges = false}).routes.back().gap == 0);
}

TEST_CASE("without stubs, edges that are too long in all are refused") {
  Graph graph = chain(20'000);
  for (uint32_t i = 0; i < 5'000; ++i)
    addEdge(graph, i, 19'999 - i, 1, 2);
  const absl::Status status = layOut(graph, {.cutsLongEdges = false}, Task()).status();
  CHECK(status.message().find("20,000,000 layers") != std::string::npos);
}

TEST_CASE("of a loop, the edge that closes it is the one that runs upward") {
  Graph graph = chain(4);
  addEdge(graph, 3, 0, 1, 2);
  graph.edges.back().closesLoop = true;
  CHECK(std::ranges::is_sorted(drawn(graph).boxes, {}, &Rect::y));
}

TEST_CASE("a loop's head stands above its body, though the exit leaves from the head") {
  Graph graph = chain(3);
  addEdge(graph, 2, 1, 1, 2);
  addEdge(graph, 1, addNode(graph));
  const Drawing drawing = drawn(graph);
  CHECK(drawing.boxes[1].y < drawing.boxes[2].y);
}

TEST_CASE("unconnected boxes are packed in rows") {
  Graph graph;
  for (int i = 0; i < 900; ++i)
    addNode(graph);
  const Rect bounds = drawn(graph).bounds;
  CHECK(bounds.w < 4 * bounds.h);
}

} // namespace
} // namespace passwalk::layout
