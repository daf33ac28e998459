#include "ui/base/desktop/Fonts.h"

#include "core/common/support/Status.h"
#include "core/common/support/Strings.h"

#include <fontconfig/fontconfig.h>
#include <imgui.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <cassert>
#include <set>
#include <vector>

namespace passwalk::ui {
namespace {

// ImGui takes glyph ranges as pairs of first and last code points, ended by a zero.
constexpr std::array<ImWchar, 19> kLetters{0x20,   0x17F,  0x391,  0x3C9,  0x400,  0x45F,  0x2010,
                                           0x203A, 0x2190, 0x2212, 0x2248, 0x2248, 0x2581, 0x2588,
                                           0x25B8, 0x25BE, 0xFFFD, 0xFFFD, 0};
constexpr std::array<ImWchar, 13> kGraphLetters{
    0x20, 0xFF, 0x2026, 0x2026, 0x2192, 0x2193, 0x2212, 0x2212, 0x25B8, 0x25B8, 0xFFFD, 0xFFFD, 0};
constexpr std::array<ImWchar, 3> kIcons{0xF000, 0xF2E0, 0};

/// More than these would not fit in the largest texture that every driver allows.
constexpr size_t kMostWideLetters = 3000;

/// The wide letters that have been asked for, and their ranges as the atlas last got them.
struct WideLetters {
  std::set<ImWchar> asked;
  std::vector<ImWchar> ranges;
};

WideLetters& wideLetters() {
  static WideLetters letters;
  return letters;
}

/// Returns the file of the installed font that fontconfig matches best to `name`.
absl::StatusOr<std::string> fontFile(const char* name) {
  using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
  const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>(name)), FcPatternDestroy);
  FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result{};
  const Pattern match(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
  FcChar8* file = nullptr;
  if (!match || FcPatternGetString(match.get(), FC_FILE, 0, &file) != FcResultMatch)
    return invalidArgument("no font is installed for '", name,
                           "'; scripts/setup installs the fonts");
  return reinterpret_cast<const char*>(file);
}

/// Returns the file of a font that has as many of the wide letters as any, and notes their ranges.
absl::StatusOr<std::string> wideFontFile() {
  WideLetters& letters = wideLetters();
  // ImGui needs a letter to fall back on, in case the font has none of the others.
  letters.ranges = {'?', '?'};
  std::string name = "sans-serif:variable=false:outline=true:color=false:charset=";
  for (const ImWchar letter : letters.asked) {
    letters.ranges.insert(letters.ranges.end(), {letter, letter});
    name += llvm::utohexstr(letter) + ' ';
  }
  letters.ranges.push_back(0);
  name.pop_back();
  return fontFile(name.c_str());
}

/// If `advance` is given, every letter takes just that width.
ImFont* add(const std::string& file, float linePixels, const ImWchar* ranges, bool merges = false,
            float advance = 0) {
  ImFontConfig config;
  config.MergeMode = merges;
  config.OversampleH = 2;
  if (advance > 0)
    config.GlyphMinAdvanceX = config.GlyphMaxAdvanceX = advance;
  config.RasterizerMultiply = 1.15F;
  return ImGui::GetIO().Fonts->AddFontFromFileTTF(file.c_str(), linePixels, &config, ranges);
}

} // namespace

absl::StatusOr<Fonts> Fonts::bake(float scale) {
  assert(scale > 0 && "fonts have a positive size");
  ASSIGN_OR_RETURN(auto regular, fontFile("Inter:regular:variable=false"));
  ASSIGN_OR_RETURN(auto semibold, fontFile("Inter:semibold:variable=false"));
  ASSIGN_OR_RETURN(auto mono, fontFile("JetBrains Mono,monospace:regular:variable=false"));
  ASSIGN_OR_RETURN(auto monoBold, fontFile("JetBrains Mono,monospace:bold:variable=false"));
  ASSIGN_OR_RETURN(auto icons, fontFile("FontAwesome"));

  std::string wide;
  if (!wideLetters().asked.empty()) {
    ASSIGN_OR_RETURN(wide, wideFontFile());
  }

  ImGui::GetIO().Fonts->Clear();
  Fonts fonts{.scale = scale, .wideLetterCount = wideLetters().asked.size()};
  const auto addForText = [&](const std::string& file, float size, float wideAdvancePerLine = 0) {
    const float pixels = std::round(size * scale);
    ImFont* font = add(file, pixels, kLetters.data());
    if (!wide.empty())
      add(wide, pixels, wideLetters().ranges.data(), /*merges=*/true, pixels * wideAdvancePerLine);
    return font;
  };
  fonts.text = addForText(regular, 17);
  add(icons, std::round(13 * scale), kIcons.data(), /*merges=*/true);
  fonts.strong = addForText(semibold, 17);
  fonts.small = addForText(semibold, 14);
  fonts.note = addForText(regular, 14);
  fonts.title = addForText(semibold, 22);
  // In code, a wide letter takes two columns of 0.6 em.
  fonts.code = addForText(mono, 17, 1.2F / kMonoLinePerEm);
  for (size_t size = 0; size < kWideGraphSizes.size() && !wide.empty(); ++size)
    fonts.wideGraphFonts[size] =
        add(wide, kWideGraphSizes[size] * kMonoLinePerEm, wideLetters().ranges.data());
  for (size_t size = 0; size < kGraphSizes.size(); ++size)
    for (const bool isBold : {false, true})
      fonts.graphFonts[size][isBold] =
          add(isBold ? monoBold : mono, kGraphSizes[size] * kMonoLinePerEm, kGraphLetters.data());
  return fonts;
}

void Fonts::askFor(char32_t letter) {
  if (letter <= IM_UNICODE_CODEPOINT_MAX && wideLetters().asked.size() < kMostWideLetters)
    wideLetters().asked.insert(letter);
}

bool Fonts::lacksLetters() const { return wideLetterCount < wideLetters().asked.size(); }

ImFont* Fonts::wideGraph(double pixels) const {
  const size_t size = std::ranges::lower_bound(kWideGraphSizes, pixels) - kWideGraphSizes.begin();
  return wideGraphFonts[std::min(size, kWideGraphSizes.size() - 1)];
}

ImFont* Fonts::graph(double pixels, bool isBold) const {
  const size_t size = std::ranges::lower_bound(kGraphSizes, pixels - 0.2) - kGraphSizes.begin();
  return graphFonts[std::min(size, kGraphSizes.size() - 1)][isBold];
}

} // namespace passwalk::ui
