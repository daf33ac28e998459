#include "ui/shell/Bars.h"

#include "core/client/commands/Comparison.h"
#include "core/common/support/Files.h"
#include "ui/base/widgets/Widgets.h"
#include "ui/panels/ProblemsPanel.h"

namespace passwalk::ui {
namespace {

struct Message {
  Color color;
  std::string words;
  /// A click runs this.
  Statement onClick = call("keys");
};

/// The part of the `ViewState` that holds the latest notice, and the time at which it disappears.
struct ShownNotice {
  std::string text;
  double end = 0;
};

Message messageFor(const Frame& frame, bool isFileStale) {
  const Theme& theme = frame.theme;
  const SessionState& state = frame.state;
  constexpr double kNoticeSeconds = 3;
  ShownNotice& shown = frame.view.part<ShownNotice>();
  if (const std::optional<Notice> notice = frame.view.take<Notice>())
    shown = {notice->text, ImGui::GetTime() + kNoticeSeconds};
  if (const double left = shown.end - ImGui::GetTime(); left > 0) {
    frame.needs.frameAfter(left);
    return {theme.accent, shown.text};
  }
  if (const absl::Status status = frame.commands.lastStatus(); !status.ok()) {
    const std::string error = messageOf(status);
    return {theme.removed, cat(icon::kWarning, "  ", error.substr(0, error.find('\n'))),
            call("tab", absl::IsCancelled(status) ? kConsoleTab : ProblemsPanel::kName)};
  }
  if (!state.walk)
    return {theme.mutedText, "Ctrl+O open     Ctrl+V paste     Ctrl+K commands     : console"};
  if (isFileStale)
    return {theme.changed, cat(icon::kWarning, "  The file has changed. Ctrl+R reloads it."),
            call("reload")};
  if (isComparing(state))
    return {theme.accent,
            cat(icon::kCompare, "  Comparing with ", state.comparison->nameOfBase(),
                ". X or a click here ends that."),
            call("compare", "off")};
  const Branch& branch = state.walk.branch();
  return {theme.mutedText, cat(branch.lastStep() > 0 ? "← → step     Space play     " : "",
                               branch.whyViewOnly(state.walk.step).empty() ? "P passes     " : "",
                               "/ search     ? keys")};
}

} // namespace

void drawStatusBar(const Frame& frame, bool isFileStale) {
  const Theme& theme = frame.theme;
  Row row(frame, 0, false, ImGui::GetContentRegionAvail().y);
  if (!frame.update.activity.empty()) {
    row.left(theme.accent, frame.update.activity)
        .left(theme.mutedText, "  Esc or a click here cancels");
    if (row.isClicked())
      frame.commands.cancel();
    return;
  }
  const Message message = messageFor(frame, isFileStale);
  if (row.isClicked())
    frame.commands.submit({message.onClick});
  row.left(message.color, message.words);
  if (!frame.state.walk)
    return;

  // The file's name and the legend get the space that the message leaves.
  constexpr float kLegendWidth = 330;
  const std::string name = ellipsized(printable(baseName(frame.state.path)), 40);
  if (row.space() > widthOf(name) + frame.px(16))
    row.right(theme.text, name).right(theme.text, "   ");
  const bool showsChanges = frame.state.walk.step > 0 || frame.state.comparison;
  if (showsChanges && row.space() > frame.px(kLegendWidth))
    for (const Status status : {Status::Moved, Status::Changed, Status::Removed, Status::Added})
      row.right(theme.of(status, {}), cat("  ", signOf(status), ' ', nameOf(status)));
}

} // namespace passwalk::ui
