#include "Walks.h"
#include "core/client/view/scene/HunkFocus.h"
#include "core/client/view/scene/Scene.h"
#include "core/common/diff/Alignment.h"
#include "core/common/diff/Matching.h"
#include "core/common/diff/OpDiff.h"

#include <random>

namespace passwalk {
namespace {

constexpr std::string_view kBufferize = "one-shot-bufferize{bufferize-function-boundaries}";

/// Returns a function of `count` ops and loops. `edits` replaces some of its random choices, so two
/// values of it give two versions of one program.
std::string editedProgram(uint32_t seed, uint32_t edits, int count) {
  std::mt19937 shared(seed);
  std::mt19937 own(edits);
  const auto choose = [&](size_t limit) {
    const size_t usual = shared();
    return (own() % 6 == 0 ? own() : usual) % limit;
  };
  constexpr std::array kNames{"addi", "muli", "subi", "xori"};
  std::string text = "func.func @main(%v0: i32) -> i32 {\n";
  for (int i = 1; i <= count; ++i) {
    const size_t form = choose(6);
    const std::string near = cat("%v", i - 1 - choose(std::min(i, 3)));
    const std::string op = cat("arith.", kNames[choose(kNames.size())], " %v", choose(i), ", ");
    text += cat("%v", i, " = ",
                form == 0   ? cat("arith.constant ", i, " : i32")
                : form == 1 ? cat("scf.for %i = %v0 to %v0 step %v0 iter_args(%s = ", near,
                                  ") -> i32 : i32 {\n%t = ", op, "%s : i32\nscf.yield %t : i32\n}")
                            : cat(op, near, " : i32"),
                '\n');
  }
  return cat(text, "return %v", count, " : i32\n}");
}

Subject editedPair(uint32_t seed) {
  const Snapshot before = walkOfText(editedProgram(seed, 2 * seed, 40), "").after(0);
  const Snapshot after =
      alignedWith(before, walkOfText(editedProgram(seed, 2 * seed + 1, 40), "").after(0));
  return {{before, after}, changesBetween(before, after)};
}

std::string matmulChain(int layers) {
  const std::string type = "tensor<4x4xf32>";
  std::string text = cat("func.func @main(%v0: ", type, ") -> ", type, " {\n");
  for (int i = 1; i <= layers; ++i)
    text += cat("%e", i, " = tensor.empty() : ", type, "\n%v", i, " = linalg.matmul ins(%v", i - 1,
                ", %v", i - 1, " : ", type, ", ", type, ") outs(%e", i, " : ", type, ") -> ", type,
                '\n');
  return cat(text, "return %v", layers, " : ", type, "\n}");
}

void checkPartition(const Subject& subject) {
  std::vector<OpId> expected;
  std::vector<OpId> found;
  expected.reserve(subject.changes.size());
  for (const Change& change : subject.changes)
    expected.push_back(change.op);
  const std::shared_ptr<const Hunks> hunks = hunksOf(subject);
  for (const AlikeHunks& alike : hunks->kinds)
    for (const Hunk& hunk : alike.hunks) {
      CHECK((!hunk.changes.empty() && !hunk.title.empty() && !alike.title.empty()));
      for (const Change& change : hunk.changes)
        found.push_back(change.op);
    }
  std::ranges::sort(expected);
  std::ranges::sort(found);
  CHECK(found == expected);
}

/// Checks what one pane shows, or both sides together if the scene was built for the overlay.
void checkGeometry(const Scene& scene, bool isOverlay) {
  for (const SceneNode& node : scene.nodes) {
    if (node.parent != layout::kNone)
      CHECK(scene.nodes[node.parent].box.contains(node.box));
    CHECK(std::ranges::none_of(scene.nodes, [&](const SceneNode& other) {
      const bool areSeenTogether = isOverlay || (node.shown.before && other.shown.before) ||
                                   (node.shown.after && other.shown.after);
      return &other != &node && other.parent == node.parent && areSeenTogether &&
             node.box.grown(-1).touches(other.box);
    }));
  }
  for (const SceneEdge& edge : scene.edges) {
    const Rect& from = scene.nodes[edge.from].box;
    const Rect& to = scene.nodes[edge.to].box;
    const Point start = edge.route.points.front();
    const Point end = edge.route.points.back();
    CHECK((from.contains(start) && start.y == from.bottom()));
    CHECK((to.contains(end) && end.y == to.y));
  }
}

TEST_CASE("every change is in exactly one hunk") {
  for (uint32_t seed = 1; seed <= 25; ++seed) {
    CAPTURE(seed);
    const Subject subject = editedPair(seed);
    REQUIRE(!subject.changes.empty());
    checkPartition(subject);
    const Branch branch = walkOfText(editedProgram(seed, 0, 30), "cse,convert-scf-to-cf");
    for (uint32_t step = 1; step <= branch.lastStep(); ++step)
      checkPartition(Subject::of(branch, step));
  }
}

TEST_CASE("long lists are aligned across windows, even where one drifts against the other") {
  // The first half of the items each became one, and the second half two.
  const auto imageOf = [](size_t item) { return item < 500 ? item : 2 * item - 500; };
  const auto pairs = alignInOrder(
      1000, 1500, [&](size_t first, size_t second) { return imageOf(first) == second ? 1 : 0; });
  REQUIRE(pairs.size() == 1000);
  for (const auto& [first, second] : pairs)
    CHECK(second == imageOf(first));
}

TEST_CASE("boxes that share a slot never overlap in a pane, and edges meet their boxes") {
  for (uint32_t seed = 1; seed <= 10; ++seed)
    for (const bool isOverlay : {false, true}) {
      CAPTURE(seed);
      const ViewOptions options{.expandAll = true, .overlay = isOverlay};
      checkGeometry(buildScene(editedPair(seed), options, Task()).value(), isOverlay);
    }
}

TEST_CASE("a constant is drawn in the place of the op that it replaces, but not in the overlay") {
  const Branch branch = walkOf("tour.mlir", "fold");
  const OpId root = firstNamed(branch.after(0), "tf.Sqrt");
  const OpId constant = std::ranges::find(branch.step(1).changes, true, &Change::added)->op;
  for (const bool isOverlay : {false, true}) {
    const Scene scene = buildScene(Subject::of(branch, 1), {.overlay = isOverlay}, Task()).value();
    CHECK((scene.find(root, Side::Before)->box.corner() ==
           scene.find(constant, Side::After)->box.corner()) == !isOverlay);
  }
}

TEST_CASE("a replaced region shares its slot, and so do its arguments and contents") {
  const Branch branch = walkOfText(matmulChain(2), std::string(kBufferize));
  const Scene scene = buildScene(Subject::of(branch, 1), {.expandAll = true}, Task()).value();
  checkGeometry(scene, /*isOverlay=*/false);
  size_t count = 0;
  for (const SceneNode& old : scene.nodes)
    if (!old.shown.after) {
      ++count;
      CHECK(std::ranges::any_of(scene.nodes, [&](const SceneNode& made) {
        return !made.shown.before && made.kind == old.kind && made.box.corner() == old.box.corner();
      }));
    }
  // Each layer has an empty tensor, and a matmul with three arguments and three ops.
  CHECK(count == 2 * 8);
}

TEST_CASE("ops stay in their places when a region is put around them") {
  const Branch branch = walkOf("tour.mlir", "wrap-islands");
  const Scene scene = buildScene(Subject::of(branch, 1), {}, Task()).value();
  checkGeometry(scene, /*isOverlay=*/false);
  for (const std::string_view name : {"tf.Sqrt", "tf.Sub", "tf.Mul"}) {
    const OpId op = firstNamed(branch.after(0), name);
    CHECK(scene.find(op, Side::Before) != scene.find(op, Side::After));
    CHECK(scene.find(op, Side::Before)->box == scene.find(op, Side::After)->box);
  }
}

TEST_CASE("a large step opens on its first hunk, and a chosen hunk is lit on both sides") {
  const Branch branch = walkOfText(matmulChain(40), std::string(kBufferize));
  const Subject subject = Subject::of(branch, 1);
  const Scene opening = buildScene(subject, {}, Task()).value();
  CHECK(opening.subject.hunk.number() == "1.1");
  CHECK(opening.focusedOps.value_or(SIZE_MAX) < 20);
  CHECK(!buildScene(subject, {.wholeGraph = true}, Task()).value().subject.hunk);

  const HunkRef chosen{hunksOf(subject), 0, 17};
  const Scene scene = buildScene(subject, {.hunk = chosen}, Task()).value();
  const OpId old = chosen->changes.front().op;
  CHECK(subject.snapshots.before.op(old).title() == "linalg.matmul %v18");
  const SceneNode* was = scene.find(old, Side::Before);
  const SceneNode* is = scene.find(chosen.all->counterpartOf(old), Side::After);
  REQUIRE((was && is));
  CHECK((was->isLit && is->isLit && was->box.corner() == is->box.corner()));
}

TEST_CASE("a neighbourhood does not go on through a constant that a change only uses") {
  const Branch branch = walkOfText(R"(func.func @f(%a: i32, %b: i32) -> (i32, i32) {
    %c = arith.constant 3 : i32
    %far = arith.xori %b, %c : i32
    %dead = arith.muli %a, %c : i32
    return %a, %far : i32, i32
  })",
                                   "cse");
  const Scene scene = buildScene(Subject::of(branch, 1), {.mostOpsDrawnWhole = 1}, Task()).value();
  CHECK(scene.draws(firstNamed(branch.after(0), "arith.constant")));
  CHECK(!scene.draws(firstNamed(branch.after(0), "arith.xori")));
}

TEST_CASE("where one side has no op of its own, it shows the op that stands there") {
  std::string kept;
  for (int i = 0; i < 3; ++i)
    kept += cat("func.func private @f", i, "()\n");
  const Snapshot before = walkOfText(kept, "").after(0);
  const Snapshot after = alignedWith(
      before, walkOfText(cat("memref.global @added : memref<i32>\n", kept), "").after(0));
  const Scene scene =
      buildScene({{before, after}, changesBetween(before, after)}, {.mostOpsDrawnWhole = 1}, Task())
          .value();
  CHECK(scene.find(firstNamed(before, "func.func"), Side::Before) != nullptr);
}

} // namespace
} // namespace passwalk
