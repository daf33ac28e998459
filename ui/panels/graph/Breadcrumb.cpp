#include "ui/panels/graph/Breadcrumb.h"

#include "ui/base/desktop/Probe.h"
#include "ui/base/state/SharedTree.h"
#include "ui/base/widgets/Widgets.h"

#include <numeric>

namespace passwalk::ui {
namespace {

struct Crumb {
  uint32_t entry = 0;
  std::string label;
  /// The crumb is the innermost instance of a repeat, and has arrows to its neighbours.
  bool hasArrows = false;
};

/// An instance stands for its repeat, and a plain op is already marked in the graph.
std::vector<Crumb> crumbsTo(const ModelTree& tree, uint32_t entry) {
  constexpr size_t kLongestName = 28;
  std::vector<Crumb> crumbs;
  for (const uint32_t each : tree.pathTo(entry)) {
    if (!tree.hasChildren(each) && !tree[each].isClosedCall)
      break;
    const bool isInstance =
        tree[each].group && !crumbs.empty() && tree[tree[each].parent].isRepeat();
    if (isInstance) {
      if (!crumbs.back().hasArrows)
        crumbs.pop_back();
      for (Crumb& outer : crumbs)
        outer.hasArrows = false;
    }
    crumbs.push_back(
        {each,
         ellipsized(tree[each].isRepeat() || isInstance ? tree.titleOf(each)
                                                        : std::string(tree.briefNameOf(each)),
                    kLongestName),
         isInstance});
  }
  return crumbs;
}

/// Lays parts out from left to right.
class CrumbLine {
public:
  static constexpr float kPadding = 4;

  CrumbLine(const Frame& frame, const Rect& area) : frame_(frame), area_(area), x_(area.x) {}

  float widthFor(std::string_view label) const { return widthOf(label) + frame_.px(2 * kPadding); }
  float space() const { return static_cast<float>(area_.right() - x_); }

  void mark(std::string_view label) {
    drawText(onScreen({x_, textTop()}), frame_.theme.edge, label);
    x_ += widthOf(label);
  }

  /// `hint` is the tooltip, and the part's name in tests.
  bool part(std::string_view label, Color color, std::string_view hint, bool isEnabled = true) {
    const Rect box{x_, area_.y + frame_.px(3), widthFor(label), area_.h - frame_.px(6)};
    ImGui::SetCursorScreenPos(onScreen(box.corner()));
    ImGui::PushID(static_cast<int>(x_));
    const bool isClicked = ImGui::InvisibleButton("crumb", onScreen({box.w, box.h})) && isEnabled;
    ImGui::PopID();
    probe::area(hint);
    tooltip(frame_, hint);
    if (isEnabled && ImGui::IsItemHovered())
      fillRect(box, frame_.theme.raised, frame_.px(4));
    drawText(onScreen({x_ + frame_.px(kPadding), textTop()}), isEnabled ? color : color.faded(0.3),
             label);
    x_ += box.w;
    return isClicked;
  }

private:
  double textTop() const { return std::round(area_.y + (area_.h - ImGui::GetFontSize()) / 2); }

  const Frame& frame_;
  Rect area_;
  double x_;
};

} // namespace

void drawBreadcrumb(const Frame& frame, const Rect& area) {
  constexpr std::string_view kSeparator = "›";
  const auto& shared = frame.view.part<SharedTree>();
  if (!shared.tree)
    return;
  const ModelTree& tree = *shared.tree;
  std::vector<Crumb> crumbs = crumbsTo(tree, shared.currentEntry(frame.state));
  if (crumbs.size() == 1 && shared.selectedEntry(frame.state) == ModelTree::kNone)
    return;
  CrumbLine line(frame, area);
  const float arrows = line.widthFor(icon::kShrink) + line.widthFor(icon::kEnlarge);
  const auto widthOfCrumb = [&](const Crumb& crumb) {
    return line.widthFor(crumb.label) + widthOf(kSeparator) + (crumb.hasArrows ? arrows : 0);
  };
  float width =
      std::transform_reduce(crumbs.begin(), crumbs.end(), 0.0F, std::plus(), widthOfCrumb);
  size_t first = 0;
  for (const float dots = line.widthFor("…");
       first + 1 < crumbs.size() && width + (first > 0 ? dots : 0) > area.w; ++first)
    width -= widthOfCrumb(crumbs[first]);
  if (crumbs.empty() || area.w < frame.px(90))
    return;

  const Theme& theme = frame.theme;
  if (first > 0 && line.part("…", theme.mutedText, tree.pathNameOf(crumbs[first - 1].entry)))
    goToEntry(frame, tree[crumbs[first - 1].entry]);
  for (size_t index = first; index < crumbs.size(); ++index) {
    const Crumb& crumb = crumbs[index];
    const ModelTree::Entry& entry = tree[crumb.entry];
    if (index > 0)
      line.mark(kSeparator);
    const float room = line.space() - line.widthFor("") - (crumb.hasArrows ? arrows : 0);
    if (line.part(fitted(crumb.label, room),
                  index + 1 == crumbs.size() ? theme.text : theme.mutedText,
                  tree.pathNameOf(crumb.entry)))
      goToEntry(frame, entry);
    if (!crumb.hasArrows)
      continue;
    const std::string repeat = tree.titleOf(entry.parent);
    if (line.part(icon::kEnlarge, theme.accent, cat("The previous of ", repeat),
                  crumb.entry > entry.parent + 1))
      frame.commands.submit("scope", "prev");
    if (line.part(icon::kShrink, theme.accent, cat("The next of ", repeat),
                  entry.end < tree[entry.parent].end))
      frame.commands.submit("scope", "next");
  }
}

} // namespace passwalk::ui
