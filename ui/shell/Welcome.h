#pragma once

#include "ui/base/state/Frame.h"
#include "ui/shell/WelcomePicture.h"

namespace passwalk::ui {

/// The part of the `ViewState` with what earlier runs left.
struct StartState {
  /// The latest comes first.
  std::vector<std::string> recentFiles;
  /// The input of the latest walk that a crash cut short, and its number for `recover`.
  std::optional<std::pair<std::string, size_t>> lostWalk;
};

/// The screen that the window shows before there is a walk: a picture with a button that starts the
/// tour, and below that ways to open a walk, recent files, lessons and samples.
class Welcome {
public:
  /// While a command takes long, only its progress is shown.
  void draw(const Frame& frame);

private:
  struct Entry {
    const char* icon;
    std::string title;
    std::vector<Statement> statements;
    std::string keys{};
    std::string about{};
  };
  struct Section {
    const char* title;
    std::vector<Entry> entries;
    const char* ifEmpty = "";
  };

  static std::array<Section, 4> sectionsFor(const Frame& frame);
  void handleKeys(const Frame& frame, const std::array<Section, 4>& sections);
  void drawHero(const Frame& frame, float height);
  /// `first` is the index of the section's first entry among those of all sections.
  void drawSection(const Frame& frame, const Section& section, size_t first) const;

  /// The index of the entry that the arrow keys have selected.
  std::optional<size_t> current_;
  bool hasMoved_ = false;
  WelcomePicture picture_;
};

} // namespace passwalk::ui
