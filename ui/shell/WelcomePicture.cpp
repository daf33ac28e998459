#include "ui/shell/WelcomePicture.h"

#include "core/client/formats/Open.h"
#include "core/client/view/scene/Paint.h"
#include "core/common/support/Folders.h"
#include "core/common/support/Status.h"
#include "ui/base/desktop/Probe.h"
#include "ui/base/widgets/PaneCanvas.h"
#include "ui/base/widgets/Widgets.h"
#include "ui/panels/graph/Camera.h"

namespace passwalk::ui {
namespace {

constexpr float kTitleBand = 30;
constexpr float kLeastWholeScale = 0.7F;
constexpr double kMarginOfChanges = 18;

void drawSide(const Frame& frame, const Picture& picture, Side side, const Rect& pane) {
  const Scene& scene = picture.scene();
  const Rect changes = scene.changedArea().value_or(scene.bounds).grown(kMarginOfChanges);
  Camera camera;
  camera.setPaneSize({pane.w, pane.h});
  const Rect band = camera.scaleToFit(scene.bounds) >= frame.px(kLeastWholeScale)
                        ? scene.bounds
                        : Rect{scene.bounds.x, changes.y, scene.bounds.w, changes.h};
  const double scale = std::min<double>(camera.scaleToFit(band), frame.px(1.1F));
  const Rect view = camera.visibleArea({band.center(), scale});
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(onScreen(pane.corner()), farCornerOf(pane), true);
  PaneCanvas canvas(list, frame.fonts, onScreen(pane.corner()), view, scale);
  paint(scene, picture.drawing->index.query(view, 0), frame.theme,
        {.side = side, .scale = scale, .left = view.x, .emphasis = &picture.emphasis}, canvas);
  list.PopClipRect();
}

} // namespace

PictureBuilder::Answer WelcomePicture::build(const std::string& path, const Task& task) {
  Engine engine;
  ASSIGN_OR_RETURN(auto branch, formats::open(engine, path, task));
  RETURN_IF_ERROR(engine.run(branch, "fold", task, /*keepCheckpoints=*/false));
  Walk walk = Walk::of(std::move(branch));
  walk.step = walk.branch().lastStep();
  return PictureBuilder().build({.walk = walk, .options = {.mostOpsDrawnWhole = 0, .radius = 1}},
                                task);
}

void WelcomePicture::draw(const Frame& frame, const Rect& area) {
  builder_.ask(bundledPath("samples/tour.mlir"));
  if (const std::optional<PictureBuilder::Answer> answer = builder_.take())
    picture_ = answer->value_or(nullptr);
  frame.needs.isWaiting |= builder_.isPending();

  const Theme& theme = frame.theme;
  const double band = frame.wholePx(kTitleBand);
  fillRect(area.grown(1), theme.border, frame.px(9));
  fillRect(area, theme.panel, frame.px(8));
  const Rect inside{area.x, area.y + band, area.w, area.h - 2 * band};
  fillRect(inside, theme.canvas);
  if (!picture_ || picture_->request.walk.step == 0)
    return;
  const auto write = [&](Point corner, double width, Color color, std::string_view words,
                         ImFont* font) {
    const Point inset{frame.px(12), (band - imgui::sizeOf(font)) / 2};
    drawText(onScreen(corner + inset), color,
             fitted(words, static_cast<float>(width - 2 * inset.x), font), font);
  };
  for (const Side side : kBothSides) {
    const Rect pane{inside.x + (side == Side::After ? inside.w / 2 : 0), inside.y, inside.w / 2,
                    inside.h};
    drawSide(frame, *picture_, side, pane);
    write({pane.x, area.y}, pane.w, theme.mutedText, side == Side::After ? "AFTER" : "BEFORE",
          frame.fonts.small);
  }
  fillRect({inside.center().x, area.y, 1, area.h - band}, theme.border);
  const Walk& walk = picture_->request.walk;
  const std::string why = cat(walk.branch().step(walk.step).why);
  write({area.x, inside.bottom()}, area.w, theme.mutedText, why.substr(0, why.find(". ")),
        frame.fonts.text);
  probe::area("welcome picture", onScreen(inside.corner()), farCornerOf(inside));
}

} // namespace passwalk::ui
