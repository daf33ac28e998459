#include "core/client/view/scene/Emphasis.h"

#include "Scenes.h"
#include "core/client/view/scene/Focus.h"
#include "core/client/view/scene/Hint.h"
#include "core/client/view/scene/Overview.h"

#include <bit>

namespace passwalk {
namespace {

using Labels = std::vector<std::string>;

Labels legendOf(const Scene& scene, Colouring colouring) {
  Labels labels;
  for (const Tinting::Swatch& swatch : Tinting::of(scene, colouring).legend)
    labels.push_back(swatch.label);
  return labels;
}

Branch chainOf(int length, const std::string& pipeline) {
  std::string text = "func.func @f(%0: i32) -> i32 {\n%unused = arith.subi %0, %0 : i32\n";
  for (int op = 1; op <= length; ++op)
    text +=
        cat('%', op, op == length ? " = arith.muli %" : " = arith.addi %", op - 1, ", %0 : i32\n");
  return walkOfText(cat(text, "return %", length, " : i32\n}"), pipeline);
}

TEST_CASE("an op has the devices that its alias stands for, and each clone has one") {
  const Branch branch = walkOf("tour.mlir", "clone-replicas");
  for (const auto& [step, devices] : {std::pair(0U, 2), std::pair(branch.lastStep(), 1)}) {
    const Scene scene = sceneOf(branch, step);
    const Tinting tinting = Tinting::of(scene, Colouring::Device);
    const auto tintsOf = [&](std::string_view name) {
      const OpId op = firstNamed(scene.subject.snapshots.after, name);
      return tinting.ofNode.after[scene.indexOfNode(scene.find(op, Side::After))];
    };
    CHECK(legendOf(scene, Colouring::Device) == Labels{"TPU:0", "TPU:1"});
    CHECK(legendOf(scene, Colouring::Replica) == Labels{"replica 0", "replica 1"});
    CHECK(std::popcount(tintsOf("tf.Sub")) == devices);
    CHECK(tintsOf("tf.Mul") == 0);
  }
}

TEST_CASE("devices of one name are told apart by their task") {
  const Labels legend = legendOf(sceneOf(walkOf("replicate.mlir", ""), 0), Colouring::Device);
  CHECK(legend.size() == 5);
  CHECK(std::ranges::count(legend, "task:1/device:TPU:0") == 1);
  CHECK(std::ranges::count(legend, "TPU:1") == 1);
}

TEST_CASE("only options that move something need a new layout") {
  const Branch branch = chainOf(600, "cse");
  const Scene scene = sceneOf(branch, 1);
  const OpId near = firstNamed(branch.before(1), "arith.subi");
  const OpId far = firstNamed(branch.after(1), "arith.muli");
  CHECK(serves(scene, {}, {.colouring = Colouring::Device}));
  CHECK_FALSE(serves(scene, {}, {.overlay = true}));
  CHECK(serves(sceneOf(branch, 0), {}, {.overlay = true}));
  CHECK(serves(scene, {}, {.revealed = near, .pins = {{{near, kNoOp}}}}));
  CHECK_FALSE(serves(scene, {}, {.radius = 3}));
  REQUIRE_FALSE(scene.draws(far));
  const ViewOptions pinned{.pins = {{{far, far}}}};
  CHECK_FALSE(serves(scene, {}, pinned));
  CHECK(sceneOf(branch, 1, pinned).draws(far));
}

TEST_CASE("two large snapshots that do not differ are drawn whole") {
  const Snapshot input = chainOf(600, "").after(0);
  const Scene scene = buildScene({.snapshots = {input, input}}, {}, Task()).value();
  CHECK(!scene.focusedOps);
  CHECK(scene.find(firstNamed(input, "arith.muli"), Side::After) != nullptr);
}

TEST_CASE("an overview has few rectangles however large the scene is, and keeps the changes") {
  const Overview overview = Overview::of(sceneOf(chainOf(5000, "cse"), 1, {.wholeGraph = true}));
  CHECK(overview.boxes.size() > 10);
  CHECK(overview.boxes.size() < 1200);
  CHECK(std::ranges::count(overview.changes, Status::Removed, &Overview::Change::status) == 1);
  for (const Rect& box : overview.boxes)
    CHECK(Rect{0, 0, 1, 1}.grown(1e-9).contains(box));
}

TEST_CASE("a hint gives full types, and what the step did") {
  const Branch branch = walkOf("tour.mlir", "fold");
  const Scene scene = sceneOf(branch, 1);
  const SceneNode* node = scene.find(firstNamed(branch.after(1), "tf.RealDiv"), Side::After);
  CHECK(hintOn(scene, *node, Side::After)
            .starts_with("tf.RealDiv\n%rate: tensor<f32>\nIt was changed.\noperand 1: %root → "));
}

} // namespace
} // namespace passwalk
