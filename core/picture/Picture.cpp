#include "core/picture/Picture.h"

#include "core/picture/Page.h"
#include "core/support/Files.h"
#include "core/support/Status.h"
#include "core/support/Words.h"

#include <absl/strings/match.h>

namespace passwalk {
namespace {

using Encoder = absl::StatusOr<std::string> (*)(const Page&);

absl::StatusOr<Encoder> encoderFor(const std::string& path) {
  constexpr std::array<std::pair<const char*, Encoder>, 4> kFormats{
      {{".svg", svgOf}, {".png", pngOf}, {".dot", dotOf}, {".json", jsonOf}}};
  for (const auto& [suffix, encoder] : kFormats)
    if (absl::EndsWithIgnoreCase(path, suffix))
      return encoder;
  return refusal("cannot tell a format from '", path,
                 "': it must end in .svg, .png, .dot or .json");
}

} // namespace

absl::Status checkPictureFormat(const std::string& path) { return encoderFor(path).status(); }

absl::Status writePicture(const std::string& path, const Branch& branch, uint32_t step,
                          const ViewOptions& options, const Theme& theme, const Task& task) {
  PASSWALK_LET(encode, encoderFor(path));
  task.report("laying the graph out");
  PASSWALK_LET(scene, buildScene(Subject::of(branch, step), options, task));

  std::string heading = printable(baseName(branch.input().source->name));
  std::string reason = counted(branch.after(step).opCount(), "op");
  if (step > 0) {
    heading = cat("Step ", step, " of ", branch.lastStep(), ": ", branch.step(step).rule, " (",
                  branch.legOf(step).pass->name, ")");
    reason = branch.step(step).why;
    if (scene.focusedOps)
      reason += cat(" (Showing ", withCommas(*scene.focusedOps), " of ",
                    counted(branch.after(step).opCount(), "op"), ".)");
  }
  task.report(cat("writing ", path));
  PASSWALK_LET(bytes, encode(Page(scene, theme, std::move(heading), reason)));
  PASSWALK_TRY(task.check());
  return writeFile(path, bytes);
}

} // namespace passwalk
