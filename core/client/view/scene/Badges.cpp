#include "core/client/view/scene/Badges.h"

#include "core/client/view/scene/Captions.h"
#include "core/common/support/Strings.h"

namespace passwalk {
namespace {

std::vector<std::pair<Status, std::string>> labelsOfCounts(const ChangeCounts& counts) {
  std::vector<std::pair<Status, std::string>> labels;
  for (const auto& [status, count] :
       {std::pair(Status::Added, counts.added), std::pair(Status::Removed, counts.removed),
        std::pair(Status::Changed, counts.changed), std::pair(Status::Moved, counts.moved)})
    if (count > 0)
      labels.emplace_back(status, cat(signOf(status), withCommas(count)));
  return labels;
}

} // namespace

Status statusShownBy(const SceneNode& node) {
  if (node.status != Status::Unchanged || node.isOpen || !node.holdsChanges)
    return node.status;
  const Inside* inside = node.captions[node.latestSide()].inside.get();
  if (!inside || inside->changes.changed + inside->changes.moved > 0 ||
      (inside->changes.added > 0) == (inside->changes.removed > 0))
    return Status::Changed;
  return inside->changes.added > 0 ? Status::Added : Status::Removed;
}

std::string textOf(const ChangeCounts& counts) {
  std::string text;
  for (const auto& [status, label] : labelsOfCounts(counts))
    text += cat(text.empty() ? "" : " ", label);
  return text;
}

void drawChangeCounts(Canvas& canvas, const Theme& theme, const ChangeCounts& counts,
                      const Rect& box, double scale) {
  std::vector labels = labelsOfCounts(counts);
  if (labels.empty())
    labels.emplace_back(Status::Changed, signOf(Status::Changed));
  const double unit = std::clamp(0.8 / scale, 1.0, 1.5);
  const double size = 10 * unit;
  // They hang over the left side, rather than hide the edge that leaves at the middle.
  double width = 0;
  for (const auto& [status, label] : labels)
    width += textWidth(label, size) + 8 * unit + 2;
  Rect pill{std::clamp(box.center().x - 5 - width, box.x - 12, box.x - 5), box.bottom() - 2, 0,
            14 * unit};
  for (const auto& [status, label] : labels) {
    pill.w = textWidth(label, size) + 8 * unit;
    canvas.box(pill, pill.h / 2, theme.of(status, {}), {});
    canvas.text(pill.center(), label, {size, theme.canvas, true, TextStyle::Align::Center});
    pill.x += pill.w + 2;
  }
}

void drawRepeats(Canvas& canvas, const Theme& theme, const Caption& caption, Point end,
                 Color tint) {
  if (caption.repeats <= 1)
    return;
  const Rect pill{end.x + 7, end.y - 8.5, widthOfRepeats(caption) - 7, 17};
  canvas.box(pill, 5, tint.blended(theme.text, 0.35), {});
  canvas.text(pill.center(), repeatsLabel(caption),
              {metrics::kRepeatsSize, theme.canvas, true, TextStyle::Align::Center});
}

} // namespace passwalk
