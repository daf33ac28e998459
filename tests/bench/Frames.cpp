#include "Probes.h"
#include "core/common/support/Status.h"
#include "ui/shell/Workbench.h"

#include <imgui.h>

#include <ctime>

namespace passwalk::bench {
namespace {

constexpr int kSteps = 200;
constexpr int kPanFrames = 400;

double threadMilliseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

class Driver {
public:
  explicit Driver(const ui::Fonts& fonts)
      : workbench_(fonts, {.settings = {.animates = false}}, std::nullopt) {}

  absl::Status settleAfter(std::vector<Statement> statements) {
    workbench_.commands().submit(std::move(statements));
    for (int quiet = 0; quiet < 3; quiet = workbench_.isWorking() ? 0 : quiet + 1) {
      frame();
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return workbench_.commands().lastStatus();
  }

  /// The text of the IR is printed meanwhile, as in the window, and is not waited for.
  double timeStep(ui::CommandName command) {
    const Task::Clock::time_point start = Task::Clock::now();
    workbench_.commands().submit(command);
    do {
      std::this_thread::sleep_for(std::chrono::microseconds(20));
      frame();
    } while (!workbench_.showsCurrentGraph());
    return std::chrono::duration<double, std::milli>(Task::Clock::now() - start).count();
  }

  /// Drags the graph upward, in strokes as long as the pane allows, or else to and fro.
  std::vector<double> pan(bool returns = false) {
    constexpr int kFramesPerStroke = 40;
    std::vector<double> samples = timeFrames([&](ImGuiIO& io, int i) {
      const int moves = returns ? i % 2 : i % kFramesPerStroke;
      io.MousePos = {800, 700 - 15 * static_cast<float>(moves)};
      io.MouseDown[ImGuiMouseButton_Middle] = i % kFramesPerStroke != 0;
    });
    ImGui::GetIO().MouseDown[ImGuiMouseButton_Middle] = false;
    return samples;
  }

  /// Turns the wheel over the IR diff.
  std::vector<double> scrollText() {
    return timeFrames([](ImGuiIO& io, int i) {
      io.MousePos = {800, 900};
      io.MouseWheel = i % 100 < 50 ? -3 : 3;
    });
  }

private:
  /// Returns this thread's processor time for each of a series of frames, in milliseconds.
  std::vector<double> timeFrames(absl::FunctionRef<void(ImGuiIO&, int)> giveInput) {
    std::vector<double> samples;
    for (int i = 0; i < kPanFrames; ++i) {
      giveInput(ImGui::GetIO(), i);
      const double start = threadMilliseconds();
      frame();
      samples.push_back(threadMilliseconds() - start);
    }
    return samples;
  }

  void frame() {
    ImGui::NewFrame();
    workbench_.draw();
    ImGui::Render();
  }

  ui::Workbench workbench_;
};

} // namespace

absl::StatusOr<Samples> measureFrames(const std::string& path) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.DisplaySize = {1600, 1000};
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  ASSIGN_OR_RETURN(auto fonts, ui::Fonts::bake(1));
  io.Fonts->Build();

  Driver driver(fonts);
  Samples samples;
  RETURN_IF_ERROR(driver.settleAfter({{"load", path}}));
  // The first picture is a page whatever the size, so it would show nothing.
  RETURN_IF_ERROR(driver.settleAfter(parseScript("view all")));
  samples["pan"] = driver.pan();
  RETURN_IF_ERROR(driver.settleAfter(parseScript("zoom changes")));
  for (int i = 0; i < 5; ++i)
    RETURN_IF_ERROR(driver.settleAfter(parseScript("zoom out")));
  samples["pan from afar"] = driver.pan();
  RETURN_IF_ERROR(driver.settleAfter(parseScript("zoom fit")));
  samples["pan the whole graph"] = driver.pan(/*returns=*/true);
  RETURN_IF_ERROR(driver.settleAfter(parseScript("enlarge")));
  samples["scroll the text"] = driver.scrollText();
  RETURN_IF_ERROR(driver.settleAfter(parseScript("enlarge")));

  // Near the end the ops have most neighbours, and the text takes longest to replay.
  RETURN_IF_ERROR(
      driver.settleAfter(parseScript(cat("view changes; run wrap-islands; back ", 2 * kSteps))));
  RETURN_IF_ERROR(driver.settleAfter(parseScript("zoom changes")));
  for (int i = 0; i < kSteps; ++i)
    samples["step forward"].push_back(driver.timeStep("step"));
  for (int i = 0; i < kSteps; ++i)
    samples["step back"].push_back(driver.timeStep("back"));
  return samples;
}

} // namespace passwalk::bench
