#pragma once

#include <absl/status/statusor.h>

#include <array>

struct ImFont;

namespace passwalk::ui {

/// These are glyphs of Font Awesome. Of the fonts, only `Fonts::text` includes them.
namespace icon {
constexpr const char* kFirst = "\uf049";
constexpr const char* kPreviousPass = "\uf04a";
constexpr const char* kBack = "\uf053";
constexpr const char* kStep = "\uf054";
constexpr const char* kNextPass = "\uf04e";
constexpr const char* kLast = "\uf050";
constexpr const char* kFit = "\uf0b2";
constexpr const char* kTarget = "\uf05b";
constexpr const char* kClosed = "\uf0da";
constexpr const char* kOpen = "\uf0d7";
constexpr const char* kBranch = "\uf126";
constexpr const char* kFile = "\uf016";
constexpr const char* kWarning = "\uf071";
constexpr const char* kBookmark = "\uf02e";
constexpr const char* kBreakpoint = "\uf111";
constexpr const char* kCompare = "\uf0ec";
constexpr const char* kClose = "\uf00d";
constexpr const char* kFilter = "\uf0b0";
constexpr const char* kPlay = "\uf04b";
constexpr const char* kPause = "\uf04c";
constexpr const char* kSearch = "\uf002";
constexpr const char* kFolder = "\uf114";
constexpr const char* kPaste = "\uf0ea";
constexpr const char* kCopy = "\uf0c5";
constexpr const char* kEdit = "\uf040";
constexpr const char* kOptions = "\uf1de";
constexpr const char* kEnlarge = "\uf077";
constexpr const char* kSame = "\uf058";
constexpr const char* kDiffers = "\uf057";
constexpr const char* kUnknown = "\uf059";
constexpr const char* kShrink = "\uf078";
} // namespace icon

/// The window's fonts, rasterized for one scale. ImGui's atlas owns them.
struct Fonts {
  /// Rebuilds ImGui's font atlas, which invalidates all earlier fonts. `scale` is the display's
  /// scale times that of the chosen font size.
  static absl::StatusOr<Fonts> bake(float scale);

  /// The fonts have a Chinese, Japanese or Korean letter only once it has been asked for, since all
  /// of them would not fit in a texture. Only the UI thread may call these two.
  static void askFor(char32_t letter);
  /// Returns whether a letter has been asked for since the fonts were baked.
  bool lacksLetters() const;

  /// Returns the smallest graph font that has at least about `pixels` per em, or else the largest.
  ImFont* graph(double pixels, bool isBold) const;
  /// Returns the same for wide letters, or null while there are none.
  ImFont* wideGraph(double pixels) const;

  /// ImGui sizes a font by its line, not by its em. This is the ratio for the monospaced font.
  static constexpr float kMonoLinePerEm = 1.32F;
  static constexpr std::array kGraphSizes{7, 8, 9, 10, 11, 12, 13, 15, 18, 22, 28, 40};
  static constexpr std::array kWideGraphSizes{9, 12, 15, 22, 36};

  float scale = 1;
  ImFont* text = nullptr;
  ImFont* strong = nullptr;
  ImFont* small = nullptr;
  ImFont* note = nullptr;
  ImFont* title = nullptr;
  ImFont* code = nullptr;
  std::array<std::array<ImFont*, 2>, kGraphSizes.size()> graphFonts{};
  std::array<ImFont*, kWideGraphSizes.size()> wideGraphFonts{};
  size_t wideLetterCount = 0;
};

} // namespace passwalk::ui
