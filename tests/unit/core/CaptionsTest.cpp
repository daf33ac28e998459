#include "Scenes.h"
#include "core/client/view/scene/Badges.h"
#include "core/client/view/scene/LoopBounds.h"
#include "core/client/view/scene/Names.h"
#include "core/client/view/scene/Parameters.h"
#include "core/client/view/scene/Rows.h"
#include "core/client/view/scene/Tinting.h"

#include <set>

namespace passwalk {
namespace {

using RowTexts = std::vector<std::string>;

const Caption& captionOfFirst(const Scene& scene, std::string_view name) {
  return scene.find(firstNamed(scene.subject.snapshots.after, name), Side::After)->captions.after;
}

RowTexts rowsOfCaption(const Caption& caption) {
  RowTexts lines;
  for (const Row& row : caption.rows)
    lines.push_back(row.str());
  return lines;
}

/// Returns `count` layers. Each multiplies by a kernel of 8x8 and adds a scaled bias of 8.
std::string denseLayers(int count, bool sharesWeights = false) {
  constexpr std::string_view kData = "tensor<2x8xf32>";
  std::string arguments = cat("%v0: ", kData);
  std::string body = "%half = stablehlo.constant dense<0.5> : tensor<8xf32>\n";
  for (int i = 0; i < count; ++i) {
    const int own = sharesWeights ? 0 : i;
    const std::string path = cat(" loc(\"params['layer_", i, "']['");
    const auto at = [&](std::string_view op) {
      return cat(" loc(\"net/layer_", i, '/', op, "\")\n");
    };
    arguments += cat(", %k", i, ": tensor<8x8xf32>", path, "kernel']\"), %b", i, ": tensor<8xf32>",
                     path, "bias']\")");
    body +=
        cat("%d", i, " = stablehlo.dot_general %v", i, ", %k", own,
            ", contracting_dims = [1] x [0] : (", kData, ", tensor<8x8xf32>) -> ", kData, at("dot"),
            "%s", i, " = stablehlo.multiply %b", own, ", %half : tensor<8xf32>", at("mul"), "%w", i,
            " = stablehlo.broadcast_in_dim %s", i, ", dims = [1] : (tensor<8xf32>) -> ", kData,
            at("add"), "%a", i, " = stablehlo.add %d", i, ", %w", i, " : ", kData, at("add"), "%v",
            i + 1, " = stablehlo.tanh %a", i, " : ", kData, at("tanh"));
  }
  return cat("func.func @main(", arguments, ") -> ", kData, " {\n", body, "return %v", count, " : ",
             kData, "\n}");
}

/// Returns the scene with the box around the first product closed, `levels` above that.
const SceneNode& closeAround(Scene& scene, const Branch& branch, int levels) {
  const OpId product = firstNamed(branch.after(0), "stablehlo.dot_general");
  const Scene open = sceneOf(branch, 0, {.revealed = product});
  const SceneNode* box = open.find(product, Side::After);
  for (int level = 0; level < levels; ++level)
    box = &open.nodes[box->parent];
  scene = sceneOf(branch, 0, {.folds = {{box->key, true}}});
  return *scene.find(product, Side::After);
}

std::string boundsOfFirst(const std::string& body, std::string_view name) {
  const Snapshot ir =
      walkOfText(cat("func.func @f(%n: index) {\n", body, "\nreturn\n}"), "").after(0);
  return boundsOf(ir, firstNamed(ir, name));
}

std::string tripsOfWhile(std::string_view type, int start, std::string_view test, int limit,
                         int step) {
  const std::string scalar = cat("tensor<", type, ">");
  const auto constant = [&](std::string_view name, int value) {
    return cat(name, " = stablehlo.constant dense<", value, type == "f32" ? ".0" : "",
               "> : ", scalar, '\n');
  };
  return boundsOfFirst(
      cat(constant("%start", start), "%r = stablehlo.while(%i = %start) : ", scalar, " cond {\n",
          constant("%limit", limit), "%c = stablehlo.compare ", test, ", %i, %limit : (", scalar,
          ", ", scalar, ") -> tensor<i1>\nstablehlo.return %c : tensor<i1>\n} do {\n",
          constant("%step", step), "%j = stablehlo.add %i, %step : ", scalar,
          "\nstablehlo.return %j : ", scalar, "\n}"),
      "stablehlo.while");
}

TEST_CASE("a row names its weight, or what it is prepared from") {
  const Branch branch = walkOfText(denseLayers(12), "");
  const Scene scene =
      sceneOf(branch, 0, {.revealed = firstNamed(branch.after(0), "stablehlo.dot_general")});
  CHECK(rowsOfCaption(captionOfFirst(scene, "stablehlo.dot_general")) ==
        RowTexts{"layer_0.kernel 8x8"});
  CHECK(rowsOfCaption(captionOfFirst(scene, "stablehlo.add")) ==
        RowTexts{"multiply(layer_0.bias) 2x8"});
}

TEST_CASE("too many rows are counted, but a changed one is never hidden") {
  std::string text = "func.func @f(%x: i32) {\n";
  std::string operands = "%x";
  std::string types = "i32";
  for (int i = 0; i < 85; ++i) {
    text += cat("%c", i, " = arith.constant ", i, " : i32\n");
    operands += cat(", %c", i);
    types += ", i32";
  }
  const Branch branch =
      walkOfText(cat(text, "\"test.use\"(", operands, ") : (", types, ") -> ()\nreturn\n}"), "");
  const Snapshot ir = branch.after(0);
  CHECK(rowsOfCaption(captionOfFirst(sceneOf(branch), "test.use")) ==
        RowTexts{"0", "1", "2", "3", "81 more"});

  const OpId tenth = ir.children(firstNamed(ir, "func.func"))[10];
  const Subject summary{
      .snapshots = {ir, ir}, .changes = {{.op = tenth, .changed = true}}, .isSummary = true};
  const Scene scene = buildScene(summary, {}, Task()).value();
  const Caption& caption = captionOfFirst(scene, "test.use");
  REQUIRE(rowsOfCaption(caption) == RowTexts{"0", "1", "2", "3", "6 more", "10", "74 more"});
  CHECK(caption.rows[5].status == Status::Changed);
  const SceneNode& node = *scene.find(firstNamed(ir, "test.use"), Side::After);
  CHECK(node.box.contains(boxOfRow(panelOfRows(node), caption.rows.back())));
}

TEST_CASE("a closed box tells its shapes, its main op and its parameters") {
  const Branch branch = walkOfText(denseLayers(12), "");
  Scene scene;
  const Caption layer = closeAround(scene, branch, 1).captions.after;
  CHECK(layer.title == "layer_0");
  CHECK(layer.detail == "2x8 → 2x8");
  CHECK(layer.remark == "dot_general 8x8 · 72 parameters");
  CHECK(layer.role == model::Role::Contraction);

  const Caption repeat = closeAround(scene, branch, 2).captions.after;
  CHECK(repeat.repeats == 12);
  CHECK(repeat.remark == "dot_general · 12 × 72 parameters");
  CHECK(repeat.inside->parameters == 12 * 72);
}

TEST_CASE("a weight that the layers of a repeat share counts once") {
  Scene scene;
  const SceneNode& repeat = closeAround(scene, walkOfText(denseLayers(12, true), ""), 2);
  CHECK(repeat.captions.after.remark == "dot_general · 72 parameters");
}

TEST_CASE("a closed box counts the changes that it hides") {
  const Branch branch = walkOf("tour.mlir", "fold");
  const OpId function = firstNamed(branch.after(0), "func.func");
  const BoxKey key = sceneOf(branch, 1).find(function, Side::After)->key;
  const Scene scene = sceneOf(branch, 1, {.folds = {{key, true}}});
  CHECK(textOf(captionOfFirst(scene, "func.func").inside->changes) ==
        textOf(branch.step(1).counts()));
  CHECK(textOf({.added = 3, .removed = 2, .changed = 1}) == "+3 −2 ~1");
}

TEST_CASE("counts of changes hang below their box, away from the titles above") {
  struct Pills : Canvas {
    void box(const Rect& box, double, Color, const Stroke&) override { all.push_back(box); }
    void curve(std::span<const Point>, const Stroke&) override {}
    void triangle(const std::array<Point, 3>&, Color) override {}
    void text(Point, std::string_view, const TextStyle&) override {}

    std::vector<Rect> all;
  } pills;
  const Rect box{0, 0, 200, 55};
  for (const double scale : {0.2, 1.0})
    drawChangeCounts(pills, Theme::dark(), {.added = 8, .removed = 19}, box, scale);
  REQUIRE(pills.all.size() == 4);
  for (const Rect& pill : pills.all) {
    CHECK(pill.y >= box.bottom() - 4);
    CHECK(pill.bottom() < box.bottom() + 20);
  }
}

TEST_CASE("counts are rounded to three digits") {
  CHECK(roundedCount(864) == "864");
  CHECK(roundedCount(25'636'712) == "25.6M");
  CHECK(roundedCount(218'112'000) == "218M");
  CHECK(roundedCount(999'999) == "1M");
}

TEST_CASE("a loop shows its bounds") {
  const std::string constants = "%c0 = arith.constant 0 : index\n%c4 = arith.constant 4 : index\n";
  CHECK(boundsOfFirst(constants + "scf.for %i = %c0 to %n step %c4 {}", "scf.for") ==
        "0 to %n step 4");
  CHECK(
      boundsOfFirst(constants + "scf.parallel (%i, %j) = (%c0, %c4) to (%n, %n) step (%c4, %c4) {}",
                    "scf.parallel") == "(0, 4) to (%n, %n) step (4, 4)");
  CHECK(boundsOfFirst("%a = arith.constant 1 : i8\n%b = arith.constant 200 : i8\n"
                      "scf.for unsigned %i = %a to %b step %a : i8 {}",
                      "scf.for") == "1 to 200");
  CHECK(boundsOfFirst("scf.forall (%i, %j) in (8, %n) {}", "scf.forall") == "(0, 0) to (8, %n)");
  CHECK(boundsOfFirst("affine.for %i = 2 to %n step 3 {}", "affine.for") == "2 to %n step 3");
  CHECK(boundsOfFirst("affine.for %i = 0 to min affine_map<()[s0] -> (s0 + 1, 9)>()[%n] {}",
                      "affine.for") == "0 to min(%n + 1, 9)");
}

TEST_CASE("a while loop shows its trip count only if that is certain") {
  CHECK(tripsOfWhile("i32", 0, "LT", 80, 1) == "80 iterations");
  CHECK(tripsOfWhile("i32", 1, "LT", 11, 3) == "4 iterations");
  CHECK(tripsOfWhile("i32", 5, "LT", 5, 1) == "0 iterations");
  CHECK(tripsOfWhile("i32", 0, "GT", 80, 1) == "");
  CHECK(tripsOfWhile("i32", 0, "LT", 80, -1) == "");
  CHECK(tripsOfWhile("i8", 0, "LT", 127, 2) == "");
  CHECK(tripsOfWhile("f32", 0, "LT", 80, 1) == "");
}

TEST_CASE("a long name loses what its siblings have too") {
  SiblingNames names;
  for (const std::string_view tree : {"['params']", "['opt'][0].mu", "['opt'][0].nu"})
    for (int layer = 0; layer < 8; ++layer)
      for (const std::string_view part : {"query", "key", "value"})
        names.add(dottedPath(
            cat("state", tree, "['layers_", layer, "']['attn']['", part, "']['kernel']")));
  CHECK(names.shortened("state.params.layers_3.attn.query.kernel", 36) ==
        "…params.layers_3.attn.query.kernel");
  CHECK(names.shortened("state.opt[0].mu.layers_3.attn.query.kernel", 26) ==
        "…mu.layers_3…query.kernel");
  CHECK(endOfPath("params[1][0]", 20) == "params[1][0]");
  CHECK(endOfPath("params['blocks'][0]['down']", 20) == "blocks[0].down");
  CHECK(endOfPath("net.1.0", 20) == "net.1.0");
  CHECK(shortSymbol("__inference_predict_8071", 28) == "@…predict_8071");
  CHECK(cutToFit("输入张量", 6) == "输入…");
}

TEST_CASE("the dialects of a lowering have different colours, which they keep") {
  const Branch branch = walkOfText(R"(
    func.func @f(%a: tensor<4xf32>, %i: index) -> f32 {
      %0 = tosa.abs %a : (tensor<4xf32>) -> tensor<4xf32>
      %1 = linalg.add ins(%0, %0 : tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
      %2 = tensor.extract %1[%i] : tensor<4xf32>
      %3 = arith.negf %2 : f32
      %4 = "mine.op"(%3) : (f32) -> f32
      return %4 : f32
    })",
                                   "");
  const Scene scene = sceneOf(branch);
  std::set<uint8_t> hues;
  for (const std::string_view name : {"tosa.abs", "linalg.add", "tensor.extract", "arith.negf"}) {
    CHECK(captionOfFirst(scene, name).hue == preferredHue(name.substr(0, name.find('.'))));
    hues.insert(captionOfFirst(scene, name).hue);
  }
  hues.insert(captionOfFirst(scene, "mine.op").hue);
  CHECK(hues.size() == 5);
  CHECK(Tinting::of(scene, Colouring::Dialect).dialectOfRoles.empty());
}

TEST_CASE("in a model of one dialect, the legend has the colours of roles") {
  const Scene scene = sceneOf(walkOfText(denseLayers(1), ""));
  const Tinting tinting = Tinting::of(scene, Colouring::Dialect);
  CHECK(tinting.dialectOfRoles == "stablehlo");
  REQUIRE(tinting.legend.size() >= 2);
  CHECK(tinting.legend[0].label == "conv, matmul");
  CHECK(tinting.legend[0].hue == captionOfFirst(scene, "stablehlo.dot_general").hue);
  CHECK(tinting.legend[1].label == "activation");
  CHECK(tinting.legend[1].hue == captionOfFirst(scene, "stablehlo.tanh").hue);
  CHECK(tinting.legend[0].hue != tinting.legend[1].hue);
}

} // namespace
} // namespace passwalk
