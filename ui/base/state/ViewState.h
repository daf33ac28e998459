// What the window remembers beyond the session. Only state that all features share is declared
// here. A feature declares its own state and events in its own header, and finds them by type.
#pragma once

#include <any>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <typeindex>
#include <utility>

namespace passwalk::ui {

/// What lies over the panels or takes their place, if anything does.
enum class Sheet : uint8_t { None, Palette, Keys, Welcome, Question };

/// The name of the dock that holds the tabs, and of the tab that shows the output of commands.
constexpr std::string_view kLowerDock = "lower";
constexpr std::string_view kConsoleTab = "console";

/// What the user has chosen, and finds again at the next start.
struct Settings {
  static constexpr int kMinFontSize = 10;
  static constexpr int kStandardFontSize = 14;
  static constexpr int kMaxFontSize = 28;
  static constexpr float kMinSpeed = 0.25F;
  static constexpr float kMaxSpeed = 8;

  bool animates = true;
  /// Of playing, and of a step's motion.
  float speed = 1;
  bool showsMinimap = true;
  bool watchesFile = true;
  /// Whether the IR diff leaves out the lines that are far from a change.
  bool foldsText = false;
  /// In points. All else is sized to match.
  int fontSize = kStandardFontSize;

  friend bool operator==(const Settings&, const Settings&) = default;
};

/// How the user has arranged a panel or a dock.
struct Placement {
  /// The height, or a column's width, in pixels at the standard font size. 0 means automatic.
  float size = 0;
  bool isHidden = false;
  /// An idle panel has nothing to say, or no room to say it. It is left out, unless the user has
  /// called it up since it became idle. These two are not saved.
  bool isIdle = false;
  bool isCalledUp = false;

  bool isShown() const { return !isHidden && (!isIdle || isCalledUp); }
  void setIdle(bool idle) {
    isIdle = idle;
    isCalledUp &= idle;
  }

  friend bool operator==(const Placement&, const Placement&) = default;
};

/// Placements by the name of their panel or dock. The names must have static storage.
using Arrangement = std::map<std::string_view, Placement>;

/// The event that replaces the text in the palette's field.
struct PaletteDraft {
  std::string text;
};

/// The event that makes the status bar show a message for a moment.
struct Notice {
  std::string text;
};

/// It belongs to the UI thread. Commands change it by posting a `ViewChange`.
class ViewState {
public:
  Settings settings;
  Arrangement arrangement;
  /// The name of the panel that the lower dock shows.
  std::string_view tab;
  /// Whether the lower dock takes the graph's space as well.
  bool isLowerMaximized = false;
  Sheet sheet = Sheet::None;
  bool isPlaying = false;
  /// ImGui takes frames to move the focus. Keys typed meanwhile wait, so that they are not taken
  /// as shortcuts.
  int framesWithoutKeys = 0;

  /// Returns the one instance of a feature's state, which is default-constructed on first use.
  template <typename Part>
  Part& part() {
    std::any& slot = parts_[typeid(Part)];
    return slot.has_value() ? std::any_cast<Part&>(slot) : slot.emplace<Part>();
  }

  /// An event waits until the panel that handles it takes it, which may be frames later. A newer
  /// event of the same type replaces it.
  template <typename Event>
  void post(Event event) {
    part<std::optional<Event>>() = std::move(event);
  }
  template <typename Event>
  std::optional<Event> take() {
    return std::exchange(part<std::optional<Event>>(), std::nullopt);
  }

  /// Returns whether a sheet lies over the panels, which then take no keys.
  bool isCovered() const { return sheet != Sheet::None && sheet != Sheet::Welcome; }
  void awaitFocus() { framesWithoutKeys = 3; }
  bool shows(std::string_view panel) { return arrangement[panel].isShown(); }
  void show(std::string_view panel, bool isShown = true) {
    arrangement[panel].isHidden = !isShown;
    arrangement[panel].isCalledUp = isShown;
  }
  void showTab(std::string_view name) {
    tab = name;
    show(kLowerDock);
  }
  void openPalette(std::string draft) {
    sheet = Sheet::Palette;
    post(PaletteDraft{std::move(draft)});
    awaitFocus();
  }

private:
  std::map<std::type_index, std::any> parts_;
};

using ViewChange = std::function<void(ViewState&)>;
/// Hands a change from the command thread to the UI thread.
using PostViewChange = std::function<void(ViewChange)>;

} // namespace passwalk::ui
