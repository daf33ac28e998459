#include "ui/panels/graph/Decorations.h"

#include "core/client/view/scene/Focus.h"
#include "ui/base/widgets/Widgets.h"
#include "ui/panels/graph/GraphMenu.h"

#include <cmath>

namespace passwalk::ui {
namespace {

constexpr float kFooterHeight = 22;
constexpr float kFooterInset = 6;
constexpr float kFooterGap = 12;
constexpr float kSwatch = 9;

/// Lays the footer's items out from both ends.
class FooterStrip {
public:
  FooterStrip(const Frame& frame, const Rect& area)
      : frame_(frame), left_(area.x + frame.px(kFooterInset)),
        right_(area.right() - frame.px(kFooterInset)), middle_(area.center().y) {}

  float space() const { return static_cast<float>(right_ - left_); }

  bool buttonAtLeft(const std::string& label, std::string_view hint) {
    const double start =
        std::exchange(left_, left_ + widthOfButton(label) + frame_.px(kFooterInset));
    return buttonAt(start, label.c_str(), hint, /*isEnabled=*/true);
  }

  /// The button is left out if it does not fit.
  void buttonAtRight(const char* label, std::string_view hint, const Statement& command,
                     bool isEnabled = true) {
    if (widthOfButton(label) > space())
      return;
    right_ -= widthOfButton(label);
    if (buttonAt(right_, label, hint, isEnabled))
      frame_.commands.submit({command});
  }

  void textAtRight(std::string_view words) {
    if (widthOf(words) + frame_.px(kFooterGap) > space())
      return;
    right_ -= widthOf(words) + frame_.px(kFooterGap);
    write(right_ + frame_.px(kFooterGap - kFooterInset), words);
  }

  void textAtLeft(std::string_view words) {
    const std::string fitting = fitted(words, space());
    write(left_, fitting);
    left_ += widthOf(fitting) + frame_.px(kFooterGap);
  }

  float widthOfSwatch(std::string_view label) const {
    return frame_.px(kSwatch + 5 + kFooterGap) + widthOf(label);
  }

  void swatch(Color color, std::string_view label) {
    const float side = frame_.px(kSwatch);
    const Rect box{std::round(left_), std::round(middle_ - side / 2), side, side};
    fillRect(box, color, frame_.px(2));
    left_ += frame_.px(kSwatch + 5);
    textAtLeft(label);
  }

private:
  bool buttonAt(double x, const char* label, std::string_view hint, bool isEnabled) const {
    ImGui::SetCursorScreenPos(
        onScreen({std::round(x), std::round(middle_ - ImGui::GetFrameHeight() / 2)}));
    return flatButton(frame_, label, hint, isEnabled);
  }

  void write(double x, std::string_view words) const {
    if (!words.empty())
      drawText(onScreen({x, middle_ - ImGui::GetFontSize() / 2}), frame_.theme.mutedText, words);
  }

  const Frame& frame_;
  double left_;
  double right_;
  double middle_;
};

void drawExtent(const Picture& picture, FooterStrip& strip) {
  const ViewOptions& options = picture.request.options;
  const bool isIsolating = ::passwalk::isIsolating(picture.scene().subject, options);
  if (isIsolating && (options.highlight || !options.lit.empty()))
    return;
  if (!picture.scene().focusedOps) {
    if (const Subject& subject = picture.scene().subject;
        options.wholeGraph && subject.isDiff() &&
        (subject.snapshots.after.opCount() > kLargeGraphOps || subject.hunk ||
         subject.changes.size() > kMostChangesUncut))
      strip.buttonAtRight("Only the changes", "Draw what lies near the changes",
                          call("view", "changes"));
    return;
  }
  if (!isIsolating)
    strip.buttonAtRight("Whole graph", "Draw all of it, with large regions closed",
                        call("view", "whole"));
  strip.buttonAtRight("More", "One edge further", call("radius", cat(options.radius + 1)),
                      options.radius < kWidestRadius);
  strip.buttonAtRight("Fewer", "One edge less far", call("radius", cat(options.radius - 1)),
                      options.radius > 0);
  if (const HunkRef& hunk = picture.scene().subject.hunk)
    return strip.textAtRight(cat("Around hunk ", hunk.number()));
  strip.textAtRight(cat("Within ", counted(options.radius, "edge"),
                        isIsolating           ? ""
                        : options.lit.empty() ? " of the changes"
                                              : " of what is lit"));
}

void drawLegend(const Frame& frame, const Tinting& tinting, FooterStrip& strip) {
  const std::span legend(tinting.legend);
  if (legend.empty())
    return strip.textAtLeft(whyNoTints(tinting.colouring));
  if (!tinting.dialectOfRoles.empty())
    strip.textAtLeft(cat(tinting.dialectOfRoles, ':'));
  for (size_t index = 0; index < legend.size(); ++index) {
    const float widthOfRest = index + 1 == legend.size() ? 0 : widthOf("+000");
    if (strip.widthOfSwatch(legend[index].label) + widthOfRest > strip.space())
      return strip.textAtLeft(cat('+', legend.size() - index));
    strip.swatch(legend[index].color(frame.theme), legend[index].label);
  }
}

/// The menu repeats the legend, which the footer may have had to truncate.
void drawColourMenu(const Frame& frame, const Tinting& tinting) {
  constexpr size_t kMostListed = 12;
  if (!beginMenu(frame, "colours"))
    return;
  colouringItems(frame);
  if (!tinting.legend.empty())
    ImGui::Separator();
  for (const Tinting::Swatch& swatch : firstOf(tinting.legend, kMostListed))
    text(swatch.color(frame.theme), swatch.label);
  countOmitted(frame, tinting.legend.size(), kMostListed);
  endMenu();
}

} // namespace

double heightOfFooter(const Frame& frame) { return frame.wholePx(kFooterHeight); }

void drawFooter(const Frame& frame, const Picture& picture, const Rect& area) {
  const Tinting& tinting = picture.emphasis.tinting;
  bool opensMenu = false;
  {
    const WithFont font(frame.fonts.small);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {frame.px(8), frame.px(3)});
    FooterStrip strip(frame, area);
    opensMenu = strip.buttonAtLeft(
        cat("Colour: ", nameOf(tinting.colouring)),
        withKeys(frame, "Choose what colours stand for", ActionId::NextColouring));
    drawExtent(picture, strip);
    drawLegend(frame, tinting, strip);
    ImGui::PopStyleVar();
  }
  if (opensMenu)
    ImGui::OpenPopup("colours");
  ImGui::SetNextWindowPos(onScreen({area.x + frame.px(kFooterInset), area.y}), ImGuiCond_Always,
                          {0, 1});
  drawColourMenu(frame, tinting);
}

void drawNotice(const Frame& frame, const Rect& space, std::string_view notice) {
  if (notice.empty())
    return;
  const WithFont font(frame.fonts.small);
  const Point padding{frame.px(10), frame.px(6)};
  const std::string words = fitted(notice, static_cast<float>(space.w * 0.7));
  const Point size = Point{widthOf(words), ImGui::GetFontSize()} + padding * 2;
  const Rect box{std::round(space.x + frame.px(10)),
                 std::round(space.bottom() - size.y - frame.px(6)), size.x, size.y};
  fillRect(box, frame.theme.raised, frame.px(7));
  drawText(onScreen(box.corner() + padding), frame.theme.text, words);
}

} // namespace passwalk::ui
