#include "ui/Platform.h"

#include "core/support/Words.h"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <algorithm>
#include <atomic>

namespace passwalk::ui {
namespace {

constexpr int kWidth = 1600;
constexpr int kHeight = 1000;
constexpr size_t kFramesToFocus = 3;

std::atomic<bool> wasWoken = false;
int pressedKey = GLFW_KEY_UNKNOWN;
int pressedKeyArrival = 0;

Platform& platformOf(GLFWwindow* window) {
  return *static_cast<Platform*>(glfwGetWindowUserPointer(window));
}

absl::Status cannotOpen() {
  const char* cause = nullptr;
  glfwGetError(&cause);
  return refusal("cannot open a window (", cause ? cause : "no cause given",
                 "); 'passwalk repl' and 'passwalk render' need no display");
}

} // namespace

absl::StatusOr<std::unique_ptr<Platform>> Platform::open() {
  if (!glfwInit())
    return cannotOpen();
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 2);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "passwalk");
  int width = kWidth;
  int height = kHeight;
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    float scale = 1;
    glfwGetMonitorContentScale(monitor, &scale, nullptr);
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &width, &height);
    width = std::min<int>(width, kWidth * std::max(scale, 1.0F));
    height = std::min<int>(height, kHeight * std::max(scale, 1.0F));
  }
  GLFWwindow* window = glfwCreateWindow(width, height, "passwalk", nullptr, nullptr);
  if (!window)
    return cannotOpen();
  return std::make_unique<Platform>(window);
}

Platform::Platform(GLFWwindow* window) : window_(window) {
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  glfwSetWindowSizeLimits(window, kWidth / 2, kHeight / 2, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwSetWindowUserPointer(window, this);
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  // A blinking cursor would need frames while nothing happens.
  ImGui::GetIO().ConfigInputTextCursorBlink = false;
  ImGui_ImplGlfw_InitForOpenGL(window, /*install_callbacks=*/true);
  ImGui_ImplOpenGL3_Init("#version 150");

  glfwSetKeyCallback(window, [](GLFWwindow* source, int key, int, int action, int) {
    if (key != GLFW_KEY_UNKNOWN)
      platformOf(source).keyEvents_.push_back(
          {.key = key, .action = action, .arrival = ImGui::GetFrameCount()});
  });
  glfwSetCharCallback(window, [](GLFWwindow* source, unsigned character) {
    platformOf(source).keyEvents_.push_back({.character = character});
  });
  glfwSetMouseButtonCallback(window, [](GLFWwindow* source, int button, int action, int modifiers) {
    ImGui_ImplGlfw_MouseButtonCallback(source, button, action, modifiers);
    // Keys that follow a click are for the field that it focuses, which takes frames.
    if (auto& events = platformOf(source).keyEvents_; action == GLFW_PRESS)
      events.resize(events.size() + kFramesToFocus);
  });
  glfwSetDropCallback(window, [](GLFWwindow* source, int count, const char** paths) {
    if (count > 0)
      platformOf(source).droppedFiles_.emplace_back(paths[0]);
  });
}

Platform::~Platform() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}

void Platform::wake() {
  wasWoken = true;
  glfwPostEmptyEvent();
}

bool Platform::wasPressed(int key) { return key == pressedKey && key != GLFW_KEY_UNKNOWN; }

int Platform::arrivalOfKey() { return pressedKeyArrival; }

float Platform::scale() const {
  float scale = 1;
  glfwGetWindowContentScale(window_, &scale, nullptr);
  // Displays that report a few more dots per inch than the standard look best unscaled.
  return std::max(1.0F, std::round(scale * 4 - 0.25F) / 4);
}

bool Platform::shouldClose() const { return glfwWindowShouldClose(window_); }

void Platform::setTitle(const std::string& title) {
  if (std::exchange(title_, title) != title)
    glfwSetWindowTitle(window_, title.c_str());
}

bool Platform::awaitEvents(bool sleeps, std::optional<double> atMost) {
  if (!sleeps || !keyEvents_.empty()) {
    glfwPollEvents();
    return wasWoken.exchange(false) || !keyEvents_.empty();
  }
  if (!atMost) {
    glfwWaitEvents();
    return true;
  }
  const double start = glfwGetTime();
  glfwWaitEventsTimeout(*atMost);
  return wasWoken.exchange(false) || glfwGetTime() - start < *atMost;
}

// This version of ImGui samples keys once a frame, and would miss one that went down and up within
// it. So each frame gets one press, with the character that it typed.
void Platform::feedKeys() {
  std::vector<int> released;
  for (; !keyEvents_.empty(); keyEvents_.pop_front()) {
    const KeyEvent event = keyEvents_.front();
    if (event.character != 0) {
      ImGui_ImplGlfw_CharCallback(window_, event.character);
      continue;
    }
    const bool isRelease = event.action == GLFW_RELEASE;
    if (pressedKey != GLFW_KEY_UNKNOWN || std::ranges::count(released, event.key) > 0)
      return;
    if (event.key == 0) {
      keyEvents_.pop_front();
      return;
    }
    if (isRelease)
      released.push_back(event.key);
    else
      std::tie(pressedKey, pressedKeyArrival) = std::pair(event.key, event.arrival);
    ImGui_ImplGlfw_KeyCallback(window_, event.key, 0, event.action, 0);
  }
}

void Platform::beginFrame(bool acceptsKeys) {
  const int lastKey = std::exchange(pressedKey, GLFW_KEY_UNKNOWN);
  // While keys wait, so does the release of the last one. ImGui would take it as held, and repeat
  // it.
  if (acceptsKeys)
    feedKeys();
  else if (lastKey != GLFW_KEY_UNKNOWN)
    ImGui_ImplGlfw_KeyCallback(window_, lastKey, 0, GLFW_RELEASE, 0);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  ImGui::NewFrame();
}

void Platform::endFrame() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Platform::present() { glfwSwapBuffers(window_); }

Platform::Pixels Platform::readPixels() const {
  Pixels pixels;
  int height = 0;
  glfwGetFramebufferSize(window_, &pixels.width, &height);
  pixels.values.resize(static_cast<size_t>(pixels.width) * height);
  for (int row = 0; row < height; ++row)
    glReadPixels(0, height - 1 - row, pixels.width, 1, GL_BGRA, GL_UNSIGNED_BYTE,
                 &pixels.values[static_cast<size_t>(row) * pixels.width]);
  return pixels;
}

} // namespace passwalk::ui
