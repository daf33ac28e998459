#include "ui/panels/graph/PaneSplit.h"

#include "ui/base/widgets/Widgets.h"
#include "ui/panels/graph/Decorations.h"
#include "ui/panels/graph/Framing.h"

#include <cmath>

namespace passwalk::ui {
namespace {

std::vector<Pane> divide(const Frame& frame, const Picture& picture, const Rect& all,
                         bool isStacked) {
  const std::span sides = sidesOf(picture);
  const auto count = static_cast<double>(sides.size());
  const double width = std::max(std::floor(all.w / (isStacked ? 1 : count)), 1.0);
  const double header = heightOfHeader(frame, picture, width);
  const double band = std::floor((all.h - heightOfFooter(frame)) / (isStacked ? count : 1));
  Rect area{all.x, all.y + header, width, std::max(band - header, 1.0)};
  std::vector<Pane> panes;
  for (const Side side : sides)
    panes.push_back(
        {side, std::exchange(area, area + (isStacked ? Point{0, band} : Point{width, 0}))});
  return panes;
}

} // namespace

std::vector<Pane> PaneSplit::panesFor(const Frame& frame, const Picture& picture, const Rect& all) {
  // A change of the split costs the user their bearings, so it must gain this much.
  constexpr double kLeastGain = 1.25;
  if (!picture.request.hasSubjectOf(request_) || all != area_ ||
      picture.request.options.overlay != request_.options.overlay) {
    request_ = picture.request;
    area_ = all;
    const Rect wanted = picture.scene().changedArea().value_or(Rect());
    const auto shownIf = [&](bool isStacked) {
      const Rect pane = divide(frame, picture, all, isStacked).front().area;
      return legibleShare(wanted, {pane.w, pane.h}, frame.px(1));
    };
    isStacked_ = shownIf(true) > shownIf(false) * (isStacked_ ? 1 : kLeastGain);
  }
  return divide(frame, picture, all, isStacked_);
}

void drawDivider(const Frame& frame, std::span<const Pane> panes, double top) {
  if (panes.size() < 2)
    return;
  const Rect& first = panes.front().area;
  const double width = frame.wholePx(2);
  fillRect(panes.back().area.y == first.y
               ? Rect{first.right() - width / 2, top, width, first.bottom() - top}
               : Rect{first.x, first.bottom() - width / 2, first.w, width},
           frame.theme.border);
}

} // namespace passwalk::ui
