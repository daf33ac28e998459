#include "Checks.h"

namespace passwalk::layout {
namespace {

/// A control-flow graph of nested loops and branches, as a compiler lowers them.
struct Program {
  struct Loop {
    /// The loop's blocks are numbered from its header up to its exit, which is not one of them.
    uint32_t header;
    uint32_t exit;
  };

  Graph graph;
  std::vector<Loop> loops;
  std::mt19937 random;

  uint32_t blockAfter(uint32_t block, int successor = 0, int successors = 1) {
    const uint32_t next = addNode(graph, kNone, 160 + 2 * (random() % 160));
    graph.nodes[next].height = 40 + random() % 80;
    branch(block, next, successor, successors);
    return next;
  }

  void branch(uint32_t from, uint32_t to, int successor = 0, int successors = 1) {
    graph.edges.push_back({.from = from,
                           .to = to,
                           .fromPort = {.share = (successor + 0.5F) / successors},
                           .trunk = static_cast<uint32_t>(graph.edges.size()),
                           .closesLoop = to <= from,
                           .labelWidth = 30});
  }

  /// Adds statements after a block, and returns the block in which they end.
  uint32_t addStatements(uint32_t block, int depth) {
    for (uint32_t count = depth == 0 ? 0 : 1 + random() % 2; count > 0; --count) {
      const uint32_t head = blockAfter(block);
      const uint32_t end = addStatements(blockAfter(head, 0, 2), depth - 1);
      block = blockAfter(head, 1, 2);
      const bool isLoop = random() % 3 != 0;
      branch(end, isLoop ? head : block);
      if (isLoop)
        loops.push_back({head, block});
    }
    return block;
  }
};

TEST_CASE("a loop's body lies below its header, and its exit below the whole loop") {
  for (uint32_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    Program program{.random = std::mt19937(seed)};
    program.addStatements(addNode(program.graph), 1 + seed % 3);
    // Half of the programs also show the values that the entry and the headers pass on.
    for (size_t i = 0; seed % 2 == 1 && i < program.loops.size(); ++i) {
      const auto [header, exit] = program.loops[i];
      program.branch(0, exit - 1);
      if (i > 0 && program.loops[i - 1].exit + 1 == header)
        program.branch(program.loops[i - 1].header, exit - 1);
    }
    const Drawing drawing = drawn(program.graph);
    checkAll(program.graph, drawing);
    CHECK(std::ranges::min_element(drawing.boxes, {}, &Rect::y) == drawing.boxes.begin());
    for (const auto [header, exit] : program.loops)
      for (uint32_t block = header + 1; block < exit; ++block) {
        CHECK(drawing.boxes[header].bottom() < drawing.boxes[block].y);
        CHECK(drawing.boxes[block].bottom() < drawing.boxes[exit].y);
      }
  }
}

TEST_CASE("nested loops form one column, with back edges on its left and exits on its right") {
  for (uint32_t seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    Program program{.random = std::mt19937(seed)};
    program.addStatements(addNode(program.graph), 2);
    const Drawing drawing = drawn(program.graph);
    const double axis = drawing.boxes.front().center().x;
    for (const Rect& box : drawing.boxes)
      CHECK(box.center().x == axis);
    for (size_t index = 0; index < drawing.routes.size(); ++index) {
      const Edge& edge = program.graph.edges[index];
      const auto [left, right] = std::ranges::minmax(drawing.routes[index].points, {}, &Point::x);
      if (edge.closesLoop)
        CHECK(right.x == axis);
      else if (edge.fromPort.share > 0.5)
        CHECK(left.x == axis);
    }
  }
}

TEST_CASE("a break out of two loops leads below both") {
  Program program;
  const uint32_t outer = program.blockAfter(addNode(program.graph));
  const uint32_t inner = program.blockAfter(outer);
  const uint32_t exit = program.blockAfter(inner, 1, 2);
  const uint32_t body = program.blockAfter(inner, 0, 2);
  program.branch(body, inner, 0, 2);
  const uint32_t latch = program.blockAfter(program.blockAfter(body, 1, 2));
  program.branch(latch, outer);
  const Drawing drawing = drawn(program.graph);
  CHECK(drawing.boxes[latch].bottom() < drawing.boxes[exit].y);
}

} // namespace
} // namespace passwalk::layout
