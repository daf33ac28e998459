#include "ui/panels/graph/Framing.h"

#include "Walks.h"

namespace passwalk {
namespace {

TEST_CASE("a large graph opens where its computation starts, not on an op that stands alone") {
  std::string text = "func.func @f(%0: i32) {\n\"acme.alone\"() : () -> ()\n";
  text += "%1 = arith.muli %0, %0 : i32\n";
  for (int user = 2; user < 60; ++user)
    text += cat('%', user, " = arith.addi %1, %1 : i32\n");
  const Branch branch = walkOfText(text + "return\n}", "");
  const Scene scene = buildScene(Subject::of(branch, 0), {}, Task()).value();
  const auto boxOf = [&](std::string_view name) {
    return scene.find(firstNamed(branch.after(0), name), Side::After)->box;
  };

  ui::Camera camera;
  camera.setPaneSize({200, 300});
  const Rect view = camera.visibleArea(ui::framing(camera, scene, 1, /*keepsScale=*/false));
  CHECK(view.contains(boxOf("arith.muli")));
  CHECK_FALSE(view.touches(boxOf("acme.alone")));
}

} // namespace
} // namespace passwalk
