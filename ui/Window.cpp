#include "ui/Window.h"

#include "core/picture/Picture.h"
#include "core/support/Files.h"
#include "core/support/Status.h"
#include "ui/Platform.h"
#include "ui/Probe.h"
#include "ui/Workbench.h"

namespace passwalk::ui {
namespace {

/// ImGui settles sizes, scrolling and focus over a few frames after each event.
constexpr int kFramesToSettle = 3;

absl::Status saveScreenshot(Platform& platform, const std::string& path) {
  Platform::Pixels pixels = platform.readPixels();
  PASSWALK_LET(png, encodePng(pixels.values, pixels.width));
  return writeFile(path, png);
}

} // namespace

absl::Status showWindow(const WindowOptions& options) {
  PASSWALK_LET(platform, Platform::open());
  PASSWALK_LET(fonts, Fonts::bake(platform->scale()));
  const bool takesScreenshot = !options.screenshotPath.empty();
  Workbench workbench(fonts, options.timeLimit, /*animates=*/!takesScreenshot);
  workbench.commands().submit({{options.opening, ""}, {options.script, options.scriptName}});

  const char* statePath = std::getenv("PASSWALK_STATE_FILE");
  int quietFrames = 0;
  while (!platform->shouldClose() && (takesScreenshot || !workbench.wantsToQuit())) {
    const bool sleeps = quietFrames >= kFramesToSettle;
    if (platform->awaitEvents(sleeps, workbench.repaintDelay()))
      quietFrames = 0;
    for (std::string& path : platform->takeDroppedFiles())
      workbench.commands().submit("load", std::move(path));

    std::optional<probe::Recording> recording;
    if (statePath)
      recording.emplace();
    platform->beginFrame(workbench.acceptsKeys());
    quietFrames = workbench.draw() ? 0 : quietFrames + 1;
    platform->endFrame();
    const bool isSettled = quietFrames >= kFramesToSettle && !workbench.isWorking();
    if (takesScreenshot && isSettled) {
      PASSWALK_TRY(saveScreenshot(*platform, options.screenshotPath));
      return workbench.commands().lastStatus();
    }
    platform->present();
    if (recording) {
      probe::truth("settled", isSettled && !platform->hasWaitingEvents());
      platform->reportFacts();
      PASSWALK_TRY(writeFile(statePath, recording->json()));
    }
    if (isSettled)
      platform->setTitle(workbench.title());
  }
  return absl::OkStatus();
}

} // namespace passwalk::ui
