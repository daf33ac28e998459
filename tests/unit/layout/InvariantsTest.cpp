#include "Checks.h"

namespace passwalk::layout {
namespace {

TEST_CASE("boxes nest without overlap, and edges run from port to port around them") {
  for (uint32_t seed = 0; seed < 120; ++seed) {
    CAPTURE(seed);
    const Graph graph =
        randomGraph(seed, {.nodes = 2 + seed, .nests = seed % 2 == 1, .hasCycles = seed % 3 == 0});
    checkAll(graph, drawn(graph, {.cutsLongEdges = seed % 5 != 0}));
  }
}

TEST_CASE("the invariants hold when a drawing follows that of an unrelated graph") {
  Cache memory;
  for (uint32_t seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    const Graph graph = randomGraph(seed, {.nodes = 50, .nests = true, .hasCycles = true});
    checkAll(graph, drawn(graph, {}, &memory));
  }
}

TEST_CASE("without cycles every edge runs downward") {
  for (uint32_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    for (const Route& route : drawn(randomGraph(seed, {})).routes)
      CHECK(std::ranges::is_sorted(route.points, {}, &Point::y));
  }
}

TEST_CASE("the same graph gives the same drawing") {
  const Graph graph = randomGraph(7, {.nodes = 300, .nests = true, .hasCycles = true});
  const Drawing first = drawn(graph);
  const Drawing second = drawn(graph);
  CHECK(first.boxes == second.boxes);
  CHECK(std::ranges::equal(first.routes, second.routes, {}, &Route::points, &Route::points));
}

TEST_CASE("Graphviz's boxes nest without overlap too") {
  for (uint32_t seed = 0; seed < 6; ++seed) {
    CAPTURE(seed);
    const Graph graph = randomGraph(seed, {.nodes = 25, .nests = true, .hasCycles = true});
    const Drawing drawing = drawn(graph, {.engine = Engine::Dot});
    checkBoxes(graph, drawing);
    checkPorts(graph, drawing);
  }
}

TEST_CASE("either engine stops when it is cancelled") {
  Task task;
  task.cancel();
  for (const Engine engine : {Engine::Native, Engine::Dot})
    CHECK(absl::IsCancelled(layOut(randomGraph(1, {}), {.engine = engine}, task).status()));
}

} // namespace
} // namespace passwalk::layout
