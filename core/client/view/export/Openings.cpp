#include "core/client/view/export/Openings.h"

#include "core/client/view/export/Page.h"
#include "core/common/support/Status.h"

#include <deque>

namespace passwalk {
namespace {

constexpr size_t kMostOpenings = 60;
/// Each picture takes time in proportion to the whole IR.
constexpr size_t kMostOpsOfOpenings = 600'000;
constexpr size_t kMostBoxesOfOpening = 500;
constexpr size_t kNoOpening = SIZE_MAX;

struct Opening {
  Scene scene{};
  ViewOptions options;
  /// An open box leads back to the picture in which it is closed.
  Page::Links links;
};

} // namespace

absl::StatusOr<std::vector<std::string>>
svgsWithOpenings(const Scene& scene, const ViewOptions& options, const Theme& theme,
                 std::string_view reason, const Task& task) {
  size_t triesLeft =
      std::min(kMostOpenings, kMostOpsOfOpenings / (scene.subject.snapshots.after.opCount() + 1));
  std::vector<std::string> svgs;
  // A box opens to the same picture wherever it is clicked, so each needs only one.
  Page::Links openings;
  for (std::deque<Opening> queue{{scene, options, {}}}; !queue.empty(); queue.pop_front()) {
    const Opening& shown = queue.front();
    Page::Links links = shown.links;
    for (const SceneNode& node : shown.scene.nodes) {
      if (!node.captions[node.latestSide()].inside)
        continue;
      if (triesLeft > 0 && !openings.contains(node.key)) {
        --triesLeft;
        Opening next{.options = shown.options, .links = shown.links};
        next.options.folds[node.key] = false;
        next.links[node.key] = svgs.size();
        ASSIGN_OR_RETURN(next.scene, buildScene(scene.subject, next.options, task));
        const bool isKept = next.scene.nodes.size() <= kMostBoxesOfOpening;
        openings[node.key] = isKept ? svgs.size() + queue.size() : kNoOpening;
        if (isKept)
          queue.push_back(std::move(next));
      }
      if (const auto found = openings.find(node.key);
          found != openings.end() && found->second != kNoOpening)
        links[node.key] = found->second;
    }
    Page page(shown.scene, shown.options, theme, "", reason);
    page.link(std::move(links));
    ASSIGN_OR_RETURN(svgs.emplace_back(), svgOf(page));
  }
  return svgs;
}

} // namespace passwalk
