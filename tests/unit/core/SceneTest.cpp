#include "Scenes.h"
#include "core/client/view/scene/Captions.h"
#include "core/client/view/scene/SpatialIndex.h"

#include <random>

namespace passwalk {
namespace {

using Kind = SceneNode::Kind;

/// `layers` name scopes of four ops, each with a weight of its own and a constant that all share.
std::string scopedModel(int layers) {
  std::string arguments = "%v0: i32";
  std::string body = "%one = arith.constant 1 : i32\n";
  for (int layer = 0; layer < layers; ++layer) {
    arguments += cat(", %w", layer, ": i32");
    for (int op = 4 * layer; op < 4 * layer + 4; ++op)
      body += cat("%v", op + 1, " = arith.addi %v", op, op % 4 == 0 ? cat(", %w", layer) : ", %one",
                  " : i32 loc(\"net/layer", layer, "/add", op, "\")\n");
  }
  return cat("func.func @main(", arguments, ") -> i32 {\n", body, "return %v", 4 * layers,
             " : i32\n}");
}

TEST_CASE("every changed op is drawn with its status, on the sides where it exists") {
  const Branch branch = walkOf("tour.mlir", "fold,wrap-islands,clone-replicas");
  for (uint32_t step = 1; step <= branch.lastStep(); ++step) {
    CAPTURE(step);
    const Scene scene = sceneOf(branch, step, {.expandAll = true});
    for (const Change& change : branch.step(step).changes)
      for (const Side side : kBothSides) {
        const SceneNode* node = scene.find(change.op, side);
        REQUIRE((node != nullptr) == (scene.subject.snapshots[side].find(change.op) != nullptr));
        CHECK((!node || (node->shown[side] && node->status == statusOf(change))));
      }
    for (const SceneEdge& edge : scene.edges)
      for (const Side side : kBothSides)
        CHECK((!edge.shown[side] ||
               (scene.nodes[edge.from].shown[side] && scene.nodes[edge.to].shown[side])));
  }
}

TEST_CASE("an island around one op is one framed node") {
  const Branch branch = walkOf("tour.mlir", "wrap-islands");
  const Snapshot end = branch.after(branch.lastStep());
  const OpId op = firstNamed(end, "tf.Mul");
  const Scene scene = sceneOf(branch, branch.lastStep());
  CHECK(scene.find(op, Side::After)->frame == end.parent(op));
  CHECK(scene.find(end.parent(op), Side::After) == scene.find(op, Side::After));
}

TEST_CASE("name scopes close over their ops and weights, and open on request") {
  const Branch branch = walkOfText(scopedModel(50), "");
  const Scene closed = sceneOf(branch, 0);
  CHECK(std::ranges::count(closed.nodes, Kind::Argument, &SceneNode::kind) == 1);
  CHECK(std::ranges::count(closed.nodes, Kind::Constant, &SceneNode::kind) == 0);

  const OpId last = branch.after(0).op(branch.after(0).preorder().back()).operands[0].owner;
  const SceneNode& rest = *closed.find(last, Side::After);
  CHECK(rest.repeats == 49);
  const Scene opened = sceneOf(branch, 0, {.folds = {{rest.key, false}}});
  CHECK(opened.find(last, Side::After)->repeats == 48);
  CHECK(std::ranges::any_of(opened.nodes, [](const SceneNode& node) {
    return node.isOpen && node.group && node.group->name == "layer1";
  }));
}

TEST_CASE("name scopes nest in a small graph too") {
  const Scene one = sceneOf(walkOfText(scopedModel(1), ""), 0);
  CHECK(std::ranges::count(one.nodes, Kind::Scope, &SceneNode::kind) == 0);
  const Scene two = sceneOf(walkOfText(scopedModel(2), ""), 0);
  CHECK(std::ranges::count_if(two.nodes, [](const SceneNode& node) {
          return node.group && node.group->isInstance();
        }) == 2);
}

TEST_CASE("a closed box tells that it holds changes") {
  const Branch branch = walkOf("tour.mlir", "fold");
  const OpId function = firstNamed(branch.after(0), "func.func");
  const BoxKey key = sceneOf(branch, 1).find(function, Side::After)->key;
  const Scene scene = sceneOf(branch, 1, {.folds = {{key, true}}});
  CHECK(scene.nodes.size() == 2);
  CHECK(scene.find(function, Side::After)->holdsChanges);
}

TEST_CASE("a large graph shows a step's neighbourhood, which the radius widens") {
  const Branch branch = walkOf("models/tf_mobilenet_v2.mlir", "wrap-islands");
  const uint32_t step = branch.lastStep() / 2;
  const Scene near = sceneOf(branch, step, {.radius = 1});
  const Scene wider = sceneOf(branch, step, {.radius = 4});
  REQUIRE(near.focusedOps);
  CHECK(near.nodes.size() < wider.nodes.size());
  CHECK(wider.nodes.size() < sceneOf(branch, step, {.expandAll = true}).nodes.size() / 4);
  for (const Change& change : branch.step(step).changes)
    CHECK(near.find(change.op, Side::After) != nullptr);
}

TEST_CASE("the spatial index finds all that is in view, and little else") {
  const Scene scene = sceneOf(walkOf("models/tf_mobilenet_v2.mlir", ""), 0, {.expandAll = true});
  const SpatialIndex index(scene);
  std::mt19937 random(5);
  for (int trial = 0; trial < 50; ++trial) {
    const Rect view = scene.nodes[random() % scene.nodes.size()].box.grown(200);
    const std::vector<uint32_t> found = index.query(view, 0).nodes;
    for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
      const bool isFound = std::ranges::binary_search(found, node);
      if (scene.nodes[node].box.touches(view) != isFound)
        CHECK((isFound && scene.nodes[node].box.touches(view.grown(50))));
    }
  }
  const VisibleItems fromAfar = index.query(scene.bounds, scene.bounds.h / 20);
  CHECK(fromAfar.nodes.size() + fromAfar.specks.size() < scene.nodes.size() / 4);
}

TEST_CASE("a constant that MLIR prints as bits is shown as a number") {
  CHECK(shortConstant(Text("dense<0xFF800000> : tensor<f32>")) == "-inf");
  CHECK(shortConstant(Text("dense<[0x7F80, 1.500000e+00]> : tensor<2xbf16>")) == "[inf, 1.5]");
  CHECK(shortConstant(Text("0x7E00 : f16")) == "nan");
  CHECK(shortConstant(Text("0x4B800000 : f32")) == "1.678e+07");
  CHECK(shortConstant(Text("0x7F : f8E4M3FN")) == "0x7F");
}

TEST_CASE("a plain reduction is one closed box that names its combiner") {
  const Branch branch = walkOf("jax-attention.mlir", "");
  const auto nodeOf = [&](const Scene& scene, std::string_view name) {
    const SceneNode* node = scene.find(firstNamed(branch.after(0), name), Side::After);
    REQUIRE(node != nullptr);
    return *node;
  };
  const Scene scene = sceneOf(branch, 0);
  const SceneNode reduce = nodeOf(scene, "stablehlo.reduce");
  CHECK(reduce.isFolded);
  CHECK(reduce.captions.after.detail == "%12 4xf32");
  CHECK(reduce.captions.after.remark == "maximum, dims [1]");
  CHECK(nodeOf(scene, "stablehlo.compare").captions.after.remark == "GT");
  CHECK(nodeOf(sceneOf(branch, 0, {.expandAll = true}), "stablehlo.reduce").isOpen);
}

} // namespace
} // namespace passwalk
