#include "ui/panels/walk/Player.h"

#include "core/client/commands/Search.h"
#include "core/client/commands/summary/Summary.h"

#include <imgui.h>

namespace passwalk::ui {

void Player::update(const Frame& frame, bool isShown) {
  constexpr double kSecondsPerStep = 1.2;
  ViewState& view = frame.view;
  const Walk& walk = frame.state.walk;
  view.isPlaying &= walk && walk.branch().lastStep() > 0;
  if (!view.isPlaying) {
    wasPlaying_ = false;
    return;
  }
  const bool isAtEnd = walk.step == walk.branch().lastStep();
  if (!std::exchange(wasPlaying_, true)) {
    dueAt_.reset();
    // From a summary, it is the passes of that summary that are played.
    if (const Summary* summary = summaryOf(frame.state))
      return frame.commands.submit({call("goto", cat(summary->start())), call("step")});
    return frame.commands.submit({isAtEnd ? call("goto", "0") : call("step")});
  }
  if (!isShown)
    return;

  const double now = ImGui::GetTime();
  if (!dueAt_) {
    dueAt_ = now + kSecondsPerStep / view.settings.speed;
    const auto stopsHere = [&](const Breakpoint& breakpoint) {
      return walk.step > 0 && breakpoint.stopsAt(walk.branch(), walk.step);
    };
    view.isPlaying = !isAtEnd && frame.commands.lastStatus().ok() &&
                     std::ranges::none_of(frame.state.get<Breakpoints>().all, stopsHere);
  }
  if (view.isPlaying && now >= *dueAt_) {
    dueAt_.reset();
    frame.commands.submit("step");
  } else {
    frame.needs.frameAfter(view.isPlaying ? *dueAt_ - now : 0);
  }
}

} // namespace passwalk::ui
