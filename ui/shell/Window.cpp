// The window's event loop. It sleeps once a few frames in a row have changed nothing, and
// background threads wake it.

#include "ui/shell/Window.h"

#include "core/client/commands/saving/Recovery.h"
#include "core/client/view/export/Picture.h"
#include "core/common/support/Files.h"
#include "core/common/support/Status.h"
#include "ui/base/desktop/ImGuiVersions.h"
#include "ui/base/desktop/Platform.h"
#include "ui/base/desktop/Probe.h"
#include "ui/panels/ProblemsPanel.h"
#include "ui/shell/Workbench.h"

namespace passwalk::ui {
namespace {

/// ImGui settles sizes, scrolling and focus over a few frames after each event.
constexpr int kFramesToSettle = 3;

absl::Status saveScreenshot(Platform& platform, const std::string& path) {
  Platform::Pixels pixels = platform.readPixels();
  ASSIGN_OR_RETURN(auto png, encodePng(pixels.values, pixels.width));
  return writeFile(path, png);
}

/// Bakes the fonts anew if the font size or the display has changed, or they lack letters.
absl::Status fitFonts(Fonts& fonts, const Platform& platform, const Settings& settings) {
  const float scale =
      platform.scale() * static_cast<float>(settings.fontSize) / Settings::kStandardFontSize;
  if (fonts.text && fonts.scale == scale && !fonts.lacksLetters())
    return absl::OkStatus();
  ASSIGN_OR_RETURN(auto baked, Fonts::bake(scale));
  fonts = baked;
  imgui::adoptFonts();
  return absl::OkStatus();
}

/// Saves preferences, recent files and recovery copies as they change, and reports to the workbench
/// what earlier runs left and what could not be saved.
class Persistence {
public:
  explicit Persistence(PreferenceFiles& files) : files_(files) {}

  void sync(Workbench& workbench, const Platform::Place& place) {
    const SessionState& state = workbench.state();
    ViewState& view = workbench.view();
    if (state.fileStamp != 0 && std::exchange(opened_, state.path) != state.path)
      files_.remember(state.path);
    if (!state.savePath.empty() && std::exchange(saved_, state.savePath) != state.savePath)
      files_.remember(state.savePath);
    view.part<StartState>().recentFiles = files_.recentFiles();
    autosave_.offer(state);
    if (std::string failure = autosave_.takeFailure(); !failure.empty()) {
      view.post(Notice{"No recovery copy can be written. Problems has the cause."});
      ProblemsPanel::report(view, "Recovery", std::move(failure));
    }
    if (workbench.wantsToQuit())
      autosave_.dismiss();
    offerLostWalks(view, workbench.endedCommands());
    files_.save({view.settings, state.hasLightTheme, state.view.overlay, state.view.colouring,
                 view.arrangement, place});
    for (std::string& error : files_.takeErrors())
      ProblemsPanel::report(view, "Settings", std::move(error));
  }

private:
  /// Looks for lost walks at the start, and then after each command for as long as there are any.
  void offerLostWalks(ViewState& view, size_t endedCommands) {
    auto& offered = view.part<StartState>().lostWalk;
    const std::optional<size_t> before = std::exchange(commandsSeen_, endedCommands);
    if (before && (!offered || before == commandsSeen_))
      return;
    offered.reset();
    const std::vector<LostWalk> lost = lostWalks();
    if (const auto last = std::ranges::find(lost, false, &LostWalk::isSetAside); last != lost.end())
      offered.emplace(last->title, last - lost.begin() + 1);
    if (!before && offered)
      view.post(Notice{"A walk was cut short. Ctrl+H offers it back."});
  }

  PreferenceFiles& files_;
  Autosave autosave_{Platform::wake};
  std::optional<size_t> commandsSeen_;
  std::string opened_;
  std::string saved_;
};

} // namespace

absl::Status showWindow(const WindowOptions& options) {
  // A screenshot depends on its script alone, and leaves no trace in the user's files.
  const bool takesScreenshot = !options.screenshotPath.empty();
  std::optional<PreferenceFiles> files;
  if (!takesScreenshot)
    files.emplace();
  const Preferences initial =
      files ? files->current() : Preferences{.settings = {.animates = false}};
  ASSIGN_OR_RETURN(auto platform, Platform::open(initial.place));
  // Its autosave thread wakes the window, so it must be destroyed before the platform.
  const auto persistence = files ? std::make_unique<Persistence>(*files) : nullptr;
  Fonts fonts;
  Workbench workbench(fonts, initial, options.timeLimit);
  workbench.commands().submitScripts({{options.opening, ""}, {options.script, options.scriptName}});

  const char* statePath = std::getenv("PASSWALK_STATE_FILE");
  int quietFrames = 0;
  while (takesScreenshot || !workbench.wantsToQuit()) {
    const bool sleeps = quietFrames >= kFramesToSettle;
    if (platform->awaitEvents(sleeps, workbench.repaintDelay()))
      quietFrames = 0;
    if (platform->takeCloseRequest()) {
      if (takesScreenshot)
        break;
      workbench.commands().cancel();
      workbench.commands().submit("quit");
      quietFrames = 0;
    }
    for (const std::string& path : platform->takeDroppedFiles())
      workbench.commands().submit("load", path);

    // Nothing is saved while a border is dragged, and the window's position only at the end, since
    // both change often.
    if (persistence && !ImGui::IsAnyMouseDown())
      persistence->sync(workbench, initial.place);
    RETURN_IF_ERROR(fitFonts(fonts, *platform, workbench.view().settings));

    std::optional<probe::Recording> recording;
    if (statePath)
      recording.emplace();
    platform->beginFrame(workbench.acceptsKeys());
    quietFrames = workbench.draw() || fonts.lacksLetters() ? 0 : quietFrames + 1;
    const bool isPainted = platform->endFrame(/*mustPaint=*/takesScreenshot);
    const bool isSettled = quietFrames >= kFramesToSettle && !workbench.isWorking();
    if (takesScreenshot && isSettled && isPainted) {
      RETURN_IF_ERROR(saveScreenshot(*platform, options.screenshotPath));
      return workbench.commands().lastStatus();
    }
    if (isPainted)
      platform->present();
    if (recording) {
      probe::boolean("settled", isSettled && !platform->hasWaitingEvents());
      platform->reportFacts();
      RETURN_IF_ERROR(writeFile(statePath, recording->json()));
    }
    if (isSettled)
      platform->setTitle(workbench.title());
  }
  if (persistence)
    persistence->sync(workbench, platform->place(initial.place));
  return absl::OkStatus();
}

} // namespace passwalk::ui
