#include "ui/base/widgets/Widgets.h"

#include "core/client/commands/Printing.h"
#include "ui/base/desktop/Platform.h"
#include "ui/base/desktop/Probe.h"
#include "ui/base/widgets/WideLetters.h"

#include <cassert>
#include <cmath>
#include <ranges>

namespace passwalk::ui {
namespace {

/// The probe's name for the panel that the open menu lies over.
std::string panelBelowMenu;

ImVec4 vectorOf(Color color) { return ImGui::ColorConvertU32ToFloat4(packed(color)); }

/// Inserts line breaks so that `text` fits `width`. ImGui's own wrapping also breaks at full stops,
/// and so would tear names such as tf.AddV2 apart.
std::string wrapped(std::string_view text, float width) {
  ImFont* font = ImGui::GetFont();
  std::string lines;
  for (std::string_view line : linesOf(text)) {
    while (true) {
      const char* end = line.begin();
      font->CalcTextSizeA(imgui::sizeOf(font), std::max(width, 4 * imgui::sizeOf(font)), 0,
                          line.begin(), line.end(), &end);
      if (end == line.end())
        break;
      const size_t fitting = end - line.begin();
      size_t length = line.substr(0, fitting + 1).rfind(' ');
      const bool breaksWord = length == std::string_view::npos || length == 0;
      if (breaksWord) {
        // A name too long for a line breaks after one of its parts, unless that wastes the line.
        const size_t partEnd = line.substr(0, fitting).find_last_of("_./,<:-") + 1;
        length = partEnd > fitting / 2 ? partEnd : fitting;
      }
      lines += cat(line.substr(0, length), '\n');
      line.remove_prefix(length + !breaksWord);
    }
    lines += cat(line, '\n');
  }
  return lines;
}

} // namespace

ImU32 packed(Color color) { return IM_COL32(color.red, color.green, color.blue, color.alpha); }

Color colorOf(Style style, const Theme& theme) {
  return std::array{
      theme.text,    theme.mutedText, theme.text,  theme.accent, theme.added,
      theme.removed, theme.changed,   theme.moved, theme.removed}[static_cast<size_t>(style)];
}

void applyStyle(const Theme& theme, float scale) {
  ImGuiStyle style;
  style.WindowPadding = {12, 10};
  style.FramePadding = {8, 5};
  style.ItemSpacing = {8, 6};
  style.WindowBorderSize = 0;
  style.ChildBorderSize = 0;
  style.FrameRounding = 6;
  style.PopupRounding = 8;
  style.WindowRounding = 0;
  style.ScrollbarSize = 10;
  style.GrabRounding = 6;
  style.ScaleAllSizes(scale);
  const auto set = [&](Color color, std::initializer_list<ImGuiCol> slots) {
    for (const ImGuiCol slot : slots)
      style.Colors[slot] = vectorOf(color);
  };
  set(theme.text, {ImGuiCol_Text});
  set(theme.mutedText.faded(0.8), {ImGuiCol_TextDisabled});
  set(theme.panel, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg});
  set(theme.raised, {ImGuiCol_PopupBg, ImGuiCol_Button});
  set(theme.canvas, {ImGuiCol_FrameBg, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
  set(kTransparent, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_NavHighlight});
  set(theme.border, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab});
  set(theme.edge, {ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
  set(theme.raised.blended(theme.accent, 0.2),
      {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_Header});
  set(theme.raised.blended(theme.accent, 0.4),
      {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg});
  set(theme.accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
  ImGui::GetStyle() = style;
}

void fillRect(ImVec2 from, ImVec2 to, Color color, float rounding) {
  ImGui::GetWindowDrawList()->AddRectFilled(from, to, packed(color), rounding);
}

void fillRect(const Rect& area, Color color, float rounding) {
  fillRect(onScreen(area.corner()), farCornerOf(area), color, rounding);
}

void card(const Frame& frame, const char* id, const Rect& area, float padding,
          absl::FunctionRef<void()> drawContent, float rounding, int windowFlags) {
  ImGui::SetCursorScreenPos(onScreen({std::round(area.x), std::round(area.y)}));
  ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(frame.theme.panel));
  ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, frame.px(rounding));
  ImGui::PushStyleVar(ImGuiStyleVar_ChildBorderSize, 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {padding, padding});
  ImGui::BeginChild(id, onScreen({std::max(area.w, 1.0), std::max(area.h, 1.0)}), /*border=*/true,
                    windowFlags);
  ImGui::PopStyleVar(3);
  ImGui::PopStyleColor();
  drawContent();
  ImGui::EndChild();
}

float widthOf(std::string_view text, ImFont* font) {
  // An empty view may be null, which ImGui takes for a zero-terminated string.
  if (text.empty())
    return 0;
  askForLettersOf(text);
  font = font ? font : ImGui::GetFont();
  return font->CalcTextSizeA(imgui::sizeOf(font), FLT_MAX, 0, text.begin(), text.end()).x;
}

float widthOfButton(std::string_view label) {
  return widthOf(label) + 2 * ImGui::GetStyle().FramePadding.x;
}

std::string fitted(std::string_view text, float width, ImFont* font) {
  font = font ? font : ImGui::GetFont();
  const auto fitting = [&](float space) {
    const char* end = text.begin();
    font->CalcTextSizeA(imgui::sizeOf(font), space, 0, text.begin(), text.end(), &end);
    return std::string_view(text.begin(), end);
  };
  if (text.empty() || fitting(width + 0.5F).size() == text.size())
    return std::string(text);
  const float space = width - widthOf("…", font);
  return space > 0 ? cat(fitting(space), "…") : "";
}

void text(Color color, std::string_view text, ImFont* font) {
  const WithFont withFont(font);
  ImGui::PushStyleColor(ImGuiCol_Text, packed(color));
  askForLettersOf(text);
  ImGui::TextUnformatted(text.empty() ? "" : text.data(), text.empty() ? nullptr : text.end());
  ImGui::PopStyleColor();
  probe::text(text, ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
}

void drawText(ImVec2 corner, Color color, std::string_view text, ImFont* font) {
  if (text.empty())
    return;
  font = font ? font : ImGui::GetFont();
  askForLettersOf(text);
  corner = {std::round(corner.x), std::round(corner.y)};
  ImGui::GetWindowDrawList()->AddText(font, imgui::sizeOf(font), corner, packed(color),
                                      text.begin(), text.end());
  if (probe::isOn())
    probe::text(text, corner, {corner.x + widthOf(text, font), corner.y + imgui::sizeOf(font)});
}

void wrappedText(Color color, std::string_view content, ImFont* font) {
  const WithFont withFont(font);
  text(color, wrapped(content, availableWidth()));
}

void countOmitted(const Frame& frame, size_t count, size_t limit) {
  if (count > limit)
    text(frame.theme.mutedText, cat("and ", withCommas(count - limit), " more"));
}

void heading(const Frame& frame, std::string_view title) {
  text(frame.theme.mutedText, title, frame.fonts.small);
}

void sectionHeading(const Frame& frame, std::string_view title) {
  ImGui::Dummy({0, frame.px(2)});
  heading(frame, title);
}

void tooltip(const Frame& frame, std::string_view content) {
  if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || content.empty())
    return;
  const WithFont font(frame.fonts.text);
  probe::fact("tooltip", content);
  askForLettersOf(content);
  ImGui::BeginTooltip();
  ImGui::PushStyleColor(ImGuiCol_Text, packed(frame.theme.text));
  ImGui::TextUnformatted(wrapped(content, frame.px(440)).c_str());
  ImGui::PopStyleColor();
  ImGui::EndTooltip();
}

bool link(const Frame& frame, Color color, std::string_view content, ImFont* font) {
  wrappedText(color, content, font);
  if (ImGui::IsItemHovered()) {
    const ImVec2 pad(frame.px(4), frame.px(2));
    const ImVec2 from = ImGui::GetItemRectMin();
    const ImVec2 to = ImGui::GetItemRectMax();
    fillRect({from.x - pad.x, from.y - pad.y}, {to.x + pad.x, to.y + pad.y},
             frame.theme.accent.faded(0.14), frame.px(4));
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  }
  return ImGui::IsItemClicked();
}

bool button(const Frame& frame, const char* label, std::string_view hint, Color fill,
            bool isEnabled) {
  ImGui::PushStyleColor(ImGuiCol_Button, packed(fill));
  ImGui::BeginDisabled(!isEnabled);
  const bool isClicked = ImGui::Button(label);
  ImGui::EndDisabled();
  ImGui::PopStyleColor();
  probe::text(label, ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  probe::area(hint);
  tooltip(frame, hint);
  return isClicked;
}

bool rowButton(const Frame& frame, int id, Color color, std::string_view label,
               std::string_view hint, bool isOn) {
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const ImVec2 size(widthOfButton(label), ImGui::GetFrameHeight());
  if (id > 0) {
    ImGui::SameLine(0, frame.px(4));
    if (availableWidth() < size.x)
      ImGui::NewLine();
  }
  ImGui::PushID(id);
  ImGui::PushStyleColor(ImGuiCol_Button,
                        packed(isOn ? primaryFill(frame.theme) : frame.theme.raised));
  const bool isClicked = ImGui::Button("##row", size);
  ImGui::PopStyleColor();
  ImGui::PopID();
  const ImVec2 corner = ImGui::GetItemRectMin();
  drawText({corner.x + padding.x, corner.y + padding.y}, color, label);
  tooltip(frame, hint);
  return isClicked;
}

std::optional<size_t> switchButtons(const Frame& frame, std::span<const Choice> choices,
                                    size_t current) {
  assert(current < choices.size() && "one of the choices is on");
  std::optional<size_t> clicked;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  fillRect(corner, {corner.x + widthOf(choices), corner.y + ImGui::GetFrameHeight()},
           frame.theme.border.faded(0.35), ImGui::GetStyle().FrameRounding);
  ImGui::BeginGroup();
  for (size_t index = 0; index < choices.size(); ++index) {
    if (index > 0)
      ImGui::SameLine(0, 0);
    const bool isOn = index == current;
    ImGui::PushStyleColor(ImGuiCol_Text, packed(isOn ? frame.theme.text : frame.theme.mutedText));
    if (button(frame, choices[index].label, choices[index].hint,
               isOn ? frame.theme.raised.blended(frame.theme.accent, 0.25) : kTransparent, true))
      clicked = index;
    ImGui::PopStyleColor();
  }
  ImGui::EndGroup();
  return clicked;
}

float widthOf(std::span<const Choice> choices) {
  float width = 0;
  for (const Choice& choice : choices)
    width += widthOfButton(choice.label);
  return width;
}

bool flatButton(const Frame& frame, const char* label, std::string_view hint, bool isEnabled,
                bool isOn) {
  return button(frame, label, hint, isOn ? frame.theme.raised : kTransparent, isEnabled);
}

bool iconButton(const Frame& frame, const char* icon, std::string_view hint, bool isEnabled,
                bool isOn) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {(ImGui::GetFrameHeight() - widthOf(icon)) / 2,
                                                   ImGui::GetStyle().FramePadding.y});
  ImGui::PushStyleColor(ImGuiCol_Text, packed(isOn ? frame.theme.accent : frame.theme.text));
  const bool isClicked = flatButton(frame, icon, hint, isEnabled, isOn);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
  return isClicked;
}

std::string withKeys(const Frame& frame, std::string_view label, ActionId id) {
  const std::string keys = actionOf(frame, id).keys.label();
  return keys.empty() ? std::string(label) : cat(label, " (", keys, ')');
}

void actionButton(const Frame& frame, ActionId id, const char* icon, const char* label,
                  bool isEnabled, bool isOn) {
  if (iconButton(frame, icon, withKeys(frame, label ? label : actionOf(frame, id).label, id),
                 isEnabled, isOn))
    perform(frame, id);
}

bool beginMenu(const Frame& frame, const char* id) {
  if (!ImGui::BeginPopup(id))
    return false;
  panelBelowMenu = probe::enterPanel("menu");
  ImGui::PushFont(frame.fonts.text);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {frame.px(16), frame.px(8)});
  return true;
}

void endMenu() {
  if (Platform::wasEscapePressed())
    ImGui::CloseCurrentPopup();
  ImGui::PopStyleVar();
  ImGui::PopFont();
  ImGui::EndPopup();
  probe::enterPanel(panelBelowMenu);
}

bool menuItem(const char* label, const char* keys, bool isChecked, bool isEnabled) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const bool isChosen = ImGui::MenuItem(label, keys, isChecked, isEnabled);
  probe::text(label, corner, {corner.x + widthOf(label), corner.y + ImGui::GetFontSize()});
  return isChosen;
}

void actionItem(const Frame& frame, ActionId id, const char* label, bool isChecked,
                bool isEnabled) {
  const Action& action = actionOf(frame, id);
  if (menuItem(label ? label : action.label, action.keys.label().c_str(), isChecked, isEnabled))
    action.perform(frame);
}

Row::Row(const Frame& frame, int id, bool isCurrent, float height) : frame_(frame) {
  ImGui::PushID(id);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  isClicked_ = ImGui::InvisibleButton("area", {std::max(availableWidth(), 1.0F), height});
  ImGui::PopStyleVar();
  ImGui::PopID();
  const ImVec2 from = ImGui::GetItemRectMin();
  const ImVec2 to = ImGui::GetItemRectMax();
  if (isCurrent || ImGui::IsItemHovered())
    fillRect(from, to, isCurrent ? frame.theme.accent.faded(0.22) : frame.theme.raised,
             frame.px(5));
  left_ = from.x + frame.px(6);
  right_ = to.x - frame.px(6);
  middle_ = (from.y + to.y) / 2;
}

Row& Row::left(Color color, std::string_view content, ImFont* font) {
  font = font ? font : ImGui::GetFont();
  const std::string fitting = fitted(content, space(), font);
  constexpr size_t kMinCutLength = 4;
  if (fitting.empty() || (fitting != content && characterCount(fitting) < kMinCutLength))
    return *this;
  drawText({left_, middle_ - imgui::sizeOf(font) / 2}, color, fitting, font);
  left_ += widthOf(fitting, font) + frame_.px(6);
  return *this;
}

Row& Row::right(Color color, std::string_view content, ImFont* font) {
  font = font ? font : ImGui::GetFont();
  right_ -= widthOf(content, font);
  drawText({right_, middle_ - imgui::sizeOf(font) / 2}, color, content, font);
  right_ -= frame_.px(5);
  return *this;
}

Row& Row::right(const ChangeCounts& counts) {
  const auto parts = signedCounts(counts);
  for (const auto& [status, count] : std::views::reverse(parts))
    right(frame_.theme.of(status, {}), count, frame_.fonts.small);
  return *this;
}

void forVisibleItems(size_t count, float height, absl::FunctionRef<void(size_t)> drawItem) {
  assert(height > 0 && "items have a height");
  const double top = ImGui::GetCursorPosY();
  const auto indexAt = [&](double y) {
    return static_cast<size_t>(std::clamp<double>((y - top) / height, 0, count));
  };
  const size_t end = indexAt(ImGui::GetScrollY() + ImGui::GetWindowHeight() + height);
  for (size_t index = indexAt(ImGui::GetScrollY()); index < end; ++index) {
    ImGui::SetCursorPosY(top + static_cast<double>(index) * height);
    drawItem(index);
  }
  ImGui::SetCursorPosY(top + static_cast<double>(count) * height);
  // Only an item extends what can be scrolled.
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  ImGui::Dummy({0, 0});
  ImGui::PopStyleVar();
}

void scrollIntoView(float top, float bottom) {
  assert(top <= bottom && "the range is ordered");
  if (top < ImGui::GetScrollY() || bottom - top > ImGui::GetWindowHeight())
    ImGui::SetScrollY(std::max(top, 0.0F));
  else if (bottom > ImGui::GetScrollY() + ImGui::GetWindowHeight())
    ImGui::SetScrollY(bottom - ImGui::GetWindowHeight());
}

} // namespace passwalk::ui
