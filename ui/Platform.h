#pragma once

#include <absl/status/statusor.h>

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

struct GLFWwindow;

namespace passwalk::ui {

/// The desktop's window with its events, and ImGui's back ends. The calls that differ between
/// versions of ImGui are kept here.
class Platform {
public:
  static absl::StatusOr<std::unique_ptr<Platform>> open();
  explicit Platform(GLFWwindow* window);
  ~Platform();
  Platform(const Platform&) = delete;
  Platform& operator=(const Platform&) = delete;

  /// Makes `awaitEvents` return. Any thread may call it.
  static void wake();
  /// Whether a GLFW key went down, or repeated, in this frame.
  static bool wasPressed(int key);
  /// The ImGui frame after which this frame's key arrived. Keys can wait for many frames.
  static int arrivalOfKey();

  /// Screen pixels per pixel of a standard display.
  float scale() const;
  bool shouldClose() const;
  void setTitle(const std::string& title);
  std::vector<std::string> takeDroppedFiles() { return std::exchange(droppedFiles_, {}); }

  /// Whether there may be something new to draw. If it `sleeps`, then for `atMost` seconds.
  bool awaitEvents(bool sleeps, std::optional<double> atMost);
  void beginFrame(bool acceptsKeys);
  void endFrame();
  void present();

  struct Pixels {
    /// 0x00RRGGBB, top row first.
    std::vector<uint32_t> values;
    int width = 0;
  };
  /// Call between `endFrame` and `present`.
  Pixels readPixels() const;

private:
  /// A key's change of state, a typed character, or with neither, a frame without keys.
  struct KeyEvent {
    int key = 0;
    int action = 0;
    unsigned character = 0;
    int arrival = 0;
  };

  void feedKeys();

  GLFWwindow* window_;
  std::deque<KeyEvent> keyEvents_;
  std::vector<std::string> droppedFiles_;
  std::string title_;
};

} // namespace passwalk::ui
