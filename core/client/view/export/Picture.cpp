#include "core/client/view/export/Picture.h"

#include "core/client/view/export/Page.h"
#include "core/client/view/layout/Cache.h"
#include "core/client/view/scene/Focus.h"
#include "core/common/support/Files.h"
#include "core/common/support/Status.h"
#include "core/common/support/Strings.h"

#include <absl/strings/match.h>

namespace passwalk {
namespace {

using Encoder = absl::StatusOr<std::string> (*)(const Page&);

absl::StatusOr<Encoder> encoderFor(const std::string& path) {
  constexpr std::array<std::pair<const char*, Encoder>, 5> kFormats{
      {{".svg", svgOf}, {".png", pngOf}, {".pdf", pdfOf}, {".dot", dotOf}, {".json", jsonOf}}};
  for (const auto& [suffix, encoder] : kFormats)
    if (absl::EndsWithIgnoreCase(path, suffix))
      return encoder;
  return invalidArgument("cannot tell a format from '", path,
                         "': it must end in .svg, .png, .pdf, .dot, .json or .html");
}

/// JSON and DOT hold both sides in one graph, as the overlay does.
ViewOptions suitedTo(const std::string& path, ViewOptions options) {
  options.overlay |=
      absl::EndsWithIgnoreCase(path, ".json") || absl::EndsWithIgnoreCase(path, ".dot");
  return options;
}

/// Lays a step out as the window has it after stepping there from the input, so that pictures of
/// successive steps are alike. Where that would take long, only the input is laid out first.
absl::StatusOr<Scene> sceneAfterWalk(const Branch& branch, uint32_t step,
                                     const ViewOptions& options, const Task& task) {
  constexpr size_t kMostOpsLaidOut = 50'000;
  const size_t size = branch.after(step).opCount();
  const bool isWhole = size <= kLargeGraphOps || options.wholeGraph || options.expandAll;
  if (step == 0 || !isWhole || options.isolated || options.hunk || branch.unreadCount() > 0 ||
      options.layout.engine != layout::Engine::Native)
    return buildScene(Subject::of(branch, step), options, task);
  layout::Cache memory;
  ViewOptions unmarked = options;
  unmarked.cost = nullptr;
  for (uint32_t earlier = 0; earlier < (step * size <= kMostOpsLaidOut ? step : 1); ++earlier)
    RETURN_IF_ERROR(buildScene(Subject::of(branch, earlier), unmarked, task, &memory).status());
  return buildScene(Subject::of(branch, step), options, task, &memory);
}

absl::Status writePage(const std::string& path, const Scene& scene, const ViewOptions& options,
                       const Theme& theme, std::string heading, std::string reason,
                       const Task& task) {
  if (const HunkRef& hunk = scene.subject.hunk)
    reason += cat(" Hunk ", hunk.number(), ": ", hunk->title,
                  hunk.alike().hunks.size() > 1 ? cat(" ×", hunk.alike().hunks.size()) : "", '.');
  if (scene.focusedOps)
    reason += cat(" (Showing ", withCommas(*scene.focusedOps), " of ",
                  counted(scene.subject.snapshots.after.opCount(), "op"), ".)");
  task.report(cat("writing ", path));
  ASSIGN_OR_RETURN(auto encode, encoderFor(path));
  ASSIGN_OR_RETURN(auto bytes, encode(Page(scene, options, theme, std::move(heading), reason)));
  RETURN_IF_ERROR(task.check());
  return writeFile(path, bytes);
}

} // namespace

absl::Status checkPictureFormat(const std::string& path) { return encoderFor(path).status(); }

absl::Status writePicture(const std::string& path, const Branch& branch, uint32_t step,
                          const ViewOptions& options, const Theme& theme, const Task& task) {
  RETURN_IF_ERROR(checkPictureFormat(path));
  task.report("laying the graph out");
  ASSIGN_OR_RETURN(auto scene, sceneAfterWalk(branch, step, suitedTo(path, options), task));

  std::string heading = printable(baseName(branch.input().source->name));
  std::string reason = counted(branch.after(step).opCount(), "op");
  if (step > 0) {
    const PassRun& pass = *branch.segmentOf(step).pass;
    heading =
        cat("Step ", step, " of ", branch.lastStep(), ": ",
            !pass.listsSteps ? pass.title() : cat(branch.step(step).rule, " (", pass.name, ")"));
    reason = branch.step(step).why;
  }
  return writePage(path, scene, options, theme, std::move(heading), std::move(reason), task);
}

absl::Status writePicture(const std::string& path, Subject subject, std::string heading,
                          const ViewOptions& options, const Theme& theme, const Task& task,
                          std::string_view remark) {
  RETURN_IF_ERROR(checkPictureFormat(path));
  task.report("laying the graph out");
  std::string sizes = cat(withCommas(subject.snapshots.before.opCount()), " → ",
                          counted(subject.snapshots.after.opCount(), "op"), remark);
  ASSIGN_OR_RETURN(auto scene, buildScene(std::move(subject), suitedTo(path, options), task));
  return writePage(path, scene, options, theme, std::move(heading), std::move(sizes), task);
}

} // namespace passwalk
