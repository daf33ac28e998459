#include "Scenes.h"
#include "core/client/view/scene/TileChart.h"
#include "core/common/sharding/Parse.h"
#include "core/common/sharding/Recorded.h"
#include "ui/panels/graph/Framing.h"

#include <set>

namespace passwalk {
namespace {

/// A chain of `length` additions. The last has the sharding `dimensions`, if any are given.
Branch chain(int length, std::string_view dimensions = "") {
  std::string text = R"(sdy.mesh @mesh = <["data"=2, "model"=4]>
    func.func @main(%0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"data"}, {}]>}) {)";
  for (int index = 1; index <= length; ++index)
    text += cat('%', index, " = stablehlo.add %", index - 1, ", %", index - 1,
                index < length || dimensions.empty()
                    ? ""
                    : cat(" {sdy.sharding = #sdy.sharding_per_value<[<@mesh, ", dimensions, ">]>}"),
                " : tensor<8x8xf32>\n");
  return walkOfText(text + "return\n}", "");
}

/// The module, the mesh and the function come before the additions.
OpId addition(uint32_t number) { return OpId{number + 2}; }

TEST_CASE("meshes are found wherever they stand") {
  std::string text;
  for (int index = 0; index < 100; ++index)
    text += cat("func.func private @f", index, "()\n");
  text += R"(sdy.mesh @late = <["x"=2]>
    func.func @main(%x: tensor<8xf32>) {
      %y = sdy.sharding_constraint %x <mesh<["y"=4]>, [{"y"}]> : tensor<8xf32>
      return
    })";
  const auto meshes = sharding::meshesOf(walkOfText(text, "").after(0));
  REQUIRE(meshes.size() == 2);
  CHECK(meshes[0]->str() == R"(["x"=2])");
  CHECK(meshes[1]->str() == R"(["y"=4])");
}

TEST_CASE("no box moves or grows when a sharding arrives") {
  const Scene bare = sceneOf(chain(2));
  for (const char* dimensions : {R"([{"data", "model", ?}, {?}])", R"([{"model"}, {"data"}])"}) {
    const Scene sharded = sceneOf(chain(2, dimensions));
    CHECK(std::ranges::equal(bare.nodes, sharded.nodes, {}, &SceneNode::box, &SceneNode::box));
    const ChipRow& row = sharded.find(addition(2), Side::After)->captions.after.chips.at(0);
    CHECK(row.sharding.str() == cat(R"(<mesh<["data"=2, "model"=4]>, )", dimensions, '>'));
  }
}

TEST_CASE("collectives lie on their edges, and on no box or other mark") {
  sharding::CostReport report;
  for (const int32_t operand : {0, 1, -1, -1})
    report.collectives.push_back(
        {.axes = {"model"}, .bytes = 1024, .op = addition(2), .operand = operand});
  const Scene scene =
      sceneOf(chain(3), 0, {.cost = std::make_shared<const sharding::CostReport>(report)});
  REQUIRE(scene.marks.size() == 3);
  CHECK(scene.marks.back().label == "2× all-gather 2 KiB");
  for (const SceneMark& mark : scene.marks) {
    for (const SceneNode& node : scene.nodes)
      CHECK((node.isOpen || !node.box.touches(mark.box)));
    for (const SceneMark& other : scene.marks)
      CHECK((&other == &mark || !other.box.touches(mark.box)));
    if (mark.edge != layout::kNone) {
      const Point tip = scene.edges[mark.edge].route.points.back();
      CHECK(tip.y == scene.nodes[mark.node].box.y);
      CHECK(mark.box.contains(Point{tip.x, mark.box.center().y}));
    }
  }
}

TEST_CASE("a large graph shows its lit ops in the place of its changes") {
  const Branch branch = chain(500);
  const Subject step{{branch.after(0), branch.after(0)}, {{.op = addition(1), .changed = true}}};
  CHECK(buildScene(step, {}, Task())->find(addition(400), Side::After) == nullptr);
  const Scene scene = buildScene(step, {.lit = {addition(400), addition(401)}}, Task()).value();
  const SceneNode* lit = scene.find(addition(400), Side::After);
  REQUIRE(lit != nullptr);
  CHECK(scene.litArea.value_or(Rect()).contains(lit->box));
  CHECK(std::ranges::count(scene.nodes, true, &SceneNode::isLit) == 2);
  CHECK(scene.find(addition(1), Side::After) == nullptr);
}

TEST_CASE("the camera stays within the scene when it shows an op at its edge") {
  const Scene scene = sceneOf(chain(60));
  ui::Camera camera;
  camera.setPaneSize({400, 600});
  const Rect last = scene.find(addition(60), Side::After)->box;
  const Rect view =
      camera.visibleArea(ui::keptWithin(camera, camera.showing(last, {}), scene.bounds));
  CHECK(view.contains(last));
  CHECK(view.bottom() <= scene.bounds.bottom());
}

TEST_CASE("each tile and each of 256 devices can be pointed at") {
  for (const char* mesh : {"[a=4, b=8, c=8]", "[a=1, b=1, c=256]", "[a=2, b=64, c=2]",
                           "[a=16, b=1, c=16]", "[a=32, b=2, c=4]"})
    for (const char* dimensions : {"[{a}, {b}, {}, {c}]", "[{}, {c, a}, {}, {}]"}) {
      CAPTURE(cat(mesh, dimensions));
      const auto sharding =
          sharding::parseSharding(cat("<mesh<", mesh, ">, ", dimensions, '>'), nullptr).value();
      const TileChart chart = TileChart::make(sharding, {64, 300, 3, 256}, 300).value();
      const auto check = [&](const Rect& box, size_t tile, std::optional<int64_t> position) {
        const auto spot = chart.hitTest(box.center()).value_or(TileChart::Hit{SIZE_MAX, {}});
        CHECK((spot.tile == tile && spot.position == position));
        CHECK(std::min(box.w, box.h) >= 5);
        CHECK(Rect{0, 0, 300, chart.height()}.contains(box));
      };
      for (size_t tile = 0; tile < chart.tiles().size(); ++tile) {
        check(chart.boxOfTile(tile), tile, std::nullopt);
        for (const int64_t position : chart.tiles()[tile].positions)
          check(chart.boxOfDevice(position), tile, position);
      }
    }
}

TEST_CASE("axes have colours of their own, by name") {
  const auto meshOf = [](const char* text) {
    return std::make_shared<const sharding::Mesh>(sharding::parseMesh(text).value());
  };
  for (const Theme* theme : {&Theme::dark(), &Theme::light()}) {
    const AxisColors colors({meshOf("[one=1, p=2, q=2, r=2, s=2]"), meshOf("[t=2, p=2, u=2]")},
                            *theme);
    std::set<std::string> used;
    for (const char* name : {"p", "q", "r", "s", "t", "u"})
      used.insert(colors.of(name).css());
    CHECK(used.size() == 6);
  }
}

} // namespace
} // namespace passwalk
